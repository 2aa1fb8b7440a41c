"""Reads back what a batch wrote: from the CSV to the students, the reports and the files."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from coursepack.config.schema import Assignment, Config
from coursepack.errors import CourseError
from coursepack.records.collected import doubts_of_1_1_0
from coursepack.records.flags import Flag, read_flags
from coursepack.records.marks import Change, Mark, MarksFile, Spellings
from coursepack.records.roster import Student
from coursepack.records.scores import SCORE_COLUMNS, STUDENT_COLUMNS
from coursepack.records.tables import Record, Table, read_table
from coursepack.system.folders import lock_on

FORMAT = 1  # of the reports folder and the CSV's columns; see docs/staff/class-grading.md
INDEX = "index.json"
OTHER_FILES = "other"  # stands for the fingerprint of files that a submission no longer has


class Kept(msgspec.Struct, omit_defaults=True):
    """What the index knows of a submission that the CSV does not."""

    report: str  # the name of its files in the reports folder, without a suffix
    fingerprint: str = ""  # of what was handed in
    marked_files: str = ""  # the fingerprint when the marks were given,
    marked_digest: str = ""  # and those marks
    commit: str = ""
    repository: str = ""
    extensions: dict[str, str] = {}  # the hours that collect allowed for, by address
    flags: list[Flag] = []
    # What may make the grade wrong, for staff alone. This and the next are None up to 1.1.0.
    doubts: str | None = None
    copy_is_whole: bool | None = None


class Index(msgspec.Struct):
    format: int
    assignment: str
    files: list[str]
    submissions: dict[str, Kept] = {}


@dataclass(frozen=True)
class Entry:
    """One submission."""

    name: str
    students: list[Student]
    status: str
    note: str
    flags: list[Flag]
    kept: Kept
    records: list[Record]  # its rows of the CSV, one for each student

    @property
    def doubts(self) -> str:
        return doubts_of_1_1_0(self.note) if self.kept.doubts is None else self.kept.doubts


@dataclass(frozen=True)
class Results:
    csv: Path
    assignment: str | None  # None if the reports folder is gone
    table: Table
    entries: dict[str, Entry]

    def report(self, entry: Entry) -> dict[str, Any] | None:
        """Its results.json, unless it was not graded."""
        path = self._file(entry, ".json")
        return load_report(path.parent, path.stem) if path else None

    def files(self, entry: Entry) -> Path | None:
        """A zip of what was handed in, without clutter."""
        return self._file(entry, ".zip")

    def changed_since_marked(self, file: MarksFile, marks: Mapping[str, Mark]) -> set[str]:
        kept = {name: entry.kept for name, entry in self.entries.items()}
        return changed_since_marked(kept, file, marks)

    def find_assignment(self, config: Config) -> tuple[str, Assignment]:
        if self.assignment is None:
            raise CourseError(f"{reports_folder(self.csv)} is missing. Run batch again.")
        if self.assignment not in config.assignments:
            raise CourseError(
                f"{self.csv} is for {self.assignment}, which course.yml does not have."
            )
        return self.assignment, config.assignments[self.assignment]

    def move_reasons_out_of_comments(self, file: MarksFile) -> None:
        """Brings a marks file of release 1.1.0 up to date, and keeps the warnings on it."""
        with file.lock:
            marks = file.read()
            stale = self.changed_since_marked(file, marks)
            replaced, changes = file.replaced(marks), []
            for name, mark in file.read_with_reasons().items():
                if cells := dict(mark.cells.items() - marks[name].cells.items()):
                    files = OTHER_FILES if name in stale else self.entries[name].kept.fingerprint
                    rivals = [
                        (each.column, each.saved, file.history.path.name)
                        for each in replaced
                        if each.submission == name and each.column in cells
                    ]
                    changes.append(Change(name, cells, files, rivals=rivals))
            if changes:
                file.save_all(changes)

    def _file(self, entry: Entry, suffix: str) -> Path | None:
        path = reports_folder(self.csv) / f"{Path(entry.kept.report).name}{suffix}"
        return path if entry.kept.report and path.is_file() else None


def changed_since_marked(
    kept: Mapping[str, Kept], file: MarksFile, marks: Mapping[str, Mark]
) -> set[str]:
    """Submissions whose marks were given for other files, and not touched or saved since."""
    saves = {save.submission: save for save in file.history.saves() if save.files}

    def changed(name: str, mark: Mark) -> bool:
        files, save = kept[name].fingerprint, saves.get(name)
        # The page knows which files it showed, even if it stood open during a regrade.
        if save and (save.files == files or save.digest == mark.digest):
            return save.files != files
        return kept[name].marked_digest == mark.digest and kept[name].marked_files != files

    return {name for name, mark in marks.items() if not mark.is_blank and changed(name, mark)}


def load_report(folder: Path, name: str) -> dict[str, Any]:
    path = folder / f"{name}.json"
    try:
        results: dict[str, Any] = json.loads(path.read_bytes())
    except ValueError:
        raise CourseError(f"{path} is damaged. Delete it, and run batch again.") from None
    return results


def reports_folder(csv: Path) -> Path:
    return csv.with_name(f"{csv.stem}-reports")


def ready_folder(csv: Path) -> Path:
    """Holds a finished run's `csv`, `page` and `reports` until all three are in place."""
    return csv.with_name(f".{csv.name}-ready")


