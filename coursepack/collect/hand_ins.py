"""Makes teams of the students whose rows that count name one repository."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder.lateness import closing_time, later, seconds_after
from coursepack.collect.addresses import Address, CannotCollect, read_address
from coursepack.collect.form import FormRow
from coursepack.collect.students import Sender, find_senders, who
from coursepack.config.schema import Assignment
from coursepack.records.extensions import Extensions
from coursepack.records.roster import Student
from coursepack.records.tables import show_number


@dataclass(frozen=True)
class Request:
    """A row, with its address read."""

    row: FormRow
    address: Address
    problem: str = ""  # why the address cannot be read

    @property
    def seconds(self) -> float:
        """For sorting. Times of one zone compare by the clock's face, even when it goes back."""
        return self.row.submitted.timestamp() if self.row.submitted else 0


@dataclass
class HandIn:
    """One repository, and the students who hand it in."""

    address: Address
    students: list[Student] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    withdrawn: list[Request] = field(default_factory=list)  # of students who have left the team
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def make_teams(
    rows: Sequence[FormRow], base: Path, assignment: Assignment, extensions: Extensions
) -> list[HandIn]:
    """A path that is not absolute starts from `base`."""
    senders = [_with_extension(sender, extensions) for sender in find_senders(rows)]
    sent = [[_request(row, one.student, base) for row in one.rows] for one in senders]
    longest: dict[str, float] = {}  # the longest extension of those who name a repository
    for sender, requests in zip(senders, sent, strict=True):
        for identity in (request.address.identity for request in requests):
            longest[identity] = max(longest.get(identity, 0), float(sender.student.extension or 0))
    closing = {
        identity: closing_time(later(assignment.due, hours), assignment.windows)
        for identity, hours in longest.items()
    }
    teams: dict[str, HandIn] = {}
    for sender, requests in zip(senders, sent, strict=True):
        counting = _counting(requests, closing)
        identities = {request.address.identity for request in counting}
        for request in requests:
            team = teams.setdefault(request.address.identity, HandIn(request.address))
            if request.address.identity in identities:
                team.requests.append(request)
                team.problem = team.problem or request.problem or request.row.problem
                team.doubts += request.row.doubts
            else:
                team.withdrawn.append(request)
        replaced = [request for request in requests if request.address.identity not in identities]
        for team in (teams[identity] for identity in identities):
            team.students.append(sender.student)
            team.notes += sender.notes
            team.doubts += sender.doubts
            for is_doubt, text in _replacements(sender.student, replaced, counting, assignment.due):
                (team.doubts if is_doubt else team.notes).append(text)
            if len(identities) > 1:
                team.doubts.append(
                    f"{who(sender.student)} is listed with {len(identities)} repositories. "
                    "Keep the row that counts."
                )
    return [team for team in teams.values() if team.students]


def _with_extension(sender: Sender, extensions: Extensions) -> Sender:
    hours = extensions.hours.get(sender.student.email.casefold())
    extension = "" if hours is None else show_number(hours)
    return replace(sender, student=replace(sender.student, extension=extension))


def _request(row: FormRow, student: Student, base: Path) -> Request:
    try:
        return Request(row, read_address(row.repository, base))
    except CannotCollect as problem:
        identity = f"student {student.email or student.name}".casefold()
        name = student.email.partition("@")[0] or student.name
        return Request(row, Address("", identity, name), str(problem))


def _counting(requests: list[Request], closing: dict[str, datetime]) -> list[Request]:
    """A student's latest row that can be accepted, and any whose place in time is unknown."""

    def rank(request: Request) -> tuple[bool, bool, float]:
        time, close = request.row.submitted, closing[request.address.identity]
        return not request.problem, not (time and seconds_after(close, time)), request.seconds

    usable = [request for request in requests if not request.problem] or requests
    best = max((rank(request) for request in usable if request.row.submitted), default=None)
    return [request for request in usable if not request.row.submitted or rank(request) == best]


def _replacements(
    student: Student, replaced: list[Request], counting: list[Request], due: datetime
) -> Iterator[tuple[bool, str]]:
    """What became of a student's rows with other addresses, and whether that is in doubt."""
    last, due = max(counting, key=lambda r: r.seconds), later(due, float(student.extension or 0))
    for request in replaced:
        row = request.row
        text = f"Line {last.row.line} counts for {who(student)}, and not line {row.line}, which"
        gave = request.address.url or repr(row.repository)
        if request.seconds > last.seconds:
            flaw = "is no address" if request.problem else "came after late work closed"
            yield True, f"{text} is later, but gave {gave}, and that {flaw}."
        elif request.seconds <= due.timestamp() < last.seconds:
            yield True, f"{text} was on time, and gave {gave}."
        else:
            yield False, f"{text} gave {gave}."
