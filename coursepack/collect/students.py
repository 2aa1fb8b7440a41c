"""Tells which rows of the list are one student's, though a name or an address was mistyped."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from coursepack.collect.form import FormRow
from coursepack.records.roster import Student, plain_letters


@dataclass(frozen=True)
class Sender:
    """One student, with every row that they sent."""

    student: Student
    rows: list[FormRow]
    notes: list[str]
    doubts: list[str]


def find_senders(rows: Sequence[FormRow]) -> list[Sender]:
    groups = sorted(_group(rows), key=lambda group: min(row.line for row in group))
    users = Counter(email for group in groups for email in {_email(row) for row in group})
    students = [_latest_details(group, users) for group in groups]
    sharing = Counter(student.email.casefold() for student in students)
    senders = []
    for student, group in zip(students, groups, strict=True):
        sender = Sender(student, group, [], [])
        for what, value in _other_details(student, group):
            said = f"Rows of {who(student)} also give the {what} {value}, which was not kept."
            is_slip = what == "address" or (what == "name" and _alike(value, student.name))
            (sender.notes if is_slip else sender.doubts).append(said)
        if student.email and sharing[student.email.casefold()] > 1:
            sender.doubts.append(
                f"{student.name or student.sid} shares the address {student.email} with another "
                "student. Give each their own, since extensions and Canvas go by it."
            )
        senders.append(sender)
    return senders


def who(student: Student) -> str:
    return student.email or student.name or student.sid or "a student with no name"


def details(student: Student) -> dict[str, str]:
    """What tells students apart, without what they or a spreadsheet spell in several ways."""
    known = {
        "name": " ".join(sorted(re.findall(r"\w+", plain_letters(student.name)))),
        "SID": student.sid.casefold().lstrip("0"),
        "address": student.email.casefold(),
    }
    return {what: value for what, value in known.items() if value}


def _group(rows: Sequence[FormRow]) -> list[list[FormRow]]:
    """Two rows are one student's if more of their details agree than differ."""
    known = [details(row.student) for row in rows]
    groups: dict[int, list[int]] = {}
    group_of: dict[int, int] = {}
    having: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at in sorted(range(len(rows)), key=lambda at: -len(known[at])):
        agreeing = Counter(other for detail in known[at].items() for other in having[detail])
        same = {
            group_of[other]
            for other, count in agreeing.items()
            if count > _differences(known[at], known[other])
        }
        # A row with details missing, such as a name alone, cannot show that two students are one.
        if len(same) > 1 and len(known[at]) < 3:
            same = set()
        groups[at] = [at, *(member for group in same for member in groups.pop(group))]
        group_of |= dict.fromkeys(groups[at], at)
        for detail in known[at].items():
            having[detail].append(at)
    return [[rows[at] for at in sorted(group)] for group in groups.values()]


def _differences(one: dict[str, str], other: dict[str, str]) -> int:
    differing = (what for what in one.keys() & other.keys() if one[what] != other[what])
    return sum(what != "name" or not _alike(one[what], other[what]) for what in differing)


def _alike(name: str, other: str) -> bool:
    """Whether one may be short for the other, as "Al Sample" is for "Alice B. Sample"."""
    fewer, more = sorted((re.findall(r"\w+", plain_letters(n)) for n in (name, other)), key=len)
    return all(
        any(a == b or (a.isalpha() and (a.startswith(b) or b.startswith(a))) for b in more)
        for a in fewer
    )


def _latest_details(group: list[FormRow], users: Counter[str]) -> Student:
    """An address that others use too is a teammate's, who filled in the form for both."""
    latest = sorted(group, key=lambda row: row.submitted.timestamp() if row.submitted else 0)[::-1]
    by_address = sorted(latest, key=lambda row: (not _email(row), users[_email(row)] > 1))
    return Student(
        next(filter(None, (row.student.name for row in latest)), ""),
        next(filter(None, (row.student.sid for row in latest)), ""),
        by_address[0].student.email,
    )


def _other_details(student: Student, group: list[FormRow]) -> Iterator[tuple[str, str]]:
    seen = set(details(student).items())
    for other in (row.student for row in group):
        typed = {"name": other.name, "SID": other.sid, "address": other.email}
        for what, value in details(other).items():
            if (what, value) not in seen:
                seen.add((what, value))
                yield what, typed[what]


def _email(row: FormRow) -> str:
    return row.student.email.casefold()
