"""What the site's page of checks runs in place of check.py."""

import json
import re
import time
from dataclasses import replace
from pathlib import Path

import host  # type: ignore[import-not-found]

from autograder.assignments import assignment_of
from autograder.grading import grade
from autograder.report.outcome import Outcome
from autograder.report.page import format_page
from autograder.runner import run_checks
from autograder.sandbox.browser import ELSEWHERE
from autograder.sandbox.probe import StopKind
from autograder.selection import Selection
from autograder.settings import load_settings
from autograder.submission import read_submission
from autograder.versions import with_version_notice

SETTINGS = load_settings()
SLOW = 4  # times as slow as the machines that grade
STRETCHED = (
    "This device is slow, so the limits on time were stretched to suit it. That is only an "
    "estimate. If your code seems right, run `python check.py` on another computer."
)


def prepare() -> str:
    """Imports the checks, so that the first run is quick. Returns the module for the probe."""
    time.process_time = host.gradersSeconds  # a browser has only the clock
    run_checks(SETTINGS, None, lambda check: True)
    return assignment_of(SETTINGS).operations


def check(path: str, task: int, typed: str) -> str:
    """The result as JSON. `typed` is a rule, a check, or a whole command from a report."""
    upload, words = Path(path), re.sub(r"^.*check\.py|--html \S+", "", typed).strip()
    replay, in_task = (
        re.search(r"(?:--replay )?(\S+:\S+:\S+)", words),
        re.search(r"--task (\d+)", words),
    )
    rule = "" if replay or in_task else words
    try:
        selection = Selection.of(
            rule, int(in_task[1]) if in_task else task or None, replay and replay[1]
        )
    except ValueError as problem:
        return json.dumps({"problem": f"{str(problem).capitalize()}."})
    outcome = grade(SETTINGS, upload, selection.wants, selection.replay, progress=host.progress)
    if not (outcome.checks or outcome.grader_fault):
        return json.dumps({"problem": f"{SETTINGS.title} has no {selection}."})
    if outcome.grader_fault:
        said = [text for text in outcome.notices if ELSEWHERE in text]
        return json.dumps({"problem": "\n".join(said or outcome.notices)})
    outcome, program = _with_notices(outcome), {}
    if outcome.failed and not outcome.refused:
        program = read_submission(upload, assignment_of(SETTINGS).layout).program
    return json.dumps(
        {
            "score": outcome.score,
            "most": outcome.max_score,
            "failed": bool(outcome.failed),
            "page": format_page(outcome, SETTINGS, program),
        }
    )


def _with_notices(outcome: Outcome) -> Outcome:
    kinds = {each.failure.kind for each in outcome.failed if each.failure}
    if host.slowness() > SLOW and kinds & {StopKind.TIMEOUT, StopKind.TOO_SLOW}:
        outcome = replace(outcome, notices=[STRETCHED, *outcome.notices])
    return with_version_notice(SETTINGS, outcome)
