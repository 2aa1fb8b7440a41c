"""The record of one game. The probe writes it, and the referee and the viewers read it.

A piece is its index in the starting lists, Adventurers first. On the wire each of these is a JSON
array of its fields.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

SAT_OUT = -1  # in place of a crash, for a piece whose kind is known to hang


class Roll(NamedTuple):
    value: int
    room: str  # in which the acting piece stood


class Change(NamedTuple):
    """How one piece now stands."""

    piece: int
    room: str | None  # None once it is off the engine's list
    damage: int
    treasure: int


class Step(NamedTuple):
    """One piece's turn."""

    piece: int
    rolls: list[Roll]
    changes: list[Change]
    crash: int | None  # index in the record's crashes


class Turn(NamedTuple):
    staged: list[Change]  # what a scene did before it
    steps: list[Step]
    order: list[int]  # the engine's list of Creatures after it
    ending: str | None  # what `ending()` returned after it
    crash: int | None  # of the engine
    ending_crash: int | None
    board: str | None = None  # what `render()` returned after it, if that was asked


class Record(NamedTuple):
    kinds: list[str]
    party: int  # how many of the pieces are Adventurers
    start: list[Change]
    turns: list[Turn]
    crashes: list[dict[str, Any]]
    global_random: bool = False  # whether the game drew on the `random` module's own generator
    other_dice: bool = False  # whether it rolled dice that the engine was not given
    stray_rolls: int = 0  # made outside any piece's turn
    # Removed pieces that a room still held when the game ended. Only a careful watch looks.
    left_behind: Sequence[tuple[int, str]] = ()


class Replayable(Record):
    """A record in the grader's process, which knows how it was asked for."""

    request: Any = None


class Played(NamedTuple):
    """One of the games that `python -m rotla` played, in short."""

    start: str  # equal for two games only if they start alike
    opening: str  # likewise for their first turns
    fresh: bool  # whether it began with no damage and no treasure
    turns: int
    ending: str | None  # what `ending()` returned after its last turn
    played_on: bool  # after `ending()` had named an ending


# Constructors that take one tuple of the fields. They are twice as fast as the usual ones, and a
# grading calls them a hundred thousand times.
new_roll: Any = partial(tuple.__new__, Roll)
new_change: Any = partial(tuple.__new__, Change)
new_step: Any = partial(tuple.__new__, Step)


def read_record(wire: Any, request: Any = None) -> Replayable:
    """The record in what JSON gave. Its values are as the submission's process sent them."""
    kinds, party, start, turns, *rest = wire
    record = Replayable(kinds, party, [*map(new_change, start)], [*map(_read_turn, turns)], *rest)
    record.request = request
    return record


def _read_turn(wire: Any) -> Turn:
    staged, steps, *rest = wire
    typed: list[Any] = [
        new_step(
            (
                piece,
                rolls and [*map(new_roll, rolls)],
                changes and [*map(new_change, changes)],
                crash,
            )
        )
        for piece, rolls, changes, crash in steps
    ]
    return Turn([*map(new_change, staged)], typed, *rest)
