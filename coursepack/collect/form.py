"""Reads the list of hand-ins: the staff's own, or a form's export as it was downloaded."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from coursepack.config.times import TimeReader, has_seconds
from coursepack.errors import CourseError
from coursepack.records.roster import Student, name_parts
from coursepack.records.tables import Record, Row, Table, check_width, label, read_rows, table_from

REMEDY = "It needs Name, SID, Email and Repository, and may have Folder, Commit and Submitted."
EMAIL = r"[^\s@,;|<>]+@[^\s@,;|<>]+"
_NOTHING = re.compile(r"(?i)n/a|none|anonymous|-+")
_ABOUT_OTHERS = re.compile(r"partner|team|group|member|other|second|student [2-9]")
_YES_OR_NO = re.compile(r"(is|are|do|does|did|has|have)\b")  # how such a question starts


class Column(NamedTuple):
    usual: str  # its usual headings, as labels
    mentions: list[str]  # words in a question that may ask for it, the surest first
    holds: str  # found in most answers to such a question, if it does


COLUMNS = {
    "Name": Column(
        r"(student|full|your)name|student|name\d", [r"(your|full|student( 1)?) name"], r"\w"
    ),
    "First Name": Column("givenname", ["first name$"], r"\w"),
    "Last Name": Column("surname|familyname", ["last name$"], r"\w"),
    "SID": Column("(student)?(id|number)", ["student (id|number)|id number|your s?id"], r"\d"),
    "Email": Column("(student|your)?e?mail(address)?", ["^username$", r"e?mail\d?"], "@"),
    "Submitted": Column(
        "timestamp|datesubmitted|submitted(at|on)|(submission|completion)(date|time)",
        ["date|time|when"],
        r"\d:\d\d",
    ),
    "Commit": Column(
        "(final|git)?(commit(hash|sha|id)?|hash|sha)(optional|ifany)?",
        ["commit|hash|sha|tag"],
        r"(^|/)[0-9a-f]{7,64}$|^v\d",
    ),
    # Before Repository, since the question for a folder may mention the repository too.
    "Folder": Column(
        "(project|sub)?(folder|directory)(name|path)?(optional|ifany)?",
        ["(sub)?(folder|directory)(?! id)|project path|path (to|of) (the|your) project"],
        "^(?!.*(//|@))",
    ),
    "Repository": Column(
        "(git|github|gitlab)?(repo|repository)(url|address|link)?|url",
        ["repo|repository|git|github|gitlab", "url|link"],
        "/",
    ),
}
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
    if all(row.labels == rows[0].labels for row in rows):
        raise CourseError(f"{path} lists no hand-ins")
    table = table_from(above, rows, _find_columns(rows[0], rows[1:]))
    check_width(table)
    times = TimeReader(due.tzinfo, (record["Submitted"] for record in table.records), near=due)
    unread, unlisted = _unread_columns(table), _unlisted_students(table)
    read = [_read_row(record, times, due, unread) for record in table.records]
    for row in read:
        row.doubts.extend(unlisted[row.line])
    return read, [
        *(
            f"the column {table.header[column]!r} was read as {name}"
            for name, column in table.columns.items()
            if not any(column in tier for tier in _candidates(name, table.header)[:2])
        ),
        *(f"the column {heading!r} was passed over. Is it {name}?" for _, heading, name in unread),
        *(f"times in {name} were read as {zone}" for name, zone in times.other_zones.items()),
    ]


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


def _candidates(name: str, header: Row) -> list[list[int]]:
    """The columns with its very name, then those with a usual heading, then questions."""
    headings = dict(enumerate(map(_words, header.cells)))
    if {"start time", "completion time"} <= set(headings.values()):
        # Microsoft Forms, whose ID counts the responses.
        headings = {at: text for at, text in headings.items() if text != "id"}
    if name not in (*OPTIONAL, "Repository"):
        headings = {at: text for at, text in headings.items() if not _ABOUT_OTHERS.search(text)}
    questions = {at: text for at, text in headings.items() if not _YES_OR_NO.match(text)}
    return [
        [at for at, text in headings.items() if label(text) == label(name)],
        [at for at, text in headings.items() if re.fullmatch(COLUMNS[name].usual, label(text))],
        *(
            [at for at, text in questions.items() if re.search(rf"\b({words})\b", text)]
            for words in COLUMNS[name].mentions
        ),
    ]


def _is_header(row: Row) -> bool:
    found = [_candidates(name, row) for name in COLUMNS]
    is_known = any(tier for tiers in found for tier in tiers[:2])
    return is_known and len({at for tiers in found for tier in tiers for at in tier}) > 1


def _answers(rows: Iterable[Row], column: int) -> list[str]:
    return [row[column] for row in rows if _given(row[column])]


def _given(cell: str) -> str:
    return "" if _NOTHING.fullmatch(cell) else cell


def _holds(name: str, answers: list[str]) -> bool:
    fitting = [cell for cell in answers if re.search(COLUMNS[name].holds, cell.casefold())]
    return len(fitting) * 2 > len(answers)


def _find_columns(header: Row, rows: list[Row]) -> dict[str, int]:
    found = {name: _candidates(name, header) for name in COLUMNS}
    taken = {at for tiers in found.values() for tier in tiers[:2] for at in tier}
    places: dict[str, int] = {}
    for name, (exact, usual, *questions) in found.items():
        # Where a form asks nobody to sign in, its own Name is empty and its Email is "anonymous".
        filled = [[at for at in tier if _answers(rows, at)] for tier in (exact, usual)]
        asked = [
            [at for at in tier if at not in taken and _holds(name, _answers(rows, at))]
            for tier in questions
        ]
        # An optional column may be empty on purpose, and a time that a student types is no proof.
        if name == "Submitted" or (name in OPTIONAL and exact + usual):
            asked = []
        columns = next(filter(None, [*filled, *asked, exact, usual]), [])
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
    rows = [record.row for record in table.records]
    return [
        (column, table.header[column], name)
        for name in OPTIONAL
        if name not in table.columns
        for column in _candidates(name, table.header)[2]
        if column not in table.columns.values()
        and (name != "Submitted" or _holds(name, _answers(rows, column)))
    ]


def _unlisted_students(table: Table) -> dict[int, list[str]]:
    """By line: teammates whom a row names by address or by name, and who have no row."""
    students = [_student(record) for record in table.records]
    emails = {student.email.casefold() for student in students}
    parts = {part for student in students for part in name_parts(student.name)}
    doubts: dict[int, list[str]] = defaultdict(list)
    for column, heading in enumerate(map(_words, table.header.cells)):
        if not _ABOUT_OTHERS.search(heading) or re.match("(team|group) name", heading):
            continue
        for row in (record.row for record in table.records):
            cell = _given(row[column])
            people = [each for each in re.findall(EMAIL, cell) if each.casefold() not in emails]
            if parts and "@" not in cell and re.search(r"\b(names?|members)\b", heading):
                names = map(str.strip, re.split(r"[,;&\n]| and ", cell))
                people = [each for each in names if each and parts.isdisjoint(name_parts(each))]
            doubts[row.line] += (
                f"Line {row.line} names {person}, who has no row and so gets no grade."
                for person in people
            )
    return doubts


def _student(record: Record) -> Student:
    name = record.text("Name") or f"{record.text('First Name')} {record.text('Last Name')}".strip()
    return Student(name, _given(record["SID"]), _given(record["Email"]))


def _read_row(
    record: Record, times: TimeReader, due: datetime, unread: list[tuple[int, str, str]]
) -> FormRow:
    row, submitted, until, problem = record.row, None, None, ""
    doubts = [
        f"Its answer to {heading!r} was passed over, and may be its {name}."
        for column, heading, name in unread
        if _given(row[column])
    ]
    if text := record["Submitted"]:
        try:
            submitted = times.read(text)
            until = submitted if has_seconds(text) else submitted.replace(second=59)
        except ValueError as error:
            problem = f"Line {row.line} of {row.path.name}: Submitted {error}"
    # People write EST all year, though a form would mean it.
    for name in {due.replace(month=month).tzname() for month in (1, 7)} & times.other_zones.keys():
        if submitted and submitted > due and str(name) in text.upper():
            doubts.append(f"Line {row.line} gives {name} out of season, which moved it by an hour.")
    if len(re.findall(EMAIL, record["Email"])) > 1:
        doubts.append(f"Line {row.line} has {record['Email']} in one row. Give each student a row.")
    return FormRow(
        line=row.line,
        student=_student(record),
        repository=record["Repository"],
        folder=_given(record.text("Folder")).replace("\\", "/"),
        commit=re.sub(r".*/commits?/", "", _given(record["Commit"])),
        submitted=submitted,
        until=until,
        problem=problem,
        doubts=doubts,
    )
