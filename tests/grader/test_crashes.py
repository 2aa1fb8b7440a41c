"""A crash costs the games that it stops, and the report says so first."""

import re

import pytest

from autograder.report.results_json import from_results
from autograder.report.terminal import format_report
from coursepack.verification.specimens import insert_before

OUTPUT = "R19", "R20", "R21", "H6", "H7"


def in_a_share_of_games(share, then="raise KeyError('unlucky')"):
    """Edits that make the Runner do this on its first turn, in that share of games."""
    doomed = f"self.doomed = generator.random() < {share}"
    return (
        ("rotla/adventurers.py", *insert_before("        self._damage = 0", doomed)),
        (
            "rotla/adventurers.py",
            *insert_before(
                "        super().take_turn()\n        if", f"if self.doomed:\n    {then}"
            ),
        ),
    )


def output_points(results):
    return sum(check.score for check in results.outcome.checks if check.part == "output")


@pytest.mark.slow
def test_more_crashes_never_score_more_and_half_cost_about_half(graded, edited):
    shares = (0.005, 0.05, 0.25, 0.5, 0.9, 1)
    results = {p: graded("rotla", edited("rotla", *in_a_share_of_games(p))) for p in shares}
    scores = [each["score"] for each in results.values()]
    assert scores == sorted(set(scores), reverse=True)
    assert output_points(results[0.005]) > 4.6
    assert 2 < output_points(results[0.5]) < 2.6
    for each in results.values():
        assert [check.number for check in each.outcome.causes] == ["R13"]
        assert "R21" in each.failed


def test_the_report_leads_with_the_crash_and_what_it_holds_back(graded, edited):
    results = graded("rotla", edited("rotla", *in_a_share_of_games(0.5)), "R13", "R20.2", "R21")
    lead = results["output"]
    stopped, played = map(int, re.match(r"Fix this first. It stops (\d+) of (\d+)", lead).groups())
    assert 0.44 < stopped / played < 0.56
    assert f"holds back {results.outcome.max_score - results['score']:.2f} points" in lead
    assert "While the Runner was acting: KeyError" in lead and "raise KeyError('unlucky')" in lead
    assert "does nothing there costs less" in lead
    scores = {test["number"]: test["score"] for test in results["tests"]}
    assert scores["R20.2"] == pytest.approx(0.75 * (1 - stopped / played), abs=0.01)
    assert scores["R21"] == 0
    assert [check.score for check in from_results(results).checks] == [*scores.values()]


@pytest.mark.slow
def test_a_hang_costs_what_a_crash_does(graded, edited):
    hanging = edited("rotla", *in_a_share_of_games(0.3, "while True: pass"))
    assert 2.6 < output_points(graded("rotla", hanging, *OUTPUT)) < 3.6


@pytest.mark.slow
def test_a_crash_of_the_renderer_costs_only_the_output_that_has_boards(graded, edited):
    crash = "if self._engine.turn > 12:\n    raise KeyError('long game')"
    edit = "rotla/renderer.py", *insert_before('        heading = f"RotLA', crash)
    results = graded("rotla", edited("rotla", edit), *OUTPUT)
    earned = {c.number: c.score / c.max_score for c in results.outcome.checks}
    assert (earned["R20.1"], earned["R21"], earned["H7.1"]) == (0, 1, 1)
    assert 0.3 < earned["R20.2"] < 0.65 and 0.3 < earned["H6.1"] < 0.65


@pytest.mark.slow
def test_a_crash_that_only_the_command_meets_is_not_played_past(graded, edited):
    edit = "rotla/simulation.py", "Dice(self._generator))", "None)"
    results = graded("rotla", edited("rotla", edit), *OUTPUT)
    passed = {check.number for check in results.outcome.checks if check.score}
    assert passed == {"R19.1", "R19.3", "R20.1"}
    assert "`python -m rotla" in results["output"]


@pytest.mark.slow
def test_an_exception_is_blamed_where_it_gets_out_and_not_where_it_is_caught(graded, edited):
    results = graded(
        "rotla",
        edited(
            "rotla",
            (
                "rotla/adventurers.py",
                "opponent.remove()",
                "opponent.remove()\n            raise EOFError",
            ),
            (
                "rotla/engine.py",
                "                piece.take_turn()",
                "                try:\n                    piece.take_turn()\n"
                "                except EOFError:\n"
                "                    if piece in self._horde: raise",
            ),
        ),
        "R18",
        "R22.1",
    )
    assert [*results.failed] == ["R18"]
    assert "EOFError was raised" in results.text


