"""R1 and R5: where Adventurers go."""

from collections import Counter, defaultdict

from autograder.checks import about, check
from autograder.odds import expect_counts, expect_share
from autograder.rotla.figures import Map
from autograder.rotla.play import samples
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.referee.events import MOVE
from autograder.rotla.referee.verdict import Tally

DIRECTIONS = {(0, -1, 0): "north", (0, 1, 0): "south", (0, 0, -1): "west", (0, 0, 1): "east"}
DIRECTIONS |= {(-1, 0, 0): "up", (1, 0, 0): "down"}


def exits_taken(verdicts: Verdicts) -> dict[str, Counter[str]]:
    verdicts.samples("tours", MOVE)
    return verdicts.moves.exits


@check("R1.2", "rules", task=3, share=1)
def test_connections(verdicts: Verdicts) -> None:
    """Rooms connect to their neighbours, and centres up and down"""
    verdicts.obeyed("R1", MOVE)
    rooms, dead_ends = verdicts.figures.map, _dead_ends(verdicts)
    for start, ends in exits_taken(verdicts).items():
        # An Adventurer that always takes the same exit says nothing of the map, and breaks R5.
        if 1 < len(ends) < len(rooms.exits[start]) or start in dead_ends:
            chances = dict.fromkeys(rooms.exits[start], 1 / len(rooms.exits[start]))
            missing = " or ".join(end for end in chances if not ends[end])
            with verdicts.replay:
                what = f"no Adventurer ever went from {start} to {missing}. Going to {{}}".format
                expect_counts(what, ends, chances, running=True)


@check("R5.1", "rules", task=3, share=1)
def test_moves(verdicts: Verdicts) -> None:
    """An Adventurer always moves, and never back to the entrance"""
    verdicts.obeyed("R5", MOVE)


@check("R5.2", "rules", task=3, share=1)
def test_moves_are_uniform(verdicts: Verdicts) -> None:
    """Every connected room is equally likely, whoever moves and whoever is there"""
    rooms = verdicts.figures.map
    taken, dead_ends = exits_taken(verdicts), _dead_ends(verdicts)
    whole = {room for room, ends in taken.items() if len(ends) == len(rooms.exits[room])}
    fair = verdicts.moves.without(verdicts.thinned)
    with verdicts.replay:
        _expect_even_by_shape(fair, rooms, whole)
        for start, ends in taken.items():
            # An exit that is missing among others is R1's to report.
            exits = rooms.exits[start] if len(ends) == 1 and start not in dead_ends else ends
            what = f"an Adventurer going from {start} to {{}}".format
            expect_counts(
                what, fair.exits[start], {end: 1 / len(exits) for end in exits}, running=True
            )
        if not verdicts.broke("R1") and not dead_ends:
            _expect_no_regard_for_company(verdicts)
            _expect_no_memory(verdicts.samples("games"), rooms, verdicts.thinned)


def _dead_ends(verdicts: Verdicts) -> set[str]:
    """The rooms that are always left by the same exit. If all are, the map is not to blame."""
    taken = exits_taken(verdicts)
    one_way = {room for room, ends in taken.items() if len(ends) == 1}
    return one_way if any(len(ends) > 1 for ends in taken.values()) else set()


def _direction(rooms: Map, start: str, end: str) -> str:
    (row, column), (to_row, to_column) = rooms.spot[start], rooms.spot[end]
    return DIRECTIONS[rooms.level[end] - rooms.level[start], to_row - row, to_column - column]


def _expect_even_by_shape(moves: samples.Moves, rooms: Map, whole: set[str]) -> None:
    """Rooms with the same ways out are counted together, for each Adventurer and for all."""
    pooled: dict[tuple[str, tuple[str, ...]], Counter[str]] = defaultdict(Counter)
    for (kind, start, end), count in moves.by_kind.items():
        if start in whole:
            ways = tuple(_direction(rooms, start, to) for to in rooms.exits[start])
            for who in (kind, ""):
                pooled[who, ways][_direction(rooms, start, end)] += count
    # One kind of Adventurer comes before all of them, since its failure names the piece.
    for (kind, ways), counts in sorted(pooled.items(), key=lambda each: not each[0][0]):
        who = f"the {kind}" if kind else "an Adventurer"
        what = f"{who} going {{}} from a room whose exits are {', '.join(ways)}".format
        with about(kind):
            expect_counts(what, counts, dict.fromkeys(ways, 1 / len(ways)), running=True)


def _expect_no_regard_for_company(verdicts: Verdicts) -> None:
    batches = map(verdicts.samples, ("games", "melees", "tours"))
    forks = Counter(fork for tallies in batches for tally in tallies for fork in tally.forks)
    kinds = {fork.kind for fork in forks} - verdicts.thinned
    for company in ("an Adventurer", "a Creature"):
        for who in [kinds, *({kind} for kind in sorted(kinds))]:
            ways = Counter[bool]()
            for fork, count in forks.items():
                ways[fork.joined] += count if fork.kind in who and fork.company == company else 0
            name = f"the {min(who)}" if len(who) == 1 else "an Adventurer"
            what = f"{name} leaving a corner by the one exit that leads to {company}"
            with about(min(who) if len(who) == 1 else ""):
                expect_share(what, ways[True], ways.total(), 0.5, running=True)


def _expect_no_memory(tallies: list[Tally], rooms: Map, thinned: set[str]) -> None:
    returns: dict[tuple[str, int], Counter[bool]] = defaultdict(Counter)
    for tally in tallies:
        last: dict[int, tuple[str, str]] = {}
        for piece, start, end in tally.moves:
            previous, arrived = last.get(piece, ("", ""))
            if (
                arrived == start
                and previous in rooms.exits[start]
                and tally.kinds[piece] not in thinned
            ):
                returns[tally.kinds[piece], len(rooms.exits[start])][end == previous] += 1
            last[piece] = start, end
    for (kind, exits), ways in sorted(returns.items()):
        what = f"the {kind} going back the way it came, from a room with {exits} exits"
        with about(kind):
            expect_share(what, ways[True], ways.total(), 1 / exits, running=True)
