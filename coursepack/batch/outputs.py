"""Where a run's files go. They replace an earlier run's only when all of them are ready."""

import json
import math
import re
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from autograder.submission.clutter import Place
from coursepack.batch.rows import ScoreRow, csv_rows
from coursepack.config.schema import Assignment
from coursepack.errors import CourseError
from coursepack.records.results import (
    FORMAT,
    INDEX,
    Index,
    Kept,
    Results,
    put_in_place,
    read_index,
    read_results,
    ready_folder,
    reports_folder,
)
from coursepack.records.scores import HANDED_IN, automatic_points, line_column
from coursepack.records.tables import csv_bytes, label, read_number
from coursepack.system.signals import signals_held

# What batch, mark and gradebook write beside scores.csv, by what follows `scores`.
BESIDE = ("-reports", "-marks.csv", "-marks-history.jsonl", "-feedback", ".html")
ANOTHER_NAME = "give --csv another name"
# How the overview starts, in every release.
OUR_PAGE = re.compile(rb"(?s)default-src 'none'.*<title>(Marking [^<]*|[^<]*: the class)</title>")


class Outputs:
    def __init__(self, csv: Path, name: str, assignment: Assignment) -> None:
        if csv.suffix.lower() in (".html", ".zip", ".yml") or csv.is_dir():
            raise CourseError(f"--csv needs a name such as scores.csv, not {csv}")
        self.csv, self.name, self.assignment = csv, name, assignment
        self.page = csv.with_suffix(".html")
        self.reports = reports_folder(csv)
        self.unfinished = f"{self.reports.name}-unfinished-"
        self._check_replaceable()

    def places_in(self, root: Path) -> set[Place]:
        """What earlier runs wrote inside `root`, which must not be taken for submissions."""
        folder = self.csv.parent.resolve()
        if not folder.is_dir() or not folder.is_relative_to(root.resolve()):
            return set()
        place = folder.relative_to(root.resolve()).parts
        names = {path.name for path in folder.glob("[!.]*")}
        ours = {name for name in names if name.startswith(self.unfinished)}
        ours |= {self.csv.name, *(f"{self.csv.stem}{ending}" for ending in BESIDE)}
        return {place} if place and names <= ours else {(*place, name) for name in ours}

    def earlier(self) -> Results | None:
        with suppress(FileNotFoundError, CourseError):
            return read_results(self.csv)
        return None

    def begin(self) -> Path:
        """A new folder for this run's reports."""
        self.csv.parent.mkdir(parents=True, exist_ok=True)
        name = tempfile.mkdtemp(prefix=self.unfinished, dir=self.csv.parent)
        return self.csv.parent / Path(name).name

    def finish(
        self,
        draft: Path,
        rows: Sequence[ScoreRow],
        kept: dict[str, Kept],
        page: Iterable[str] | None,
    ) -> None:
        """Write the CSV and the page out of sight, then move everything into place."""
        with tempfile.TemporaryDirectory(prefix=".batch-", dir=self.csv.parent) as name:
            aside = Path(name) / "ready"
            aside.mkdir()
            (aside / "csv").write_bytes(
                csv_bytes(csv_rows(rows, self.assignment, self.reports.name))
            )
            if page is not None:
                with (aside / "page").open("w", encoding="utf-8") as stream:
                    stream.writelines(page)
            index = Index(FORMAT, self.name, sorted(path.name for path in draft.iterdir()), kept)
            (draft / INDEX).write_text(json.dumps(msgspec.to_builtins(index), indent=1))
            self._check_replaceable()
            with signals_held():
                draft.rename(aside / "reports")
                aside.rename(ready_folder(self.csv))
                put_in_place(self.csv)

    def _check_replaceable(self) -> None:
        """The earlier CSV and reports are deleted, so they must hold nothing of the staff's own."""
        if self.page.is_dir():
            raise CourseError(f"{self.page} is a folder. Move it, or {ANOTHER_NAME}.")
        has_page = self.assignment.has_checks and self.page.exists()
        if has_page and not OUR_PAGE.search(self.page.read_bytes()[:2000]):
            raise CourseError(
                f"{self.page} would be replaced, but batch did not write it. Move it, or "
                f"{ANOTHER_NAME}."
            )
        start = self.csv.read_bytes()[:2000] if self.csv.is_file() else b""
        if start and b"failed rules" not in start.replace(b"\0", b"").lower():
            raise CourseError(f"{self.csv} is not from an earlier batch: {ANOTHER_NAME}.")
        index = read_index(self.csv)
        if index and index.assignment != self.name:
            raise CourseError(
                f"{self.csv} has the results of {index.assignment}, and {self.name}'s would "
                f"replace them: {ANOTHER_NAME}."
            )
        ours = {INDEX, ".DS_Store", *(index.files if index else [])}
        for path in sorted(self.reports.iterdir()) if self.reports.exists() else []:
            if path.name not in ours:
                raise CourseError(
                    f"{self.reports} would be replaced, but batch did not write {path.name} in "
                    f"it. Move that away, or {ANOTHER_NAME}."
                )
        if (earlier := self.earlier()) and (edit := self._find_edit(earlier, index)):
            raise CourseError(
                f"{self.csv} would be replaced, but {edit}. Marks belong in "
                f"{self.csv.stem}-marks.csv. Rename {self.csv.name}, or {ANOTHER_NAME}."
            )

    def _find_edit(self, earlier: Results, index: Index | None) -> str:
        """Something in the CSV that its reports do not account for."""
        table, written = earlier.table, set(index.files if index else [])
        known = {label(line_column(*line)) for line in automatic_points(self.assignment).items()}
        for entry in earlier.entries.values():
            given: dict[str, float] = {"score": 0} if entry.status == HANDED_IN else {}
            if report := earlier.report(entry):
                lines = report["extra_data"]["lines"]
                known |= {label(line_column(line["title"], line["max_score"])) for line in lines}
                if not report["extra_data"]["grader_fault"]:
                    given = {label(line["title"]): line["score"] for line in lines}
                    given["score"] = report["score"]
            elif not index or f"{entry.kept.report}.json" in written:
                continue  # its report was deleted
            for row in (record.row for record in entry.records):
                for column, name in enumerate(table.header.labels):
                    typed = read_number(row[column]) if name in known or name == "score" else None
                    points = given.get(label(table.header[column].rsplit("(", 1)[0]), math.inf)
                    if typed is not None and abs(float(typed) - points) > 0.001:
                        return f"someone changed the {table.header[column]} on line {row.line}"
        for column in sorted({column for record in table.records for column in record.row.filled}):
            if column not in table.columns.values() and label(table.header[column]) not in known:
                return f"its column {table.header[column]!r} is not one of {self.name}'s"
        return ""
