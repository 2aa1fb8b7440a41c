"""The words of scores.csv: its statuses, its columns and the names of its reports."""

import re
from collections.abc import Iterator

from autograder.text import printable
from coursepack.config.schema import Assignment

GRADED, REFUSED, FAULT, NOT_GRADED = "Graded", "Refused", "Grader fault", "Not graded"
HANDED_IN = "Handed in"  # for an assignment without checks
STUDENT_COLUMNS = ("Name", "SID", "Email", "Submission", "Submission Time", "Status")
SCORE_COLUMNS = ("Score", "Max Score", "Failed Rules", "Note", "Report", "Flags")


def automatic_points(assignment: Assignment) -> dict[str, float]:
    """By the title of each rubric line that has any."""
    return {
        line.title: sum(line.automatic.values()) for line in assignment.rubric if line.automatic
    }


def line_column(title: str, points: float) -> str:
    return f"{title} ({points:g} pts)"


def refusal_note(refusal: str) -> str:
    """The grader's reason for refusing an upload, as the Note column has it."""
    return printable(" ".join(refusal.split()))


def report_names(names: list[str]) -> Iterator[str]:
    """File names that are harmless, and distinct even where letter case is ignored."""
    taken = {"index"}
    for name in names:
        report = stem = re.sub(r"[^\w-]", "_", re.sub(r"(?i)\.zip$", "", name))[:50]
        count = 1
        while report.casefold() in taken:
            count += 1
            report = f"{stem}-{count}"
        taken.add(report.casefold())
        yield report
