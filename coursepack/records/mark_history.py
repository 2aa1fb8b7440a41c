"""What was saved to the marks file, which shows when something else has replaced it."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from coursepack.records.deductions import same_value


class Save(msgspec.Struct):
    """A line of the history: what one save did to one submission."""

    submission: str
    files: str
    before: dict[str, str]
    after: dict[str, str]
    digest: str = ""  # of the submission's marks afterwards


class Replaced(NamedTuple):
    """A value that is not the one last saved: a correction, or a stale spreadsheet's doing."""

    submission: str
    column: str
    saved: str
    now: str
    is_earlier: bool  # it had this value before, which points to the spreadsheet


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
        for save in self.saves():
            for column, text in save.after.items():
                values.setdefault((save.submission, column), []).extend([save.before[column], text])
        return [
            Replaced(name, column, saved, now, any(same_value(now, each) for each in earlier))
            for (name, column), (*earlier, saved) in values.items()
            if not same_value(now := cells.get(name, {}).get(column, saved), saved)
        ]
