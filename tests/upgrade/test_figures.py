"""Figures that staff changed in the code of release 1.0.0, and their other edits of code."""

from pathlib import Path

import pytest

from coursepack.config.schema import load_config
from coursepack.system.release import BUNDLED, FIRST_RECORD, read_sources, unpack
from coursepack.upgrade.migrations import migrate
from coursepack.upgrade.plan import Plan, fill

OLD, NEW = unpack(FIRST_RECORD), read_sources(BUNDLED)
GRADER = "autograder/referee/rules.py"
ENGINE, PIECES, FACILITY = (
    f"reference_solution/rotla/rotla/{name}.py" for name in ("engine", "adventurers", "facility")
)


def planned(*edits):
    staff = dict(OLD)
    for name, old, new in edits:
        assert old.encode() in staff[name]
        staff[name] = staff[name].replace(old.encode(), new.encode())
    plan = Plan(OLD, staff, NEW)
    migrate(plan, Path("course.yml"))
    rules = load_config(Path("course.yml"), plan.staff["course.yml"]).assignments["rotla"].rules
    fill(plan, bool(rules))
    return plan, rules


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
        (FACILITY, "37 rooms", "46 rooms"),
        (GRADER, '{"Brawler": 2, "Thief": 1}', '{"Brawler": 3, "Thief": 4}'),
        (PIECES, "fight_roll() + 2", "fight_roll() + 3"),
        (PIECES, "with 2 added", "with 3 added"),
        (PIECES, "fight_roll() + 1", "fight_roll() + 4"),
        (GRADER, '{"Thief": 1}', '{"Thief": 2}'),
        (PIECES, "search_roll() + 1", "search_roll() + 2"),
        (GRADER, "CHANCE = 0.5", "CHANCE = 1 / 4"),
        (PIECES, "AVOID = 0.5", "AVOID = 0.25"),
        (GRADER, "RUNS = 30", "RUNS = 50"),
        ("docs/rotla/rules.md", "at least ten", "at least twelve"),
        ("verification/faults/rotla.yml", "WIN = 10", "WIN = 12"),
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
    assert plan.doubts == {}
    assert "at least twelve" not in plan.files["docs/rotla/rules.md"].decode()


@pytest.mark.parametrize(
    ("edits", "carried", "file", "words"),
    [
        ([(GRADER, "WIN = 10", "WIN = 99"), (ENGINE, "WIN = 10", "WIN = 99")], {}, GRADER, "5 to"),
        ([(GRADER, "WIN = 10", "WIN = 12")], {"treasure_to_win": 12}, ENGINE, "it had 10"),
        ([(ENGINE, "WIN = 10", "WIN = 12")], {}, ENGINE, "the grader had 10"),
        ([(GRADER, "WIN = 10", "WIN = 6 * 2")], {}, GRADER, "moved or removed"),
        (
            [(GRADER, '2, "Thief": 1}', '3, "Thief": 1, "Runner": 1}'), (PIECES, "+ 2", "+ 3")],
            {"brawler_fight_bonus": 3},
            GRADER,
            "moved or removed",
        ),
    ],
)
def test_what_cannot_go_into_rules_is_listed(edits, carried, file, words):
    plan, rules = planned(*edits)
    assert rules == carried
    assert words in plan.doubts[file][0]
    assert plan.carried == []


def test_a_number_that_is_no_figure_is_not_lost_among_the_figures():
    dice = "reference_solution/rotla/rotla/dice.py"
    plan, _ = planned((GRADER, "RUNS = 30", "RUNS = 50"), (dice, "5, 6)", "5, 6, 7, 8)"))
    assert b"7, 8" in plan.files[dice] or dice in plan.doubts


def test_a_solution_that_staff_deleted_stays_deleted():
    folder = "verification/solutions/rotla/from_the_site/"
    staff = {name: data for name, data in OLD.items() if not name.startswith(folder)}
    plan = Plan(OLD, staff, NEW | {f"{folder}extra.py": b""})
    fill(plan, has_figures=False)
    assert [name for name in plan.files if name.startswith(folder)] == []


def test_an_edit_follows_its_line_to_another_file():
    line, source, place = b'COLDER = "Getting Colder"\n', "autograder/old.py", "autograder/new.py"
    base = OLD | {source: b"import re\n" + line}
    staff = base | {source: base[source].replace(b"Getting Colder", b"Brr")}
    plan = Plan(base, staff, {place: b"import os\n" + line + b"X = 1\n"})
    fill(plan, has_figures=False)
    assert plan.files[place] == b'import os\nCOLDER = "Brr"\nX = 1\n'
    assert plan.doubts == {}
    plan.drop(place, "it broke the grader")
    assert plan.doubts == {source: ["it broke the grader"]}
