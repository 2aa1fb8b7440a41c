"""Marks are filed under a submission's name, so a collected team keeps its name between runs.

collect names a folder after its repository. That name can change, or go to another team, when a
class is collected afresh or a team gives a new address.
"""

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from coursepack.batch.submissions import Submission
from coursepack.records.results import Entry, Results
from coursepack.records.roster import Student
from coursepack.records.scores import report_names


def with_earlier_names(submissions: list[Submission], earlier: Results | None) -> list[Submission]:
    if not earlier or not any(one.team.commit for one in submissions):
        return submissions
    entries = earlier.entries
    # One that never had any files has no marks to keep.
    known = [(e, _people(e.students)) for e in entries.values() if e.kept.fingerprint]
    names: dict[str, str] = {}
    for one in submissions:
        people = _people(one.team.students)
        same = [
            entry.name
            for entry, theirs in known
            if people == theirs or (people & theirs and _same_commit(one, entry))
        ]
        if one.name in same or len(same) == 1:
            names[one.name] = one.name if one.name in same else same[0]
    # Where a team has split, only the half that has the name already keeps it.
    claims = Counter(names.values())
    names = {now: then for now, then in names.items() if claims[then] == 1 or now == then}
    for one in (one for one in submissions if one.name not in names):
        name, entry = one.name, entries.get(one.name)
        is_theirs = (
            not (entry and entry.kept.commit)
            or _same_commit(one, entry)
            or _people(one.team.students) & _people(entry.students)
        )
        if name in names.values() or not is_theirs:
            used = {*entries, *names.values(), *(each.name for each in submissions)}
            numbered = (f"{one.name}-{number}" for number in itertools.count(2))
            name = next(free for free in numbered if free not in used)
        names[one.name] = name
    renamed = [names[one.name] for one in submissions]
    return [
        replace(one, name=name, report=report)
        for one, name, report in zip(submissions, renamed, report_names(renamed), strict=True)
    ]


def _people(students: Iterable[Student]) -> set[str]:
    return {(student.email or student.name).casefold() for student in students}


def _same_commit(submission: Submission, entry: Entry) -> bool:
    return bool(entry.kept.commit) and submission.team.commit == entry.kept.commit
