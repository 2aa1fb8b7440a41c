"""Applies the late policy, and says what staff should check before they use the result."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from autograder.lateness import Windows, clock, penalty
from coursepack.gradebook.grades import Grade
from coursepack.records.tables import show_number

ADDED = ["Extension (hours)", "Late By (H:M:S)", "Late Penalty (%)", "Final Score", "Grade Note"]


@dataclass(frozen=True)
class Final:
    grade: Grade
    extension: Decimal | None
    seconds_late: int = 0  # after the extension
    per_cent: float | None = 0  # None if the work is too late to be accepted

    @property
    def score(self) -> Decimal | None:
        if (score := self.grade.score) is None:
            return None
        kept = 0 if self.per_cent is None else 100 - Decimal(str(self.per_cent))
        # A penalty must not raise a score that deductions have taken below zero.
        return min(score, score * kept / 100)

    @property
    def cells(self) -> list[str]:
        """Under ADDED."""
        hours = "" if self.extension is None else show_number(self.extension)
        notes = self.grade.notes
        if self.grade.seconds_late is None:
            return [hours, "", "", "", ". ".join(notes)]
        if self.per_cent is None:
            notes = [*notes, "Not accepted: after the last late window"]
        per_cent = show_number(100 if self.per_cent is None else self.per_cent)
        score = "" if self.score is None else show_number(self.score)
        return [hours, clock(self.seconds_late), per_cent, score, ". ".join(notes)]


def apply_policy(grade: Grade, extension: Decimal | None, windows: Windows) -> Final:
    seconds = max(0, (grade.seconds_late or 0) - round((extension or 0) * 3600))
    return Final(grade, extension, seconds, penalty(seconds, windows))


def doubts(
    grades: Sequence[Grade], extensions: Mapping[str, Decimal], points: float
) -> Iterator[str]:
    """What may be a slip of the staff's, though every grade could be computed."""
    for email, count in Counter(grade.email for grade in grades if grade.email).items():
        if count > 1:
            yield f"{email} has {count} rows"
    teams = defaultdict(list)
    for grade in grades:
        if grade.score is not None and not 0 <= grade.score <= points:
            total = show_number(grade.score)
            yield f"{grade.email or grade.student.name} has {total} points out of {points:g}"
        if grade.submission and grade.seconds_late:
            teams[grade.submission].append(grade.email)
    for team in teams.values():
        if len({extensions.get(email, 0) for email in team}) > 1:
            yield f"{' and '.join(team)} handed in together, but their extensions differ"
