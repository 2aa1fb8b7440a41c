"""Chooses the commit that a team handed in, and the time that its lateness is counted to."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from autograder.lateness import closing_time, later, seconds_after
from coursepack.collect.addresses import CannotCollect
from coursepack.collect.hand_ins import HandIn, Request
from coursepack.collect.history import HASH, Commit, History, last_by
from coursepack.config.schema import Assignment
from coursepack.config.times import show_time

MOST_LATE_COMMITS = 100  # that are compared with the one that is taken


@dataclass(frozen=True)
class Asked:
    """What a team's rows agree on."""

    requests: list[Request]  # those that have a say, oldest first
    ref: str  # the branch, tag or hash that they name, or else the default branch
    is_branch: bool
    is_default: bool  # they name none
    folder: str
    due: datetime  # with the team's shortest extension
    closing: datetime  # with its longest


@dataclass(frozen=True)
class Choice:
    asked: Asked
    line: list[Commit]  # that ends at the branch's tip, or at the commit that was named
    latest: Commit  # the one that the rows ask for
    commit: Commit  # that one, or an earlier one with the same files
    submitted: datetime


def choose(history: History, team: HandIn, asked: Asked) -> Choice:
    if asked.is_branch:
        line = history.line(history.branches[asked.ref], asked.ref)
        until = asked.requests[-1].row.until
        latest = last_by(until or asked.closing, line)
        if latest is None:
            raise CannotCollect(
                f"All commits are too late: the first on {asked.ref} is {line[-1]}, and "
                f"{'it was submitted' if until else 'late work closed'} at "
                f"{show_time(until or asked.closing)}."
            )
    elif line := history.find(asked.ref):
        latest = line[0]
    else:
        raise CannotCollect(f"The repository has no commit {asked.ref!r}. Was it pushed?")

    # Lateness belongs to the work: its time is that of the earliest hand-in of the same files.
    submitted = asked.requests[-1].row.submitted
    ancestors = line[line.index(latest) :]
    earlier = (
        _forms(history, [*asked.requests, *team.replaced], ancestors)
        if submitted
        else _late_commits(ancestors, asked.due)
    )
    for time, commit in sorted(earlier, key=lambda pair: pair[0].timestamp()):
        if seconds_after(submitted or latest.time, time):
            break
        if not history.changes(commit.hash, latest.hash, asked.folder):
            is_free = asked.is_branch and commit in ancestors
            return Choice(asked, line, latest, commit if is_free else latest, time)
    return Choice(asked, line, latest, latest, submitted or latest.time)


def _forms(
    history: History, requests: list[Request], line: list[Commit]
) -> Iterator[tuple[datetime, Commit]]:
    """What each row handed in: the commit that it names, or else the last one by its time.

    That is looked for on its own branch, and on the one that the team has settled on since.
    """
    for request in requests:
        row = request.row
        if row.submitted and row.until:
            name = row.commit or history.split_page(request.address.page)[0]
            if named := last_by(row.until, history.find(name)[:1]):
                yield row.submitted, named
                continue
            own = history.line(history.branches[name], name) if name in history.branches else []
            for commit in filter(None, (last_by(row.until, each) for each in (line, own))):
                yield row.submitted, commit


def _late_commits(line: list[Commit], due: datetime) -> Iterator[tuple[datetime, Commit]]:
    """Without a form, a commit is a hand-in. Of those on time, only the last can matter."""
    on_time = last_by(due, line)
    late = line[: line.index(on_time)] if on_time else line
    for commit in [*filter(None, [on_time]), *late[:MOST_LATE_COMMITS]]:
        yield commit.time, commit


def read_requests(history: History, team: HandIn, assignment: Assignment) -> Asked:
    hours = [float(student.extension or 0) for student in team.students]
    closing = closing_time(later(assignment.due, max(hours)), assignment.windows)
    requests = sorted(team.requests, key=lambda request: request.seconds)
    # Sending the form again once late work has closed does not undo a hand-in that counts.
    accepted = [request for request in requests if request.seconds <= closing.timestamp()]
    if any(request.row.submitted for request in accepted):
        requests = accepted
    pages = [(request, *history.split_page(request.address.page)) for request in requests]
    in_address = _agreed("branch", [(request, ref) for request, ref, _ in pages])
    named = _agreed("Commit", [(one, one.row.commit) for one in requests], by_start=True)
    folder = _agreed("Folder", [(one, _plain(one.row.folder or path)) for one, _, path in pages])
    if named:
        ref, is_branch = named, named in history.branches and named not in history.tags
    else:
        ref = in_address or history.copy.default_branch(list(history.branches))
        is_branch = ref in history.branches
        if not (is_branch or ref in history.tags or HASH.fullmatch(ref)):
            raise CannotCollect(f"The repository has no branch {ref!r}, which its address names.")
    due = later(assignment.due, min(hours))
    return Asked(requests, ref, is_branch, not (named or in_address), folder, due, closing)


def _plain(folder: str) -> str:
    return "/".join(step for step in folder.split("/") if step not in ("", "."))


def _agreed(what: str, cells: list[tuple[Request, str]], by_start: bool = False) -> str:
    """The value that a team's rows give. An empty cell defers, and so does an earlier hand-in."""
    given = [(request.seconds, value) for request, value in cells if value]
    if given and all(time for time, _ in given):
        given = [(time, value) for time, value in given if time == max(given)[0]]
    values = sorted({value for _, value in given}, key=lambda value: (-len(value), value))
    for value in values[1:]:
        longest = values[0][: len(value)] if by_start and HASH.fullmatch(value) else values[0]
        if longest.casefold() != value.casefold():
            raise CannotCollect(f"The team's rows differ in {what}: {values[0]!r} and {value!r}.")
    return values[0] if values else ""
