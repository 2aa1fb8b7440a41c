"""Plays a script at the console tester, and judges each screen against it."""

import re
from typing import Any, NamedTuple, NoReturn

from autograder.faults import Case, Dialogue, Failure, Request
from autograder.guessing_game.game import VALUE, show
from autograder.guessing_game.wording import AGAIN, GUESS, MAXIMUM, WELCOME, says, words
from autograder.lab import Lab
from autograder.sandbox.shapes import Either
from autograder.text import without_colour, without_debugging

EXCHANGE = {
    "shown": str,
    "calls": [(VALUE, VALUE)],
    "games": int,
    "answer": VALUE,
    "max": VALUE,
    "typed": Either(None, str),
}
LINES_SHOWN = 16
DOINGS = {
    WELCOME: "printed the welcome",
    MAXIMUM: "asked for the maximum",
    GUESS: "asked for a guess",
    AGAIN: "asked whether to play again",
}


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

    Only an `exact` session fails on wording, so that a slip in it costs one check. Each failure
    names its requirement in G12's list. For a crash that is `about`, what the script is to try.
    """

    def __init__(
        self,
        lab: Lab,
        case: Case,
        script: list[ScriptLine],
        limit: int,
        exact: bool = False,
        about: str = "loops",
    ) -> None:
        try:
            played, self._request = _play(lab, case, script, limit)
        except Failure as failure:
            failure.requirement = about
            raise
        self._case, self._exact = case, exact
        self._exchanges, self._traceback = played["exchanges"], played["traceback"]
        self._screens = [without_debugging(without_colour(x["shown"])) for x in self._exchanges]
        self._seen_prompts: set[str] = set()
        self._lines: list[ScriptLine] = []  # one for each step that has been judged
        self._guesses: list[int] = []  # the steps at which one was typed
        for line in script:
            self._expect_exchange(line)
            while line.typed == "@lose" and self._types_a_number(self._end):
                self._expect_exchange(line)
        if self._guesses and not any(map(words, self._screens)):
            self._fail("prompts", self._end, "expected prompts and replies, but none was printed")

    def expect_replies_shown(self) -> None:
        for step in self._guesses:
            ((_, reply),) = self._exchanges[step + 1]["calls"]
            reply = without_colour(reply) if isinstance(reply, str) else ""
            for line in reply.splitlines():
                if words(line) not in words(self._screens[step + 1]):
                    problem = f"`guess` returned {reply!r}, but the program did not print {line!r}"
                    self._fail("prompts", step + 1, problem)

    def expect_to_ask_again(self) -> None:
        """One prompt that is missing is G12.1's to report, but some prompt must be seen again."""
        steps = [step for step in range(self._end) if self._is_repeat(step)]
        if not any(words(self._screens[step]) for step in steps):
            problem = f"{self._after(steps[0])}expected the prompt again, but nothing was printed"
            self._fail("bad-input", steps[0], problem)

    def expect_the_end(self) -> None:
        if len(self._exchanges) > self._end + 1:
            problem = "expected the program to end, but it asked for more input"
            self._fail("loops", self._end, self._after(self._end) + problem)

    def expect_to_quit_quietly(self) -> None:
        if self._traceback:
            problem = "expected the program to quit with no traceback, but it printed one"
            self._fail("end-of-input", self._end + 1, problem)
        if len(self._exchanges) > self._end + 4:
            problem = "expected the program to quit at the end of input, but it kept asking"
            self._fail("end-of-input", self._end + 3, problem)

    def expect_a_secret(self) -> None:
        """Fail if the answer is shown, unless it could be a count of guesses or the maximum."""
        for step in self._guesses:
            answer, maximum = (self._exchanges[step][key] for key in ("answer", "max"))
            digits = re.sub(r"(?<=\d)[,_](?=\d)", "", self._screens[step])
            is_telling = isinstance(answer, int) and answer > 12 and answer != maximum
            if is_telling and str(answer) in re.findall(r"\d+", digits):
                problem = f"the answer is {answer}, and that was printed before the game was over"
                self._fail("secret", step, problem, str(answer))

    @property
    def _end(self) -> int:
        return len(self._lines)

    def _fail(self, requirement: str, step: int, problem: str, culprit: str = "") -> NoReturn:
        lines = self._transcript(step)[-LINES_SHOWN:]
        wrong = max((n for n, line in enumerate(lines) if culprit in line), default=-1)
        exhibit = Dialogue(lines, wrong % len(lines)) if lines else None
        screen = "The screen showed:" if lines else "The screen was empty."
        failure = Failure("\n    ".join([f"{problem}. {screen}", *lines]), self._case)
        failure.exhibit, failure.requirement = exhibit, requirement
        failure.requests, failure.part = [self._request], ("screen", step)
        raise failure

    def _after(self, step: int) -> str:
        """How a message about this step's screen begins."""
        if step == 0:
            return "at the start, "
        typed = self._exchanges[step - 1]["typed"]
        return f"after {repr(typed) if typed else 'an empty line'} was typed, "

    def _types_a_number(self, step: int) -> bool:
        return step < len(self._exchanges) and str(self._exchanges[step]["typed"]).isdigit()

    def _is_repeat(self, step: int) -> bool:
        """Whether the script has this step's prompt follow bad input."""
        return self._was_asked(step, self._lines[step].prompts[-1])

    def _was_asked(self, step: int, prompt: str) -> bool:
        """Whether the step before had this prompt, and was given something other than a guess."""
        earlier = self._lines[step - 1]
        return step > 0 and earlier.maximum is None and earlier.prompts[-1].startswith(prompt)

    def _expect_exchange(self, line: ScriptLine) -> None:
        step = self._end
        self._lines.append(line)
        after, is_repeat = self._after(step), self._is_repeat(step)
        wanted = " and then ".join(map(repr, line.prompts)) + (" again" if is_repeat else "")
        if step + 1 >= len(self._exchanges):
            problem = f"expected the program to print {wanted} and wait for input, but it ended"
            requirement = "bad-input" if is_repeat else "loops" if step else "script"
            self._fail(requirement, step, after + problem)
        screen = self._screens[step]
        for other, doing in DOINGS.items():
            if says(screen, other) and not any(each.startswith(other) for each in line.prompts):
                requirement = "bad-input" if is_repeat or self._was_asked(step, other) else "loops"
                only = "only " if says(screen, line.prompts[-1]) else ""
                problem = f"expected {only}{wanted}, but the program {doing}"
                self._fail(requirement, step, after + problem)
        for prompt in line.prompts:
            if says(screen, prompt):
                self._seen_prompts.add(prompt)
            elif self._exact or prompt in self._seen_prompts:
                problem = f"expected {prompt!r}, but the program did not print that"
                self._fail("bad-input" if is_repeat else "prompts", step, after + problem)
        self._expect_calls(step, line.maximum)

    def _expect_calls(self, step: int, maximum: int | None) -> None:
        before, after = self._exchanges[step], self._after(step + 1)
        typed = before["typed"]
        given = [number for number, _ in self._exchanges[step + 1]["calls"]]
        made = " and then ".join(f"`guess({show(number)})`" for number in given[:3])
        made += " and more" if given[3:] else ""
        if maximum is None:
            if given:
                problem = f"expected no guess to be made, but the program called {made}"
                is_bad = self._lines[step].prompts[-1].startswith(GUESS)
                self._fail("bad-input" if is_bad else "loops", step + 1, after + problem)
            return
        if [*map(str, given)] != [typed]:
            # A call that raised is not recorded, and the tester may have caught the error.
            seen = f"the program called {made}" if given else "no call of `guess` was completed"
            problem = f"expected one call, `guess({typed})`, but {seen}"
            self._fail("negative" if str(typed)[0] == "-" else "loops", step + 1, after + problem)
        if self._exact:
            if not before["games"]:
                self._fail("loops", step, "the program asked for a guess before any `new_game`")
            if before["max"] != maximum:
                problem = f"{maximum} was typed as the maximum, but the game's `max` is"
                self._fail("loops", step, f"{problem} {show(before['max'])}")
            if step - 1 in self._guesses and before["games"] != self._exchanges[step - 1]["games"]:
                self._fail("loops", step, "`new_game` was called in the middle of a game")
        self._guesses.append(step)

    def _transcript(self, last: int) -> list[str]:
        lines = []
        for step, exchange in enumerate(self._exchanges[: last + 1]):
            lines += without_colour(exchange["shown"]).splitlines()
            if step < min(last, len(self._exchanges) - 1):
                typed = exchange["typed"]
                shown = "(end of input)" if typed is None else typed or "(an empty line)"
                lines.append(f"[typed] {shown}")
        return lines


def _play(lab: Lab, case: Case, script: list[ScriptLine], limit: int) -> tuple[Any, Request]:
    lab.load("GuessingGame")
    if lab.remote.import_crashes:
        raise lab.remote.import_crashes[0]
    shape, typed = {"exchanges": [EXCHANGE], "traceback": bool}, [line.typed for line in script]
    alias = lab.submission.renamed.get("guessing_game.py", "").removesuffix(".py")
    arguments = {"script": typed, "seed": case.seed, "limit": limit, "alias": alias}
    with case:
        return lab.ask("play_console", shape, **arguments), Request("play_console", arguments)
