"""Chooses the commit that a team handed in, and says what staff should know about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from autograder.lateness import closing_time, later, seconds_after, verdict
from coursepack.collect.addresses import CannotCollect
from coursepack.collect.files import find_folder, level
from coursepack.collect.git import Copy
from coursepack.collect.hand_ins import HandIn, Request
from coursepack.config.schema import Assignment
from coursepack.config.times import show_time

MOST_BRANCHES = 5  # that are compared with the commit
MOST_LATE_COMMITS = 100  # that are searched for the last change to a folder
LAST_YEAR = 2**37  # seconds. A commit may claim a time that no calendar has.
_HASH = re.compile(r"[0-9a-fA-F]{4,64}")
_PULL = re.compile(r"Merge (?:branch '(.+?)' of |remote-tracking branch '[^/]+/(.+?)')")


class Commit(NamedTuple):
    hash: str
    time: datetime

    def __str__(self) -> str:
        return f"{self.hash[:10]} ({show_time(self.time)})"


@dataclass(frozen=True)
class Choice:
    commit: Commit
    folder: str
    submitted: datetime  # lateness is counted to this
    notes: list[str]


class History:
    """A copy's branches and tags. A name from a cell is looked up here, and never given to git."""

    def __init__(self, copy: Copy, due: datetime) -> None:
        self.copy, self.zone = copy, due.tzinfo
        listed = copy.run("for-each-ref", "--format=%(objectname) %(refname)")
        refs = [(name, hash) for hash, name in re.findall(r"(?m)^(\w+) refs/(.+)$", listed)]
        self.branches = {name[6:]: hash for name, hash in refs if name.startswith("heads/")}
        self.tags = {name[5:]: hash for name, hash in refs if name.startswith("tags/")}

    def line(self, tip: str, branch: str = "") -> list[Commit]:
        """Newest first. A side branch's commits are left out: they count from their merge."""
        listed = self.copy.run(
            "rev-list", "--topo-order", "--format=%ct %H %P:%s", f"{tip}^{{commit}}", "--"
        )
        line: list[Commit] = []
        wanted: list[str] = []
        for seconds, hash, parents, subject in re.findall(r"(?m)^(\d*) (\w+) (.*?):(.*)", listed):
            if line and hash not in wanted:
                continue
            time = datetime.fromtimestamp(min(int(seconds or 0), LAST_YEAR), self.zone)
            line.append(Commit(hash, time))
            # After `git pull`, the first parent is one student's clone and the last the server's.
            pull = _PULL.match(subject)
            wanted = (
                parents.split()[-1:] if pull and branch in pull.groups() else parents.split()[:1]
            )
        return line

    def find(self, name: str) -> list[Commit]:
        """The line that ends at a tag or a hash."""
        tip = self.tags.get(name) or (name if _HASH.fullmatch(name) else "")
        try:
            line = self.line(tip) if tip else []
        except CannotCollect:
            line = []
        if not line:
            raise CannotCollect(f"The repository has no commit {name!r}. Was it pushed?")
        return line

    def split_page(self, page: str) -> tuple[str, str]:
        """A browser's REF/FOLDER in its two parts, either of which may have slashes."""
        steps = page.split("/")
        for length in range(len(steps), 0, -1):
            ref = "/".join(steps[:length])
            is_hash = length == 1 and re.fullmatch(r"[0-9a-fA-F]{7,64}", ref)
            if ref in self.branches or ref in self.tags or is_hash:
                return ref, "/".join(steps[length:])
        if page:
            raise CannotCollect(
                f"The repository has no branch {steps[0]!r}, which its address names."
            )
        return "", ""


