"""What two boards prove about the Adventurers."""

from collections import Counter
from collections.abc import Iterator

from autograder.rotla.captures.model import Finding
from autograder.rotla.captures.position import Snapshot, fault
from autograder.rotla.figures import Map
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.text import counted, listed

Path = tuple[str, ...]  # the rooms that an Adventurer entered in one turn


def actions(name: str) -> int:
    return 2 if name == "Runner" else 1


def possible_paths(name: str, before: Snapshot, after: Snapshot) -> list[Path]:
    """Every way that an Adventurer can have gone. Any room will do if the boards don't tell."""
    if before.is_removed(name) and not after.rooms[name]:
        return []
    start, end = before.room_of(name), after.room_of(name)
    paths = _walks(after.map, name, start, end) if start else []
    if paths:
        return paths
    return [(room, end or room) for room in after.map.underground]


def _walks(facility: Map, name: str, start: str, end: str | None) -> list[Path]:
    walks: list[Path] = [(room,) for room in facility.exits[start]]
    if actions(name) == 2:
        whole: list[Path] = [(*walk, room) for walk in walks for room in facility.exits[walk[0]]]
        walks = whole if end else walks + whole  # a removed Runner may have made one move only
    return [walk for walk in walks if end in (None, walk[-1])]


def judge_totals(before: Snapshot, after: Snapshot, turns: int) -> Iterator[Finding]:
    """What holds however many turns lie between two boards."""
    for name in ADVENTURERS:
        line = after.board.line_of(name)
        found = _gain(before.board.treasure, after.board.treasure, name)
        hurt = _gain(before.board.damage, after.board.damage, name)
        if found < 0:
            rule = "R9" if after.is_removed(name) else "R10"
            message = f"The {name}'s treasure falls by {-found}. Treasure is never lost."
            yield fault(rule, "treasure falls", line, message)
        if hurt < 0:
            message = f"The {name}'s damage falls by {-hurt}. Damage never heals."
            yield fault("R8", "damage falls", line, message)
        if before.is_removed(name) and (after.rooms[name] or found > 0):
            now = "is back on it" if after.rooms[name] else "has gained treasure since"
            message = f"The {name} was off the board, but {now}. The removed do nothing more."
            yield fault("R9", "back in play", line, message)
        elif found > actions(name) * turns:
            message = f"The {name} gains {found} treasures in {counted(turns, 'turn')}"
            message += f". It can find {actions(name)} a turn at most."
            yield fault("R10", "too many finds", line, message)


def judge_adventurers(before: Snapshot, after: Snapshot, first: bool) -> Iterator[Finding]:
    """What one turn proves. Before the `first`, the Creatures may not have been shown."""
    for name in ADVENTURERS:
        start, end = before.room_of(name), after.room_of(name)
        if start is None or end == after.map.entrance:
            continue
        paths = _walks(after.map, name, start, end)
        if end and not paths:
            yield _wrong_move(name, start, end, after)
        else:
            yield from _searches(name, paths, before, after)
            yield from _wounds(name, paths, before, after, first)


def _wrong_move(name: str, start: str, end: str, after: Snapshot) -> Finding:
    line, exits = after.line_in(end), after.map.exits[start]
    move = f"The {name} goes from {start} to {end} in one turn"
    if actions(name) == 2:
        how = "which is one move" if end in exits else "which two moves cannot do"
        return fault("R13", "wrong move", line, f"{move}, {how}. It must make exactly two.")
    if start == end:
        message = f"The {name} stays in {start}. It must move in every turn."
        return fault("R5", "no move", line, message)
    return fault("R5", "wrong move", line, f"{move}. It must move to {listed(exits, 'or')}.")


def _searches(name: str, paths: list[Path], before: Snapshot, after: Snapshot) -> Iterator[Finding]:
    found = _gain(before.board.treasure, after.board.treasure, name)
    if not 0 < found <= actions(name):
        return
    # A room was guarded all through the Adventurers' moves if its Creatures can't all be gone.
    guarded = {
        room
        for kind in CREATURES
        for room, count in Counter(before.rooms[kind]).items()
        if count > _most_lost(kind, before, after)
    }
    if all(sum(room not in guarded for room in path) < found for path in paths):
        message = f"The {name} finds treasure in a room that already held a Creature."
        message += " There it must fight, and not search."
        yield fault("R6", "search in company", after.board.line_of(name), message)


def _wounds(
    name: str, paths: list[Path], before: Snapshot, after: Snapshot, first: bool
) -> Iterator[Finding]:
    hurt = _gain(before.board.damage, after.board.damage, name)
    if hurt <= 0 or not after.whole or not (first or before.whole):
        return
    lost = sum(_most_lost(kind, before, after) for kind in CREATURES)
    ended = Counter(room for kind in CREATURES for room in after.rooms[kind])
    if before.whole:
        waiting = Counter(room for kind in CREATURES for room in before.rooms[kind])
    else:
        waiting = _possible_starts(after, lost)
    # It fights whoever waits in each room, and then whoever attacks, survivor or not.
    fights = max(sum(waiting[room] for room in path) + ended[path[-1]] for path in paths) + lost
    if hurt > fights:
        most = f"at most {counted(fights, 'fight')}" if fights else "no fight"
        message = f"The {name} takes {hurt} damage in a turn in which it can have had {most}."
        message += " A lost fight does 1 damage."
        yield fault("R8", "too much damage", after.board.line_of(name), message)


def _possible_starts(after: Snapshot, lost: int) -> Counter[str]:
    """The most Creatures that can have started in each room. Blinkers start out of reach."""
    starts = Counter(dict.fromkeys(after.map.underground, lost))
    for room in after.rooms["Seeker"]:
        starts.update((room, *after.map.adjacent[room]))
    for room in after.rooms["Orbiter"]:
        starts.update((room, *after.map.orbit.get(room, ())))
    return starts


def _most_lost(kind: str, before: Snapshot, after: Snapshot) -> int:
    had = before.count(kind)
    return max(
        (after.figures.creatures_of_each_kind if had is None else had) - len(after.rooms[kind]), 0
    )


def _gain(before: dict[str, int], after: dict[str, int], name: str) -> int:
    return after[name] - before[name] if name in before and name in after else 0
