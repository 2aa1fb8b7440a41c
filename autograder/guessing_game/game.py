"""A stand-in for the student's GuessingGame, which runs in the probe's process."""

import contextlib
import random
from collections.abc import Iterator
from typing import Any

from autograder.faults import Case, Crash, Dialogue, Failure, Request
from autograder.lab import Lab
from autograder.sandbox.shapes import Either
from autograder.text import without_colour, without_debugging

VALUE = Either(None, int, str, {"object": str})
LINES_SHOWN = 16


def show(value: Any) -> str:
    return f"an object of type {value['object']}" if isinstance(value, dict) else repr(value)


class Game:
    """Keeps a log of what was done to the game, so that a failure can be typed in again."""

    def __init__(
        self,
        lab: Lab,
        *arguments: int,
        seed: int = 0,
        supply: bool = False,
        case: Case | None = None,
    ) -> None:
        self._lab, self._maximum, self.case = lab, sum(arguments), case
        self.printed = ""
        self._outcome = ""  # of the last call, in words
        self._log: list[str] = []
        self._requests: list[Request] = []  # those that did more than read a field
        self._staged_at = 1  # where in the log the last game was staged
        self._known: dict[str, Any] = {}  # fields that came with the last reply
        lab.load("GuessingGame")
        shown = [*map(str, arguments), *([f"generator=random.Random({seed})"] if supply else [])]
        self._note(f"game = GuessingGame({', '.join(shown)})")
        self.ask("create", None, arguments=arguments, seed=seed, supply=supply)

    def call(self, method: str, *arguments: int) -> Any:
        self._note(f"game.{method}({', '.join(map(str, arguments))})")
        result, printed, self._known = self.ask(
            "call", (VALUE, str, {str: VALUE}), method=method, arguments=arguments
        )
        result = without_colour(result) if isinstance(result, str) else result
        self.printed = without_colour(printed)
        self._outcome = f"`{method}` returned {show(result)}"
        if not isinstance(result, str) and (text := without_debugging(self.printed).strip()):
            self._outcome += f" and printed {text[:200]!r}"
        if method != "new_game":
            self._log[-1] += f"  # returned {show(result)}"
            self._lab.story.add([f"    returned {show(result)}"])
        return result

    def guess(self, number: int) -> str:
        """The reply, whether it was returned or printed. Only G6 fails a printed one."""
        reply = self.call("guess", number)
        return reply if isinstance(reply, str) else without_debugging(self.printed)

    def start(self, maximum: int) -> "Game":
        """Call `new_game` in whichever of its two forms works. Only G5 needs both."""
        self._maximum = maximum
        self._note(f"game.new_game({maximum})")
        self.ask("start", None, maximum=self._maximum)
        return self

    def stage(self, answer: int, maximum: int | None = None) -> "Game":
        """Begin a game with this answer, whatever is wrong with `new_game`."""
        self._maximum = self._maximum if maximum is None else maximum
        self._staged_at = len(self._log)
        self._note(f"game.new_game({self._maximum}); game.answer = {answer}")
        self._known = self.ask("stage", {str: VALUE}, maximum=self._maximum, answer=answer)
        return self

    def arrange(self, **fields: int) -> None:
        """Set fields, and ignore a mutator that fails, which G3 reports."""
        self._note("; ".join(f"game.{field} = {value}" for field, value in fields.items()))
        self.ask("arrange", None, fields=fields)

    def meddle(self) -> None:
        """Create and change a second game, to show any state that the two share."""
        self._note("other = GuessingGame(7); other.new_game()")
        self._note("other.num_guesses_taken = 1; other.game_over = True")
        self.ask("meddle", None)

    def draw(self, count: int, global_seed: int = 0) -> list[Any]:
        self._note(f"game.new_game({self._maximum}); game.new_game()  # and so on, {count:,} games")
        answers: list[Any] = self.ask(
            "draw", [VALUE], maximum=self._maximum, count=count, global_seed=global_seed
        )
        self.expect(len(answers) == count, f"expected {count} answers, but got {len(answers)}")
        return answers

    def __getitem__(self, field: str) -> Any:
        if field in self._known:
            return self._known[field]
        return self.ask("read", VALUE, field=field)

    def __setitem__(self, field: str, value: int) -> None:
        self._note(f"game.{field} = {value}")
        self.ask("write", None, field=field, value=value)

    def expect(self, condition: object, problem: str) -> None:
        if not condition:
            dialogue = self._dialogue()
            message = "\n    ".join([f"{problem}. The check ran:", *dialogue.lines])
            with self.at_fault():
                raise Failure(message, self.case, exhibit=dialogue)

    @contextlib.contextmanager
    def at_fault(self) -> Iterator[None]:
        """A failure inside the block is about what the game last did, which is then traced."""
        try:
            yield
        except Failure as failure:
            failure.requests = [*self._requests]
            raise

    def expect_result(self, condition: object, problem: str) -> None:
        """Like `expect`, and goes on to say what the last call really gave."""
        self.expect(condition, f"{problem}, but {self._outcome}")

    def expect_fields(self, **fields: object) -> None:
        for field, expected in fields.items():
            found = self[field]
            self.expect(
                found == expected, f"expected `{field}` to be {expected}, but it is {show(found)}"
            )

    def ask(self, operation: str, shape: Any, **arguments: Any) -> Any:
        if operation != "read":
            self._known = {}
            self._requests.append(Request(operation, arguments))
        try:
            with self.case or contextlib.nullcontext():
                return self._lab.ask(operation, shape, **arguments)
        except Crash as crash:
            crash.exhibit = self._dialogue()
            raise

    def _dialogue(self) -> Dialogue:
        """The constructor's call, and all since the last game was staged."""
        lines = [self._log[0], *self._log[self._staged_at :]]
        if len(lines) > LINES_SHOWN + 3:
            lines[2:-LINES_SHOWN] = ["..."]
        return Dialogue(lines, len(lines) - 1)

    def _note(self, line: str) -> None:
        self._log.append(line)
        self._lab.story.add([line])


def staged(lab: Lab, batch: str, count: int) -> Iterator[tuple[Game, int, int]]:
    """Games with their seeded maximum and answer. The answer is at least 40 from either end."""
    for case in lab.cases(batch, count):
        chance = random.Random(case.seed)
        maximum = chance.randint(101, 200)
        answer = chance.randint(40, maximum - 40)
        # Start with another maximum, to catch a method that keeps using the constructor's.
        game = Game(lab, maximum + 55, seed=case.seed, case=case)
        yield game.stage(answer, maximum), maximum, answer
