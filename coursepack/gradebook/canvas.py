"""Turns a gradebook that Canvas exported into a file that sets one assignment's scores there."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from coursepack.config.schema import Config
from coursepack.gradebook.final import Final
from coursepack.records.roster import Student
from coursepack.records.tables import (
    Record,
    Table,
    check_width,
    label,
    read_number,
    read_table,
    show_number,
)

# In the order that Canvas's importer needs.
IDENTIFYING = ["Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"]
IDENTIFYING += ["Integration ID", "Root Account", "Section"]
EXCUSED, UNASSIGNED = "EX", "N/A"


@dataclass
class Import:
    column: str
    rows: list[list[str]]
    remarks: list[str] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)


def canvas_import(path: Path, finals: Sequence[Final], config: Config, name: str) -> Import:
    remedy = "Give the CSV that Canvas's gradebook exports."
    table = read_table(path, dict.fromkeys(IDENTIFYING, ""), ["ID", "SIS Login ID"], remedy)
    check_width(table)
    column, kept = _find_column(table, config, name), list(table.columns)
    result = Import(table.header.text(column), [[*kept, table.header.text(column)]])
    students = []
    for record in table.records:
        if "pointspossible" in record.row.labels[:2]:
            # The row itself is left out, because importing it would set the assignment's points.
            points = config.assignments[name].points
            if read_number(record.row[column]) not in (None, points):
                result.findings.append(
                    f"{result.column} has {record.row[column]} points in Canvas, "
                    f"but the scores are out of {points:g}"
                )
        elif record["ID"] and label(_name(record)) != "studenttest":
            students.append(record)
    matches = _match(students, finals, result.findings)
    for record, theirs in zip(students, matches, strict=True):
        who = f"{_name(record)} ({record['SIS Login ID']})"
        identity = [record.text(heading) for heading in kept]
        if record.row[column].upper() == EXCUSED:
            result.rows.append([*identity, EXCUSED])
            result.remarks.append(f"{who} is excused in Canvas, and stays so")
        elif not theirs:
            result.findings.append(f"{who} is in Canvas, but not in the grades")
        elif len({final.score for final in theirs}) > 1:
            result.findings.append(f"{who} has {len(theirs)} different grades, and was left out")
        elif (score := theirs[0].score) is None:
            result.findings.append(f"{who} has no final score, and was left out")
        else:
            result.rows.append([*identity, show_number(score)])
            if record.row[column].upper() == UNASSIGNED:
                result.findings.append(
                    f"{who} has {UNASSIGNED} in Canvas, which will drop the score of "
                    f"{show_number(score)}. Assign the work to them there, before the import"
                )
    return result


def _name(record: Record) -> str:
    return record["Student"] or f"{record['LastName']}, {record['FirstName']}"


def _find_column(table: Table, config: Config, name: str) -> int:
    """Never a guess: an unknown column becomes a new assignment, and a wrong one is overwritten."""
    header, title = table.header, config.assignments[name].title
    titles = {
        column: match[1]
        for column in header.filled
        if (match := re.fullmatch(r"(.+?) ?\(\d+\)", header[column]))
    }
    found = [column for column, text in titles.items() if label(text) == label(title)]
    found = found or [column for column, text in titles.items() if _names(text, config) == [name]]
    if len(found) != 1:
        listed = ", ".join(repr(header[column]) for column in found or titles) or "none"
        raise header.error(
            f"{'several assignments are' if found else 'no assignment is'} called {title!r}. "
            f"Give exactly one that title in Canvas, and export again. There are: {listed}"
        )
    return found[0]


def _names(title: str, config: Config) -> list[str]:
    """By the whole title, or by its end, as in "Project 1: GuessingGame"."""
    return config.assignments_called(title) or config.assignments_called(title.split(":")[-1])


def _keys(sid: str, address: str) -> list[tuple[str, str]]:
    # A spreadsheet drops an SID's leading zeros.
    keys = [("sid", sid.casefold().lstrip("0")), ("login", address.casefold())]
    return [key for key in keys if key[1]]


def _match(
    students: list[Record], finals: Sequence[Final], findings: list[str]
) -> list[list[Final]]:
    """The grades of each student in Canvas, found by SID or address and never by name."""
    index = defaultdict(set)
    for number, record in enumerate(students):
        for key in _keys(record["SIS User ID"], record["SIS Login ID"]):
            index[key].add(number)
    matches: list[list[Final]] = [[] for _ in students]
    # Some schools' SIS User IDs are not their SIDs, and then say nothing against a match.
    sids_agree = any(key in index for final in finals for key in _keys(final.grade.student.sid, ""))
    for final in finals:
        student = final.grade.student
        found = {number for key in _keys(student.sid, student.email) for number in index[key]}
        by_login = index["login", student.email.partition("@")[0].casefold()]
        # sam@elsewhere.example need not be the Sam whose login is `sam`.
        has_other_sid = student.sid and any(students[number]["SIS User ID"] for number in by_login)
        if found or not (sids_agree and has_other_sid):
            found |= by_login
        if len(found) == 1:
            matches[found.pop()].append(final)
        elif found:
            names = " and ".join(_name(students[number]) for number in sorted(found))
            findings.append(f"{_who(student)} matches {names} in Canvas, and was left out")
        else:
            findings.append(f"{_who(student)} is in the grades, but not in Canvas")
    return matches


def _who(student: Student) -> str:
    return f"{student.name} ({student.email or student.sid or 'no address or SID'})"