def choose(copy: Copy, team: HandIn, assignment: Assignment) -> Choice:
    history = History(copy, assignment.due)
    extensions = [float(student.extension or 0) for student in team.students]
    dues = sorted(later(assignment.due, hours) for hours in extensions)
    closing = closing_time(dues[-1], assignment.windows)
    # Sending the form again once late work has closed does not undo a hand-in that counts.
    in_time = [
        row for row in team.requests if row.submitted and not seconds_after(closing, row.submitted)
    ]
    requests = [row for row in team.requests if not in_time or not row.submitted or row in in_time]
    rows = [(request, *history.split_page(request.page)) for request in requests]
    ref = _agreed("branch", [(request, ref) for request, ref, _ in rows])
    named = _agreed("Commit", [(request, request.commit) for request in requests], by_start=True)
    folder = _agreed("Folder", [(row, _plain(row.folder or path)) for row, _, path in rows])
    times = sorted((row.submitted for row in requests if row.submitted), key=_seconds)
    cutoff = times[-1] if times else closing
    if named in history.branches and named not in history.tags:  # whose tip moves on
        ref, named = named, ""

    notes = []
    if named or (ref and ref not in history.branches):
        line = history.find(named or ref)
        commit, passed_over = line[0], []
    else:
        branch = ref or copy.default_branch(list(history.branches))
        line = history.line(history.branches[branch], branch)
        found = _last_by(cutoff, line)
        if found is None:
            limit = "it was submitted" if times else "late work closed"
            raise CannotCollect(
                f"All commits are too late: the first on {branch} is {line[-1]}, "
                f"and {limit} at {show_time(cutoff)}."
            )
        commit, passed_over = found, line[: line.index(found)]
        if folder and not times:
            commit = _folder_finished(copy, folder, line[line.index(found) :], dues[0])
        if commit != found:
            notes.append(f"Late commits that did not change {folder} were left out, up to {found}.")

    # A teammate who sends the same work in again does not make it late.
    having_it = [time for time in times if not seconds_after(time, commit.time)]
    submitted = having_it[0] if having_it else times[-1] if times else commit.time
    if ignored := len(team.requests) - len(requests):
        notes.append(f"Rows that were submitted after late work closed were left out: {ignored}.")
    if named and times and not any(row.commit and row.submitted == cutoff for row in requests):
        notes.append("Its Commit is from another row than the last hand-in, which gives none.")
    if late := seconds_after(dues[0], submitted):
        least = team.students[extensions.index(min(extensions))]
        whom = (
            "" if dues[0] == dues[-1] else f"Extensions differ. For {least.email or least.name}, "
        )
        notes.append(f"{whom}{'it' if whom else 'It'} is {verdict(late, assignment.windows)}.")
        on_time = _last_by(dues[0], line[line.index(commit) :])
        if on_time == commit:
            notes.append("The commit is dated before the deadline, but was submitted after it.")
        elif on_time:
            notes.append(f"Took {commit}. The last commit on time is {on_time}.")
            if _same_files(copy, folder, commit, on_time):
                notes.append("The files that were taken are the same in both.")
    if seconds_after(submitted, commit.time):
        notes.append(f"Its commit {commit} is dated after it was submitted.")
    for parent in line[line.index(commit) + 1 :][:1]:
        if seconds_after(commit.time, parent.time):
            notes.append(f"Its commit {commit} is dated before its parent {parent}.")
    if passed_over:
        notes.append(f"Later commits were left out: {len(passed_over)}, up to {passed_over[0]}.")
    if not named and not ref:
        notes += _unmerged(history, commit, folder, cutoff)
    return Choice(commit, folder, submitted, notes)


def _seconds(moment: datetime) -> float:
    """Times of one zone compare by the clock's face, which is wrong when the clocks go back."""
    return moment.timestamp()


def _last_by(cutoff: datetime, line: list[Commit]) -> Commit | None:
    return next((commit for commit in line if not seconds_after(cutoff, commit.time)), None)


def _folder_finished(copy: Copy, folder: str, line: list[Commit], due: datetime) -> Commit:
    """Goes back over late commits that left the folder alone, such as the next project's."""
    commit = line[0]
    for parent in line[1 : MOST_LATE_COMMITS + 1]:
        if not seconds_after(due, commit.time) or not _same_files(copy, folder, commit, parent):
            break
        commit = parent
    return commit


def _same_files(copy: Copy, folder: str, *commits: Commit) -> bool:
    try:
        one, other = (level(copy, find_folder(copy, each.hash, folder)[0]) for each in commits)
    except CannotCollect:
        return False
    return one == other


def _plain(folder: str) -> str:
    return "/".join(step for step in folder.split("/") if step not in ("", "."))


def _agreed(what: str, cells: list[tuple[Request, str]], by_start: bool = False) -> str:
    """The value that a team's rows give. An empty cell defers, and so does an earlier hand-in."""
    given = [(request.submitted, value) for request, value in cells if value]
    if given and all(time for time, _ in given):
        latest = max(_seconds(time) for time, _ in given if time)
        given = [(time, value) for time, value in given if time and _seconds(time) == latest]
    values = sorted({value for _, value in given}, key=lambda value: (-len(value), value))
    for value in values[1:]:
        longest = values[0][: len(value)] if by_start and _HASH.fullmatch(value) else values[0]
        if longest.casefold() != value.casefold():
            raise CannotCollect(f"The team's rows differ in {what}: {values[0]!r} and {value!r}.")
    return values[0] if values else ""


def _unmerged(history: History, commit: Commit, folder: str, cutoff: datetime) -> Iterator[str]:
    """Branches that were finished in time, with files that the commit lacks."""
    if len(history.branches) == 1:
        return
    listed = history.copy.run(
        *("for-each-ref", f"--no-merged={commit.hash}", "--sort=-committerdate"),
        *("--format=%(committerdate:unix) %(objectname) %(refname:lstrip=2)", "refs/heads"),
    )
    tips = re.findall(r"(?m)^(\d+) (\w+) (.+)$", listed)
    in_time = [(hash, name) for seconds, hash, name in tips if int(seconds) <= _seconds(cutoff)]
    for hash, name in in_time[:MOST_BRANCHES]:
        # One level only: a few objects can stand for a billion paths.
        try:
            trees = [find_folder(history.copy, tip, folder)[0] for tip in (hash, commit.hash)]
            theirs, ours = (level(history.copy, tree) for tree in trees)
        except CannotCollect:
            continue
        if lacking := [file for file in theirs if file not in ours and file[0] != "."]:
            yield f"Branch {name} was not merged, and also has {', '.join(lacking[:3])}."
