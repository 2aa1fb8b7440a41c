"""Reads the staff's file of points for single students, and adds them to their totals."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from coursepack.config.schema import Config
from coursepack.gradebook.grades import SCORE, Adjustment, Grade
from coursepack.records.extensions import assignments_named
from coursepack.records.tables import check_width, label, read_number, read_table, show_number

COLUMNS = {
    "Email": "(student)?e?mail(address)?",
    "Points": "pts|adjustment",
    "Reason": "reasons",
    "Assignment": "",
}


def read_adjustments(path: Path, config: Config, name: str) -> dict[str, list[Adjustment]]:
    """By address, in lower case."""
    remedy = "It needs the columns Email, Points and Reason."
    table = read_table(path, COLUMNS, ["Email", "Points", "Reason"], remedy)
    check_width(table)
    most = config.assignments[name].points
    found: dict[str, list[Adjustment]] = {}
    for record in table.records:
        row, email, points = record.row, record["Email"].casefold(), read_number(record["Points"])
        if "Assignment" in table.columns and name not in assignments_named(
            row, table.columns["Assignment"], config
        ):
            continue
        if "@" not in email:
            raise row.error(f"{record['Email']!r} is no e-mail address.")
        if points is None or abs(points) > most:
            raise row.error(
                f"Points is {record['Points']!r}, which is no number from -{most:g} to {most:g}."
            )
        if record["Reason"].isdigit():
            raise row.error("the Reason is a number. Write Points with a decimal point, as in 1.5.")
        adjustment = Adjustment(points, record.text("Reason"))
        if adjustment in found.setdefault(email, []):
            raise row.error(f"this row repeats one above for {email}. Keep one, with the total.")
        found[email].append(adjustment)
    return found


def adjust(
    grades: list[Grade], adjustments: dict[str, list[Adjustment]]
) -> tuple[list[Grade], list[str]]:
    """The grades, and a finding for each adjustment that has no one total to go to."""
    rows = Counter(grade.email for grade in grades)
    adjusted, applied = [], set()
    for grade in grades:
        theirs = adjustments.get(grade.email)
        if theirs and grade.score is not None and rows[grade.email] == 1:
            points = sum((each.points for each in theirs), Decimal(0))
            grade = replace(grade, score=grade.score + points, adjustments=theirs)
            applied.add(grade.email)
        adjusted.append(grade)
    causes = {0: "no row has that address", 1: "that student has no score"}
    return adjusted, [
        f"the adjustment for {email} was not applied: "
        + causes.get(rows[email], "several rows have that address")
        for email in adjustments
        if email not in applied
    ]


def with_adjustments(rows: list[list[str]], grades: list[Grade]) -> list[list[str]]:
    """The final file, with the adjusted totals, and two more columns that account for them."""
    total = [label(cell) for cell in rows[0]].index(label(SCORE))
    result = [[*rows[0], "Student Adjustment", "Adjustment Reason"]]
    for row, grade in zip(rows[1:], grades, strict=True):
        result.append([*row, "", "; ".join(each.reason for each in grade.adjustments)])
        if grade.adjustments and grade.score is not None:
            result[-1][total] = show_number(grade.score)
            result[-1][-2] = show_number(sum(each.points for each in grade.adjustments))
    return result
