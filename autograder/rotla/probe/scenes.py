"""Ways to direct a game. A scene loads the dice and places pieces, and yields before each turn.

Scenes only bring about situations. What should come of them is the referee's business.
"""

import random
from collections.abc import Callable, Iterator
from typing import Any

from autograder.rotla.figures import CENTRE, SPOTS, label
from autograder.rotla.probe.changes import readable_totals, where
from autograder.rotla.probe.stage import FIND, LOSE, MIDDLING, MISS, WIN, Rolls, Stage

SPARE_TURNS = 8
AFTERMATH = 2  # turns for which a removed piece is watched


def ordinary(stage: Stage) -> Iterator[None]:
    """Fair dice, and nobody placed."""
    while True:
        yield


def tour(stage: Stage, rooms: list[str]) -> Iterator[None]:
    """Adventurers who come to no harm set out from each of `rooms`."""
    # Turns are quicker with few Creatures, but the last one must stay or the game would end.
    stage.recorder.load(lambda: WIN if len(stage.creatures()) > 2 else stage.tie(), lambda: MISS)
    while rooms and (party := stage.party()):
        for adventurer in party[: len(rooms)]:
            stage.place([adventurer], rooms.pop())
        yield


def duel(stage: Stage, kind: str, own: int, other: int) -> Iterator[None]:
    """One Adventurer walks into one Creature, and the others search. All of them roll `own`."""
    stage.recorder.load(lambda: (own, other), lambda: own)
    stage.bar_exits(stage.isolate(stage.active(kind)), stage.movable()[:2])
    yield


def gauntlet(stage: Stage, kind: str, attacking: bool) -> Iterator[None]:
    """One Adventurer finds a treasure, and then falls with more Creatures still to fight."""
    recorder, hero = stage.recorder, stage.active(kind)

    def fight() -> Rolls:
        here = any(where(each) == where(recorder.actor) for each in stage.active(kind))
        loses = here and recorder.adventurer_acts == attacking and not recorder.rolls
        return LOSE if loses else stage.tie()

    recorder.load(fight, lambda: FIND if stage.kind(recorder.actor) == kind else MISS)
    stage.isolate(hero)
    yield
    recorder.load(fight, lambda: MISS)
    while standing := stage.active(kind):
        corner = stage.isolate(hero)
        damage, _ = readable_totals(standing[0])
        if attacking and damage == stage.figures.fatal_damage - 1:
            # Shared between the exits, the Creatures may be too few to leave any to fight.
            stage.place(stage.movable(), stage.map.exits[corner][0])
        else:
            stage.bar_exits(corner, stage.movable())
        yield
    yield from [None] * AFTERMATH


