"""Adds other markers' files to the marks file. It fills empty cells, and overwrites none."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mean

from coursepack.errors import CourseError
from coursepack.records.deductions import (
    ADJUSTMENT,
    COMMENT,
    canonical,
    mark_of,
    reasons_of,
    same_value,
)
from coursepack.records.marks import Change, MarksFile
from coursepack.records.results import OTHER_FILES, Results
from coursepack.records.tables import label, read_number, show_number

# What markers' files have given for a submission's column, by its canonical form.
Offered = dict[tuple[str, str], dict[str, str]]


class MarkersFile:
    def __init__(self, path: Path, ours: MarksFile) -> None:
        if not path.read_bytes():
            raise CourseError(f"{path} is empty")
        self.path, self.file = path, ours.at(path)
        self.is_ours = path.resolve() == ours.path.resolve()
        table = self.file.table()
        if "maxscore" in table.header.labels:
            raise CourseError(f"{path} holds scores. Give the markers' marks files.")
        self.file.check_columns()
        given = [share for share in ours.shares if share.column in table.columns]
        for share in given or ours.shares[:1]:
            heading = table.header[table.columns[share.column]] if given else ""
            if label(heading) not in (label(share.column), label(share.title)):
                raise table.header.error(
                    f"the header has no column {share.column!r}. Is this a marks file for this "
                    "assignment, with its present points?"
                )
        self.findings = list(self.file.strays())
        self.marks = self.file.read_with_reasons()
        for name, mark in self.marks.items():
            for column, problem in self.file.problems(mark).items():
                self.findings.append(f"{path}, {name}: {problem} It was not added.")
                mark.cells[column] = ""
        self.remarks: list[str] = []
        filled = {column for record in table.records for column in record.row.filled}
        for at in sorted(filled - set(table.columns.values())):
            has_marks = any(read_number(record.row[at]) for record in table.records)
            said = f"{path}: the column {table.header[at]!r} was not added"
            (self.findings if has_marks else self.remarks).append(said)

    def means(self, offered: Offered) -> Iterator[str]:
        """For each share: the mean of the marker's own marks, and how many there are."""
        for share in self.file.shares:
            numbers = [
                number
                for name, mark in self.marks.items()
                if (number := self.file.number(share.column, mark.cells[share.column])) is not None
                # Any other was in the marker's copy when it was handed out.
                and (
                    self.is_ours
                    or canonical(mark.cells[share.column]) in offered[name, share.column]
                )
            ]
            yield f"{mean(numbers):.2f} ({len(numbers)})" if numbers else "-"


def offered_so_far(file: MarksFile) -> Offered:
    offered: Offered = defaultdict(dict)
    for save in file.history.saves():
        for column, value in save.offered:
            offered[save.submission, column][canonical(value)] = value
    return offered


def merge(results: Results, file: MarksFile, markers: Sequence[MarkersFile]) -> int:
    """Returns the number of cells that changed. A clash goes to the history, to be settled.

    Each value is offered once, so that merging again does not undo what was corrected since.
    """
    changes = []
    with file.lock:
        results.move_reasons_out_of_comments(file)
        marks, offered = file.read(), offered_so_far(file)
        stale = results.changed_since_marked(file, marks)
        for name, mark in marks.items():
            cells, offers, rivals = dict(mark.cells), [], []
            seen_files = {OTHER_FILES} if name in stale else set()
            for marker in markers:
                for column, value in marker.marks[name].cells.items():
                    earlier = offered[name, column]
                    if canonical(value) in ("", canonical(mark.cells[column]), *earlier):
                        continue
                    if column == COMMENT:
                        cells[column] = _with_comment(cells[column], value, earlier.values())
                    elif (joined := _joined(column, cells[column], value)) is None:
                        rivals.append((column, value, marker.path.name))
                    else:
                        cells[column] = joined
                    earlier[canonical(value)] = value
                    offers.append((column, value))
                    seen_files.add(marker.marks[name].files)
            new = dict(cells.items() - mark.cells.items())
            # If any of the marks was given for other files, the team has to be looked at again.
            now = results.entries[name].kept.fingerprint
            if offers:
                files = max(seen_files - {now, ""}, default=now)
                changes.append(Change(name, new, files, offers, rivals))
        file.save_all(changes)
    return sum(len(change.cells) for change in changes)


def _with_comment(ours: str, theirs: str, earlier: Iterable[str]) -> str:
    """Theirs is added whole, but for a start that it shares with what is or was there."""
    lines = theirs.split("\n")
    known = [text.split("\n") for text in (ours, *earlier)]
    shared = max(len(os.path.commonprefix([lines, other])) for other in known)
    rest = "\n".join(lines[shared:])
    return ours if f"\n{rest}\n" in f"\n{ours}\n" else f"{ours}\n{rest}".strip()


def _joined(column: str, ours: str, theirs: str) -> str | None:
    """None for a clash."""
    if not ours:
        return theirs
    both = list(dict.fromkeys(reasons_of(ours) + reasons_of(theirs)))
    if column == ADJUSTMENT and _is_only_reasons(ours) and _is_only_reasons(theirs):
        return "\n".join([show_number(sum(each.points for each in both)), *map(str, both)])
    if not same_value(mark_of(ours), mark_of(theirs)):
        return None
    if both == reasons_of(ours):
        return ours
    return None if reasons_of(ours) else theirs


def _is_only_reasons(value: str) -> bool:
    return read_number(mark_of(value)) == sum(each.points for each in reasons_of(value))
