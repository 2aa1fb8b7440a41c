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
from autograder.report.page import page_of
from autograder.runner import run_checks
from autograder.sandbox.browser import ELSEWHERE, ENDS_SEEN
from autograder.sandbox.probe import StopKind
from autograder.selection import Selection
from autograder.settings import load_settings
from autograder.versions import with_version_notice

SETTINGS = load_settings()
SLOW = 4  # times as slow as the machines that grade
STRETCHED = (
    "This device is slow, so the limits on time were stretched to suit it. That is only an "
    "estimate. If your code seems right, run `python check.py` on another computer."
)

SHALLOW = (
    "A browser allows fewer calls inside one another than Python does. If you are sure that your "
    "recursion ends, run `python check.py` instead."
)


def prepare() -> str:
    """Imports the checks, so that the first run is quick. Returns the module for the probe."""
    time.process_time = host.gradersSeconds  # a browser has only the clock
    run_checks(SETTINGS, None, lambda check: True)
    return assignment_of(SETTINGS).operations


def check(path: str, task: int, typed: str) -> str:
    """The result as JSON. `typed` is a rule, a check, or a whole command from a report."""
    try:
        selection = _selection(typed, task)
    except ValueError as problem:
        return json.dumps({"problem": f"{str(problem)[0].upper()}{str(problem)[1:]}."})
    ENDS_SEEN.clear()
    upload = Path(path)
    outcome = grade(SETTINGS, upload, selection.wants, selection.replay, progress=host.progress)
    if not (outcome.checks or outcome.grader_fault):
        return json.dumps({"problem": f"{SETTINGS.title} has no {selection}."})
    if outcome.grader_fault:
        said = [text for text in outcome.notices if ELSEWHERE in text]
        return json.dumps({"problem": "\n".join(said or outcome.notices)})
    return json.dumps(
        {
            "part": f", {selection} only" if any(selection) else "",
            "score": outcome.score,
            "most": outcome.max_score,
            "failed": bool(outcome.failed),
            "page": page_of(_with_notices(outcome), SETTINGS, upload),
        }
    )


def _selection(typed: str, task: int) -> Selection:
    words = re.sub(r"^.*check\.py|--html[ =]\S+", "", typed).strip(" .`'\"")
    if replay := re.search(r"[\w.]+:[\w.-]+:\w+:\w+|--replay(?!.*:.*:.*:)", words):
        return Selection.of(None, None, replay[0])
    if number := re.fullmatch(r"(?i)(?:-*task[ =]*)?(\d+)", words):
        return Selection.of(None, int(number[1]), None)
    return Selection.of(words, task or None, None)


def _with_notices(outcome: Outcome) -> Outcome:
    kinds = {each.failure.kind for each in outcome.failed if each.failure}
    if host.slowness() > SLOW and kinds & {StopKind.TIMEOUT, StopKind.TOO_SLOW}:
        outcome = replace(outcome, notices=[STRETCHED, *outcome.notices])
    if "stack" in ENDS_SEEN:
        outcome = replace(outcome, notices=[SHALLOW, *outcome.notices])
    return with_version_notice(SETTINGS, outcome)
