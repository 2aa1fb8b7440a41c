"""Notices what changes in a game of RotLA. It runs after every piece's turn, so speed matters."""

import gc
from collections import deque
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from autograder.rotla.probe.hooks import kind_of
from autograder.rotla.record import Change, Roll, new_change
from autograder.sandbox.probe.crashes import InterfaceError

MAX_PIECES = 40
NOWHERE = "no room"
label_of = attrgetter("room.label")
UNREADABLE = -1, -1


def where(piece: Any) -> str:
    try:
        return str(piece.room.label)
    except Exception:  # a piece that has just been removed need not have a room
        return NOWHERE


def totals_of(adventurer: Any) -> tuple[Any, Any]:
    return adventurer.damage, adventurer.treasure


def readable_totals(adventurer: Any) -> tuple[Any, Any]:
    try:
        return adventurer.damage, adventurer.treasure
    except Exception:  # which R9 reports, if it has been removed
        return UNREADABLE


def describe_start(engine: Any) -> dict[str, Any]:
    party, creatures = list(engine.adventurers)[:50], list(engine.creatures)[:50]
    return {
        "adventurers": [*map(kind_of, map(type, party))],
        "creatures": [*map(kind_of, map(type, creatures))],
        "rooms": [*map(str, map(label_of, party + creatures))],
    }


def _held_by(holder: object, depth: int = 3) -> Iterator[object]:
    """What an object's fields hold, whatever they are called, and what collections there hold."""
    for each in gc.get_referents(holder):
        if not isinstance(each, list | tuple | set | dict | deque):
            yield each
        elif depth:
            yield from _held_by(each, depth - 1)


class Changes:
    def __init__(self, engine: Any) -> None:
        self.party = list(engine.adventurers)
        self.pieces = [*self.party, *engine.creatures]
        if len(self.pieces) > MAX_PIECES:
            raise InterfaceError(f"The engine's lists hold {len(self.pieces)} pieces.")
        self.numbers = {id(piece): number for number, piece in enumerate(self.pieces)}
        self.labels: list[str | None] = list(map(label_of, self.pieces))
        self._engine, self._listed = engine, self.pieces
        self._listed_numbers = list(range(len(self.pieces)))
        self._totals = list(map(totals_of, self.party))
        if not all(isinstance(label, str) for label in self.labels):
            raise InterfaceError('`room.label` must be a string such as "2-0-1".')
        if not all(isinstance(total, int) for totals in self._totals for total in totals):
            raise InterfaceError("An Adventurer's `damage` and `treasure` must be integers.")
        self.start = [self._entry(number) for number in range(len(self.pieces))]

    def look(self) -> list[Change]:
        """What is different since the last look."""
        listed = [*self._engine.adventurers, *self._engine.creatures]
        changed = self._relist(listed) if len(listed) != len(self._listed) else []
        try:
            labels = list(map(label_of, self._listed))
        except Exception:
            labels = list(map(where, self._listed))
        known = self.labels
        for number, label in zip(self._listed_numbers, labels):  # noqa: B905
            if label != known[number]:
                known[number] = label
                changed.append(number)
        totals = list(map(readable_totals, self.party))
        if totals != self._totals:
            changed += [
                n for n, old in enumerate(self._totals) if totals[n] != old and n not in changed
            ]
            self._totals = totals
        return list(map(self._entry, changed))

    def after(self, number: int, rolls: list[Roll]) -> list[Change]:
        """What a piece's turn changed.

        For speed, only the piece itself is read if it met no opponent. Anything else that it
        changed is found by the next `look`, which comes before the turn ends. That can put a
        change down to the wrong piece, so a game that broke a rule is watched again with `look`.
        """
        labels, party = self.labels, len(self.party)
        was, label = labels[number], where(self.pieces[number])
        if was is None or label == NOWHERE:
            return self.look()
        if number >= party:
            if rolls or label in labels[:party]:
                return self.look()
            labels[number] = label
            return [] if label == was else [new_change((number, label, 0, 0))]
        creatures = labels[party:]
        if label in creatures or len(rolls) > 2 or (rolls and rolls[0].room in creatures):
            return self.look()
        labels[number], self._totals[number] = label, readable_totals(self.pieces[number])
        return [self._entry(number)]

    def left_behind(self) -> list[tuple[int, str]]:
        """Each piece that is off the engine's lists, with a room that still refers to it."""
        gone = {id(self.pieces[n]): n for n, label in enumerate(self.labels) if label is None}
        try:
            rooms = list(self._engine.rooms.items())[:200] if gone else []
        except Exception:  # which R1 reports
            return []
        return [
            (gone[id(each)], str(label))
            for label, room in rooms
            for each in _held_by(room)
            if id(each) in gone
        ]

    def _relist(self, listed: list[Any]) -> list[int]:
        """Follow the engine's lists, and return the pieces that have left them."""
        if not all(id(piece) in self.numbers for piece in listed):
            raise InterfaceError("A piece that was not there at the start joined the game.")
        numbers = [self.numbers[id(piece)] for piece in listed]
        gone = [number for number in self._listed_numbers if number not in numbers]
        for number in gone:
            self.labels[number] = None
        self._listed, self._listed_numbers = listed, numbers
        return gone

    def _entry(self, number: int) -> Change:
        totals = self._totals[number] if number < len(self._totals) else (0, 0)
        damage, treasure = totals
        if not (isinstance(damage, int) and isinstance(treasure, int)):
            damage, treasure = UNREADABLE
        change: Change = new_change((number, self.labels[number], damage, treasure))
        return change
