"""Adds up batch's automatic points and the staff's marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from autograder.lateness import clock, seconds_after
from autograder.report.results_json import from_results
from autograder.text import first_few
from coursepack.config.schema import Assignment
from coursepack.config.times import TimeReader, show_time
from coursepack.errors import CourseError
from coursepack.gradebook.grades import LATENESS, MAXIMUM, SCORE, Book, Grade
from coursepack.records.deductions import (
    ADJUSTMENT,
    COMMENT,
    OVERRULED,
    explanation,
    reasons_of,
)
from coursepack.records.extensions import Extensions
from coursepack.records.mark_history import Replaced
from coursepack.records.marks import BadMark, Mark, MarksFile
from coursepack.records.results import Entry, Results, read_results
from coursepack.records.roster import Student
from coursepack.records.scores import (
    FAULT,
    GRADED,
    HANDED_IN,
    NOT_GRADED,
    REFUSED,
    automatic_points,
)
from coursepack.records.tables import Record, check_width, read_number, read_rows, show_number

STATUSES = (GRADED, HANDED_IN, REFUSED, FAULT, NOT_GRADED)
TIME = "Submission Time"


@dataclass(frozen=True)
class Marked:
    """A submission's marks, read as numbers. None is an empty cell."""

    shares: dict[str, Decimal | None]  # by the rubric line's title
    adjustment: Decimal | None
    comment: str  # the reasons for the marks, and then the free comment
    overruled: dict[str, Decimal]  # the points that were given back, by the check's number


def is_from_batch(path: Path) -> bool:
    return bool(read_rows(path, lambda row: {"submission", "maxscore"} <= set(row.labels))[1])


