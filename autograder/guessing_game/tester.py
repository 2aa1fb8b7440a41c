"""Runs the console tester as a script, types at it, and records each exchange."""

import os
import random
import runpy
import sys
from typing import Any

from autograder.guessing_game.values import afresh, game_class, plain, try_to_set
from autograder.sandbox.probe.crashes import InterfaceError
from autograder.sandbox.probe.pauses import whole_program
from autograder.sandbox.probe.student import StudentCode, seeded_by_default

TESTER = "guessing_game_tester.py"
MOST_EXCHANGES = 120


class Enough(BaseException):
    """Ends a tester that keeps asking. Its exchanges show where it first went wrong."""


class Player:
    """Types a script. `@right` is the answer, `@wrong` a wrong guess in range, and `@lose` wrong
    guesses until the game is over. After the script, the input ends.

    Once a game has begun properly, the class is helped to end it and to begin the next, so that
    a slip there costs its own rule and not the tester's checks.
    """

    def __init__(self, student: StudentCode, script: list[str], limit: int) -> None:
        self.exchanges: list[dict[str, Any]] = []
        self._console, self._script, self._limit = student.console, script, limit
        self._student, student.part = student, ("screen", 0)
        self._game: Any = None
        self._games = self._guesses = self._seen = 0
        self._calls: list[list[Any]] = []  # of `guess`, each with its number and its reply

    def type(self) -> str:
        if len(self.exchanges) > MOST_EXCHANGES:
            raise Enough
        script = self._script
        if script[:1] == ["@lose"] and (self._game is None or self._is_lost()):
            script.pop(0)
        line = None if not script else script[0] if script[0] == "@lose" else script.pop(0)
        if line and line.startswith("@"):
            line = str(self._answer() if line == "@right" else self._miss())
        self.note(line)
        self._console.errors.write(
            f"[typed] {'(end of input)' if line is None else line}\n".encode()
        )
        return "" if line is None else line + "\n"

    def note(self, typed: str | None) -> None:
        self.exchanges.append(
            {
                "shown": self._console.printed(self._seen)[:20_000],
                "calls": self._calls,
                "games": self._games,
                "answer": plain(getattr(self._game, "answer", None)),
                "max": plain(getattr(self._game, "max", None)),
                "typed": typed,
            }
        )
        self._seen, self._calls = len(self._console.output.kept), []
        self._student.part = "screen", len(self.exchanges)

    def after_new_game(self, game: Any, arguments: list[Any], result: Any) -> None:
        if arguments and isinstance(arguments[0], int) and arguments[0] != getattr(game, "max", 0):
            try_to_set(game, max=arguments[0], answer=arguments[0] // 2)
        if self._guesses or self._games > 1:
            afresh(game)
        self._game, self._games, self._guesses = game, self._games + 1, 0

    def after_guess(self, game: Any, arguments: list[Any], reply: Any) -> None:
        self._calls.append([plain(arguments[0] if arguments else None), plain(reply)])
        self._guesses += 1
        if arguments == [getattr(game, "answer", None)] or self._guesses >= self._limit:
            try_to_set(game, game_over=True)

    def _is_lost(self) -> bool:
        return self._guesses >= self._limit or bool(getattr(self._game, "game_over", False))

    def _answer(self) -> int:
        answer = getattr(self._game, "answer", 0)
        return answer if isinstance(answer, int) else 0

    def _miss(self) -> int:
        """A wrong guess far enough off that a hint such as "42 or more" is not the answer."""
        answer = self._answer()
        return answer - 7 - self._guesses % 2 if answer > 8 else answer + 7


def play_console(
    student: StudentCode, script: list[str], seed: int, limit: int, alias: str = ""
) -> dict[str, Any]:
    """`alias` is the name that the class's module was handed in under, which a tester may use."""
    kind, console, player = game_class(student), student.console, Player(student, script, limit)
    if not student.sources(TESTER.removesuffix(".py")):
        raise InterfaceError(f"Could not find {TESTER} beside guessing_game.py.")
    if alias:
        sys.modules[alias] = sys.modules["guessing_game"]

    def watched(method: Any, after: Any) -> Any:
        def watcher(game: Any, *arguments: Any, **keywords: Any) -> Any:
            result = method(game, *arguments, **keywords)
            after(game, [*arguments, *keywords.values()], result)
            return result

        return watcher

    new_game, guess = kind.new_game, kind.guess
    kind.new_game = watched(new_game, player.after_new_game)
    kind.guess = watched(guess, player.after_guess)
    random.seed(seed)
    console.keyboard.typist, sys.argv = player.type, [TESTER]
    try:
        with seeded_by_default(seed), whole_program():
            runpy.run_path(student.folder + os.sep + TESTER, run_name="__main__")
    except (SystemExit, Enough):
        pass
    finally:
        kind.new_game, kind.guess = new_game, guess
    player.note(None)
    traceback = "Traceback (most recent call last)" in console.output.text() + console.errors.text()
    return {"exchanges": player.exchanges, "traceback": traceback}
