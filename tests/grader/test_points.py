"""The points follow the work: RotLA's scores, in order."""

from dataclasses import replace

import pytest

from autograder.grading import grade
from autograder.sandbox.remote import Remote
from coursepack.verification.specimens import Specimen, insert_before, planted_faults
from tools import pairs


@pytest.fixture
def planted(shipped, course_settings):
    """Grades the reference with these planted faults or figures, and its own captured runs."""
    faults = {fault.name: fault for fault in planted_faults(shipped, "rotla")}

    def run(*names, **figures):
        edits = [edit for name in names for edit in faults[name].edits]
        outcome = Specimen("", shipped.reference("rotla"), "R", edits, figures).grade(
            course_settings["rotla"]
        )
        assert not outcome.grader_fault, outcome
        return outcome

    return run


def lost(outcome):
    return {check.number for check in outcome.failed}


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["a Seeker's move raises", "a Seeker's move hangs"])
def test_a_program_that_finishes_no_game_earns_only_its_working_rules(planted, fault):
    outcome = planted(fault)
    printed = {check.number for check in outcome.checks if check.part == "output"} - {"R19.1"}
    assert lost(outcome) == printed | {"R16", "R19.3", "R22.2"}
    assert outcome.score == 11.5
    assert [check.number for check in outcome.causes] == ["R16"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "check"),
    [
        ("one word of an ending is wrong", "R19.1"),
        ("one word of an ending is printed wrong", "R19.2"),
        ("a corner has lost a door", "R1.2"),
        ("the treasure must be exact", "R19.1"),
        ("a Seeker takes the stairs", "R16"),
        ("diagonal doors", "R1.2"),
        ("the entrance is not drawn", "R20.1"),
        ("zeros are not printed", "R21"),
    ],
)
def test_one_slip_costs_one_check_though_the_captured_runs_show_it(planted, fault, check):
    assert lost(planted(fault)) == {check}


@pytest.mark.slow
def test_each_wrong_figure_is_named_and_hides_no_other(planted):
    outcome = planted(
        "a tie does harm", treasure_to_win=8, fatal_damage=2, brawler_fight_bonus=3, levels=5
    )
    said = {check.number: check.failure.message for check in outcome.failed}
    assert set(said) == {"R1.1", "R8", "R9", "R11", "R19.1"}
    assert "has 5 levels. This term asks for 4." in said["R1.1"]
    assert "at 2 damage. This term asks for 3." in said["R9"]
    assert "adds 3 to the Brawler's roll in a fight. This term asks for 2." in said["R11"]
    assert "at 8 treasures. This term asks for 10." in said["R19.1"]
    assert outcome.flags == []


def test_staff_are_told_of_a_program_that_plays_by_the_handout(shipped, course_settings):
    term = replace(course_settings["rotla"], figures={"levels": 5})
    outcome = grade(term, shipped.reference("rotla"), lambda check: check.task == 2)
    assert lost(outcome) == {"R1.1"}
    assert outcome.flags == ["plays by the handout's levels, not this term's"]


def test_statistics_from_other_figures_are_the_graders_fault(shipped, course_settings):
    term = replace(course_settings["rotla"], figures={"levels": 5})
    outcome = grade(term, shipped.reference("rotla"), lambda check: check.rule == "R16")
    assert outcome.grader_fault
    assert "coursepack regen" in outcome.failed[0].text


@pytest.mark.slow
@pytest.mark.parametrize(("assignment", "count"), [("guessing_game", 20), ("rotla", 8)])
def test_a_further_bug_never_raises_the_score(shipped, assignment, count):
    chosen = pairs.sample(shipped, assignment, seed=0, count=count, among=count // 4 + 3)
    results = list(pairs.graded_pairs(shipped, assignment, chosen))
    assert len(results) >= count / 2
    assert [(both, worse) for both, worse in results if both.score > worse.score] == []


@pytest.mark.slow
def test_a_slow_program_loses_nothing(graded, edited):
    work = (
        "import time\nuntil = time.process_time() + 0.002\nwhile time.process_time() < until: pass"
    )
    slow = edited("rotla", ("rotla/engine.py", *insert_before("        self._turn += 1", work)))
    assert graded("rotla", slow, "R19", "R21").failed == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "scenes"),
    [
        (1, set()),
        (2, {"ordinary"}),
        (6, {"ordinary", "duel", "gauntlet", "hoard", "runaway", "melee"}),
    ],
)
def test_a_task_plays_only_what_it_needs(shipped, course_settings, monkeypatch, task, scenes):
    played, ask = set(), Remote.ask

    def noting(remote, operation, shape, seconds=1, /, **arguments):
        for request in arguments.get("requests", [arguments]):
            played.update(request.get("scene", [])[:1])
        played.update({operation, arguments.get("operation")} & {"finish", "run_program"})
        return ask(remote, operation, shape, seconds, **arguments)

    monkeypatch.setattr(Remote, "ask", noting)
    settings, reference = course_settings["rotla"], shipped.reference("rotla")
    assert not grade(settings, reference, lambda check: check.task == task).failed
    assert played == scenes


@pytest.mark.slow
def test_an_unwritten_fight_is_not_called_an_unwritten_ending(graded, edited):
    blank = "raise NotImplementedError"
    folder = edited(
        "rotla",
        ("rotla/adventurers.py", *insert_before("        own_roll = self.fight_roll()", blank)),
        ("rotla/engine.py", *insert_before("        if sum(adventurer.treasure", blank)),
    )
    for rule in ("R6", "R8", "R9"):
        said = graded("rotla", folder, rule).text
        assert "Adventurer.fight` is not written yet" in said
        assert "ending" not in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("a Blinker never moves", "no Blinker ever left its room"),
        ("a Blinker avoids Adventurers", "a Blinker landing with an Adventurer"),
        ("the Thief never takes the stairs", "the Thief going"),
        ("an Orbiter's direction is fixed by its level", "an Orbiter on level"),
        ("a Seeker picks from a set of labels", "order of a set"),
    ],
)
def test_a_failure_of_chance_names_the_piece_and_its_slip(shipped, graded, edited, fault, said):
    planted = next(each for each in planted_faults(shipped, "rotla") if each.name == fault)
    assert said in graded("rotla", edited("rotla", *planted.edits), planted.rule).text


@pytest.mark.slow
def test_a_failure_carries_its_rule_turn_and_piece(graded, edited):
    edit = ("rotla/creatures.py", " and room.level == self.room.level", "")
    (check,) = graded("rotla", edited("rotla", edit), "R16").outcome.failed
    failure = check.failure
    assert (failure.rule, failure.piece) == ("R16", "Seeker")
    assert failure.message.startswith(f"on turn {failure.turn} a Seeker")
    replayed = graded("rotla", edited("rotla", edit), "R16", replay=failure.case)
    assert replayed.outcome.failed[0].failure.message == failure.message


@pytest.mark.slow
def test_pieces_left_in_their_rooms_hide_no_wrong_frequency(planted):
    faults = (
        "the removed stay in their rooms",
        "stairs are taken too often",
        "the Sneaker avoids one fight in ten too few",
        "a Blinker never reaches the deepest level",
    )
    assert lost(planted(*faults)) == {"R5.2", "R9", "R12", "R17"}
