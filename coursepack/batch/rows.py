"""What is kept in memory of each submission's result, and the CSV that is made from it."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from autograder.faults import Failure
from autograder.report.outcome import Outcome
from coursepack.batch.submissions import Submission
from coursepack.config.schema import Assignment
from coursepack.records.flags import Flag, flags_cell
from coursepack.records.scores import (
    FAULT,
    GRADED,
    HANDED_IN,
    NOT_GRADED,
    REFUSED,
    SCORE_COLUMNS,
    STUDENT_COLUMNS,
    automatic_points,
    line_column,
    refusal_note,
)
from coursepack.records.tables import show_number

STOPPED = "Crash"  # stands for a rule where one cause stopped the checks of several
LONGEST_CAUSE = 300


@dataclass
class ScoreRow:
    submission: Submission
    status: str
    note: str = ""  # why it is not Graded
    score: float | None = None  # None, not 0, where the student is not to blame
    lines: dict[str, float] = field(default_factory=dict)
    failed_rules: list[str] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)  # the rules that failed of themselves
    stopped: dict[str, list[str]] = field(default_factory=dict)  # rules, by their one cause
    flags: list[Flag] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on its time, commit and marks
    fingerprint: str = ""
    left_out: list[str] = field(default_factory=list)  # why files are not in the copy for marking
    several_solutions: bool = False  # whether that is why it was refused

    @property
    def has_report(self) -> bool:
        return self.status not in (NOT_GRADED, HANDED_IN)


def score_row(submission: Submission, outcome: Outcome) -> ScoreRow:
    if outcome.grader_fault:
        return ScoreRow(submission, FAULT, "The grader failed, not the student. See the report.")
    lines = {line.title: line.score for line in outcome.lines}
    row = ScoreRow(submission, GRADED, "", outcome.score, lines)
    row.flags = list(map(Flag, outcome.flags))
    if outcome.refused:
        row.status, row.note = REFUSED, refusal_note(outcome.refused)
        row.several_solutions = outcome.several_solutions
        return row
    row.failed_rules = list(dict.fromkeys(check.rule for check in outcome.failed))
    rules_by_cause: dict[str, set[str]] = {}
    for check in outcome.failed:
        rules_by_cause.setdefault(check.same_as, set()).add(check.rule)
    causes = (STOPPED if len(rules) > 1 else min(rules) for rules in rules_by_cause.values())
    row.causes = list(dict.fromkeys(causes))
    for check in outcome.causes:
        if len(rules := rules_by_cause[check.number]) > 1:
            cause = _cause(check.failure)
            row.stopped[cause] = [rule for rule in row.failed_rules if rule in rules]
    return row


def _cause(failure: Failure | None) -> str:
    words = textwrap.shorten(str(failure).partition("\n")[0].replace("`", ""), LONGEST_CAUSE)
    places = [f" ({at.file}, line {at.number})" for at in failure.source[-1:]] if failure else []
    return words + "".join(places)


def csv_rows(rows: Sequence[ScoreRow], assignment: Assignment, reports: str) -> Iterator[list[str]]:
    lines = automatic_points(assignment)
    yield [*STUDENT_COLUMNS, *(line_column(*line) for line in lines.items()), *SCORE_COLUMNS]
    for row in rows:
        submission = row.submission
        points = [*(row.lines.get(title) for title in lines), row.score, sum(lines.values())]
        shared = [
            *(submission.name, submission.team.submitted, row.status),
            *("" if number is None else show_number(number) for number in points),
            *(" ".join(row.failed_rules), " ".join(filter(None, [row.note, *row.remarks]))),
            f"{reports}/{submission.report}.txt" if row.has_report else "",
            flags_cell(row.flags),
        ]
        for student in submission.team.students:
            yield [student.name, student.sid, student.email, *shared]
