"""What one board shows of the game, allowing for the rooms and status lines that it lacks."""

from collections.abc import Iterator
from dataclasses import dataclass

from autograder.rotla.captures.model import Board, Finding
from autograder.rotla.figures import Figures, Map
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.rotla.rules import OWN_RULE
from autograder.text import counted, listed

_ADVENTURER = {name[0]: name for name in ADVENTURERS}
_CREATURE = {name[0]: name for name in CREATURES}


@dataclass
class Snapshot:
    board: Board
    rooms: dict[str, list[str]]  # by piece's name, a room for each time that the board shows it
    whole: bool  # no piece can be hiding in a missing room

    @classmethod
    def of(cls, board: Board) -> "Snapshot":
        rooms: dict[str, list[str]] = {name: [] for name in (*ADVENTURERS, *CREATURES)}
        for label, (adventurers, creatures, _) in board.cells.items():
            if (adventurers or creatures) and label in board.figures.map.level:
                for initial in adventurers:
                    rooms[_ADVENTURER[initial]].append(label)
                for initial in creatures:
                    rooms[_CREATURE[initial]].append(label)
        return cls(board, rooms, all(room in board.cells for room in board.figures.map.underground))

    @property
    def figures(self) -> Figures:
        return self.board.figures

    @property
    def map(self) -> Map:
        return self.board.figures.map

    @property
    def is_opening(self) -> bool:
        """Whether this shows a game before its first turn. "Turn 0" can also be that turn."""
        seen = {room for name in ADVENTURERS for room in self.rooms[name]}
        if seen or self.map.entrance in self.board.cells:
            return seen == {self.map.entrance}
        return self.whole and not self.board.turn and not any(self.board.damage.values())

    def room_of(self, adventurer: str) -> str | None:
        rooms = self.rooms[adventurer]
        return rooms[0] if len(rooms) == 1 else None

    def is_removed(self, adventurer: str) -> bool:
        if self.rooms[adventurer]:
            return False
        return self.whole or self.board.damage.get(adventurer, 0) >= self.figures.fatal_damage

    def shows_every(self, kind: str) -> bool:
        count = len(self.rooms[kind])
        shown = self.whole or self.board.remaining.get(kind) == count
        return shown and count <= self.figures.creatures_of_each_kind

    def count(self, kind: str) -> int | None:
        return len(self.rooms[kind]) if self.whole else self.board.remaining.get(kind)

    def line_in(self, room: str) -> int:
        return self.board.cells[room].line if room in self.board.cells else self.board.line


def fault(rule: str, slip: str, line: int, message: str) -> Finding:
    return Finding(rule, line, message, "play", slip)


def judge_position(position: Snapshot, opening: bool) -> Iterator[Finding]:
    """What one board proves on its own."""
    for name in ADVENTURERS:
        yield from _adventurer(position, name, opening)
    for kind in CREATURES:
        yield from _creatures(position, kind, opening)


def _adventurer(position: Snapshot, name: str, opening: bool) -> Iterator[Finding]:
    board, rooms = position.board, position.rooms[name]
    damage, line = board.damage.get(name), board.line_of(name)
    if len(rooms) > 1:
        message = f"The {name} is shown {len(rooms)} times, in {listed(dict.fromkeys(rooms))}."
        message += " There is only one."
        yield fault("R20", "shown twice", position.line_in(rooms[1]), message)
    if opening:
        if not rooms and position.map.entrance in board.cells:
            message = f"The {name} is not on the opening board. It must start at the entrance."
            yield fault("R2", "wrong start", board.line, message)
        if damage or board.treasure.get(name):
            message = f"The {name} has treasure or damage before the first turn."
            yield fault("R2", "totals at the start", line, message)
        return
    if position.map.entrance in rooms:
        message = f"The {name} is at the entrance. It must leave in turn 1 and never go back."
        yield fault("R5", "at the entrance", position.line_in(position.map.entrance), message)
    if damage is None:
        return
    fatal = position.figures.fatal_damage
    limit = f"An Adventurer is removed at exactly {fatal} damage."
    if rooms and damage >= fatal:
        message = f"The {name} has {damage} damage but is on the board. {limit}"
        yield fault("R9", "not removed", line, message)
    elif damage > fatal:
        message = f"The {name} has {damage} damage. {limit}"
        yield fault("R9", "fought on", line, message)
    elif not rooms and position.whole and damage < fatal:
        message = f"The {name} has {damage} damage but is off the board. {limit}"
        yield fault("R9", "removed early", line, message)


def _creatures(position: Snapshot, kind: str, opening: bool) -> Iterator[Finding]:
    board, rooms = position.board, position.rooms[kind]
    reported, line = board.remaining.get(kind), board.line_of(kind)
    if (
        reported is not None
        and reported != len(rooms)
        and (position.whole or reported < len(rooms))
    ):
        message = (
            f"The status has {counted(reported, kind)} left, but the board shows {len(rooms)}."
        )
        yield fault("R20", f"{kind}s miscounted", line, message)
    count, start = position.count(kind), position.figures.creatures_of_each_kind
    if count is not None and (count > start or (opening and count < start)):
        message = f"This game has {counted(count, kind)}, but a game starts with {start}."
        yield fault("R3", f"number of {kind}s", line, message)
    as_at_start = opening or kind == "Orbiter"
    allowed = position.map.start_rooms[kind] if as_at_start else position.map.underground
    for room in dict.fromkeys(rooms):
        if room not in allowed:
            rule, verb = ("R3", "start") if opening else (OWN_RULE[kind], "be")
            message = f"No {kind} can {verb} in room {room}."
            yield fault(rule, f"where {kind}s {verb}", position.line_in(room), message)
