"""Counts of what chance decided, and whether they are enough to judge it by."""

from collections import Counter
from collections.abc import Iterable

from autograder.odds import beyond_belief, might_be
from autograder.rotla.figures import Figures, Map
from autograder.rotla.referee.verdict import Door, Tally

LEAST_MOVES = 60  # from each room
MOST_MOVES = 4000
SNEAK_STEP = 0.05  # the smallest error in the Sneaker's chance that must be caught


class Moves:
    """Where the Adventurers' moves from each room led."""

    def __init__(self, rooms: Map) -> None:
        self._rooms = rooms
        self.exits: dict[str, Counter[str]] = {room: Counter() for room in rooms.underground}
        self.by_kind: Counter[tuple[str, str, str]] = Counter()  # kind, from, to

    def add(self, tally: Tally) -> None:
        for piece, start, end in tally.moves:
            if start in self.exits:
                self.exits[start][end] += 1
                self.by_kind[tally.kinds[piece], start, end] += 1

    def without(self, kinds: set[str]) -> "Moves":
        rest = Moves(self._rooms)
        for (kind, start, end), count in self.by_kind.items():
            if kind not in kinds:
                rest.exits[start][end] += count
                rest.by_kind[kind, start, end] = count
        return rest


def rooms_in_doubt(taken: dict[str, Counter[str]], rooms: Map) -> list[str]:
    """The rooms that need more moves to rule out a missing exit, or one that is twice as likely."""

    def in_doubt(room: str) -> bool:
        exits, moves = len(rooms.exits[room]), taken[room].total()
        counts = [taken[room][end] for end in rooms.exits[room]]
        if moves >= MOST_MOVES or any(beyond_belief(n, moves, 1 / exits, True) for n in counts):
            return False
        doubled = might_be(max(counts), moves, 1 / exits, 2 / (exits + 1))
        return moves < LEAST_MOVES or not min(counts) or doubled

    return list(filter(in_doubt, taken))


def missing_doors(taken: dict[str, Counter[str]], rooms: Map) -> set[Door]:
    """The exits that were never taken, once no room is in doubt."""
    return {
        (start, end)
        for start, ends in taken.items()
        for end in rooms.exits[start]
        if ends.total() and not ends[end]
    }


def fights_avoided(tallies: Iterable[Tally], *attacking: bool) -> tuple[int, int]:
    """How many fights the Sneaker avoided, and out of how many, on the given sides of an attack."""
    meetings = [each for tally in tallies for each in tally.sneaks if each.attacking in attacking]
    return sum(each.met - each.fought for each in meetings), sum(each.met for each in meetings)


def sneaking_in_doubt(tallies: list[Tally], figures: Figures) -> bool:
    chance = figures.sneak_chance
    for sides, step in (((True, False), 1), ((True,), 2), ((False,), 2)):
        avoided, met = fights_avoided(tallies, *sides)
        others = chance - step * SNEAK_STEP, chance + step * SNEAK_STEP
        unsure = any(might_be(avoided, met, chance, other) for other in others)
        if met and unsure and not beyond_belief(avoided, met, chance, running=True):
            return True
    return False
