"""CSV for people with spreadsheets: read however it was saved, written so that it opens safely."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from autograder.text import decode, printable
from coursepack.errors import CourseError

DELIMITERS = ",;\t|"
LONGEST_CELL = 32_000  # a spreadsheet holds little more
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NUMBER = re.compile(r"[+-]?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)([Ee][+-]?0?[0-9])?")
# Where semicolons or tabs separate cells, a spreadsheet starts a cell after each one in ours.
_FORMULA_START = re.compile(r'(?:^|(?<=[;\t\n]))(?=[\s"]{0,99}[=+\-@＝＋－＠])|^(?=\s{99}|[\t\n])')
_TEXT_MARK = re.compile(r"""(?:^|(?<=[;\t\n]))'(?=[\s"]{0,99}[=+\-@＝＋－＠])""")


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: list[str]
    delimiter: str = ","

    def __getitem__(self, column: int) -> str:
        """The cell without padding or a spreadsheet's text mark. Empty past the end of the row."""
        cell = self.cells[column] if column < len(self.cells) else ""
        return unicodedata.normalize("NFKC", cell).strip(" \t\n\u200b\ufeff").removeprefix("'")

    def text(self, column: int) -> str:
        """The cell as it was before `csv_bytes` wrote it: for names and prose."""
        return _TEXT_MARK.sub("", self.cells[column]).strip() if column < len(self.cells) else ""

    def padded(self, width: int) -> list[str]:
        return (self.cells + [""] * width)[:width]

    @property
    def filled(self) -> list[int]:
        return [column for column in range(len(self.cells)) if self[column]]

    @property
    def labels(self) -> list[str]:
        """The cells as column names, in which only letters and digits matter."""
        return [label(cell) for cell in self.cells]

    def error(self, problem: str) -> CourseError:
        return CourseError(printable(f"{self.path}, line {self.line}: {problem}", 600))


def label(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def read_rows(
    path: Path, starts_table: Callable[[Row], bool], data: bytes | None = None
) -> tuple[list[Row], list[Row]]:
    """The rows above the table (all, if there is none) and the table's, without blank rows.

    The delimiter is the one under which `starts_table` first accepts a row. `data` is the
    file's content, if that is at hand.
    """
    data = path.read_bytes() if data is None else data
    if data.startswith(_WORKBOOKS):
        raise CourseError(f"{path} is a workbook or a zip. Save the sheet as CSV (UTF-8).")
    text = decode(data)
    lines = [Row(path, number, [line]) for number, line in enumerate(text.split("\n"), 1)]
    lines = [line for line in lines if line[0].strip(f'{DELIMITERS}" ')]
    for index, line in enumerate(lines):
        splits = {delimiter: _split(line, delimiter) for delimiter in DELIMITERS}
        for delimiter, row in splits.items():
            if starts_table(row):
                above = [_split(title, delimiter) for title in lines[:index]]
                return above, _parse(path, text, line.line, delimiter)
    return lines, []


def _split(line: Row, delimiter: str) -> Row:
    text = line.cells[0][:LONGEST_CELL]
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return Row(line.path, line.line, cells, delimiter)


def _parse(path: Path, text: str, first_line: int, delimiter: str) -> list[Row]:
    # Strict, because a quotation mark left open would swallow the students below it.
    lines = [f"{line.rstrip(' ')}\n" for line in text.split("\n")[first_line - 1 :]]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], first_line
    try:
        for cells in reader:
            rows.append(Row(path, line, cells, delimiter))
            line = first_line + reader.line_num
    except csv.Error as error:
        raise Row(path, line, []).error(
            f"this row is not valid CSV ({error}). Check its quotation marks."
        ) from None
    return [row for row in rows if row.filled]


@dataclass(frozen=True)
class Record:
    """A row whose cells are asked for by their columns' names. An absent column is empty."""

    row: Row
    columns: Mapping[str, int]

    def __getitem__(self, name: str) -> str:
        return self.row[self.columns[name]] if name in self.columns else ""

    def text(self, name: str) -> str:
        return self.row.text(self.columns[name]) if name in self.columns else ""


@dataclass(frozen=True)
class Table:
    above: list[Row]
    header: Row
    columns: dict[str, int]
    records: list[Record]


def read_table(
    path: Path,
    names: Mapping[str, str],
    required: Sequence[str],
    remedy: str,
    data: bytes | None = None,
) -> Table:
    """The table whose header has the `required` columns.

    `names` gives each column a pattern for the labels that it may go by, besides its own.
    """

    def places(row: Row) -> dict[str, list[int]]:
        labels = row.labels
        found = {
            name: [at for at, text in enumerate(labels) if text == label(name)]
            or [at for at, text in enumerate(labels) if other and re.fullmatch(other, text)]
            for name, other in names.items()
        }
        return {name: columns for name, columns in found.items() if columns}

    above, rows = read_rows(path, lambda row: len(places(row)) >= 2, data)
    if not rows:
        raise CourseError(
            f"{path} has no header row with the columns {', '.join(required)}. {remedy}"
        )
    header, found = rows[0], places(rows[0])
    for name in required:
        if name not in found:
            raise header.error(f"the header has no column {name!r}. {remedy}")
    for name, columns in found.items():
        if len(columns) > 1:
            raise header.error(f"the header has the column {name!r} twice. Remove one.")
    return table_from(above, rows, {name: columns[0] for name, columns in found.items()})


def table_from(above: list[Row], rows: list[Row], place: dict[str, int]) -> Table:
    """The first of the rows is the header."""
    header = replace(rows[0], cells=rows[0].cells[: rows[0].filled[-1] + 1])
    heading = rows[0].labels  # repeated where files were pasted together
    return Table(above, header, place, [Record(r, place) for r in rows[1:] if r.labels != heading])


def check_width(table: Table) -> None:
    """Stop at a row whose cells have shifted past the header's."""
    for row in (record.row for record in table.records):
        if row.filled[-1] >= len(table.header.cells):
            raise row.error(
                f"the row has {row.filled[-1] + 1} cells, but the header has "
                f"{len(table.header.cells)}. Name every column, and put a name or number with a "
                "comma in quotation marks."
            )


def read_number(text: str) -> Decimal | None:
    """A number with a decimal point or a decimal comma, or None."""
    text = text.replace("\N{MINUS SIGN}", "-")
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def show_number(number: Decimal | float) -> str:
    """To four decimal places, without trailing zeros."""
    return f"{number:z.4f}".rstrip("0").rstrip(".")


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str = ",", text_mark: str = "'") -> bytes:
    """UTF-8 CSV in which no cell is a formula."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter)
    writer.writerows([_defuse(cell, text_mark) for cell in row] for row in rows)
    text = output.getvalue()
    # Without a byte-order mark, Excel garbles accents. Plain ASCII is better off without one.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _defuse(cell: str, text_mark: str) -> str:
    cell = printable(cell, LONGEST_CELL)
    return cell if _NUMBER.fullmatch(cell) else _FORMULA_START.sub(text_mark, cell)
