"""Each task's automatic points, as the grader shares them out."""

import json
import pickle
import subprocess
import sys
from collections import defaultdict

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.settings import make_settings
from coursepack.system.cache import cached

# It runs in a process of its own, because a preview would go on using checks that it has imported.
LIST_CHECKS = """
import json, pickle, sys
sys.path.insert(0, sys.argv[1])
from autograder.runner import run_checks
from autograder.scoring import score
settings = pickle.load(sys.stdin.buffer)
checks = score(settings, run_checks(settings, None, lambda check: True)).checks
print(json.dumps([(check.task, check.max_score) for check in checks]))
"""


def by_task(course: Course, assignment: str) -> dict[int, float]:
    def list_checks() -> bytes:
        command = [sys.executable, "-c", LIST_CHECKS, str(course.root)]
        settings = pickle.dumps(make_settings(course, assignment))
        done = subprocess.run(command, input=settings, capture_output=True, check=False)
        if done.returncode:
            reason = done.stderr.decode(errors="replace").rpartition("GraderError: ")[2]
            raise CourseError(f"the checks of {assignment} could not be listed: {reason}")
        return done.stdout

    grader, rubric = course.root / "autograder", course.config.assignments[assignment].rubric
    inputs = [LIST_CHECKS, assignment, rubric, grader / "checks", grader / "scoring.py"]
    points: dict[int, float] = defaultdict(float)
    for task, worth in json.loads(cached("points", inputs, list_checks)):
        points[task] += worth
    return {task: round(total, 2) for task, total in points.items()}
