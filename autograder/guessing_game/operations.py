"""Operations on a GuessingGame. The checks call them one at a time, as a program would."""

import contextlib
import random
from collections.abc import Callable
from typing import Any

from autograder.guessing_game.accessors import METHODS, Watch
from autograder.guessing_game.tester import play_console
from autograder.guessing_game.values import afresh, game_class, plain, try_to_set
from autograder.sandbox.probe.crashes import InterfaceError
from autograder.sandbox.probe.student import StudentCode, seeded_by_default


def create(student: StudentCode, arguments: list[int], seed: int, supply: bool) -> None:
    random.seed(seed)
    keywords = {"generator": random.Random(seed)} if supply else {}
    with seeded_by_default(seed):
        student.memory["game"] = game_class(student)(*arguments, **keywords)
    student.memory["supplied"] = keywords.get("generator")


def call(student: StudentCode, method: str, arguments: list[int]) -> list[Any]:
    result = getattr(student.memory["game"], method)(*arguments)
    return [plain(result), student.console.printed()[:10_000], _progress(student)]


def _progress(student: StudentCode) -> dict[str, Any]:
    """The fields that are nearly always asked for next. One that raises is left out."""
    found, student.part = {}, None
    for field in ("differential", "num_guesses_taken", "game_over"):
        with contextlib.suppress(Exception):
            found[field] = read(student, field)
    return found


def read(student: StudentCode, field: str) -> Any:
    return plain(getattr(student.memory["game"], field))


def write(student: StudentCode, field: str, value: int) -> None:
    setattr(student.memory["game"], field, value)


def arrange(student: StudentCode, fields: dict[str, int]) -> None:
    try_to_set(student.memory["game"], **fields)


def start(student: StudentCode, maximum: int) -> None:
    game = student.memory["game"]
    with contextlib.suppress(Exception):
        game.new_game(maximum)
        if game.max == maximum:
            return
    try_to_set(game, max=maximum)
    game.new_game()


def stage(student: StudentCode, maximum: int, answer: int) -> dict[str, Any]:
    """Start a game with this answer. Without a working mutator, draw until it comes up."""
    game = student.memory["game"]
    with contextlib.suppress(Exception):
        start(student, maximum)
    try_to_set(game, max=maximum)
    afresh(game)
    try_to_set(game, answer=answer)
    for _ in range(50_000):
        if game.answer == answer:
            return _progress(student)
        start(student, maximum)
    raise InterfaceError(f"`game.answer = {answer}` did not make `game.answer` {answer} (G3).")


def draw(student: StudentCode, maximum: int, count: int, global_seed: int) -> list[Any]:
    """The answers of `count` new games, begun with and without a maximum in turn."""
    random.seed(global_seed)
    game, answers = student.memory["game"], []
    for number in range(count):
        try:
            if number % 2:
                game.new_game()
            drawn = number % 2 and game.max == maximum
        except TypeError:
            drawn = False
        if not drawn:
            start(student, maximum)
        answers.append(plain(game.answer))
    return answers


def meddle(student: StudentCode) -> None:
    """Begin another game and change its fields, as far as the class allows."""
    other = game_class(student)(7)
    with contextlib.suppress(Exception):
        other.new_game()
    try_to_set(other, num_guesses_taken=1, game_over=True)


def generator_is(student: StudentCode) -> str:
    """Whose the game's generator is."""
    generator = student.memory["game"].generator
    if generator is student.memory["supplied"]:
        return "supplied"
    # G2 reports a generator that is the `random` module itself.
    shared = isinstance(generator, random.Random) and generator is game_class(student)(7).generator
    return "shared" if shared else "its own"


def properties(student: StudentCode, fields: list[str]) -> list[str]:
    """Which of the fields have an accessor and a mutator."""
    found = {field: getattr(game_class(student), field, None) for field in fields}
    return [
        field
        for field, descriptor in found.items()
        if hasattr(descriptor, "__set__")
        and getattr(descriptor, "fset", True)
        and type(descriptor).__name__ != "member_descriptor"  # a bare slot
    ]


def bypasses(student: StudentCode, fields: list[str], maximum: int) -> list[list[Any]]:
    """Play a little, and list each [method, field, file, line] that went round a property."""
    watch = Watch(game_class(student), fields, student.folder)
    game = watch.spy(maximum)
    errors: dict[str, Exception | None] = {}

    def attempt(method: str, *arguments: int) -> None:
        try:
            getattr(game, method)(*arguments)
            errors[method] = None
        except Exception as error:  # raised below only if the method never works
            errors.setdefault(method, error)

    for arguments in ([maximum * 2], [], [maximum], []):
        attempt("new_game", *arguments)
        answer = getattr(game, "answer", None)
        answer = answer if isinstance(answer, int) else 0
        wrong = [answer - 1, answer + 1, -1, answer + 2, maximum * 3]
        for number in [*wrong[:3], answer, 0] if arguments else wrong * 3:
            attempt("guess", number)
            attempt("is_game_over")
    for error in filter(None, map(errors.get, METHODS)):
        raise error
    return watch.bypasses(game)


OPERATIONS: dict[str, Callable[..., Any]] = {
    operation.__name__: operation
    for operation in (
        *(create, call, read, write, arrange, start, stage, draw, meddle, generator_is),
        *(properties, bypasses, play_console),
    )
}
