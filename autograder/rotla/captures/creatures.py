"""What boards prove about the Creatures.

A board does not say which Orbiter is which, nor where a removed Adventurer fell. So a turn is
wrong only if no way of pairing the Creatures on its two boards explains it.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from autograder.rotla.captures.adventurers import possible_paths
from autograder.rotla.captures.model import Finding
from autograder.rotla.captures.position import Snapshot, fault
from autograder.rotla.figures import Map
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.rotla.rules import OWN_RULE
from autograder.text import listed

_UNKNOWN = -1
_HOW = {
    "Orbiter": "Each must step to the next outer room, unless an Adventurer shares its room.",
    "Seeker": "Each must join an Adventurer in an adjacent room of its level, and else stay.",
}


class _Piece(NamedTuple):
    room: str
    direction: int = _UNKNOWN  # of an Orbiter that has moved: an index into the map's `orbit`


_Lineup = tuple[_Piece, ...]  # every Creature of one kind


class _Party(NamedTuple):
    """Where the Adventurers were during one turn."""

    held: frozenset[str]  # certainly occupied, all the while that the Creatures acted
    maybe: frozenset[str]  # possibly occupied when some Creature acted
    visited: frozenset[str]  # possibly entered at any time in the turn
    wiped_out: bool  # none is left, so a program may have skipped the rest of the turn


class CreatureWatch:
    """Follows the Creatures from board to board, with each Orbiter's possible directions."""

    def __init__(self) -> None:
        self._orbiters: set[_Lineup] = set()

    def judge(self, before: Snapshot, after: Snapshot, turns: int) -> Iterator[Finding]:
        known, self._orbiters = self._orbiters, set()
        party = _party(before, after)
        for kind in CREATURES:
            if problem := _lasting_fault(kind, before, after):
                yield problem
            elif turns != 1 or not (before.shows_every(kind) and after.shows_every(kind)):
                continue
            elif kind == "Blinker":
                yield from _blinkers(before, after, party)
            else:
                fresh = _lineup(before.rooms[kind])
                lineups = known if kind == "Orbiter" and known else fresh
                outcomes = _outcomes(kind, lineups, after, party)
                if not outcomes:
                    yield _diagnosis(kind, before, after, party)
                if kind == "Orbiter":
                    self._orbiters = outcomes


def _party(before: Snapshot, after: Snapshot) -> _Party:
    paths = [path for name in ADVENTURERS for path in possible_paths(name, before, after)]
    held = frozenset(filter(None, map(after.room_of, ADVENTURERS)))
    maybe = held.union(path[-1] for path in paths)
    return _Party(held, maybe, maybe.union(*paths), wiped_out=not held)


def _lasting_fault(kind: str, before: Snapshot, after: Snapshot) -> Finding | None:
    """A Creature that came back or changed level, however many turns have passed."""
    had, has = before.count(kind), after.count(kind)
    most = after.figures.creatures_of_each_kind
    if had is not None and has is not None and had < has <= most:
        message = f"The {kind}s go up from {had} to {has}. A removed Creature stays removed."
        return fault("R8", f"{kind} returns", after.board.line_of(kind), message)
    if kind == "Blinker" or not (before.shows_every(kind) and after.shows_every(kind)):
        return None
    levels = [after.map.level[room] for room in before.rooms[kind]]
    for room in after.rooms[kind]:
        if after.map.level[room] not in levels:
            message = f"Level {after.map.level[room]} has more {kind}s than on the board before."
            message += " Each must keep its level."
            return fault(OWN_RULE[kind], f"{kind} changes level", after.line_in(room), message)
        levels.remove(after.map.level[room])
    return None


def _blinkers(before: Snapshot, after: Snapshot, party: _Party) -> Iterator[Finding]:
    had, has = before.rooms["Blinker"], after.rooms["Blinker"]
    gone = Counter(room for room in had if room in party.held) - Counter(has)
    if gone.total() > len(had) - len(has):
        yield _left_company("Blinker", [*gone], after)


