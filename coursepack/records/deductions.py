"""The reasons for a mark: the deductions from a share, and the checks behind an adjustment.

In memory, in the history and on the page, a mark and its reasons are one value, so that they are
saved, restored and merged together. The mark is its first line, and each further line is a reason
such as `minus 2: The note is thin.` The marks file has a column for each of the two.
"""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from coursepack.records.tables import read_number, show_number

ADJUSTMENT, COMMENT = "Adjustment", "Comment"
OVERRULED = "Check overruled"  # the title of an adjustment's reasons
_REASON = re.compile(r"(minus|plus) (\d+(?:\.\d+)?): (.+)")


class Reason(NamedTuple):
    points: Decimal  # negative for a deduction, and 0 for words that were typed in a spreadsheet
    words: str

    def __str__(self) -> str:
        sign = "minus" if self.points < 0 else "plus"
        return (
            f"{sign} {show_number(abs(self.points))}: {self.words}" if self.points else self.words
        )


def mark_of(value: str) -> str:
    return value.partition("\n")[0].strip()


def reasons_of(value: str) -> list[Reason]:
    def read(line: str) -> Reason:
        if found := _REASON.fullmatch(line):
            return Reason(Decimal(found[2]) * (-1 if found[1] == "minus" else 1), found[3])
        return Reason(Decimal(0), line)

    return [read(line.strip()) for line in value.split("\n")[1:] if line.strip()]


def on_one_line(value: str) -> str:
    first, _, rest = value.partition("\n")
    return f"{first} ({' '.join(rest.split())})" if rest else first or "nothing"


def same_value(one: str, other: str) -> bool:
    return canonical(one) == canonical(other)


def canonical(value: str) -> str:
    """Equal for equal values, however a spreadsheet respelt their number or their spaces."""
    first, _, rest = value.partition("\n")
    number = read_number(first.strip())
    return " ".join(f"{first if number is None else show_number(number)} {rest}".split())


def explanation(title: str, value: str, full: float) -> Iterator[str]:
    """A share's deductions as the team reads them. The mark counts, so none may contradict it."""
    lost = Decimal(str(full)) - (read_number(mark_of(value)) or 0)
    reasons = reasons_of(value) if lost else []
    # A cap, the floor at 0 or a typed mark may have made them cost less than their points.
    all_counted = -sum(reason.points for reason in reasons) <= lost
    for reason in reasons:
        yield f"{title}, {reason}" if all_counted and reason.points else f"{title}: {reason.words}"


def from_comment_of_1_1_0(cells: Mapping[str, str], titles: Mapping[str, str]) -> dict[str, str]:
    """The values that change when the reasons, which 1.1.0 wrote into the comment, are moved out.

    `titles` has the title that led each column's reasons.
    """
    changed: dict[str, str] = {}
    rest = []
    for line in cells[COMMENT].split("\n"):
        for column, title in titles.items():
            lead, reason = line[: len(title) + 2], line[len(title) + 2 :].strip()
            if lead == f"{title}, " and _REASON.fullmatch(reason) and cells[column]:
                reason, *typed_after = re.split(r"(?<=\.)\s+", reason, maxsplit=1)
                changed[column] = f"{changed.get(column, cells[column])}\n{reason}"
                rest += typed_after
                break
        else:
            rest.append(line)
    return changed and changed | {COMMENT: "\n".join(rest).strip()}
