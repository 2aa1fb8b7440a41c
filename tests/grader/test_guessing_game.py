"""GuessingGame's checks under any limit, and what they say of a slip."""

import html
import re
from dataclasses import replace

import pytest

from autograder.faults import Case, Dialogue, Frequency
from autograder.grading import grade
from autograder.report.page import format_page
from coursepack.verification.specimens import planted_faults

GAME, TESTER = "guessing_game.py", "guessing_game_tester.py"
FLAG = "plays by the handout's max_guesses, not this term's"
SAME_DISTANCE = '        else: lines.append("No change")\n        self.differential = distance\n'


@pytest.fixture
def in_a_term(course_settings, edited):
    def run(term, constant, *edits):
        settings = replace(course_settings["guessing_game"], figures={"max_guesses": term})
        folder = edited("guessing_game", *edits)
        source = (folder / GAME).read_text()
        (folder / GAME).write_text(re.sub(r"(ALLOWED: int =) \d+", rf"\1 {constant}", source))
        outcome = grade(settings, folder)
        assert not outcome.grader_fault
        return {check.number: check.text for check in outcome.failed}, outcome.flags

    return run


@pytest.mark.parametrize("limit", [5, 12])
def test_a_terms_limit_earns_full_marks(in_a_term, limit):
    assert in_a_term(limit, limit) == ({}, [])


@pytest.mark.parametrize(("term", "constant"), [(5, 4), (5, 6), (12, 6), (12, 13)])
def test_a_wrong_constant_costs_one_rule(in_a_term, term, constant):
    failed, flags = in_a_term(term, constant)
    assert [*failed] == ["G1"]
    assert f"to be {term}, but it is {constant}" in failed["G1"]
    assert flags == ([FLAG] if constant == 6 else [])


def test_the_handouts_limit_in_the_code_costs_one_rule(in_a_term):
    failed, flags = in_a_term(8, 8, (GAME, ">= self.MAX_GUESSES_ALLOWED", ">= 6"))
    assert [*failed] == ["G10"]
    assert "expected a game to allow 8 guesses, but it allows 6" in failed["G10"]
    assert flags == [FLAG]


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ('"Getting Colder"', '"Getting Cold"', "G7"),
        ('"Getting Warmer"', '"Warmer"', "G7"),
        ("        self.differential = distance\n", SAME_DISTANCE, "G7"),
        ('"Too High"', '"Too Big"', "G6"),
    ],
)
def test_other_words_cost_only_the_rule_of_their_line(graded, edited, old, new, rule):
    assert [*graded("guessing_game", edited("guessing_game", (GAME, old, new))).failed] == [rule]


def failure(graded, folder, number):
    (check,) = graded("guessing_game", folder, number).outcome.failed
    return check.failure


def test_a_bypass_is_given_its_line(graded, edited):
    folder = edited("guessing_game", (GAME, "number > self.answer", "number > self._answer"))
    (place,) = failure(graded, folder, "G3.2").source
    assert "self._answer" in (folder / GAME).read_text().split("\n")[place.number - 1]
    assert '"Too High"' in place.code


@pytest.mark.parametrize(("field", "value"), [("_max", "max"), ("_game_over", "False")])
def test_an_unset_backing_field_is_not_to_be_renamed(graded, edited, field, value):
    edits = [
        (GAME, f"        self.{field} = {value}\n", ""),
        (GAME, f"self.{field} = value", "pass"),
    ]
    message = failure(graded, edited("guessing_game", *edits), "G2").message
    assert f"Set `self.{field}` in `__init__`" in message
    assert "Did you mean" not in message


@pytest.mark.parametrize(
    ("edit", "number", "wrong"),
    [
        ((GAME, "if number == self", "if number and number == self"), "G8", "game.guess(0)"),
        ((GAME, "return self.game_over", "return 1 / 0"), "G11", "game.is_game_over()"),
        (
            (
                TESTER,
                "        prompt =",
                '        print("Is", self._game.answer)\n        prompt =',
            ),
            "G12.2",
            "Is ",
        ),
    ],
)
def test_the_dialogue_marks_what_was_wrong(graded, edited, edit, number, wrong):
    dialogue = failure(graded, edited("guessing_game", edit), number).exhibit
    assert isinstance(dialogue, Dialogue)
    assert dialogue.lines[dialogue.wrong].startswith(wrong)