def _outcomes(kind: str, lineups: set[_Lineup], after: Snapshot, party: _Party) -> set[_Lineup]:
    """Every lineup that a legal turn can lead to, and that stands where the board shows.

    Creatures are placed one at a time, and pairings that have come to the same are merged.
    """
    seen = Counter(after.rooms[kind])
    pairings: set[tuple[_Lineup, _Lineup]] = {(lineup, ()) for lineup in lineups}
    while any(waiting for waiting, _ in pairings):
        pairings = {
            (waiting[1:], tuple(sorted((*placed, *fate))))
            for waiting, placed in pairings
            for fate in _fates(kind, waiting[0], after.map, party)
            if all(
                sum(other.room == piece.room for other in placed) < seen[piece.room]
                for piece in fate
            )
            and len(placed) + len(fate) + len(waiting[1:]) >= len(after.rooms[kind])
        }
    return {placed for _, placed in pairings if len(placed) == len(after.rooms[kind])}


def _fates(kind: str, piece: _Piece, facility: Map, party: _Party) -> list[_Lineup]:
    """What one Creature can be after the turn. An empty lineup stands for its removal."""
    ends = _destinations(kind, piece, facility, party)
    could_fall = piece.room in party.visited or any(end.room in party.maybe for end in ends)
    fates: list[_Lineup] = [(end,) for end in ends]
    return [*fates, ()] if could_fall else fates


def _destinations(kind: str, piece: _Piece, facility: Map, party: _Party) -> list[_Piece]:
    if piece.room in party.held:
        return [piece]
    may_stay = piece.room in party.maybe or party.wiped_out
    if kind == "Orbiter":
        ways = enumerate(facility.orbit.get(piece.room, ()))
        moves = [_Piece(room, way) for way, room in ways if piece.direction in (way, _UNKNOWN)]
    else:
        moves = [_Piece(room) for room in facility.adjacent[piece.room] if room in party.maybe]
        may_stay = may_stay or party.held.isdisjoint(move.room for move in moves)
    return [*moves, piece] if may_stay else moves


def _lineup(rooms: list[str]) -> set[_Lineup]:
    return {tuple(sorted(map(_Piece, rooms)))}


def _diagnosis(kind: str, before: Snapshot, after: Snapshot, party: _Party) -> Finding:
    """Name the rule by finding which one, if dropped, would make the turn legal."""
    had, has = before.rooms[kind], after.rooms[kind]
    change = f"The {kind}s go from {listed(had)} to {listed(has) or 'none'}."
    line = after.line_in(next((room for room in has if room not in had), (has or had)[0]))

    def legal_with(changed: _Party) -> bool:
        return bool(_outcomes(kind, _lineup(had), after, changed))

    if legal_with(party):
        message = (
            f"{change} By the earlier boards, one has turned round. Each must keep its direction."
        )
        return fault("R15", f"{kind}s' moves", line, message)
    if legal_with(party._replace(visited=frozenset(after.map.rooms))):
        message = f"{change} One is gone, but no Adventurer can have met it by legal moves."
        return fault("R8", f"{kind}s' moves", after.board.line_of(kind), message)
    deserted = [room for room in had if room in party.held and has.count(room) < had.count(room)]
    if deserted and legal_with(party._replace(held=party.held.difference(deserted))):
        return _left_company(kind, deserted, after)
    return fault(OWN_RULE[kind], f"{kind}s' moves", line, f"{change} {_HOW[kind]}")


def _left_company(kind: str, rooms: list[str], after: Snapshot) -> Finding:
    """Each of `rooms` has lost one. The boards don't tell which was beaten, and which left."""
    where = listed(dict.fromkeys(rooms), "or")
    message = f"One {kind} leaves {where} while an Adventurer is there. It must stay and fight."
    return fault("R14", f"{kind} leaves company", after.line_in(rooms[0]), message)
