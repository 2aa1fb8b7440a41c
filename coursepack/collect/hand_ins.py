"""Makes teams of the students whose rows that count name one repository."""

from collections.abc import Sequence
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
    requests: list[Request] = field(default_factory=list)  # those that count
    replaced: list[Request] = field(default_factory=list)  # which can only make the work earlier
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # doubts that call for mending the list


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
    moves: list[tuple[HandIn, Student, Request]] = []
    for sender, requests in zip(senders, sent, strict=True):
        counting = _counting(requests, closing)
        for request in requests:
            team = teams.setdefault(request.address.identity, HandIn(request.address))
            if request in counting:
                team.requests.append(request)
                team.problem = team.problem or request.problem or request.row.problem
                team.faults += request.row.doubts
            else:
                team.replaced.append(request)
        last = max(counting, key=lambda request: request.seconds)
        identities = {request.address.identity for request in counting}
        due = later(assignment.due, float(sender.student.extension or 0))
        for team in (teams[identity] for identity in identities):
            team.students.append(sender.student)
            team.notes += sender.notes
            team.faults += sender.doubts
            for request in (request for request in requests if request not in counting):
                _explain_replacement(team, sender.student, request, last, due)
            if len(identities) > 1:
                team.faults.append(
                    f"{who(sender.student)} is listed with {len(identities)} repositories. "
                    "Keep the row that counts."
                )
        left = {request.address.identity for request in requests} - identities
        moves += ((teams[identity], sender.student, last) for identity in left)
    for team, student, last in moves:
        # One who now stands alone may have mended the address for a teammate who has not.
        is_alone = len(teams[last.address.identity].students) == 1
        is_stale = is_alone and all(request.seconds < last.seconds for request in team.requests)
        (team.doubts if is_stale else team.notes).append(
            f"{who(student)} gave this repository too, but another on line {last.row.line}."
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


def _explain_replacement(
    team: HandIn, student: Student, old: Request, last: Request, due: datetime
) -> None:
    lead = f"Line {last.row.line} counts for {who(student)}, and not line {old.row.line}, which"
    moved = old.address.identity != last.address.identity
    gave = (old.address.url or repr(old.row.repository)) if moved else ""
    gave = " ".join(filter(None, [gave, old.address.page, old.row.folder, old.row.commit]))
    if old.seconds > last.seconds:
        flaw = "gives no address" if old.problem else "came after late work closed"
        team.doubts.append(f"{lead} is later, but {flaw}.")
    elif moved and old.seconds <= due.timestamp() < last.seconds:
        team.doubts.append(f"{lead} was on time, and gave {gave}.")
    elif not moved and _names_a_part(old) and not _names_a_part(last):
        team.doubts.append(f"{lead} alone gave {gave}.")
    elif moved or (old.address, old.row.folder) != (last.address, last.row.folder):
        team.notes.append(f"{lead} gave {gave or 'only the repository'}.")


def _names_a_part(request: Request) -> bool:
    return bool(request.row.folder or "/" in request.address.page)