def melee(stage: Stage, seed: int) -> Iterator[None]:
    """Close rolls, with all the pieces on one level: by turns in a heap, and scattered."""
    chance = random.Random(seed)
    best = max(stage.figures.fight_bonus.values())
    close = [(MIDDLING - best // 2, MIDDLING - best // 2 + lead) for lead in range(-1, best + 2)]
    near_target = range(max(MISS, stage.figures.search_target - 4), FIND + 1)
    fights = [WIN, *(close * 2), (FIND, FIND), (FIND - 1, FIND), (MISS, MISS)]
    stage.recorder.load(
        lambda: chance.choice(fights) if chance.random() < 0.5 else stage.tie(),
        lambda: chance.choice(near_target) if chance.random() < 0.3 else MISS,
    )
    while True:
        orbit = [room for room in map(where, stage.active("Orbiter")) if room in stage.map.orbit]
        start = chance.choice(orbit or stage.map.underground)
        corner = next(
            r
            for r in (start, *stage.map.adjacent[start], stage.corner(1))
            if len(stage.map.exits[r]) == 2
        )
        stage.place(stage.party(), corner)
        for creature in stage.movable():
            centre = label(stage.map.level[corner], CENTRE)
            stage.place([creature], chance.choice((corner, centre, *stage.map.exits[corner])))
        yield
        level = chance.choice(stage.map.levels)
        for piece in stage.party() + stage.movable():
            stage.place([piece], label(level, chance.choice(SPOTS)))
        yield


def ambush(stage: Stage, wounding: bool) -> Iterator[None]:
    """The Sneaker alone goes down the stairs, into every Seeker and Blinker.

    It wins each fight, except that a `wounding` ambush costs it the first on its way in.
    """
    recorder = stage.recorder

    def fight() -> Rolls:
        first = stage.kind(recorder.actor) == "Sneaker" and not recorder.rolls
        return LOSE if wounding and first else WIN

    recorder.load(fight, lambda: MISS)
    stage.place(stage.active("Brawler", "Runner", "Thief"), stage.corner(stage.figures.levels))
    stage.place(stage.movable(), label(1, CENTRE))
    yield


def hoard(stage: Stage, pace: int) -> Iterator[None]:
    """The party finds up to `pace` treasures a turn, and the Seekers keep out of reach."""
    for _ in range(2 * stage.figures.treasure_to_win // pace + SPARE_TURNS):
        _keep_apart(stage, stage.treasure() + pace)
        yield


def runaway(stage: Stage) -> Iterator[None]:
    """The Runner finds every treasure, and two in the last turn, when one would do."""
    almost = goal = stage.figures.treasure_to_win - 1

    def search() -> int:
        finds = stage.kind(stage.recorder.actor) == "Runner" and stage.treasure() < goal
        return FIND if finds else MISS

    for _ in range(almost):
        goal = almost if stage.treasure() < almost else almost + 2
        _keep_apart(stage, 0)
        stage.recorder.load(lambda: WIN, search)
        yield


def stalemate(stage: Stage, turns: int) -> Iterator[None]:
    """For a long time nobody finds anything."""
    for _ in range(turns):
        _keep_apart(stage, 0)
        yield
    yield from hoard(stage, len(stage.recorder.party) + 1)


def last_stand(stage: Stage, treasure: int) -> Iterator[None]:
    """The Adventurers fall one by one, while the party holds `treasure`.

    If it holds any, the last finds one more in the turn in which it falls.
    """
    recorder = stage.recorder
    yield from _gather(stage, treasure)
    while party := stage.party():
        victim = min(party, key=lambda each: stage.kind(each) == "Brawler")
        corner = stage.isolate([victim])
        level, seekers = stage.map.level[corner], stage.active("Seeker")

        def fight(level: int = level) -> Rolls:
            return LOSE if stage.map.level.get(where(recorder.actor)) == level else stage.tie()

        last = bool(treasure) and len(party) == 1
        falls = last and victim.damage + len(seekers) >= stage.figures.fatal_damage
        recorder.load(fight, _search_up_to(stage, treasure + falls))
        if last:  # it searches beside the centre, and is attacked from there
            stage.place(seekers, label(level, CENTRE))
        else:
            stage.bar_exits(corner, stage.movable())
        yield


def hunt(stage: Stage, treasure: int) -> Iterator[None]:
    """The party removes every Creature, while it holds `treasure`.

    If it holds any, it finds one more just after the last Creature falls.
    """
    yield from _gather(stage, treasure)
    last_find = _search_up_to(stage, treasure + bool(treasure))
    stage.recorder.load(lambda: WIN, lambda: MISS if stage.creatures() else last_find())
    while stage.creatures():
        party = stage.party()
        orbit = [room for room in map(where, stage.active("Orbiter")) if room in stage.map.level]
        if orbit:
            stage.place(party, orbit[0])
            stage.place(stage.movable(), stage.corner(stage.map.level[orbit[0]] + 1))
        else:  # the first Adventurer strikes last, so that the others still search afterwards
            stage.bar_exits(stage.isolate(party[:1]), stage.movable())
        yield


def _gather(stage: Stage, treasure: int) -> Iterator[None]:
    """Bring the party's treasure up to this, if its searches work."""
    for _ in range(treasure):
        if stage.treasure() >= treasure:
            return
        _keep_apart(stage, treasure)
        yield


def _keep_apart(stage: Stage, treasure: int) -> None:
    stage.recorder.load(lambda: WIN, _search_up_to(stage, treasure))
    stage.place(stage.party(), stage.corner(1))
    stage.place(stage.active("Seeker"), stage.corner(stage.figures.levels))


def _search_up_to(stage: Stage, treasure: int) -> Callable[[], int]:
    return lambda: FIND if stage.treasure() < treasure else MISS


_ALL: list[Any] = [
    ordinary,
    tour,
    duel,
    gauntlet,
    melee,
    ambush,
    hoard,
    runaway,
    stalemate,
    last_stand,
    hunt,
]
SCENES: dict[str, Callable[..., Iterator[None]]] = {scene.__name__: scene for scene in _ALL}
