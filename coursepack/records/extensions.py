"""Reads the staff's file of extensions: an e-mail address and a length of time in each row."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from coursepack.config.schema import Config
from coursepack.records.tables import Row, label, read_number, read_rows, show_number

LONGEST = 10_000  # hours
_ADDRESS = re.compile(r"[^\s@,;|<>]+@[^\s@,;|<>]+")
_FORM = "Write an e-mail address and hours in each row, under the header `email,hours`."
_UNITS = {
    "weeks": ("weeks", Decimal(7 * 24)),
    "days": ("days?|d", Decimal(24)),
    "hours": ("[a-z]*hours?|hrs?|h", Decimal(1)),
    "minutes": ("minutes?|mins?", Decimal(1) / 60),
}
_FILLERS = {"extension", "extended", "extra", "additional", "granted", "number", "of", "in", "by"}
_ASSIGNMENT = r"(assignment|project|homework|hw|task|assessment)s?(name|title|id)?|for"
_DECISION = "status|approved|granted|decision|approval"
_GRANTED = {"yes", "y", "true", "1", "x", "ok", "approved", "granted", "accepted"}
_REFUSED = {"no", "n", "false", "0", "denied", "declined", "rejected", "refused", "pending"}
_REFUSED |= {"not", "withdrawn", "revoked", "cancelled", "canceled", "requested", "waiting"}


@dataclass
class Extensions:
    hours: dict[str, Decimal] = field(default_factory=dict)  # by address, in lower case
    remarks: list[str] = field(default_factory=list)

    def unapplied(self, emails: Container[str]) -> Iterator[str]:
        for email in self.hours:
            if email not in emails:
                yield f"the extension for {email} was not applied: no row has that address"


@dataclass(frozen=True)
class _Columns:
    email: int
    lengths: dict[str, int]  # by unit
    last: int
    assignment: int | None = None
    decision: int | None = None


def read_extensions(path: Path | None, config: Config, assignment: str) -> Extensions:
    extensions = Extensions()
    if path is None:
        return extensions
    rows, columns = _find_table(path, config)
    first_rows: dict[str, Row] = {}
    for row in rows:
        if row.filled[-1] > columns.last:
            raise row.error(
                f"the cell {row[row.filled[-1]]!r} is in a column without a name. "
                "Name each column in a header, and write 1,5 hours as 1.5."
            )
        email = row[columns.email].casefold()
        if not _ADDRESS.fullmatch(email):
            raise row.error(f"{row[columns.email]!r} is no e-mail address. {_FORM}")
        if columns.assignment is not None and assignment not in assignments_named(
            row, columns.assignment, config
        ):
            continue
        decision = "yes" if columns.decision is None else row[columns.decision]
        if _REFUSED.intersection(_words(decision)[:1]):
            extensions.remarks.append(f"the extension for {email} was passed over: {decision!r}")
            continue
        if label(decision) not in _GRANTED:
            extensions.remarks.append(
                f"the extension for {email} counts, though {decision!r} is neither yes nor no"
            )
        granted = _read_length(row, columns)
        first = first_rows.setdefault(email, row)
        if (earlier := extensions.hours.setdefault(email, granted)) != granted:
            raise row.error(
                f"{email} has {show_number(granted)} hours here and {show_number(earlier)} above. "
                "Keep one row, with the total."
            )
        if _other_cells(first, columns) != _other_cells(row, columns):
            raise row.error(
                f"{email} has {show_number(granted)} hours here and on line {first.line}, which "
                "may be one extension or two. Keep one row, with the total."
            )
        if first is not row:
            extensions.remarks.append(f"the extension for {email} is repeated, and counts once")
    if not extensions.hours:
        extensions.remarks.append(f"{path} holds no extensions for {assignment}")
    return extensions


def assignments_named(row: Row, column: int, config: Config) -> Iterator[str]:
    """The assignments that a cell names."""
    text = row[column]
    if label(text) == "all":
        yield from config.assignments
        return
    for part in [text] if config.assignments_called(text) else re.split(r"[,;&+]| and ", text):
        found = config.assignments_called(part)
        if len(found) != 1:
            raise row.error(
                f"{part.strip()!r} does not name one assignment. "
                f"Write {', '.join(config.assignments)} or all."
            )
        yield found[0]


def _other_cells(row: Row, columns: _Columns) -> dict[int, str]:
    known = {columns.email, *columns.lengths.values()}
    return {column: row[column].casefold() for column in row.filled if column not in known}


def _find_table(path: Path, config: Config) -> tuple[list[Row], _Columns]:
    above, table = read_rows(path, lambda row: _is_header(row) or _is_data(row))
    if table and _is_header(table[0]):
        rows = [row for row in table[1:] if row.labels != table[0].labels]
        return rows, _read_header(table[0], rows, config)
    # With no header to go by, only a title may be passed over. Anything more could be a
    # mistyped extension, or a header that names another unit.
    for row in above:
        if not table or len(row.filled) > 1 or "@" in "".join(row.cells):
            raise row.error(f"this is no header and no extension. {_FORM}")
    first = table[0].filled[0] if table else 0
    return table, _Columns(first, {"hours": first + 1}, first + 1)


def _is_header(row: Row) -> bool:
    emails = {column for column, text in enumerate(row.labels) if "mail" in text}
    lengths = {column for unit in _UNITS for column in _columns_of(unit, row)}
    return bool(emails and lengths and len(emails | lengths) > 1) and "@" not in "".join(row.cells)


def _is_data(row: Row) -> bool:
    return bool(row.filled and _ADDRESS.fullmatch(row[row.filled[0]]))


def _words(text: str) -> list[str]:
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.replace("(s)", "s"))
    return re.findall(r"[^\W_]+", apart.casefold())


def _columns_of(unit: str, header: Row) -> list[int]:
    return [
        column
        for column in header.filled
        if any(re.fullmatch(_UNITS[unit][0], word) for word in _words(header[column]))
    ]


def _read_header(header: Row, rows: list[Row], config: Config) -> _Columns:
    def only(columns: list[int], what: str) -> int | None:
        if len(columns) > 1:
            names = " and ".join(repr(header[column]) for column in columns)
            raise header.error(f"both {names} could be {what}. Rename or remove one.")
        return columns[0] if columns else None

    def labelled(pattern: str) -> list[int]:
        return [at for at, text in enumerate(header.labels) if re.fullmatch(pattern, text)]

    emails = labelled(".*mail.*")
    emails = (
        labelled("(students?)?e?mail(address)?")
        or [column for column in emails if any("@" in row[column] for row in rows)]
        or emails[:1]
    )
    lengths = {}
    for unit in _UNITS:
        if (column := only(_columns_of(unit, header), f"the {unit}")) is None:
            continue
        if unit != "hours" and len(set(_words(header[column])) - _FILLERS) > 1:
            raise header.error(
                f"is {header[column]!r} part of the extension? If so, name the column `{unit}`. "
                "If not, rename or remove it."
            )
        lengths[unit] = column
    # Whatever its heading, a column that names assignments says which one a row is for.
    assignments = labelled(_ASSIGNMENT) or [
        column
        for column in header.filled
        if column not in lengths.values()
        and any(row[column] and config.assignments_called(row[column]) for row in rows)
    ]
    assignments = assignments or labelled(
        "(which|for).*(assignment|project).*|assignmentn(o|umber)"
    )
    return _Columns(
        email=only(emails, "the student's address") or 0,
        lengths=lengths,
        last=header.filled[-1],
        assignment=only(assignments, "the assignment"),
        decision=next(iter(labelled(_DECISION)), None),
    )


def _read_length(row: Row, columns: _Columns) -> Decimal:
    """In hours: the sum of the row's weeks, days, hours and minutes."""
    given = {unit: row[column] for unit, column in columns.lengths.items()}
    filled = {unit: text for unit, text in given.items() if text} or given
    parts = [_read_amount(row, text, unit) * _UNITS[unit][1] for unit, text in filled.items()]
    if any(part and parts.count(part) > 1 for part in parts):
        both = " and ".join(f"{text} {unit}" for unit, text in filled.items())
        raise row.error(f"{both} may say one length twice, or be a sum. Fill in only one.")
    if sum(parts) > LONGEST:
        raise row.error(f"the extension is over the limit of {LONGEST:,} hours.")
    return Decimal(sum(parts))


def _read_amount(row: Row, text: str, unit: str) -> Decimal:
    number = re.sub(rf"(?i)\s*({_UNITS[unit][0]})$", "", text)
    amount = read_number(number)
    if amount is None or amount < 0:
        raise row.error(f"{text!r} is no number of {unit}, such as 2 or 1.5.")
    if re.fullmatch(r"[1-9][.,]\d{3}", number):
        raise row.error(
            f"{text!r} could mean thousands of {unit}. Write no separator, or two decimal places."
        )
    return amount
