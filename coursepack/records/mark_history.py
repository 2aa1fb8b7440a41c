"""What was saved to the marks file, which shows when something else has replaced it."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from coursepack.records.deductions import same_value


class Save(msgspec.Struct, omit_defaults=True):
    """A line of the history: what one save did to one submission."""

    submission: str
    files: str
    before: dict[str, str]
    after: dict[str, str]
    digest: str = ""  # of the submission's marks afterwards
    offered: list[tuple[str, str]] = []  # the columns and values that `merge` had not seen before
    rivals: list[tuple[str, str, str]] = []  # a column, a value that was not taken, and its source


class Replaced(NamedTuple):
    """A cell that has another value than was last saved, or than a marker's file gave it."""

    submission: str
    column: str
    saved: str
    now: str
    is_earlier: bool  # it had this value before, which points to a stale spreadsheet
    source: str = ""  # the marker's file


class MarkHistory:
    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, saves: Iterable[Save]) -> None:
        with self.path.open("ab") as stream:
            stream.writelines(b"\n" + msgspec.json.encode(save) for save in saves)

    def saves(self) -> Iterator[Save]:
        for line in self.path.read_bytes().splitlines() if self.path.exists() else []:
            try:
                yield msgspec.json.decode(line, type=Save)
            except msgspec.DecodeError:  # cut short by a kill or a full disk
                continue

    def replaced(self, cells: Mapping[str, Mapping[str, str]]) -> list[Replaced]:
        """`cells` has each submission's values as they are now."""
        values: dict[tuple[str, str], list[str]] = {}
        rivals: dict[tuple[str, str], list[tuple[str, str]]] = {}
        for save in self.saves():
            for column, text in save.after.items():
                values.setdefault((save.submission, column), []).extend([save.before[column], text])
                rivals.pop((save.submission, column), None)  # saving a cell settles it
            for column, text, source in save.rivals:
                rivals.setdefault((save.submission, column), []).append((text, source))
        found = []
        for name, column in values | rivals:
            if (now := cells.get(name, {}).get(column)) is not None:
                *earlier, saved = values.get((name, column), [now])
                is_earlier = any(same_value(now, each) for each in earlier)
                found.append(Replaced(name, column, saved, now, is_earlier))
                for text, source in rivals.get((name, column), []):
                    found.append(Replaced(name, column, text, now, False, source))
        return [each for each in found if not same_value(each.saved, each.now)]
