"""A student's grade before the late policy, and how it is read from Gradescope's grades file."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from coursepack.records.roster import Student
from coursepack.records.tables import Record, Row, check_width, read_number, read_table, show_number

SCORE, STATUS, LATENESS = "Total Score", "Status", "Lateness (H:M:S)"
MAXIMUM, SUBMISSION = "Max Points", "Submission ID"
COLUMNS = dict.fromkeys((SCORE, STATUS, MAXIMUM, SUBMISSION, "Name", "First Name", "Last Name"), "")
COLUMNS |= {LATENESS: "lateness", "Email": "emailaddress", "SID": ""}
NO_SCORE = {
    "missing": "Missing: nothing was handed in",
    "ungraded": "Ungraded: marking is not finished",
    "": "No status: left as it was",
}
AFRESH = "Download the file again, and leave this column as text."


class Adjustment(NamedTuple):
    """Points for one student alone."""

    points: Decimal
    reason: str


@dataclass(frozen=True)
class Grade:
    """One student's row."""

    cells: list[str]
    student: Student
    submission: str
    status: str  # in lower case, for the count at the end
    score: Decimal | None
    seconds_late: int | None  # None if nothing was handed in
    notes: list[str]
    adjustments: list[Adjustment] = field(default_factory=list)  # which `score` includes

    @property
    def email(self) -> str:
        return self.student.email.casefold()


@dataclass(frozen=True)
class Book:
    header: Row
    grades: list[Grade]
    remarks: list[str] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)  # what leaves a final score wrong or absent


def read_grades(path: Path, points: float) -> Book:
    remedy = "Give the CSV from `coursepack batch`, or Gradescope's grades for one assignment."
    table = read_table(path, COLUMNS, [SCORE, STATUS, LATENESS], remedy)
    check_width(table)
    grades = [_read_grade(record, len(table.header.cells)) for record in table.records]
    maxima = {read_number(record[MAXIMUM]) or 0 for record in table.records}
    remarks = [
        f"Max Points is {show_number(maximum)}, but course.yml gives {points:g}. "
        "Is this the right file, and does its outline have the staff's questions?"
        for maximum in sorted(maxima)
        if maximum not in (0, points)
    ]
    return Book(table.header, grades, remarks)


def _read_grade(record: Record, width: int) -> Grade:
    row, status = record.row, record[STATUS].casefold()
    if status != "graded" and status not in NO_SCORE:
        raise row.error(f"{STATUS} is {record[STATUS]!r}, not Graded, Ungraded or Missing.")
    maximum = read_number(record[MAXIMUM])
    handed_in = status == "graded" or (status == "ungraded" and record[LATENESS])
    name = record["Name"] or f"{record['First Name']} {record['Last Name']}".strip()
    return Grade(
        cells=row.padded(width),
        student=Student(name, record["SID"], record["Email"]),
        submission=record[SUBMISSION],
        status=status or "without a status",
        score=_read_score(row, record[SCORE], maximum) if status == "graded" else None,
        seconds_late=_read_lateness(row, record[LATENESS]) if handed_in else None,
        notes=[NO_SCORE[status]] if status in NO_SCORE else [],
    )


def _read_score(row: Row, text: str, maximum: Decimal | None) -> Decimal:
    score = read_number(text)
    if score is None:
        raise row.error(f"the row is Graded, but its {SCORE} {text!r} is no number. {AFRESH}")
    if maximum and score > 2 * maximum:  # more than any extra credit
        raise row.error(
            f"{SCORE} {text!r} is over twice the {MAXIMUM}, so a spreadsheet may have dropped "
            f"its decimal point or made it a date. {AFRESH}"
        )
    return score


def _read_lateness(row: Row, text: str) -> int:
    if match := re.fullmatch(r"(\d{1,9}):([0-5]?\d):([0-5]?\d)([.,]\d+)?", text):
        return int(match[1]) * 3600 + int(match[2]) * 60 + int(match[3])
    if read_number(text) == 0:
        return 0
    # Neither can be mended here: a time of day has lost whole days, and 4:00 its seconds.
    cause = "a time of day" if re.search(r"[AP]M$", text.upper()) else "not hours:minutes:seconds"
    raise row.error(f"{LATENESS} {text!r} is {cause}, where 52:00:01 is the form. {AFRESH}")