@pytest.mark.slow
def test_a_half_moved_piece_is_blamed_once_and_by_name(graded, edited):
    edit = (
        "rotla/creatures.py",
        "                return room\n        return self.room\n",
        "                return room\n",
    )
    results = graded("rotla", edited("rotla", edit), *(f"R{n}" for n in range(1, 19)))
    assert [*results.failed] == ["R16"]
    assert "while the Seeker was acting" in results.text
    (check,) = results.outcome.failed
    replay = graded("rotla", edited("rotla", edit), "R16", replay=check.failure.case)
    assert "> A Seeker is in" in replay["output"]


@pytest.mark.slow
def test_a_crash_in_a_fight_fails_no_rule_of_moving_and_no_frequency(graded, edited):
    edit = "rotla/creatures.py", "adventurer.fight(self)", "adventurer.fight()"
    results = graded("rotla", edited("rotla", edit), *(f"R{n}" for n in range(1, 19)))
    assert [*results.failed] == ["R18"]


def test_the_starter_shows_its_next_task_and_no_wall_of_failures(graded, shipped):
    report = format_report(graded("rotla", shipped.starter("rotla")).outcome, False, 3)
    assert "FAILED" not in report and report.count("The rule:") == 1
    assert "Next, in task 1" in report and "`Dice.__init__` is not written yet" in report


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "crash", "earned"),
    [
        (
            '        print(f"Game over',
            "1 / (engine.turn % 5)",
            {"R19.2": 0, "H6.1": 0.8, "H7.1": 1},
        ),
        ('        print("Summary', "1 / (runs - 1)", {"R21": 0, "H6.1": 1, "H7.1": 1}),
        ("            counts[ending] += 1", "1 / (number - 2)", {"R21": 0, "H6.1": 1, "H7.1": 0}),
    ],
    ids=["after some games", "in --runs 1 alone", "in every longer run"],
)
def test_a_crash_in_a_command_costs_what_it_stops(graded, edited, line, crash, earned):
    folder = edited("rotla", ("rotla/simulation.py", *insert_before(line, crash)))
    checks = graded("rotla", folder, *OUTPUT).outcome.checks
    shares = {c.number: c.score / c.max_score for c in checks if c.number in earned}
    assert shares == pytest.approx(earned, abs=0.07)


@pytest.mark.slow
def test_a_game_that_never_ends_is_not_finished(graded, edited):
    edits = [
        ("rotla/engine.py", ">= self._TREASURE_TO_WIN", "== self._TREASURE_TO_WIN"),
        ("rotla/engine.py", "if not self.creatures:", "if False:"),
    ]
    results = graded("rotla", edited("rotla", *edits), *OUTPUT)
    assert "still going" in results["output"] and "H6.1" in results.failed
    assert [check.number for check in results.outcome.causes] == ["R19.1"]


@pytest.mark.slow
def test_a_crash_of_the_set_up_costs_the_same_whatever_its_type(graded, edited):
    def score(crash):
        edit = insert_before(
            "        self._turn = 0", f"if generator.random() < 0.05:\n    {crash}"
        )
        return graded("rotla", edited("rotla", ("rotla/engine.py", *edit)))["score"]

    assert score("[][0]") == score("self.nope") > 15.5


@pytest.mark.slow
@pytest.mark.parametrize("second_time", ["raise KeyError", "while True: pass"])
def test_a_command_that_works_once_in_a_process_loses_nothing(graded, edited, second_time):
    once = f"if hasattr(Simulation, 'used'):\n    {second_time}\nSimulation.used = True"
    edit = "rotla/simulation.py", *insert_before("        self._generator = generator", once)
    assert graded("rotla", edited("rotla", edit), "R19.2", "R20.2").failed == {}


@pytest.mark.slow
def test_a_missing_main_is_one_problem_in_plain_words(graded, edited):
    folder = edited("rotla")
    (folder / "rotla/__main__.py").unlink()
    (cause,) = graded("rotla", folder, "R19.2", "R20.2", "R21").outcome.causes
    assert "Could not find rotla/__main__.py" in cause.text
