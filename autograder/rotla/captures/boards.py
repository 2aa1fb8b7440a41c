"""Gathers rows and status lines into boards, and leaves out debug prints that look like them."""

from dataclasses import dataclass, field
from itertools import pairwise

from autograder.rotla.captures.cells import BoardRow
from autograder.rotla.captures.model import Board, BoardCell, OutputLine
from autograder.rotla.captures.status import Report
from autograder.rotla.figures import SPOTS, Figures, Map
from autograder.rotla.names import ADVENTURERS, CREATURES

_Reports = list[tuple[int, Report]]  # each with its line
_A_LEVEL = len(SPOTS)


@dataclass
class _Entry:
    """A row, and what lies between it and the next."""

    line: OutputLine
    row: BoardRow
    reports: _Reports = field(default_factory=list)

    @property
    def first_room(self) -> str:
        return self.row.cells[0][0]


@dataclass
class _Draft:
    """The rows that may be one board."""

    facility: Map
    cells: dict[str, BoardCell] = field(default_factory=dict)
    doubtful: dict[str, BoardCell] = field(default_factory=dict)  # for rooms that `cells` lacks
    reports: _Reports = field(default_factory=list)
    reported: set[str] = field(default_factory=set)

    @property
    def is_closed(self) -> bool:
        return _is_status_report(self.reported)

    @property
    def size(self) -> int:
        return len(self.cells) + sum(label not in self.cells for label in self.doubtful)

    @property
    def is_most_of_a_board(self) -> bool:
        return self.size > len(self.facility.rooms) / 2

    def add_cells(self, entry: _Entry) -> None:
        for label, adventurers, creatures in entry.row.cells:
            if len(entry.row.cells) > 1 or label not in self.cells:
                self.cells[label] = BoardCell(adventurers, creatures, entry.line.number)
        self.reports, self.reported = [], set()  # what came between rows was no status report

    def add_stray(self, entry: _Entry) -> None:
        label, adventurers, creatures = entry.row.cells[0]
        if label in self.facility.level and not self.is_closed:
            self.doubtful.setdefault(label, BoardCell(adventurers, creatures, entry.line.number))

    def add_rest(self, entry: _Entry) -> None:
        self.reports += entry.reports
        self.reported.update(report.name for _, report in entry.reports)

    def ends_before(self, entry: _Entry, following: _Entry) -> bool:
        """A board ends with its status report, or when its rooms come round again."""
        room = entry.first_room
        if self.is_closed:
            return True
        if room == self.facility.entrance and len(self.cells) < _A_LEVEL:
            return (
                room not in self.cells or len(self.cells) == 1 or following.first_room in self.cells
            )
        # One row that repeats a room is more likely a debug print, or a slip in a label.
        again = self.size >= len(self.facility.underground) or following.first_room in self.cells
        return again and room == next(iter(self.cells), None)


class BoardCollector:
    """Takes a file's rows and status lines in order."""

    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self._next_room = dict(pairwise(figures.map.rooms))
        self._entries: list[_Entry] = []
        self._before_any_row: _Reports = []

    def add_row(self, line: OutputLine, row: BoardRow) -> None:
        self._entries.append(_Entry(line, row))

    def add_status(self, number: int, reports: tuple[Report, ...]) -> None:
        target = self._entries[-1].reports if self._entries else self._before_any_row
        target.extend((number, report) for report in reports)

    @property
    def starts_with_status(self) -> bool:
        """Whether a status report came before any row."""
        return _is_status_report({report.name for _, report in self._before_any_row})

    def boards(self) -> list[Board]:
        drafts = self._drafts(doubt_strays=True)
        if any(draft.is_most_of_a_board for draft in drafts):
            drafts = _without_scraps(drafts)
        else:  # a program that shows few rooms, perhaps only the occupied ones
            drafts = self._drafts(doubt_strays=False)
            drafts = [d for d in drafts if d.size >= _A_LEVEL or (d.size > 1 and d.is_closed)]
        reports = [draft.reports for draft in drafts]
        if self.starts_with_status and drafts and not drafts[-1].is_closed:
            reports = [self._before_any_row, *reports[:-1]]  # each status is above its board
        return [_board(self._figures, *each) for each in zip(drafts, reports, strict=True)]

    def _drafts(self, doubt_strays: bool) -> list[_Draft]:
        drafts, entries = [_Draft(self._figures.map)], self._entries
        for before, entry, following in zip(
            entries[:1] + entries[:-1], entries, entries[1:] + entries[-1:], strict=True
        ):
            if doubt_strays and self._is_stray(before, entry, following):
                drafts[-1].add_stray(entry)
            else:
                if drafts[-1].ends_before(entry, following):
                    drafts.append(_Draft(self._figures.map))
                drafts[-1].add_cells(entry)
            drafts[-1].add_rest(entry)
        return drafts

    def _is_stray(self, before: _Entry, entry: _Entry, following: _Entry) -> bool:
        """Whether a row is a lone cell, out of sequence with its neighbours."""
        room = entry.first_room
        if len(entry.row.cells) > 1 or room == self._figures.map.entrance:
            return False
        follows = self._next_room.get(before.row.cells[-1][0]) == room
        return not follows and self._next_room.get(room) != following.first_room


def _is_status_report(names: set[str]) -> bool:
    """Whether lines about these pieces are too complete to be debug prints."""
    return names.issuperset(ADVENTURERS) or names.issuperset(CREATURES)


def _without_scraps(drafts: list[_Draft]) -> list[_Draft]:
    """Drop any draft smaller than a level, and give its status lines to the board before it."""
    kept: list[_Draft] = []
    for draft in drafts:
        if len(draft.cells) >= _A_LEVEL or draft.is_most_of_a_board:
            kept.append(draft)
        elif kept:
            kept[-1].reports += draft.reports
            kept[-1].reported |= draft.reported
    return kept


def _board(figures: Figures, draft: _Draft, reports: _Reports) -> Board:
    start = next(iter((draft.cells or draft.doubtful).values())).line
    board = Board(figures, start, cells=draft.doubtful | draft.cells)
    clearest: dict[str, tuple[int, Report]] = {}
    for number, report in reports:
        if report.name not in clearest or report.merit > clearest[report.name][1].merit:
            clearest[report.name] = number, report
    for name, (number, report) in clearest.items():
        board.status_lines[name] = number
        for key, value in report.fields.items():
            getattr(board, key)[name] = value
    return board