def put_in_place(csv: Path) -> None:
    """If batch is killed in here, whoever reads the results next does the rest."""
    ready, reports = ready_folder(csv), reports_folder(csv)
    if not ready.exists():
        return
    with lock_on(ready):
        for name, place in (("csv", csv), ("page", csv.with_suffix(".html")), ("reports", reports)):
            if (ready / name).exists():
                if place.is_dir():
                    place.rename(ready / "earlier")
                (ready / name).replace(place)
        shutil.rmtree(ready, ignore_errors=True)


def read_index(csv: Path) -> Index | None:
    put_in_place(csv)
    path = reports_folder(csv) / INDEX
    try:
        index = msgspec.convert(json.loads(path.read_bytes()), Index)
    except FileNotFoundError:
        return None
    except (ValueError, msgspec.ValidationError) as error:
        raise CourseError(f"{path} is damaged ({error}). Move its folder away.") from None
    if index.format != FORMAT:
        raise CourseError(f"{path} is from a later release of coursepack.")
    return index


def read_results(csv: Path) -> Results:
    names = dict.fromkeys([*STUDENT_COLUMNS, *SCORE_COLUMNS], "")
    required = ["Submission", "Status", "Score"]
    index = read_index(csv)
    table = read_table(csv, names, required, "Give the CSV that `coursepack batch` wrote.")
    kept = index.submissions if index else {}
    spelling = Spellings(name for name, entry in kept.items() if entry.report)
    by_report = {entry.report: name for name, entry in kept.items() if entry.report}
    teams: dict[str, list[Record]] = {}
    for record in table.records:
        # A spreadsheet may have made a number or a date of the name.
        if cell := record.text("Submission"):
            name = spelling.find(cell) or by_report.get(Path(record["Report"]).stem, cell)
            teams.setdefault(name, []).append(record)
    entries = {name: _entry(name, records, kept.get(name)) for name, records in teams.items()}
    return Results(csv, index.assignment if index else None, table, entries)


def _entry(name: str, records: list[Record], kept: Kept | None) -> Entry:
    first = records[0]
    return Entry(
        name=name,
        students=[Student(row.text("Name"), row["SID"], row["Email"]) for row in records],
        status=first["Status"].capitalize(),
        note=first.text("Note"),
        flags=read_flags(first.text("Flags"), kept.flags if kept else []),
        kept=kept or Kept(Path(first["Report"]).stem),
        records=records,
    )
