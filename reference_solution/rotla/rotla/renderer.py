"""Turns the state of a game into text."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from rotla.engine import CREATURE_KINDS, GameEngine
from rotla.piece import Piece
from rotla.room import Room


class BoardRenderer:
    """Describes one game, and never changes it."""

    _CELL_WIDTH = 17

    def __init__(self, engine: GameEngine) -> None:
        """Watch the game that `engine` plays."""
        self._engine = engine

    def render(self) -> str:
        """The heading, the board and the status report as they stand now (R20)."""
        heading = f"RotLA Turn {self._engine.turn}:"
        return "\n".join([heading, *self._board(), "", *self._party(), "", *self._creatures()])

    def _board(self) -> Iterable[str]:
        rooms = sorted(self._engine.rooms.values(), key=lambda room: room.label)
        for _, row in groupby(rooms, key=lambda room: (room.level, room.row)):
            yield " ".join(self._cell(room).ljust(self._CELL_WIDTH) for room in row).rstrip()

    def _cell(self, room: Room) -> str:
        adventurers, creatures = self._initials(room.adventurers), self._initials(room.creatures)
        return f"{room.label}: {adventurers} : {creatures}"

    def _party(self) -> Iterable[str]:
        for member in self._engine.party:
            yield f"{member.name} - {member.treasure} Treasure(s) - {member.damage} Damage"

    def _creatures(self) -> Iterable[str]:
        remaining = Counter(map(type, self._engine.creatures))
        for kind in CREATURE_KINDS:
            yield f"{kind.__name__}s - {remaining[kind]} Remaining"

    @staticmethod
    def _initials(pieces: Iterable[Piece]) -> str:
        return "".join(piece.name[0] for piece in pieces) or "-"
