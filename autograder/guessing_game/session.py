"""Plays a script at the console tester, and judges each screen against it."""

import re
from typing import NamedTuple

from autograder.faults import Case, Dialogue, Failure
from autograder.guessing_game.game import VALUE, show
from autograder.guessing_game.wording import AGAIN, GUESS, MAXIMUM, WELCOME, says, words
from autograder.lab import Lab
from autograder.sandbox.shapes import Either
from autograder.text import without_debugging

EXCHANGE = {
    "shown": str,
    "calls": [(VALUE, VALUE)],
    "games": int,
    "answer": VALUE,
    "max": VALUE,
    "typed": Either(None, str),
}
LINES_SHOWN = 16
COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


class ScriptLine(NamedTuple):
    prompts: list[str]  # what the screen should ask
    typed: str
    maximum: int | None = None  # of the game, if what is typed is a guess


def game(maximum: int, *guesses: str, again: str) -> list[ScriptLine]:
    """One game. `@right` is the answer, `@wrong` is not, and `@lose` is wrong until the end."""
    asked = [ScriptLine([f"{GUESS} {maximum}"], guess, maximum) for guess in guesses]
    return [ScriptLine([WELCOME, MAXIMUM], str(maximum)), *asked, ScriptLine([AGAIN], again)]


class Session:
    """Fails at the first screen that is not as the script says.

    Only an `exact` session fails on wording, so that a slip in it costs one check.
    """

    def __init__(
        self, lab: Lab, case: Case, script: list[ScriptLine], limit: int, exact: bool = False
    ) -> None:
        lab.load("GuessingGame")
        if lab.remote.import_crashes:
            raise lab.remote.import_crashes[0]
        self._case, self._exact = case, exact
        shape, typed = {"exchanges": [EXCHANGE], "traceback": bool}, [x.typed for x in script]
        with case:
            played = lab.ask("play_console", shape, script=typed, seed=case.seed, limit=limit)
        self._exchanges, self._traceback = played["exchanges"], played["traceback"]
        self._screens = [COLOUR.sub("", without_debugging(x["shown"])) for x in self._exchanges]
        self._seen_prompts: set[str] = set()
        self._guesses: list[int] = []  # the steps at which one was typed
        self._end = 0
        for line in script:
            self._expect_exchange(line)
            while line.typed == "@lose" and self._types_a_number(self._end):
                self._expect_exchange(line)

    def expect_replies_shown(self) -> None:
        for step in self._guesses:
            ((_, reply),), shown = (
                self._exchanges[step + 1]["calls"],
                words(self._screens[step + 1]),
            )
            lines = reply.splitlines() if isinstance(reply, str) else []
            printed = all(words(line) in shown for line in lines)
            self._expect(printed, step + 1, f"expected the reply {reply!r} to be shown")

    def expect_the_end(self) -> None:
        stopped = len(self._exchanges) == self._end + 1
        self._expect(stopped, self._end, "expected the program to end, but it read on")

    def expect_to_quit_quietly(self) -> None:
        self._expect(not self._traceback, self._end, "the end of input printed a traceback")
        problem = "expected the end of input to quit"
        self._expect(len(self._exchanges) <= self._end + 4, self._end + 1, problem)

    def expect_a_secret(self) -> None:
        """Fail if the answer is shown, unless it could be a count of guesses or the maximum."""
        for step in self._guesses:
            answer, maximum = (self._exchanges[step][key] for key in ("answer", "max"))
            digits = re.sub(r"(?<=\d)[,_](?=\d)", "", self._screens[step])
            if isinstance(answer, int) and answer > 12 and answer != maximum:
                shown = str(answer) in re.findall(r"\d+", digits)
                self._expect(not shown, step, "the answer is on the screen", str(answer))

    def _expect(self, condition: object, step: int, problem: str, culprit: str = "") -> None:
        if not condition:
            lines = self._transcript(step)[-LINES_SHOWN:]
            wrong = max((n for n, line in enumerate(lines) if culprit in line), default=-1)
            exhibit = Dialogue(lines, wrong % len(lines)) if lines else None
            message = "\n    ".join([f"{problem}. The screen:", *lines])
            raise Failure(message, self._case, exhibit=exhibit)

    def _types_a_number(self, step: int) -> bool:
        return step < len(self._exchanges) and str(self._exchanges[step]["typed"]).isdigit()

    def _expect_exchange(self, line: ScriptLine) -> None:
        step, self._end = self._end, self._end + 1
        problem = f"expected {line.prompts[-1]!r} and a wait, but the program ended"
        self._expect(step + 1 < len(self._exchanges), step, problem)
        screen = self._screens[step]
        for prompt in line.prompts:
            if self._exact or prompt in self._seen_prompts:
                self._expect(says(screen, prompt), step, f"expected {prompt!r}")
            elif says(screen, prompt):
                self._seen_prompts.add(prompt)
        for other in (WELCOME, MAXIMUM, GUESS, AGAIN):
            if not any(prompt.startswith(other) for prompt in line.prompts):
                self._expect(not says(screen, other), step, f"did not expect {other!r} here")
        self._expect_calls(step, line.maximum)

    def _expect_calls(self, step: int, maximum: int | None) -> None:
        before, after = self._exchanges[step : step + 2]
        typed, calls = before["typed"], after["calls"]
        wanted = "no guess to be used" if maximum is None else "one call of `guess`"
        problem = f"expected {wanted} for {typed!r}, but `guess` was called {len(calls)} times"
        self._expect(len(calls) == (maximum is not None), step + 1, problem)
        if maximum is None:
            return
        problem = f"expected `guess({typed})`, but it was given {show(calls[0][0])}"
        self._expect(str(calls[0][0]) == typed, step + 1, problem)
        if self._exact:
            problem = f"expected a game with the maximum {maximum}, not {show(before['max'])}"
            self._expect(before["max"] == maximum, step, problem)
            if step - 1 in self._guesses:
                same = before["games"] == self._exchanges[step - 1]["games"]
                self._expect(same, step, "expected no call of `new_game` during a game")
        self._guesses.append(step)

    def _transcript(self, last: int) -> list[str]:
        lines = []
        for step, exchange in enumerate(self._exchanges[: last + 1]):
            lines += exchange["shown"].splitlines()
            if step < last:
                typed = exchange["typed"]
                lines.append(f"[typed] {'(end of input)' if typed is None else typed}")
        return lines
