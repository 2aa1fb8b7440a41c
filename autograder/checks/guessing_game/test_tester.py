"""G12: the console tester, played through its input and output."""

import re
from dataclasses import replace

import pytest

from autograder.checks import check, fails
from autograder.faults import Case, Crash, Failure
from autograder.guessing_game.limits import LARGE_MAXIMUM, Limits
from autograder.guessing_game.session import ScriptLine, Session, game
from autograder.guessing_game.wording import AGAIN, GUESS, MAXIMUM, WELCOME
from autograder.lab import Lab
from autograder.text import decode

NO_INTEGERS = ("ten", "", "2.5", "7.0", "12abc", "-", "--5", "1 2")
NEITHER_Y_NOR_N = ("maybe", "", "nope", "yes", "no", "yn", "1")


def ending(limits: Limits) -> str:
    """How to end a game where either way would do."""
    return "@lose" if limits.crashes_on_a_win else "@right"


def expect_games(lab: Lab, case: Case, limits: Limits) -> None:
    maximum = 10 * LARGE_MAXIMUM + case.seed % 900  # so that the answers are large too
    won = game(maximum, "@wrong", "@wrong", "@right", again="y")
    lost = game(maximum + 1, "@lose", again="Y")
    last = game(maximum + 2, "@right", again="n")
    for script in ([*won, *lost, *last], game(maximum, "@right", again="N")):
        session = Session(lab, case, script, limits.limit, exact=True)
        session.expect_replies_shown()
        session.expect_the_end()


@pytest.fixture(scope="module")
def plays(lab: Lab, limits: Limits) -> bool:
    """Whether G12.1's games go well. If not, the other checks keep to one game."""
    with lab.story.paused():
        return not fails(expect_games, lab, lab.cases.whole("console"), limits)


@check("G12.1", "tester", task=6, share=3)
def test_games(lab: Lab, limits: Limits) -> None:
    """The tester plays games until the player says no"""
    for case in lab.cases("console", 1):
        expect_games(lab, case, limits)
    source = decode(lab.submission.program.get("guessing_game_tester.py", b""))
    if not re.search(r"^[ \t]*class GuessingGameTester\b", source, re.MULTILINE):
        failure = Failure("guessing_game_tester.py has no class named `GuessingGameTester`.")
        failure.requirement = "script"
        raise failure


@check("G12.2", "tester", task=6, share=1)
def test_answer_is_secret(lab: Lab, limits: Limits, plays: bool) -> None:
    """The tester never shows the answer during a game"""

    def expect_a_secret(case: Case, script: list[ScriptLine]) -> None:
        Session(lab, case, script, limits.limit).expect_a_secret()

    for case in lab.cases("secret", 4):
        maximum = 90 if case.index else 5000
        guesses = ["@wrong", "@right"] if limits.crashes_on_a_loss else ["@lose"]
        script = game(maximum, *guesses, again="n")
        if case.index != 1 and plays:
            script = [*game(maximum, "@wrong", "@right", again="y"), *script]
        session = Session(lab, case, script, limits.limit)
        try:
            session.expect_a_secret()
        except Failure:
            # A harmless number may equal the answer by chance, so see if other games show it too.
            others = (replace(case, seed=case.seed + step) for step in range(1, 6))
            if sum(fails(expect_a_secret, other, script) for other in others) >= 3:
                raise


@check("G12.3", "tester", task=6, share=3)
def test_bad_input(lab: Lab, limits: Limits, plays: bool) -> None:
    """Bad input repeats its one prompt, at no cost"""
    for case in lab.cases("bad-input", 1):
        maximum = 60 + case.seed % 900
        guess = [f"{GUESS} {maximum}"]
        script = [ScriptLine([WELCOME, MAXIMUM], "-7")]
        script += [
            ScriptLine([MAXIMUM], typed) for typed in (*NO_INTEGERS, "-1", "x", str(maximum))
        ]
        script += [ScriptLine(guess, typed) for typed in NO_INTEGERS]
        first, second = ("@wrong", "@wrong") if limits.crashes_out_of_range else (-3, maximum + 1)
        script += [ScriptLine(guess, str(first), maximum), ScriptLine(guess, "x")]
        script += [ScriptLine(guess, typed, maximum) for typed in (str(second), ending(limits))]
        script += [ScriptLine([AGAIN], typed) for typed in (*NEITHER_Y_NOR_N, "n")]
        session = Session(lab, case, script, limits.limit, about="bad-input")
        session.expect_to_ask_again()
        if plays:
            session.expect_replies_shown()
        for small in () if limits.crashes_on_a_win else (0, 1):
            try:
                Session(lab, case, game(small, "@right", again="n"), limits.limit)
            except Crash:
                if any(each == small for each, _, _ in limits.ends):  # or else G5 reports it
                    raise


@check("G12.4", "tester", task=6, share=1)
def test_end_of_input(lab: Lab, limits: Limits, plays: bool) -> None:
    """The end of input quits, with no traceback"""
    for case in lab.cases("end-of-input", 1):
        last = ending(limits)
        script = [*game(50, "@wrong", last, again="y"), *game(50, last, again="n")]
        for length in (2, 0, 1, 3, 4, 5, 6):
            if length == 4 and not plays:
                # There may be no second game, but the first must have come to its last prompt.
                Session(lab, case, script[4:], limits.limit)
                break
            session = Session(lab, case, script[:length], limits.limit, about="end-of-input")
            session.expect_to_quit_quietly()
