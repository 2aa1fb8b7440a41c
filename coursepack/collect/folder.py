"""The class's folder: a folder for each team, and what collect keeps between runs."""

import errno
import hashlib
import re
import shutil
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
from filelock import FileLock

from autograder.layout import Layout
from coursepack.collect.addresses import CannotCollect
from coursepack.collect.commits import choose, read_requests
from coursepack.collect.files import find_folder, write_files
from coursepack.collect.git import Copy
from coursepack.collect.hand_ins import HandIn
from coursepack.collect.history import History
from coursepack.collect.review import review, rewritten
from coursepack.config.assignments import SHIPPED
from coursepack.config.schema import Assignment
from coursepack.config.times import show_time
from coursepack.errors import CourseError
from coursepack.records.collected import COLLECTED, COLLECTED_CSV, KEPT, NOT_COLLECTED, Collected
from coursepack.system.files import write_atomically

# Names that a spreadsheet would turn into a number, a date or a truth value.
_NOT_TEXT = r"(?i)[^a-z].*|true|false|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[\d.-]+|"


class Names(msgspec.Struct):
    """A repository keeps its name from run to run, because marks are filed under it."""

    assignment: str
    by_identity: dict[str, str] = {}


class Taken(msgspec.Struct):
    """What a team's folder was filled from."""

    commit: str
    folder: str
    notes: list[str]


class ClassFolder:
    def __init__(
        self, root: Path, name: str, assignment: Assignment, layout: Layout | None
    ) -> None:
        self.packages = layout.packages if layout else ()
        self.root, self.name, self.assignment = root, name, assignment
        self.csv, self.kept = root / COLLECTED_CSV, root / KEPT
        self.stopping = threading.Event()
        if not self.kept.is_dir():
            if root.is_file() or self.csv.exists() or any(map(Path.is_dir, root.glob("[!.]*"))):
                raise CourseError(f"{root} holds other files: name a new or empty folder")
            self.kept.mkdir(parents=True)
        if not (root / ".gitignore").exists():
            (root / ".gitignore").write_text("# Students' work\n*\n")
        self.lock = FileLock(self.kept / "lock", timeout=0)

    def name_teams(self, teams: Sequence[HandIn]) -> list[str]:
        """Each team's folder. Those of teams that are no longer listed are removed."""
        path = self.kept / "names.json"
        names = Names(self.name)
        if path.exists():
            names = msgspec.json.decode(path.read_bytes(), type=Names)
        if names.assignment != self.name:
            raise CourseError(
                f"{self.root} was collected for {names.assignment}: name a new folder"
            )
        present = [entry.name for entry in self.root.iterdir()]
        used = {name.casefold() for name in (*present, *names.by_identity.values())}
        new = [team.address for team in teams if team.address.identity not in names.by_identity]
        reserved = {"names", "autograder", *SHIPPED, *self.packages}
        wishes = Counter(_folder_name(address.name, reserved).casefold() for address in new)
        for address in new:
            name = _folder_name(address.name, reserved)
            # Not by counting, or the order of the list would decide whose marks are whose.
            if name.casefold() in used or wishes[name.casefold()] > 1:
                name += f"-{hashlib.sha256(ascii(address.identity).encode()).hexdigest()[:6]}"
            names.by_identity[address.identity] = name
        write_atomically(path, msgspec.json.encode(names))
        listed = [names.by_identity[team.address.identity] for team in teams]
        for name in set(names.by_identity.values()) - set(listed):
            self._remove(name)
        return listed

    def collect(self, team: HandIn, name: str) -> tuple[Collected, bool]:
        """The team's row, and whether its files were fetched and taken."""
        row = Collected(self.name, name, NOT_COLLECTED, team.address.url)
        copy = Copy(self.kept / f"{name}.git", self.stopping)
        stale: list[str] = []
        doubts = [*team.faults, *team.doubts]
        try:
            if team.problem:
                raise CannotCollect(team.problem)
            try:
                copy.update(team.address.url)
            except CannotCollect as problem:
                if not copy.is_fetched:
                    raise
                stale.append(f"{problem} This is from what an earlier run fetched.")
            history = History(copy, self.assignment.due.tzinfo, self.packages)
            asked = read_requests(history, team, self.assignment)
            doubts += rewritten(history, asked)
            choice = choose(history, team, asked)
            notes, more = review(history, team, choice, self.assignment.windows)
            doubts += more
            taken, news = self._fill(name, copy, choice.commit.hash, asked.folder)
        except CannotCollect as problem:
            self._remove(name)
            said = _joined([*stale, str(problem), *doubts, *team.notes])
            return replace(row, note=said), False
        doubts = [*stale, *doubts, *taken.notes]
        return replace(
            row,
            status=COLLECTED,
            folder=taken.folder,
            commit=taken.commit,
            commit_time=show_time(choice.commit.time),
            submitted=show_time(choice.submitted),
            note=_joined([*notes, *team.notes, *news, *doubts]),
            doubts=_joined(doubts),
        ), not stale

    def _fill(self, name: str, copy: Copy, commit: str, folder: str) -> tuple[Taken, list[str]]:
        tree, folder = find_folder(copy, commit, folder, self.packages)
        record, target = self.kept / f"{name}.json", self.root / name
        before = msgspec.json.decode(record.read_bytes(), type=Taken) if record.exists() else None
        if before and (before.commit, before.folder) == (commit, folder) and target.is_dir():
            return before, []
        if target.exists() and not before:
            raise CannotCollect(f"Someone else made the folder {name}, and it was left as it is.")
        draft = self.kept / f"{name}.new"
        shutil.rmtree(draft, ignore_errors=True)
        try:
            taken = Taken(commit, folder, write_files(copy, tree, draft))
        except (FileExistsError, NotADirectoryError, IsADirectoryError) as error:
            raise CannotCollect(
                f"The commit has a file and a folder of one name: {error}"
            ) from None
        except OSError as error:
            if error.errno != errno.ENAMETOOLONG:
                raise
            raise CannotCollect("A file's name is too long for this disk.") from None
        # In this order, a run that is killed leaves either no folder or the one on record.
        self._remove(name)
        write_atomically(record, msgspec.json.encode(taken))
        draft.rename(target)
        moved = before and before.commit != commit
        return taken, [f"The run before took {before.commit[:10]}."] if before and moved else []

    def _remove(self, name: str) -> None:
        """Remove a team's folder, if collect made it."""
        record, aside = self.kept / f"{name}.json", self.kept / f"{name}.old"
        if record.exists():
            shutil.rmtree(aside, ignore_errors=True)
            if (self.root / name).exists():
                (self.root / name).rename(aside)
                shutil.rmtree(aside)
            record.unlink()


def _joined(sentences: list[str]) -> str:
    return " ".join(dict.fromkeys(sentences))


def _folder_name(wish: str, reserved: set[str]) -> str:
    stem = re.sub(r"[^\w-]+", "-", wish, flags=re.ASCII).strip("-")[:45]
    if re.fullmatch(_NOT_TEXT, stem) or stem.casefold() in reserved:
        return f"team-{stem}".rstrip("-")
    return stem
