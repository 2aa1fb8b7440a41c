"""Right solutions get every point, the starter none, and each planted fault is named."""

from pathlib import Path

import pytest

from autograder.assignments import ASSIGNMENTS
from autograder.runner import run_checks
from coursepack.course import Course
from coursepack.verification.specimens import correct_solutions, planted_faults, variants

COURSE = Course(Path(__file__).parents[2])
MAXIMUM = {"guessing_game": 20, "rotla": 17}
RULES = {
    "guessing_game": {f"G{n}" for n in range(1, 13)},
    "rotla": {f"R{n}" for n in range(1, 23)} | {f"H{n}" for n in range(1, 8)},
}


def cases(listing, group=lambda each: None):
    """A case for each of an assignment's solutions or edits. The first of each group is quick."""
    for assignment in ASSIGNMENTS:
        first = {}
        for each in listing(COURSE, assignment):
            marks = () if first.setdefault(group(each), each) is each else pytest.mark.slow
            title = f"{group(each) or assignment} {each.name}"
            yield pytest.param(assignment, each, marks=marks, id=title)


@pytest.mark.parametrize(("assignment", "path"), [*cases(correct_solutions)])
def test_a_correct_solution_gets_every_point(graded, assignment, path):
    results = graded(assignment, path)
    assert results.failed == {}
    assert results["score"] == MAXIMUM[assignment]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_starter_gets_no_point_and_reads_not_written_yet(graded, assignment):
    results = graded(assignment, COURSE.starter(assignment))
    assert results["score"] == 0
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(MAXIMUM[assignment])
    assert "is not written yet" in results.text


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_every_rule_has_a_page_a_check_and_a_planted_fault(course_settings, assignment):
    checks = run_checks(course_settings[assignment], None, lambda check: True)
    assert set(course_settings[assignment].rules) == RULES[assignment]
    assert {check.rule for check in checks} == RULES[assignment]
    assert {fault.rule for fault in planted_faults(COURSE, assignment)} == RULES[assignment]
    assert len({check.number for check in checks}) == len(checks)


@pytest.mark.parametrize(
    ("assignment", "fault"), [*cases(planted_faults, lambda fault: fault.rule)]
)
def test_a_planted_fault_loses_points_under_its_own_rule(graded, edited, assignment, fault):
    results = graded(assignment, edited(assignment, *fault.edits), fault.rule)
    assert results["score"] < sum(test["max_score"] for test in results["tests"]) - 0.001
    assert f"{fault.rule}: " in results.text
    assert f"/#{fault.rule.lower()}" in results.text


@pytest.mark.parametrize(("assignment", "variant"), [*cases(variants)])
def test_a_correct_variant_gets_every_point(graded, edited, assignment, variant):
    assert graded(assignment, edited(assignment, *variant.edits)).failed == {}


HABITS = {
    "a rewrapped stdout": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach())",
    "logging in place of print": (
        "import logging, sys; log = logging.getLogger('rotla'); log.setLevel('INFO')\n"
        "log.addHandler(logging.StreamHandler(sys.stdout))\n"
        "print = lambda text, end='': log.info(text)"
    ),
    "a slow, written copy": (
        "import builtins, time\ndef print(text, end='\\n'):\n    time.sleep(1)\n"
        "    with open('copy.txt', 'a') as file: file.write(text)\n"
        "    builtins.print(text, end=end)"
    ),
    "megabytes of debugging": (
        "import builtins\ndef print(text, end='\\n'):\n"
        "    builtins.print('DEBUG', '.' * 50_000); builtins.print(text, end=end)"
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_a_way_of_printing_costs_nothing(graded, edited, habit):
    folder = edited(
        "rotla", ("rotla/simulation.py", "class Simulation:", f"{habit}\nclass Simulation:")
    )
    assert graded("rotla", folder, "R19.2", "R20.2", "R21").failed == {}
