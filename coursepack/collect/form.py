"""Reads the list of hand-ins: the staff's own, or a form's export as it was downloaded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from coursepack.config.times import TimeReader, has_seconds
from coursepack.errors import CourseError
from coursepack.records.roster import Student
from coursepack.records.tables import Record, Row, Table, check_width, label, read_rows, table_from

REMEDY = "It needs Name, SID, Email and Repository, and may have Folder, Commit and Submitted."
EMAIL = r"[^\s@,;|<>]+@[^\s@,;|<>]+"
_NOTHING = re.compile(r"(?i)n/a|none|-+")
# A question about somebody or something else than the student who answers.
_ABOUT_OTHERS = "partner|team|group|member|other|second"


class Column(NamedTuple):
    usual: str  # its usual headings, as labels
    mention: str  # found in the label of a question that may ask for it
    holds: str = "(?!)"  # found in most cells of such a question, if it does


COLUMNS = {
    "Name": Column("(student|full|your)name|student", "(your|full|student)name", r"\w"),
    "First Name": Column("givenname", "firstname$", r"\w"),
    "Last Name": Column("surname|familyname", "lastname$", r"\w"),
    "SID": Column("(student)?(id|number)", "student(id|number)|idnumber|yours?id", r"\d"),
    "Email": Column("(student|your)?e?mail(address)?|username", "mail", "@"),
    "Repository": Column(
        "(git|github|gitlab)?(repo|repository)(url|address|link)?|url", "repo|git|url|link", "/"
    ),
    "Folder": Column(
        "(project|sub)?(folder|directory)(name|path)?(optional|ifany)?",
        "folder|director|path",
        "^(?!(yes|no)$)",
    ),
    "Commit": Column(
        "(final|git)?(commit(hash|sha|id)?|hash|sha)(optional|ifany)?",
        "commit|hash|tag",
        r"(^|/)[0-9a-f]{7,64}$|^v\d",
    ),
    "Submitted": Column(
        "timestamp|datesubmitted|submitted(at|on)|(submission|completion)(date|time)",
        "date|time|when",
    ),
}
PERSONAL = ("Name", "First Name", "Last Name", "SID", "Email")
OPTIONAL = ("Folder", "Commit", "Submitted")


@dataclass(frozen=True)
class FormRow:
    line: int
    student: Student
    repository: str
    folder: str
    commit: str
    submitted: datetime | None
    until: datetime | None  # the last second that `submitted` may stand for
    problem: str  # why its time cannot be read
    doubts: list[str]


def read_form(path: Path, due: datetime) -> tuple[list[FormRow], list[str]]:
    """The rows, and warnings about the file."""
    above, rows = read_rows(path, _is_header)
    if not rows:
        raise CourseError(f"{path} has no header row with the columns Email, Repository. {REMEDY}")
    table = table_from(above, rows, _find_columns(rows[0], rows[1:]))
    check_width(table)
    if not table.records:
        raise CourseError(f"{path} lists no hand-ins")
    times = TimeReader(due.tzinfo, (record["Submitted"] for record in table.records), near=due)
    unread = _unread_columns(table)
    read = [_read_row(record, times, unread) for record in table.records]
    return read, [
        *(f"the column {heading!r} was passed over. Is it {name}?" for _, heading, name in unread),
        *(f"times in {name} were read as {zone}" for name, zone in times.other_zones.items()),
        *_unlisted_students(table),
    ]


def _candidates(name: str, header: Row) -> tuple[list[int], list[int], list[int]]:
    """The columns that have its very name, a usual heading, and a question that mentions it."""
    labels = dict(enumerate(header.labels))
    if "completiontime" in labels.values():  # Microsoft Forms, whose ID counts the responses
        labels = {at: text for at, text in labels.items() if text != "id"}
    if name in PERSONAL:
        labels = {at: text for at, text in labels.items() if not re.search(_ABOUT_OTHERS, text)}
    usual = COLUMNS[name].usual
    return (
        [at for at, text in labels.items() if text == label(name)],
        [at for at, text in labels.items() if re.fullmatch(usual, text)],
        [at for at, text in labels.items() if re.search(COLUMNS[name].mention, text)],
    )


def _is_header(row: Row) -> bool:
    found = [_candidates(name, row) for name in COLUMNS]
    known = {at for exact, usual, _ in found for at in exact + usual}
    return bool(known) and len(known.union(*(asked for _, _, asked in found))) > 1


def _find_columns(header: Row, rows: list[Row]) -> dict[str, int]:
    def cells(column: int) -> list[str]:
        return [row[column] for row in rows if row[column] and not _NOTHING.fullmatch(row[column])]

    def holds(name: str, column: int) -> bool:
        fitting = [cell for cell in cells(column) if re.search(COLUMNS[name].holds, cell.lower())]
        return len(fitting) * 2 > len(cells(column))

    found = {name: _candidates(name, header) for name in COLUMNS}
    taken = {at for exact, usual, _ in found.values() for at in exact + usual}
    places: dict[str, int] = {}
    # Folder before Repository, since the question for a folder mentions the repository too.
    for name in (*PERSONAL, *reversed(OPTIONAL), "Repository"):
        exact, usual, asked = found[name]
        asked = [at for at in asked if at not in taken and holds(name, at)]
        if name in OPTIONAL:  # and the question for the repository may mention a folder
            asked = [at for at in asked if not any("//" in cell for cell in cells(at))]
        # Where a form asks nobody to sign in, its own Name is empty and its Email is "anonymous".
        filled = [
            [at for at in each if (holds(name, at) if name == "Email" else cells(at))]
            for each in (exact, usual)
        ]
        columns = next(filter(None, [*filled, asked, exact, usual]), [])
        if len({tuple(row[at].casefold() for row in rows) for at in columns}) > 1:
            headings = " and ".join(repr(header[at]) for at in columns)
            raise header.error(f"both {headings} could be {name}. Rename or remove one.")
        if columns:
            places[name] = columns[0]
            taken.update(columns)
        elif name in ("Email", "Repository"):
            raise header.error(f"the header has no column {name!r}. {REMEDY}")
    return places


def _unread_columns(table: Table) -> list[tuple[int, str, str]]:
    """The place and heading of each column that may be an optional one, and which one."""
    return [
        (column, table.header[column], name)
        for name in OPTIONAL
        if name not in table.columns
        for column in _candidates(name, table.header)[2]
        if column not in table.columns.values()
    ]


def _unlisted_students(table: Table) -> Iterator[str]:
    """Addresses in other questions, such as one for a partner, that have no row of their own."""
    listed = {record["Email"].casefold() for record in table.records}
    for column, text in enumerate(table.header.labels):
        if "mail" in text and re.search(_ABOUT_OTHERS, text):
            for row in (record.row for record in table.records):
                for email in re.findall(EMAIL, row[column].casefold()):
                    if email not in listed:
                        yield f"line {row.line} names {email}, who has no row and so gets no grade"


def _read_row(record: Record, times: TimeReader, unread: list[tuple[int, str, str]]) -> FormRow:
    def given(text: str) -> str:
        return "" if _NOTHING.fullmatch(text) else text

    row, submitted, until, problem = record.row, None, None, ""
    if text := record["Submitted"]:
        try:
            submitted = times.read(text)
            until = submitted if has_seconds(text) else submitted.replace(second=59)
        except ValueError as error:
            problem = f"Line {row.line} of {row.path.name}: Submitted {error}"
    doubts = [
        f"Its answer to {heading!r} was passed over, and may be its {name}."
        for column, heading, name in unread
        if given(row[column]).casefold() not in ("", "yes", "no")
    ]
    if len(re.findall(EMAIL, record["Email"])) > 1:
        doubts.append(f"Line {row.line} has {record['Email']} in one row. Give each student a row.")
    name = record.text("Name") or f"{record.text('First Name')} {record.text('Last Name')}".strip()
    return FormRow(
        line=row.line,
        student=Student(name, given(record["SID"]), record["Email"]),
        repository=record["Repository"],
        folder=given(record.text("Folder")).replace("\\", "/"),
        commit=re.sub(r".*/commits?/", "", given(record["Commit"])),
        submitted=submitted,
        until=until,
        problem=problem,
        doubts=doubts,
    )
