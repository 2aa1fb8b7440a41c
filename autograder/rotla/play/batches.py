"""The games that a program is made to play, batch by batch."""

import random
from collections.abc import Iterator

from autograder.cases import Cases, derive_seed
from autograder.faults import Case
from autograder.rotla.figures import Figures
from autograder.rotla.names import ADVENTURERS
from autograder.rotla.play import samples
from autograder.rotla.play.games import ORDINARY, GamePlan, Scene, plans
from autograder.rotla.play.statistics import Statistics, mean
from autograder.rotla.referee.verdict import Tally

ORDINARY_TURNS = 2110  # as in 150 games by the handout's figures
MELEES, MELEE_TURNS = 30, 6
TOUR_MOVES = 400
MOST_TOURS = 60
AMBUSHES, MOST_AMBUSHES = 40, 4000
LONG_GAME = 130  # as long as the longest of 300,000 correct games by the handout's figures
STALEMATE: Scene = ["stalemate", LONG_GAME]
STAGED_TURNS = 80


def ordinary(cases: Cases, statistics: Statistics) -> list[GamePlan]:
    count = min(max(round(ORDINARY_TURNS / mean(statistics.turns)), 120), 800)
    return plans(cases, "games", [ORDINARY] * count, statistics.turn_cap)


def melees(cases: Cases) -> list[GamePlan]:
    return [
        GamePlan(case, ["melee", derive_seed(case.seed)], MELEE_TURNS)
        for case in cases("melees", MELEES)
    ]


def endings(cases: Cases, figures: Figures) -> list[GamePlan]:
    almost = figures.treasure_to_win - 1
    scenes = [[name, n] for name in ("last_stand", "hunt") for n in (0, 0, almost, almost, almost)]
    stalemates = plans(cases, "stalemates", [STALEMATE], LONG_GAME + 10)
    return plans(cases, "endings", scenes, STAGED_TURNS) + stalemates


def tours(cases: Cases, figures: Figures, moves: samples.Moves) -> Iterator[list[GamePlan]]:
    """Tours of the rooms whose exits are still in doubt. The caller adds each tour to `moves`.

    A case's index has a bit set for each room of its tour, so that it can be replayed alone.
    """
    rooms = figures.map.underground

    def tour(case: Case) -> GamePlan:
        chosen = [room for bit, room in enumerate(rooms) if (case.index or 0) >> bit & 1]
        starts = chosen * min(TOUR_MOVES // max(len(chosen), 1), samples.LEAST_MOVES * 2)
        random.Random(derive_seed(case.seed)).shuffle(starts)
        return GamePlan(case, ["tour", starts], TOUR_MOVES // len(ADVENTURERS))

    if cases.one_only:
        yield [tour(case) for case in cases("tours", 1)]
        return
    for number in range(MOST_TOURS):
        doubtful = samples.rooms_in_doubt(moves.exits, figures.map)
        if not (doubtful and moves.by_kind):
            return
        # Their moves are counted with the ordinary games', so one seed must replay them all.
        seed = derive_seed(cases.whole("games").seed, "tour", number)
        yield [tour(Case("tours", sum(1 << rooms.index(room) for room in doubtful), seed))]


def ambushes(cases: Cases, figures: Figures, tallies: list[Tally]) -> Iterator[list[GamePlan]]:
    """Ambushes, until the Sneaker's chance is settled. The caller adds each to `tallies`."""
    if cases.one_only:
        yield [_ambush(case) for case in cases("ambushes", 1)]
        return
    root, played = cases.whole("games").seed, 0
    while played < MOST_AMBUSHES and (not played or samples.sneaking_in_doubt(tallies, figures)):
        numbers = range(played, played + max(AMBUSHES, played // 4))
        yield [_ambush(Case("ambushes", n, derive_seed(root, "ambush", n))) for n in numbers]
        played = numbers.stop


def _ambush(case: Case) -> GamePlan:
    return GamePlan(case, ["ambush", bool((case.index or 0) % 2)], 1)
