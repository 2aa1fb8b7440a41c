"""R1 to R3 and R7: the dice, and a game before its first turn."""

from collections import Counter
from itertools import combinations
from math import perm

from autograder.checks import about, check, require
from autograder.faults import Failure
from autograder.odds import expect_counts, expect_share
from autograder.rotla.figures import Figures, Map
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.rotla.play.games import DICE, SETUP, Games
from autograder.rotla.play.own_figures import ROLLS, wrong_figure
from autograder.rotla.referee.position import one
from autograder.sandbox.explain import did_you_mean
from autograder.text import counted

SUMS = {value: (6 - abs(7 - value)) / 36 for value in ROLLS}


def expect_kinds(kinds: list[str], expected: list[str], name: str) -> None:
    if kinds == expected:
        return
    hints = "".join({did_you_mean(kind, kinds) for kind in expected if kind not in kinds})
    raise Failure(f"expected `engine.{name}` to start as {expected}, but it is {kinds}.{hints}")


@check("R7.1", "rules", task=1, share=1)
def test_dice(games: Games) -> None:
    """A roll is the sum of two six-sided dice"""
    games.lab.load("Dice")
    for case in games.lab.cases("dice", 1):
        with case:
            shown = games.lab.ask("roll", DICE, seed=case.seed, count=6000)["rolls"]
            for value in sorted({*shown} - {*map(str, ROLLS)}):
                raise Failure(f"expected integers from 2 to 12, but `roll()` gave {value}.")
            rolls = [*map(int, shown)]
            expect_counts(lambda value: f"a roll of {value}", Counter(rolls), SUMS)
            same = sum(map(int.__eq__, rolls[::2], rolls[1::2]))
            chance = sum(chance**2 for chance in SUMS.values())
            expect_share("a roll that equals the one before it", same, len(rolls) // 2, chance)


@check("R1.1", "rules", task=2, share=1)
def test_rooms(games: Games) -> None:
    """The Facility has its entrance, and nine rooms on each of $levels levels"""
    if games.levels != games.term.levels:
        raise wrong_figure(games.lab, "levels", games.levels, games.term)
    for case in games.lab.cases("rooms", 1):
        with case:
            rooms, wanted = dict(games.ask("rooms", [(str, str)], case.seed)), games.term.map.rooms
            missing, extra = sorted({*wanted} - {*rooms}), sorted({*rooms} - {*wanted})
            require(not missing, f"expected these keys in `engine.rooms` too: {missing}.")
            require(not extra, f"did not expect these keys in `engine.rooms`: {extra}.")
            for key, label in rooms.items():
                problem = f"expected `rooms[{key!r}].label` to be {key!r}, not {label!r}."
                require(key == label, problem)


@check("R2", "rules", task=2, share=1)
def test_adventurers(games: Games) -> None:
    """Four Adventurers start at the entrance"""
    for case in games.lab.cases("party", 3):
        with case:
            game = games.ask("set_up", SETUP | {"totals": [str]}, case.seed, detail=True)
            expect_kinds(game["adventurers"], [*ADVENTURERS], "adventurers")
            for kind, room, totals in zip(ADVENTURERS, game["rooms"], game["totals"], strict=False):
                problem = f"expected the {kind} at the entrance, but it is in {room}."
                require(room == games.term.map.entrance, problem)
                problem = f"expected the {kind}'s (damage, treasure) to be (0, 0), not {totals}."
                require(totals == "(0, 0)", problem)


@check("R3", "rules", task=2, share=1)
def test_creatures(games: Games) -> None:
    """Creatures start in random rooms that suit them, $creatures_of_each_kind of each kind"""
    rooms, each = Figures(levels=games.levels).map, games.term.creatures_of_each_kind
    expected = [kind for kind in CREATURES for _ in range(each)]
    starts: dict[str, list[list[str]]] = {kind: [] for kind in CREATURES}
    for case, game in games.while_time_lasts(games.setups(), seconds=4, least=50):
        with case:
            counts = {game["creatures"].count(kind) for kind in CREATURES}
            if len(counts) == 1 and counts != {each} and counts != {0}:
                raise wrong_figure(games.lab, "creatures_of_each_kind", min(counts), games.term)
            expect_kinds(game["creatures"], expected, "creatures")
            for index, kind in enumerate(CREATURES):
                starts[kind].append(game["rooms"][-len(expected) :][index * each :][:each])
                for room in sorted({*starts[kind][-1]} - {*rooms.start_rooms[kind]}):
                    raise Failure(f"{one(kind)} started in {room}, where none may.", piece=kind)
    with games.lab.cases.whole("setups"):
        for kind in CREATURES:
            with about(kind):
                _expect_uniform(kind, starts[kind], rooms)
        for kind, other in combinations(CREATURES, 2):
            with about(other):
                _expect_independent(kind, other, starts, rooms)


def _expect_uniform(kind: str, setups: list[list[str]], rooms: Map) -> None:
    allowed, each = rooms.start_rooms[kind], len(setups[0]) if setups else 0
    drawn = [room for setup in setups for room in setup]
    for place, of in (
        ("in", str),
        ("on level", rooms.level.get),
        ("at row and column", rooms.spot.get),
    ):
        chances = {key: n / len(allowed) for key, n in Counter(map(of, allowed)).items()}
        what = f"{one(kind)} starting {place} {{}}".format
        expect_counts(what, Counter(map(of, drawn)), chances)
    sharing = sum(len(set(setup)) < each for setup in setups)
    apart = perm(len(allowed), each) / len(allowed) ** each
    expect_share(f"two {kind}s starting in one room", sharing, len(setups), 1 - apart)
    levels = {rooms.level[room] for room in allowed}
    level = sum(rooms.level[setup[0]] == rooms.level[setup[-1]] for setup in setups)
    expect_share(
        f"the first and the last {kind} starting on one level", level, len(setups), 1 / len(levels)
    )


def _expect_independent(
    kind: str, other: str, starts: dict[str, list[list[str]]], rooms: Map
) -> None:
    """`other` must start in rooms that hold a `kind` as often as chance would have it."""
    allowed, by_chance = rooms.start_rooms[other], Counter[tuple[int, bool]]()
    for mine, theirs in zip(starts[kind], starts[other], strict=True):
        open_to_them = len({*mine}.intersection(allowed))
        by_chance.update((open_to_them, room in mine) for room in theirs if open_to_them)
    for taken in sorted({count for count, _ in by_chance}):
        shared, apart = by_chance[taken, True], by_chance[taken, False]
        what = f"{one(other)} starting with {one(kind)}, when {counted(taken, 'room')} held one"
        expect_share(what, shared, shared + apart, taken / len(allowed), running=True)
