"""Reads the list of hand-ins, and puts rows with one repository together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path

from coursepack.collect.addresses import Address, CannotCollect, read_address
from coursepack.config.times import TimeReader
from coursepack.errors import CourseError
from coursepack.records.extensions import Extensions
from coursepack.records.roster import Student
from coursepack.records.tables import Record, Table, check_width, label, read_table, show_number

COLUMNS = {
    "Name": "(student|full|your)name|student",
    "First Name": "",
    "Last Name": "",
    "SID": "(student)?(id|number)",
    "Email": "(student|your)?e?mail(address)?",
    "Repository": "(git|github|gitlab)?(repo|repository)(url|address|link)?|url",
    "Folder": "(project|sub)?(folder|directory)(name|path)?(optional|ifany)?",
    "Commit": "(final|git)?(commit(hash|sha|id)?|hash|sha)(optional|ifany)?",
    "Submitted": "timestamp|datesubmitted|submitted(at|on)|(submission|completion)(date|time)",
}
HINTS = {
    "Folder": "folder|director|path",
    "Commit": "commit|hash|tag",
    "Submitted": "date|time|when",
}


@dataclass(frozen=True)
class Request:
    """What one row asks for."""

    page: str
    folder: str
    commit: str
    submitted: datetime | None


@dataclass
class HandIn:
    """The rows that name one repository."""

    address: Address
    students: list[Student] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    problem: str = ""


def read_hand_ins(
    path: Path, zone: tzinfo | None, extensions: Extensions
) -> tuple[list[HandIn], list[str]]:
    """The teams, and remarks on the file."""
    remedy = "It needs Name, SID, Email and Repository, and may have Folder, Commit and Submitted."
    table = read_table(path, COLUMNS, ["Email", "Repository"], remedy)
    check_width(table)
    if not table.records:
        raise CourseError(f"{path} lists no hand-ins")
    times = TimeReader(zone, (record["Submitted"] for record in table.records))
    teams: dict[str, HandIn] = {}
    for record in table.records:
        student = _student(record, extensions)
        try:
            address = read_address(record["Repository"], path.parent)
        except CannotCollect as problem:
            alone = student.email.partition("@")[0] or student.name
            address = Address("", f"student {student.email or student.name}".casefold(), alone)
            teams[address.identity] = HandIn(address, [student], problem=str(problem))
            continue
        team = teams.setdefault(address.identity, HandIn(address))
        if not any(_same(student, member) for member in team.students):
            team.students.append(student)
        try:
            submitted = times.read(record["Submitted"]) if record["Submitted"] else None
        except ValueError as error:
            team.problem = f"Line {record.row.line} of {path.name}: Submitted {error}"
            continue
        folder = record.text("Folder").replace("\\", "/")
        commit = re.sub(r".*/commits?/", "", record["Commit"])
        team.requests.append(Request(address.page, folder, commit, submitted))
    return list(teams.values()), list(_passed_over(table))


def _passed_over(table: Table) -> Iterator[str]:
    """Columns that may be an optional one under another name."""
    for name, hint in HINTS.items():
        for column in sorted(set(table.header.filled) - set(table.columns.values())):
            if name not in table.columns and re.search(hint, label(table.header[column])):
                yield f"the column {table.header[column]!r} was passed over. Is it {name}?"


def _student(record: Record, extensions: Extensions) -> Student:
    name = record.text("Name") or f"{record.text('First Name')} {record.text('Last Name')}".strip()
    hours = extensions.hours.get(record["Email"].casefold())
    extension = "" if hours is None else show_number(hours)
    return Student(name, record["SID"], record["Email"], extension)


def _same(one: Student, other: Student) -> bool:
    if one.email or other.email:
        return one.email.casefold() == other.email.casefold()
    return (label(one.name), one.sid) == (label(other.name), other.sid)
