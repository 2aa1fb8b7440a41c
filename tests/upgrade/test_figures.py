"""Figures that staff changed in the code of release 1.0.0."""

import pytest

from autograder.rotla.figures import Figures
from coursepack.commands.upgrade import plan_upgrade
from coursepack.course import Course
from coursepack.generate.constants import with_figures
from coursepack.system.release import BUNDLED, FIRST_RECORD, read_sources, record_of, unpack
from coursepack.upgrade.plan import list_what_regen_undid

OLD = unpack(FIRST_RECORD)
GRADER = "autograder/referee/rules.py"
ENGINE, PIECES, FACILITY = (
    f"reference_solution/rotla/rotla/{name}.py" for name in ("engine", "adventurers", "facility")
)


def planned(*edits):
    staff = dict(OLD)
    for name, old, new in edits:
        assert old.encode() in staff[name]
        staff[name] = staff[name].replace(old.encode(), new.encode())
    course = Course(BUNDLED)
    plan = plan_upgrade(course, FIRST_RECORD, staff)
    return plan, course.set_figures("rotla")


def test_every_figure_is_carried_and_leaves_nothing_to_list():
    plan, rules = planned(
        (GRADER, "WIN = 10", "WIN = 12"),
        (ENGINE, "WIN = 10", "WIN = 12"),
        (GRADER, "DAMAGE = 3", "DAMAGE = 4"),
        (PIECES, "DAMAGE = 3", "DAMAGE = 4"),
        (GRADER, "TARGET = 10", "TARGET = 9"),
        (PIECES, "TREASURE = 10", "TREASURE = 9"),
        (GRADER, "KIND = 4", "KIND = 3"),
        (ENGINE, "KIND = 4", "KIND = 3"),
        (GRADER, "(1, 2, 3, 4)", "tuple(range(1, 6))"),
        (FACILITY, "(1, 2, 3, 4)", "(1, 2, 3, 4, 5)"),
        (GRADER, '{"Brawler": 2, "Thief": 1}', '{"Brawler": 3, "Thief": 4}'),
        (PIECES, "fight_roll() + 2", "fight_roll() + 3"),
        (PIECES, "fight_roll() + 1", "fight_roll() + 4"),
        (GRADER, '{"Thief": 1}', '{"Thief": 2}'),
        (PIECES, "search_roll() + 1", "search_roll() + 2"),
        (GRADER, "CHANCE = 0.5", "CHANCE = 1 / 4"),
        (PIECES, "AVOID = 0.5", "AVOID = 0.25"),
        (GRADER, "RUNS = 30", "RUNS = 50"),
    )
    assert rules == {
        "treasure_to_win": 12,
        "fatal_damage": 4,
        "search_target": 9,
        "creatures_of_each_kind": 3,
        "levels": 5,
        "brawler_fight_bonus": 3,
        "thief_fight_bonus": 4,
        "thief_search_bonus": 2,
        "sneak_chance": 0.25,
        "runs": 50,
    }
    assert plan.listed == {}


@pytest.mark.parametrize(
    ("edits", "carried", "listed"),
    [
        ([(GRADER, "WIN = 10", "WIN = 99")], {}, {GRADER, "course.yml"}),
        ([(GRADER, "WIN = 10", "WIN = 6 * 2")], {}, {GRADER}),
        (
            [(GRADER, '2, "Thief": 1}', '3, "Thief": 1, "Runner": 1}'), (PIECES, "+ 2", "+ 3")],
            {"brawler_fight_bonus": 3},
            {GRADER},
        ),
    ],
)
def test_what_cannot_go_into_rules_is_listed(edits, carried, listed):
    plan, rules = planned(*edits)
    assert (rules, set(plan.listed)) == (carried, listed)


@pytest.mark.parametrize("in_the_grader", ["10", "11"])
def test_a_figure_on_which_the_reference_disagrees_with_the_grader_is_listed(in_the_grader):
    plan, _ = planned(
        (ENGINE, "WIN = 10", "WIN = 12"), (GRADER, "WIN = 10", f"WIN = {in_the_grader}")
    )
    regenerated = with_figures(plan.result, Figures(treasure_to_win=int(in_the_grader)))
    list_what_regen_undid(plan, regenerated)
    assert set(plan.listed) == {ENGINE}


@pytest.mark.parametrize(
    "edit",
    [
        ("docs/submitting.md", "teams of two", "teams of three"),
        ("templates/rotla-README.md", "Project 2.1", "Project 3.1"),
        ("reference_solution/rotla/rotla/dice.py", "5, 6)", "5, 6, 7, 8)"),
    ],
)
def test_a_number_that_is_no_figure_is_not_lost_among_the_figures(edit):
    name, _, written = edit
    plan, _ = planned((GRADER, "RUNS = 30", "RUNS = 50"), edit)
    assert written.encode() in plan.result[name]


def test_figures_that_regen_has_not_yet_written_are_no_lost_edit(releases):
    term, name = releases["1.1.0"], "reference_solution/guessing_game/guessing_game.py"
    staff = read_sources(term.root)
    staff["course.yml"] = staff["course.yml"].replace(b"# rules: {max_g", b"rules: {max_g")
    staff[name] += b"\n# Our own remark.\n"
    plan = plan_upgrade(Course(term.root), record_of(term.root), staff)
    list_what_regen_undid(plan, None)
    assert b"int = 7" in plan.result[name] and b"Our own remark." in plan.result[name]
    assert plan.listed == {}
