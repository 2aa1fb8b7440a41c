"""Grades one upload. Gradescope, `coursepack grade` and check.py all come through here."""

import contextlib
import sys
import time
import traceback
from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from pathlib import Path, PurePosixPath

from autograder.assignments import assignment_of
from autograder.cases import Cases
from autograder.faults import Case, Crash, Failure, GraderError
from autograder.lab import Lab, ReplayLog
from autograder.report.outcome import Outcome
from autograder.runner import Progress, Wanted, run_checks
from autograder.sandbox.remote import Remote
from autograder.scoring import about_the_worst_crash, grader_failure, score
from autograder.settings import Settings
from autograder.submission import Refused, SeveralSolutions, read_submission
from autograder.text import printable
from autograder.versions import runs_on_older

TEST_SETTINGS = {"conftest.py", "pytest.ini", "sitecustomize.py", "usercustomize.py"}


def grade(
    settings: Settings,
    upload: Path,
    wanted: Wanted = lambda check: True,
    replay: Case | None = None,
    user: int | None = None,
    warn: Callable[[str], None] | None = None,
    progress: Progress | None = None,
) -> Outcome:
    """Grade a folder or a zip, whatever it holds. Its code runs under the user id `user`.

    If that code cannot be confined, `warn` is called with the reason before any of it runs.
    """
    started = time.monotonic()
    try:
        try:
            outcome = _run(settings, upload, wanted, replay, user, warn, progress)
        except Refused as refusal:
            outcome = _refuse(settings, refusal, wanted)
    except GraderError as error:
        outcome = grader_failure(settings, str(error))
    except Exception:
        outcome = grader_failure(settings, traceback.format_exc())
    return replace(outcome, seconds=round(time.monotonic() - started, 2))


def _run(
    settings: Settings,
    upload: Path,
    wanted: Wanted,
    replay: Case | None,
    user: int | None,
    warn: Callable[[str], None] | None,
    progress: Progress | None,
) -> Outcome:
    name, assignment = settings.assignment, assignment_of(settings)
    submission = read_submission(upload, assignment.layout, settings.starter_fingerprint)
    submission.program.update({path: b64decode(data) for path, data in settings.data.items()})
    cases = Cases(settings.seed, name, replay)
    story = ReplayLog(recording=cases.one_only)
    remote = Remote(
        assignment.operations,
        name,
        submission.program,
        user,
        story.add_printed if cases.one_only else None,
        assignment.scripts,
        settings.interpreter,
    )
    remote.notes_deprecations = runs_on_older(settings)
    with contextlib.closing(remote):
        if warn and remote.confinement_gap:
            warn(remote.confinement_gap)
        lab = Lab(settings, submission, cases, remote, story=story)
        checks = run_checks(settings, lab, wanted, progress)
        judged = [check for check in checks if check.selected and not check.grader_fault]
        for second_look, check in product(lab.second_looks, judged):
            check.failure = second_look(check.number, check.failure)
        outcome = score(settings, checks)
        # Before the tracing, whose probe takes this one's place in a browser.
        unwritten = _about_empty_bodies(lab) if outcome.failed else []
        if outcome.failed and not outcome.grader_fault:
            from autograder.tracing import add_traces  # which a correct program need not load

            add_traces(lab, [check.failure for check in outcome.causes if check.failure])
            outcome = score(settings, checks)  # again, since its words name what was traced
    notices = [
        *about_the_worst_crash(lab.crash_counts, outcome),
        *submission.notices,
        *lab.notices,
        *unwritten,
        *_about_file_names(submission.program),
    ]
    if megabytes := remote.import_bytes // 2**20:
        notices.append(
            f"Your code printed more than {megabytes} MB while it was being imported. "
            "That was ignored."
        )
    for file, line in sorted(remote.breakpoints)[:5]:
        notices.append(
            f"{printable(file)}, line {line} has a breakpoint, which the checks skipped. That "
            "costs nothing, but remove it: it stops the program for anyone who runs it."
        )
    return replace(
        outcome,
        notices=[*outcome.notices, *dict.fromkeys(notices)],
        story="\n".join(map(printable, story)),
        evidence={
            heading: [printable(line, 4000) for line in lines[:100]]
            for heading, lines in lab.evidence.items()
        },
        flags=[printable(flag, 1000) for flag in dict.fromkeys(lab.flags)],
        confinement_gap=remote.confinement_gap,
        deprecations=remote.deprecations,
    )


def _about_empty_bodies(lab: Lab) -> list[str]:
    """A body of `pass` raises nothing, so the failures that it causes do not name it."""
    packages = assignment_of(lab.settings).layout.modules
    try:
        found = lab.ask("empty_bodies", [(str, int, str)], packages=packages)
    except Crash:
        return []
    lines = [f"`{name}` is not written yet: {file}, line {n}" for file, n, name in found[:10]]
    return [printable("\n".join(lines), 2000)] if lines else []


def _refuse(settings: Settings, refusal: Refused, wanted: Wanted) -> Outcome:
    listed = run_checks(settings, None, wanted)
    outcome = score(settings, [replace(check, grader_fault=False) for check in listed])
    text = "Not run: see the message at the top."
    checks = [replace(check, failure=Failure(text), text=text) for check in outcome.checks]
    reason, several = str(refusal), isinstance(refusal, SeveralSolutions)
    outcome = replace(outcome, checks=checks, notices=[reason])
    return replace(outcome, refused=reason, several_solutions=several)


def _about_file_names(program: dict[str, bytes]) -> list[str]:
    notices = []
    for path in map(PurePosixPath, program):
        if path.name in TEST_SETTINGS:
            notices.append(f"{printable(str(path))} has no effect on the grader, and was ignored.")
        elif str(path) == f"{path.stem}.py" and path.stem in sys.stdlib_module_names:
            notices.append(
                f"{path} has the name of a standard module, and can hide that module from your "
                "own code. Rename it."
            )
    return notices[:10]