class MarkedClass:
    def __init__(self, path: Path, name: str, assignment: Assignment) -> None:
        self.assignment = assignment
        self.results: Results = read_results(path)
        check_width(self.results.table)
        if self.results.assignment not in (None, name):
            raise CourseError(f"{path} has the results of {self.results.assignment}, not {name}")
        self.file = MarksFile(path, assignment, self.results.entries)
        self.file.check_columns()
        self.typed = self.file.read()
        self.marks = {
            name: self._read(mark) for name, mark in self.file.read_with_reasons().items()
        }
        self.changed = self.results.changed_since_marked(self.file, self.typed)
        self.replaced = self.file.replaced(self.typed)
        records = self.results.table.records
        times = (record[TIME] for record in records)
        self.times = TimeReader(assignment.due.tzinfo, times, near=assignment.due)

    def book(self, extensions: Extensions) -> Book:
        table = self.results.table
        owner = {
            r.row.line: entry for entry in self.results.entries.values() for r in entry.records
        }
        staff = [f"Staff: {share.column}" for share in self.file.shares]
        added = [*staff, ADJUSTMENT, COMMENT, SCORE, MAXIMUM, LATENESS]
        header = replace(table.header, cells=table.header.cells + added)
        grades = []
        for record in table.records:
            if entry := owner.get(record.row.line):
                grades.append(self._grade(entry, record))
            else:
                cells = record.row.padded(len(header.cells))
                notes = ["No submission: left as it was"]
                grades.append(Grade(cells, _student(record), "", "without one", None, None, notes))
        remarks = list(self.file.strays())
        if untimed := sum(
            not r[TIME] and g.score is not None for r, g in zip(table.records, grades, strict=True)
        ):
            remarks.append(f"no late penalty was applied where there is no {TIME}: {untimed} rows")
        remarks += (_replacement(each) for each in self.replaced if not _is_suspect(each))
        for name, marks in self.marks.items():
            if marks.overruled and sum(marks.overruled.values()) > (marks.adjustment or 0):
                remarks.append(f"{name}'s {ADJUSTMENT} is less than its overruled checks give back")
        for entry in self.results.entries.values():
            if entry.status == REFUSED:
                remarks.append(f"{entry.name} was refused, so it has no automatic points")
            remarks += self._uneven(entry)
            remarks += _unknown_to_collect(entry, extensions)
        return Book(header, grades, remarks, list(self._findings(grades, extensions)))

    def _read(self, mark: Mark) -> Marked:
        def number(column: str) -> Decimal | None:
            try:
                return self.file.number(column, mark.cells[column])
            except BadMark as error:
                raise mark.row.error(str(error)) if mark.row else error from None

        shares = {share.title: number(share.column) for share in self.file.shares}
        lines = [
            line
            for share in self.file.shares
            for line in explanation(share.title, mark.cells[share.column], share.points)
        ]
        overruled = reasons_of(mark.cells[ADJUSTMENT]) if number(ADJUSTMENT) else []
        lines += [*(f"{OVERRULED}, {reason}" for reason in overruled), mark.cells[COMMENT]]
        given = {reason.words.split()[0]: reason.points for reason in overruled if reason.points}
        return Marked(shares, number(ADJUSTMENT), "\n".join(lines).strip(), given)

    def _grade(self, entry: Entry, record: Record) -> Grade:
        marks, status = self.marks[entry.name], record["Status"].capitalize()
        if status not in STATUSES:
            raise record.row.error(f"Status is {record['Status']!r}, which batch does not write.")
        notes, total = [], None
        if status in (FAULT, NOT_GRADED):
            notes.append(f"{NOT_GRADED}: {entry.note or status}".rstrip("."))
            status = NOT_GRADED
        else:
            total = self._automatic(record) + (marks.adjustment or 0)
            total += sum(points or 0 for points in marks.shares.values())
            if lacking := [title for title, points in marks.shares.items() if points is None]:
                notes.append(f"Unmarked: no mark for {', '.join(lacking)}")
                total = None
            if status == REFUSED:
                notes.append("Refused: the upload earned no automatic points")
            status = "Unmarked" if lacking else GRADED
        if entry.name in self.changed:
            notes.append("Its files changed after they were marked")
        if entry.doubts:
            notes.append(f"Check: {entry.doubts}".rstrip("."))
        cells = record.row.padded(len(self.results.table.header.cells))
        late = None if total is None else 0
        if record[TIME]:
            try:
                moment = self.times.read(record[TIME])
            except ValueError as error:
                raise record.row.error(f"{TIME} {error}") from None
            late = seconds_after(self.assignment.due, moment)
            cells[record.columns[TIME]] = show_time(moment)
        elif total is not None:
            notes.append("No time of hand-in: counted as on time")
        cells += [_shown(points) for points in (*marks.shares.values(), marks.adjustment)]
        cells += [marks.comment, _shown(total), show_number(self.assignment.points)]
        cells.append(clock(late or 0) if record[TIME] else "")
        return Grade(cells, _student(record), entry.name, status.lower(), total, late, notes)

    def _automatic(self, record: Record) -> Decimal:
        most = sum(automatic_points(self.assignment).values())
        if read_number(record["Max Score"]) != most:
            raise record.row.error(
                f"Max Score is {record['Max Score']!r}, but course.yml has {most:g} automatic "
                "points. Is this the right assignment? If the points changed, run batch again."
            )
        score = read_number(record["Score"])
        if score is None or not 0 <= score <= most:
            raise record.row.error(
                f"Score is {record['Score']!r}, which is no number from 0 to {most:g}. A "
                "spreadsheet may have changed it: move the file away, and run batch again."
            )
        return score

    def _uneven(self, entry: Entry) -> Iterator[str]:
        """Points that were typed into batch's own columns."""
        labels = self.results.table.header.labels
        columns = [at for at, text in enumerate(labels) if re.search(r"\dpts$", text)]
        for record in entry.records if columns else []:
            lines = Decimal(sum(read_number(record.row[column]) or 0 for column in columns))
            if abs(lines - (read_number(record["Score"]) or 0)) > Decimal("0.011"):
                yield (
                    f"the rubric's lines on line {record.row.line} do not add up to its Score, "
                    f"which is what counts. Marks belong in {self.file.path.name}"
                )

    def _overpaid(self, entry: Entry) -> Iterator[str]:
        """Checks that were overruled, and have given points back themselves in a regrade."""
        overruled = self.marks[entry.name].overruled
        if overruled and (report := self.results.report(entry)):
            lost = {check.number: check.lost for check in from_results(report).checks}
            for number, points in overruled.items():
                if float(points) > lost.get(number, 0):
                    yield (
                        f"{entry.name} is given {show_number(points)} for the overruled {number}, "
                        f"which now costs {lost.get(number, 0):g}"
                    )

    def _findings(self, grades: list[Grade], extensions: Extensions) -> Iterator[str]:
        if waiting := list(
            dict.fromkeys(g.submission for g in grades if g.score is None and g.submission)
        ):
            yield f"there is no final score for {first_few(waiting, 10)}: see Grade Note"
        for name in sorted(self.changed):
            yield f"the files of {name} changed after they were marked"
        yield from (_replacement(each) for each in self.replaced if _is_suspect(each))
        for entry in self.results.entries.values():
            yield from self._overpaid(entry)
            if entry.doubts:
                yield f"the grade of {entry.name} may be wrong. {entry.doubts}"
            for email, hours in entry.kept.extensions.items():
                if email not in extensions.hours:
                    yield f"collect allowed {email} {hours} hours, which --extensions lacks"


def _is_suspect(each: Replaced) -> bool:
    """Any other is most likely a correction that someone typed."""
    return each.is_earlier or bool(each.source)


def _replacement(each: Replaced) -> str:
    if each.source:
        return (
            f"{each.submission} has {each.now!r} as {each.column}, and {each.source} gave "
            f"{each.saved!r}. The marking page lets you choose"
        )
    return (
        f"the marking page saved {each.saved!r} as {each.column} of {each.submission}, and the "
        f"file has {each.now!r}{', as it had before' if each.is_earlier else ''}. Was a "
        "spreadsheet saved over it? The page lets you choose"
    )


def _unknown_to_collect(entry: Entry, extensions: Extensions) -> Iterator[str]:
    for email in (student.email.casefold() for student in entry.students):
        allowed = Decimal(entry.kept.extensions.get(email, 0))
        if entry.kept.commit and round(extensions.hours.get(email, allowed), 4) > allowed:
            yield f"collect lacked {email}'s extension, so it may have left out commits"


def _student(record: Record) -> Student:
    return Student(record.text("Name"), record["SID"], record["Email"])


def _shown(points: Decimal | None) -> str:
    return "" if points is None else show_number(points)
