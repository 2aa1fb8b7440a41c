"""The staff's marks file, which batch, the marking page and a spreadsheet all write to.

Each write takes a lock, reads the file afresh, changes only the cells that it was asked to, and
replaces the file in one step. The staff's own columns, rows and separator stay.
"""

import copy
import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from autograder.text import printable
from coursepack.config.schema import Assignment
from coursepack.errors import CourseError
from coursepack.records.deductions import (
    ADJUSTMENT,
    COMMENT,
    OVERRULED,
    canonical,
    from_comment_of_1_1_0,
    mark_of,
)
from coursepack.records.mark_history import MarkHistory, Replaced, Save
from coursepack.records.scores import line_column
from coursepack.records.tables import (
    LONGEST_CELL,
    Record,
    Row,
    Table,
    check_width,
    csv_bytes,
    label,
    read_number,
    read_table,
)
from coursepack.system.files import write_atomically

SUBMISSION = "Submission"
FILES = "Marked Files"  # the fingerprint of what the marker saw, for `merge`


class BadMark(CourseError):
    """A cell holds what its column cannot."""


class Conflict(CourseError):
    """Someone else changed a cell since the writer last saw it."""


@dataclass(frozen=True)
class Share:
    """The staff's part of a rubric line."""

    title: str
    points: float

    @property
    def column(self) -> str:
        return line_column(self.title, self.points)


@dataclass(frozen=True)
class Mark:
    """One submission's values, as typed, by column. A mark's includes its reasons."""

    cells: dict[str, str]
    row: Row | None = None  # None while the file has no row for the submission
    files: str = ""

    @property
    def is_blank(self) -> bool:
        return not any(self.cells.values())

    @property
    def digest(self) -> str:
        """Equal for equal marks, however a spreadsheet respelt them."""
        values = [canonical(text) for text in self.cells.values()]
        return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


class Change(NamedTuple):
    submission: str
    cells: Mapping[str, str]
    files: str = ""  # the fingerprint of the files that the marker was looking at
    offered: Sequence[tuple[str, str]] = ()  # these two as in `Save`
    rivals: Sequence[tuple[str, str, str]] = ()


class Spellings:
    """Finds a name again after a spreadsheet has had it."""

    def __init__(self, names: Iterable[str]) -> None:
        self.exact = {printable(name, LONGEST_CELL): name for name in names}
        self.loose: dict[str, str | None] = {}
        for written, name in self.exact.items():
            self.loose[_loosely(written)] = None if _loosely(written) in self.loose else name

    def find(self, cell: str) -> str | None:
        return self.exact.get(cell) or self.loose.get(_loosely(cell))


