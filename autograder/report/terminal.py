"""An outcome as a short report for a terminal."""

import os
import sys
import textwrap
from itertools import groupby

from autograder.report.outcome import CHECK, CheckResult, Outcome
from autograder.text import counted

GREEN, RED, BOLD, DIM = "32", "31", "1", "2"


def print_report(outcome: Outcome, details: int | None = None, command: str = CHECK) -> None:
    colour = sys.stdout.isatty() and "NO_COLOR" not in os.environ
    if colour and sys.platform == "win32":
        os.system("")  # makes the console obey colour codes
    print(format_report(outcome, colour, details).replace(CHECK, command))


def format_report(outcome: Outcome, colour: bool, details: int | None = None) -> str:
    """Every check by task, the first `details` failures in full, and the score by rubric line."""

    def paint(code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    if outcome.grader_fault and not outcome.checks:
        return "\n\n".join([*outcome.notices, paint(RED, "No score was given.")])
    checks, causes = ([], []) if outcome.refused else (outcome.checks, outcome.causes)
    lines = [
        line for notice in (*outcome.notices, outcome.story) if notice for line in (notice, "")
    ]
    # Someone who is still writing needs the task at hand, and not the failures that follow it.
    first = causes[0] if causes else None
    writing = first if details and first and first.failure and first.failure.is_unwritten else None
    for task, group in groupby(checks, lambda check: check.task):
        own = list(group)
        points = f"{sum(c.score for c in own):.2f} of {sum(c.max_score for c in own):.2f}"
        marks = [paint(GREEN if each.passed else RED, _mark(each)) for each in own]
        if writing and task > writing.task:
            marks = [
                paint(DIM, f"{sum(c.passed for c in own)} of {counted(len(own), 'check')} so far")
            ]
        lines.append(f"{paint(BOLD, f'Task {task}')}  {points}  {'  '.join(marks)}")
    if writing:
        causes = [check for check in causes if check.task == writing.task]
        lines += ["", paint(BOLD, f"Next, in task {writing.task}:")]
    for check in causes[:details]:
        heading = f"{check.number}: {check.title} ({check.score:g} of {check.max_score:g})"
        lines += ["", paint(RED, heading), textwrap.indent(check.text, "  ")]
    if not writing and (stopped := sum(not check.passed for check in checks) - len(causes)):
        lines += [
            "",
            paint(DIM, f"The same causes cost points in {counted(stopped, 'more check')}."),
        ]
    if details is not None and (unshown := causes[details:]):
        hint = f"{len(unshown)} more not shown. For the next: {CHECK} {unshown[0].number}"
        lines += ["", paint(DIM, hint)]
    rubric = [line for line in outcome.lines if line.max_score]
    width = max((len(line.title) for line in rubric), default=0)
    lines.append("")
    for line in rubric:
        staff = f"  (and {line.staff:g} marked by staff)" if line.staff else ""
        lines.append(f"{line.title:{width}}  {line.score:g} of {line.max_score:g}{staff}")
    total = f"Automatic score: {outcome.score:g} of {outcome.max_score:g}"
    return "\n".join([*lines, paint(RED if outcome.exit_status else GREEN, total)])


def _mark(check: CheckResult) -> str:
    if check.failure is None:
        return f"{check.number} ok"
    if check.failure.credit:
        return f"{check.number} {int(check.failure.credit * 100)}%"
    return f"{check.number} {'to do' if check.failure.is_unwritten else 'FAILED'}"
