"""The position that a record's changes add up to."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from autograder.rotla.figures import Figures
from autograder.rotla.record import Change, Record, Roll, Turn

CELLS_IN_A_ROW = 3


class Position:
    def __init__(self, record: Record, figures: Figures) -> None:
        self.figures, self.map, self.kinds = figures, figures.map, record.kinds
        self.party = range(record.party)
        self.creatures = range(record.party, len(self.kinds))
        self.rooms: list[str | None] = [None] * len(self.kinds)
        self.damage, self.treasure = [0] * len(self.kinds), [0] * len(self.kinds)
        self.crashed: set[int] = set()  # the pieces that have raised in this game
        self.removed_at: dict[int, tuple[int, int]] = {}  # by piece, the turn and the step
        self.apply(record.start)

    def apply(self, changes: list[Change]) -> None:
        for piece, room, damage, treasure in changes:
            self.rooms[piece], self.damage[piece], self.treasure[piece] = room, damage, treasure

    def after(self, piece: int, changes: list[Change]) -> Change:
        for change in changes:
            if change.piece == piece:
                return change
        return Change(piece, self.rooms[piece], self.damage[piece], self.treasure[piece])

    def within(self, room: str, pieces: range) -> list[int]:
        rooms = self.rooms
        if room not in rooms[pieces.start : pieces.stop]:
            return []
        return [piece for piece in pieces if rooms[piece] == room]

    def active(self, pieces: range) -> list[int]:
        return [piece for piece in pieces if self.rooms[piece] is not None]

    def due_ending(self) -> str | None:
        counts = len(self.active(self.party)), len(self.active(self.creatures))
        return self.figures.due_ending(sum(self.treasure), *counts)

    def name(self, piece: int) -> str:
        kind = self.kinds[piece]
        return f"the {kind}" if piece in self.party else one(kind)

    def sides(self, room: str) -> tuple[str, str]:
        """The sorted initials of a room's Adventurers, and of its Creatures."""
        if room not in self.rooms:
            return "", ""
        return self._initials(room, self.party), self._initials(room, self.creatures)

    def _initials(self, room: str, pieces: range) -> str:
        return "".join(sorted(self.kinds[piece][:1] for piece in self.within(room, pieces)))

    def draw(self, level: int) -> Iterator[str]:
        """One level, in R20's form."""
        rooms = [room for room, its_level in self.map.level.items() if its_level == level]
        cells = [cell(room, *self.sides(room)).ljust(16) for room in rooms]
        for start in range(0, len(cells), CELLS_IN_A_ROW):
            yield "  ".join(cells[start : start + CELLS_IN_A_ROW]).rstrip()


class Visit(NamedTuple):
    room: str
    rolls: list[int]  # those made there


def visits(rolls: list[Roll], end: str | None) -> list[Visit]:
    """The rooms that one piece's turn is known to have led through, up to `end`."""
    by_room = groupby(rolls, lambda roll: roll.room)
    found = [Visit(room, [roll.value for roll in made]) for room, made in by_room]
    if end is not None and (not found or found[-1].room != end):
        found.append(Visit(end, []))
    return found


def one(kind: str) -> str:
    """The kind with its indefinite article."""
    return f"{'an' if kind[:1] in 'AEIOU' else 'a'} {kind}"


def cell(room: str, adventurers: str, creatures: str) -> str:
    return f"{room}: {adventurers or '-'} : {creatures or '-'}"


def positions(record: Record, figures: Figures) -> Iterator[tuple[int, Turn, Position]]:
    """Each turn with its number, and the position at its end."""
    position = Position(record, figures)
    for number, turn in enumerate(record.turns, 1):
        position.apply(turn.staged)
        for step in turn.steps:
            position.apply(step.changes)
        yield number, turn, position