class MarksFile:
    def __init__(self, scores: Path, assignment: Assignment, submissions: Collection[str]) -> None:
        self.path = scores.with_name(f"{scores.stem}-marks.csv")
        self.history = MarkHistory(scores.with_name(f"{scores.stem}-marks-history.jsonl"))
        self.shares = [Share(line.title, line.staff) for line in assignment.rubric if line.staff]
        self.columns = [*(share.column for share in self.shares), ADJUSTMENT, COMMENT]
        # The file gets these columns at the first save.
        self.reasons = {share.column: f"Deductions: {share.title}" for share in self.shares}
        self.reasons[ADJUSTMENT] = "Overruled Checks"
        self.points = assignment.points
        self.submissions = dict.fromkeys(submissions)
        self.lock = FileLock(scores.with_name(f".{self.path.name}.lock"))

    def at(self, path: Path) -> "MarksFile":
        """Another marker's file for the same class, to read."""
        other = copy.copy(self)
        other.path = path
        return other

    def read(self) -> dict[str, Mark]:
        """Every submission's mark, as the file is now. It is blank where there is no row."""
        return self._marks(self.table())

    def read_with_reasons(self) -> dict[str, Mark]:
        """As `read`, but in a file of release 1.1.0 the reasons are taken out of the comments."""
        table = self.table()
        marks = self._marks(table)
        if table.columns.keys().isdisjoint(self.reasons.values()):
            titles = {share.column: share.title for share in self.shares} | {ADJUSTMENT: OVERRULED}
            for mark in marks.values():
                mark.cells.update(from_comment_of_1_1_0(mark.cells, titles))
        return marks

    def number(self, column: str, value: str) -> Decimal | None:
        """The points of a share or of Adjustment, or None if there are none."""
        if not (text := mark_of(value)):
            return None
        number = read_number(text)
        share = next((share for share in self.shares if share.column == column), None)
        least, most = (0, share.points) if share else (-self.points, self.points)
        if number is None:
            raise BadMark(f"{column} is {text!r}, which is no number.")
        if not least <= number <= most:
            raise BadMark(f"{column} is {text}, but must be from {least:g} to {most:g}.")
        return number

    def problems(self, mark: Mark) -> dict[str, str]:
        """What is wrong with its numbers, by column."""
        found = {}
        for column in self.reasons:
            try:
                self.number(column, mark.cells[column])
            except BadMark as error:
                found[column] = str(error)
        return found

    def is_complete(self, mark: Mark) -> bool:
        is_filled = all(mark_of(mark.cells[share.column]) for share in self.shares)
        return is_filled and not self.problems(mark)

    def add_rows(self) -> None:
        """Make the file, or give it a row for each new submission and a column for each share."""
        with self.lock:
            self._write(self.table(), [])

    def save(
        self,
        submission: str,
        cells: Mapping[str, str],
        seen: Mapping[str, str] | None = None,
        files: str = "",
    ) -> Mark:
        """Set some of a submission's values, and return all of them.

        `seen` is what the writer last saw in them: if one differs now, nothing is written.
        """
        cells = {column: text.replace("\r\n", "\n").strip() for column, text in cells.items()}
        if submission not in self.submissions or not cells.keys() <= set(self.columns):
            raise BadMark(f"{self.path.name} has no such submission or column.")
        for column, text in cells.items():
            if len(text) > LONGEST_CELL // 2:
                raise BadMark(f"{column} is longer than {LONGEST_CELL // 2:,} characters.")
            if column != COMMENT:
                self.number(column, text)
        with self.lock:
            now = self.read()[submission].cells
            for column, text in cells.items():
                expected = (seen or {}).get(column, now[column])
                if canonical(now[column]) not in (canonical(expected), canonical(text)):
                    raise Conflict(f"{column} was changed elsewhere, to {now[column]!r}.")
            return self.save_all([Change(submission, cells, files)])[submission]

    def save_all(self, changes: Sequence[Change]) -> dict[str, Mark]:
        """In one write, with no questions asked. Returns every mark."""
        with self.lock:
            table = self.table()
            before = self._marks(table)
            self._write(table, changes)
            after = self.read()
            if changes:
                self.history.add(
                    Save(
                        name,
                        files,
                        {column: before[name].cells[column] for column in cells},
                        {column: after[name].cells[column] for column in cells},
                        after[name].digest,
                        list(offered),
                        list(rivals),
                    )
                    for name, cells, files, offered, rivals in changes
                )
            return after

    def replaced(self, marks: Mapping[str, Mark]) -> list[Replaced]:
        return self.history.replaced({name: mark.cells for name, mark in marks.items()})

    def table(self) -> Table:
        if not self.path.exists() or not self.path.stat().st_size:
            return Table([], Row(self.path, 1, [SUBMISSION]), {SUBMISSION: 0}, [])
        names = {SUBMISSION: "", ADJUSTMENT: "adjustments", COMMENT: "comments"}
        # By its title, so that marks outlive a change to a share's points.
        names |= {share.column: rf"{label(share.title)}(\d+pts)?" for share in self.shares}
        names |= dict.fromkeys([*self.reasons.values(), FILES], "")
        return read_table(self.path, names, [SUBMISSION], "Put the header back as batch wrote it.")

    def owners(self, table: Table) -> Iterator[tuple[str | None, Record]]:
        """Each row with the submission that it is for, if there is one."""
        spelling = Spellings(self.submissions)
        return ((spelling.find(record.text(SUBMISSION)), record) for record in table.records)

    def check_columns(self) -> None:
        """Stop where a number may be under the wrong heading, or under a retyped one."""
        table = self.table()
        check_width(table)
        if ADJUSTMENT not in table.columns and len(table.header.filled) > len(table.columns):
            raise table.header.error(f"the header has no column {ADJUSTMENT!r}. Put it back.")

    def strays(self) -> Iterator[str]:
        """Marks in a row for no submission, a column for no share, or one for other points."""
        table = self.table()
        for name, record in self.owners(table):
            if name is None and any(record[column] for column in self.columns):
                yield (
                    f"{self.path}, line {record.row.line}: there are marks for "
                    f"{record[SUBMISSION]!r}, but no such submission"
                )
        filled = {column for record in table.records for column in record.row.filled}
        for column in sorted(filled - set(table.columns.values())):
            if re.search(r"\dpts$", label(table.header[column])):
                heading = table.header[column]
                yield f"{self.path}: the rubric has no share for the marks under {heading!r}"
        for share in self.shares:
            column = table.columns.get(share.column, -1)
            if column in filled and label(table.header[column]) not in map(
                label, (share.column, share.title)
            ):
                yield (
                    f"{self.path}: the marks under {table.header[column]!r} now count out of "
                    f"{share.points:g}, and are not scaled. Check them, and change the heading."
                )

    def _marks(self, table: Table) -> dict[str, Mark]:
        marks = {name: Mark(dict.fromkeys(self.columns, "")) for name in self.submissions}
        for name, record in self.owners(table):
            if name is None:
                continue
            cells = {
                # Reasons go with their mark when a spreadsheet empties it.
                column: record[column] and f"{record[column]}\n{record.text(reasons)}".strip()
                for column, reasons in self.reasons.items()
            }
            cells[COMMENT] = record.text(COMMENT)
            mark, above = Mark(cells, record.row, record[FILES]), marks[name]
            if above.row is None or (above.is_blank and not mark.is_blank):
                marks[name] = mark
            elif not mark.is_blank and mark.digest != above.digest:
                raise record.row.error(
                    f"{name} has other marks on line {above.row.line}. Keep one row."
                )
        return marks

    def _write(self, table: Table, changes: Sequence[Change]) -> None:
        header, place = list(table.header.cells), dict(table.columns)
        needed = [*self.columns, *([*self.reasons.values(), FILES] if changes else [])]
        if missing := [column for column in needed if column not in place]:
            width = max([len(header), *(record.row.filled[-1] + 1 for record in table.records)])
            place |= {column: width + number for number, column in enumerate(missing)}
            header += [""] * (width - len(header)) + missing
        owned = [(name, record.row.cells) for name, record in self.owners(table)]
        listed = {name for name, _ in owned}
        new = [name for name in self.submissions if name not in listed]
        if not (missing or new or changes):
            return
        owned += [(name, [""] * place[SUBMISSION] + [name]) for name in new]
        marks = self._marks(table) if changes else {}
        written: dict[str | None, dict[str, str]] = {}
        for name, changed, files, *_ in changes:
            # All its cells, so that a repeated row stays a true copy.
            written[name] = values = {**marks[name].cells, **changed}
            values[FILES] = files or marks[name].files
            for column, reasons in self.reasons.items():
                if values[column] or column in changed:
                    values[column], _, values[reasons] = values[column].partition("\n")
        rows = []
        for owner, cells in owned:
            rows.append(cells + [""] * (len(header) - len(cells)))
            for column, text in written.get(owner, {}).items():
                rows[-1][place[column]] = text
        above = [row.cells for row in table.above]
        write_atomically(self.path, csv_bytes([*above, header, *rows], table.header.delimiter))


def _loosely(name: str) -> str:
    """A name without what a spreadsheet may change: letter case, spacing and leading zeros."""
    return re.sub(r"^'?0*", "", canonical(name)).casefold()
