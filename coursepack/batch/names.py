"""Marks are filed under a submission's name, so a collected team keeps its name between runs.

collect names a folder after its repository. That name can change, or go to another team, when a
class is collected afresh or a team gives a new address.
"""

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from coursepack.batch.submissions import Submission
from coursepack.records.results import Index, Kept, Results
from coursepack.records.roster import Student
from coursepack.records.scores import report_names


def with_earlier_names(
    submissions: list[Submission], index: Index | None, earlier: Results | None
) -> list[Submission]:
    if not index or not any(one.team.commit for one in submissions):
        return submissions
    # One that never had any files has no marks to keep.
    known = {name: kept for name, kept in index.submissions.items() if kept.fingerprint}
    people = {name: _people(e.students) for name, e in (earlier.entries if earlier else {}).items()}
    likeness = {
        (one.name, name): level
        for one in submissions
        for name, kept in known.items()
        if (level := _likeness(one, name, kept, people.get(name, set())))
    }
    names: dict[str, str] = {}
    for level in sorted(set(likeness.values()), reverse=True):
        pairs = [
            (now, then)
            for (now, then), found in likeness.items()
            if found == level and now not in names and then not in names.values()
        ]
        nows, thens = Counter(now for now, _ in pairs), Counter(then for _, then in pairs)
        names |= {now: then for now, then in pairs if now == then or nows[now] == thens[then] == 1}
    for one in (one for one in submissions if one.name not in names):
        name, kept = one.name, known.get(one.name)
        if name in names.values() or (kept and (kept.commit or kept.repository)):
            used = {*known, *names.values(), *(each.name for each in submissions)}
            numbered = (f"{one.name}-{number}" for number in itertools.count(2))
            name = next(free for free in numbered if free not in used)
        names[one.name] = name
    renamed = [names[one.name] for one in submissions]
    return [
        replace(one, name=name, report=report)
        for one, name, report in zip(submissions, renamed, report_names(renamed), strict=True)
    ]


def _likeness(one: Submission, name: str, kept: Kept, theirs: set[str]) -> int:
    """How sure it is that a submission is the earlier one. Release 1.1.0 kept no repository."""
    ours = _people(one.team.students)
    same_commit = bool(kept.commit) and one.team.commit == kept.commit
    signs = [
        bool(ours & theirs) and not kept.repository,
        ours == theirs,
        same_commit and (one.name == name or bool(ours & theirs)),
        bool(kept.repository) and one.team.repository == kept.repository,
    ]
    return sum(2**rank for rank, sign in enumerate(signs) if sign)


def _people(students: Iterable[Student]) -> set[str]:
    return {(student.email or student.name).casefold() for student in students}
