"""Lists an assignment's checks with their points, and finds the staff's mistakes in them."""

import json
import pickle
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.settings import make_settings, read_rules
from coursepack.system.cache import cached

# It runs in a process of its own, because a preview would go on using checks that it has imported.
LIST_CHECKS = """
import json, pickle, sys
sys.path.insert(0, sys.argv[1])
from autograder.runner import run_checks
from autograder.scoring import score
settings = pickle.load(sys.stdin.buffer)
checks = score(settings, run_checks(settings, None, lambda check: True)).checks
print(json.dumps([(check.rule, check.task, check.max_score) for check in checks]))
"""


def list_checks(course: Course, assignment: str) -> list[tuple[str, int, float]]:
    """Each one's rule, task and points."""

    def run() -> bytes:
        command = [sys.executable, "-c", LIST_CHECKS, str(course.root)]
        settings = pickle.dumps(make_settings(course, assignment))
        done = subprocess.run(command, input=settings, capture_output=True, check=False)
        if done.returncode:
            reason = done.stderr.decode(errors="replace").rpartition("GraderError: ")[2]
            raise CourseError(f"the checks of {assignment} could not be listed: {reason.strip()}")
        return done.stdout

    grader, rubric = course.root / "autograder", course.config.assignments[assignment].rubric
    inputs = [LIST_CHECKS, assignment, rubric, grader / "checks", grader / "scoring.py"]
    checks: list[tuple[str, int, float]] = json.loads(cached("points", inputs, run))
    return checks


def points_by_task(course: Course, assignment: str) -> dict[int, float]:
    points: dict[int, float] = defaultdict(float)
    for _, task, worth in list_checks(course, assignment):
        points[task] += worth
    return {task: round(total, 2) for task, total in points.items()}


def rules_off_the_page(course: Course, assignment: str) -> Iterator[tuple[str, str]]:
    """Each rule that a check has and no page states, with the remedy."""
    stated, page = read_rules(course, assignment), course.first_page(assignment)
    for rule in dict.fromkeys(rule for rule, _, _ in list_checks(course, assignment)):
        if rule not in stated:
            heading = f"### {rule}: Its title {{#{rule.lower()}}}"
            yield rule, f"docs/{page} needs a heading `{heading}`, and a paragraph under it"
