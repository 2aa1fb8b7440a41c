"""R14 to R18: what Creatures do."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from autograder.checks import about, check
from autograder.odds import expect_counts, expect_share
from autograder.rotla.figures import Map
from autograder.rotla.names import ADVENTURERS
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.referee import events
from autograder.rotla.referee.verdict import Blink
from autograder.text import counted


def expect_chance(what: str, happened: Iterable[bool], chance: float) -> None:
    times = list(happened)
    expect_share(what, sum(times), len(times), chance, running=True)


@check("R14", "rules", task=6, share=1)
def test_stays_with_an_adventurer(verdicts: Verdicts) -> None:
    """A Creature that shares its room with an Adventurer stays"""
    verdicts.obeyed("R14", events.CREATURE_STAY, events.CREATURE_MOVE)


@check("R15", "rules", task=6, share=1)
def test_orbiter(verdicts: Verdicts) -> None:
    """An Orbiter steps round its level, in a direction picked at random once"""
    verdicts.obeyed("R15", events.ORBIT)
    rooms, groups = verdicts.figures.map, defaultdict(list)
    # To show that they are independent, compare each direction with the previous one that was
    # picked in the same circumstances.
    last: dict[object, bool] = {}
    for game, tally in enumerate(verdicts.samples("games")):
        for piece, clockwise in tally.clockwise.items():
            start = tally.orbit_starts[piece]
            groups["an Orbiter going clockwise"].append(clockwise)
            groups[f"an Orbiter on level {rooms.level[start]} going clockwise"].append(clockwise)
            for alike, circumstance in (
                ("of one game", ("game", game)),
                ("of one game and level", (game, rooms.level[start])),
                ("that start in the same room", start),
                ("with the same place in the engine's list", piece),
            ):
                if circumstance in last:
                    groups[f"two Orbiters {alike} going the same way"].append(
                        clockwise == last[circumstance]
                    )
                last[circumstance] = clockwise
    with verdicts.replay, about("Orbiter"):
        for what, happened in groups.items():
            expect_chance(what, happened, 0.5)


@check("R16", "rules", task=6, share=1)
def test_seeker(verdicts: Verdicts) -> None:
    """A Seeker joins an adjacent Adventurer on its level, and otherwise stays"""
    verdicts.obeyed("R16", events.SEEKER_MOVE, events.SEEKER_WAIT)


@check("R17", "rules", task=6, share=1)
def test_blinker(verdicts: Verdicts) -> None:
    """A Blinker moves to any room of levels 1 to $levels, each equally likely"""
    verdicts.obeyed("R17", events.BLINK)
    if "Blinker" in verdicts.thinned:
        return
    rooms, games = verdicts.figures.map, [tally.blinks for tally in verdicts.samples("games")]
    blinks = [blink for game in games for blink in game]
    with verdicts.replay, about("Blinker"):
        _expect_no_regard_for_company(blinks, rooms)  # first, since it would skew the rooms too
        for place, of in (
            ("level", rooms.level.get),
            ("row and column", rooms.spot.get),
            ("room", str),
        ):
            places = Counter(map(of, rooms.underground))
            chances = {key: count / places.total() for key, count in places.items()}
            landings = Counter(of(blink.end) for blink in blinks)
            expect_counts(
                f"a Blinker going to {place} {{}}".format, landings, chances, running=True
            )
            below = (blink for blink in blinks if blink.start != rooms.entrance)
            kept = (of(blink.start) == of(blink.end) for blink in below)
            expect_chance(f"a Blinker keeping its own {place}", kept, 1 / len(places))
        _expect_no_memory(games, rooms)


def _expect_no_regard_for_company(blinks: list[Blink], rooms: Map) -> None:
    party, underground = len(ADVENTURERS), {*rooms.underground}
    for company, side in (("an Adventurer", slice(party)), ("a Creature", slice(party, None))):
        joined = defaultdict(list)
        for blink in blinks:
            held = underground.intersection(blink.others[side]) - {blink.start}
            joined[len(held)].append(blink.end in held)
        for count in sorted(joined.keys() - {0}):
            what = f"a Blinker landing with {company}, when {counted(count, 'room')} held one"
            expect_chance(what, joined[count], count / len(underground))


def _expect_no_memory(games: list[list[Blink]], rooms: Map) -> None:
    back, following = [], []
    for blinks in games:
        came_from: dict[int, str] = {}
        for index, blink in enumerate(blinks):
            if rooms.level.get(came_from.get(blink.piece, "")):
                back.append(blink.end == came_from[blink.piece])
            if index:
                following.append(blink.end == blinks[index - 1].end)
            came_from[blink.piece] = blink.start
    chance = 1 / len(rooms.underground)
    expect_chance("a Blinker going back to the room that it came from", back, chance)
    expect_chance("a Blinker landing in the same room as the Blinker before it", following, chance)


@check("R18", "rules", task=6, share=1)
def test_attacks(verdicts: Verdicts) -> None:
    """A Creature fights each Adventurer in its room once"""
    verdicts.obeyed("R18", events.ATTACK)