def test_an_uneven_draw_shows_every_answers_bar(graded, edited):
    edit = (GAME, "randint(0, self.max)", "randint(0, self.max - (self.max == 9))")
    bars = failure(graded, edited("guessing_game", edit), "G5.2").exhibit
    assert isinstance(bars, Frequency)
    assert [count.label for count in bars.counts] == [*"0123456789"]
    assert (bars.wrong, bars.counts[9].seen) == (9, 0)


@pytest.mark.parametrize(
    "edit",
    [
        (GAME, "        self.game_over = False\n", "        self.game_over = True\n"),
        (GAME, "return self.game_over", "return False"),
        (GAME, "self.generator.randint", "self.generator.randInt"),
        (TESTER, "GuessingGameTester().run()", "pass"),
    ],
)
def test_a_program_that_cannot_be_played_earns_nothing_for_its_tester(graded, edited, edit):
    assert graded("guessing_game", edited("guessing_game", edit), "G12")["score"] == 0


@pytest.fixture
def planted(shipped, edited):
    """Makes a copy of the reference with these planted faults."""
    faults = {fault.name: fault.edits for fault in planted_faults(shipped, "guessing_game")}
    return lambda *names: edited("guessing_game", *(e for name in names for e in faults[name]))


@pytest.mark.parametrize(
    "fault",
    [
        "a second guess is always colder",
        "a second guess is always warmer",
        "only a last guess wins in the right words",
        "only a last right guess ends the game",
    ],
)
def test_a_right_reply_is_accepted_whatever_the_class_replied_earlier(graded, planted, fault):
    assert graded("guessing_game", planted(fault), "G9", "G10").failed == {}


def test_the_reply_that_is_expected_is_the_right_one(graded, planted):
    folder = planted("high and low are swapped", "a repeated guess is free")
    message = failure(graded, folder, "G10").message
    assert (
        "Expected the reply 'Too High\\nToo many guesses', but `guess` returned 'Too L" in message
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "lost"),
    [
        ("the maximum is joined on without str", ["G9"]),
        ("the answer has no mutator", ["G3.1"]),
        # The tester cannot play whole games without these two replies.
        ("the count is joined to a win without str", ["G8", "G12.1"]),
        ("the last line is joined on without str", ["G10", "G12.1"]),
        ("the tester prints replies and no prompts", ["G12.1", "G12.3"]),
        ("the tester prints nothing", ["G12.1", "G12.2", "G12.3", "G12.4"]),
        ("the tester never asks for a guess", ["G12.1", "G12.2", "G12.3", "G12.4"]),
    ],
)
def test_a_fault_costs_only_what_it_leaves_unproved(graded, planted, fault, lost):
    assert [*graded("guessing_game", planted(fault)).failed] == lost


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "requirement"),
    [
        ("only two games are played", "loops"),
        ("replies are not shown", "prompts"),
        ("the answer is shown", "secret"),
        ("text crashes the tester", "bad-input"),
        ("a capital Y is refused", "bad-input"),
        ("a guess loses its sign", "negative"),
        ("the end of input crashes", "end-of-input"),
        ("the tester's class has another name", "script"),
    ],
)
def test_a_failure_of_the_tester_quotes_one_requirement(
    graded, planted, course_settings, fault, requirement
):
    settings, results = (
        course_settings["guessing_game"],
        graded("guessing_game", planted(fault), "G12"),
    )
    listed = settings.rules["G12"].requirements
    for report in (results.text, format_page(results.outcome, settings, {})):
        plain = " ".join(re.sub("`|</?code>", "", html.unescape(report)).split())
        assert [name for name in listed if listed[name].replace("`", "") in plain] == [requirement]


def test_a_tester_that_never_stops_asking_is_shown_doing_so(graded, edited):
    folder = edited("guessing_game", (TESTER, "suppress(ValueError)", "suppress(Exception)"))
    failed = graded("guessing_game", folder, "G12").failed
    assert [*failed] == ["G12.4"]
    assert failed["G12.4"].count("[typed] (end of input)") > 1


def test_no_colour_code_is_shown(graded, planted):
    folder = planted("a prompt in colour has other words")
    results = graded("guessing_game", folder, "G12.1", replay=Case("console", 0, 1))
    assert "| How high?\n" in results["output"]
    assert results.outcome.failed[0].failure.exhibit.lines[-1] == "How high?"
