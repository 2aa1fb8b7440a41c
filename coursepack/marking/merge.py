"""Adds other markers' files to the marks file. It fills empty cells, and overwrites none."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from coursepack.errors import CourseError
from coursepack.records.deductions import COMMENT, canonical, mark_of, reasons_of, same_value
from coursepack.records.marks import Change, MarksFile
from coursepack.records.results import OTHER_FILES, Results


class MarkersFile:
    def __init__(self, path: Path, ours: MarksFile) -> None:
        if not path.read_bytes():
            raise CourseError(f"{path} is empty")
        self.path, self.file = path, ours.at(path)
        self.file.check_columns()
        table = self.file.table()
        if ours.shares and not any(share.column in table.columns for share in ours.shares):
            raise table.header.error(
                f"the header has no column such as {ours.shares[0].column!r}. "
                "Is this a marks file, and this assignment's?"
            )
        self.findings = list(self.file.strays())
        self.marks = self.file.read_with_reasons()
        for name, mark in self.marks.items():
            for column, problem in self.file.problems(mark).items():
                self.findings.append(f"{path}, {name}: {problem} It was not added.")
                mark.cells[column] = ""
        filled = {column for record in table.records for column in record.row.filled}
        own = sorted(filled - set(table.columns.values()))
        self.unread = [table.header[column] for column in own]

    def means(self) -> Iterator[str]:
        """For each share: its mean, and of how many marks."""
        for share in self.file.shares:
            cells = (mark.cells[share.column] for mark in self.marks.values())
            numbers = [
                n for cell in cells if (n := self.file.number(share.column, cell)) is not None
            ]
            yield f"{mean(numbers):.2f} ({len(numbers)})" if numbers else "-"


def merge(
    results: Results, file: MarksFile, markers: Sequence[MarkersFile]
) -> tuple[int, list[str]]:
    """The number of cells that were filled or added to, and the clashes."""
    clashes, changes = [], []
    with file.lock:
        results.move_reasons_out_of_comments(file)
        marks = file.read()
        stale = results.changed_since_marked(file, marks)
        for name, mark in marks.items():
            cells, source = dict(mark.cells), dict.fromkeys(mark.cells, file.path)
            seen_files = {OTHER_FILES} if name in stale else set()
            for marker in markers:
                theirs, before = marker.marks[name], dict(cells)
                for column, value in theirs.cells.items():
                    joined = _join(column, cells[column], value)
                    if joined is None:
                        clashes.append(
                            f"{name}, {column}: {_shown(cells[column])} in {source[column]} was "
                            f"kept, and {_shown(value)} in {marker.path} was not"
                        )
                    elif joined != cells[column]:
                        cells[column], source[column] = joined, marker.path
                if cells != before:
                    seen_files.add(theirs.files)
            new = {column: value for column, value in cells.items() if value != mark.cells[column]}
            # If any of the marks was given for other files, the team has to be looked at again.
            now = results.entries[name].kept.fingerprint
            if new:
                changes.append(Change(name, new, max(seen_files - {now, ""}, default=now)))
        file.save_all(changes)
    return sum(len(change.cells) for change in changes), clashes


def _join(column: str, ours: str, theirs: str) -> str | None:
    """None for a clash."""
    if column == COMMENT:
        said = set(map(canonical, ours.split("\n")))
        new = [
            line for line in theirs.split("\n") if not line.strip() or canonical(line) not in said
        ]
        return "\n".join([ours, *new]).strip()
    if not mark_of(theirs) or not mark_of(ours):
        return theirs if mark_of(theirs) else ours
    if not same_value(mark_of(ours), mark_of(theirs)):
        return None
    if set(reasons_of(theirs)) <= set(reasons_of(ours)):
        return ours
    return None if reasons_of(ours) else theirs


def _shown(value: str) -> str:
    reasons = " ".join(map(str, reasons_of(value)))
    return f"{mark_of(value)} ({reasons})" if reasons else mark_of(value)
