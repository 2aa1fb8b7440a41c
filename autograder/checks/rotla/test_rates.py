"""R19 in bulk: many whole games against the reference's figures.

It is the slowest, so only the set-up's checks run after it. Those reuse its games.
"""

import math
from collections import Counter

from autograder.checks import check, fails
from autograder.checks.rotla import test_adventurers, test_creatures, test_moves, test_setup
from autograder.faults import Failure
from autograder.odds import expect_mean, expect_share
from autograder.rotla.names import ENDINGS, is_ending
from autograder.rotla.play.blame import unseen
from autograder.rotla.play.games import Games
from autograder.rotla.play.statistics import Statistics, mean, standard_error
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.referee import events
from autograder.rotla.referee.verdict import GameSummary
from autograder.sandbox.remote import TOTAL_SECONDS

SECONDS = 8  # a slow program plays fewer games, and leaves as much for the checks that follow
GAMES, MOST_TURNS = 1000, 15_000
# Room for the figures' own sampling error, and for the choices that the rules leave free.
ERRORS, FREE = 5, 0.01


@check("R19.3", "rules", task=7, share=1)
def test_statistics(games: Games, verdicts: Verdicts) -> None:
    """Over many games, nothing else sways the endings, lengths and damage"""
    played = [tally.summary for tally in verdicts.samples("games") if tally.summary]
    if games.lab.one_case_only:
        _play_unwatched(games, verdicts.statistics, 1)
        return
    if not any(game.ending for game in played):
        raise verdicts.first_crash() or unseen(events.ANY_ENDING, verdicts.failures)
    if any(rule != "R22" for rule in verdicts.failures):
        return  # the broken rule has lost its points, and would skew the statistics too
    wanted = min(GAMES, round(MOST_TURNS / mean(verdicts.statistics.turns)))
    played += _play_unwatched(games, verdicts.statistics, wanted - len(played))
    try:
        _expect_as_the_rules_make_them(played, verdicts.statistics)
    except Failure as failure:
        if not _chance_is_at_fault(games, verdicts):
            failure.case = verdicts.replay
            raise


def _play_unwatched(games: Games, statistics: Statistics, count: int) -> list[GameSummary]:
    closing, played = min(games.lab.remote.seconds + SECONDS, TOTAL_SECONDS - SECONDS), []
    unwatched = games.play_unwatched(count, statistics.turn_cap)
    while games.lab.remote.seconds < closing and (game := next(unwatched, None)):
        played.append(game)
    return played


def _expect_as_the_rules_make_them(played: list[GameSummary], statistics: Statistics) -> None:
    for what, values, histogram in (
        ("the mean number of turns", [game.turns for game in played], statistics.turns),
        ("the party's mean damage", [game.damage for game in played], statistics.damage),
    ):
        expect_mean(
            what, values, histogram, ERRORS * standard_error(histogram) + FREE * mean(histogram)
        )
    endings = Counter(game.ending for game in played)
    for ending in ENDINGS:
        chance = statistics.endings[ending] / statistics.games
        spread = chance * (1 - chance) + ERRORS / statistics.games
        slack = ERRORS * math.sqrt(spread / statistics.games) + 4 * FREE * spread
        seen = sum(count for said, count in endings.items() if is_ending(said, ending))
        expect_share(f"the ending '{ending}'", seen, len(played), chance, slack)


def _chance_is_at_fault(games: Games, verdicts: Verdicts) -> bool:
    """Whether a check of the set-up or of a frequency has been charged with the cause."""
    return (
        fails(test_setup.test_rooms, games)
        or fails(test_setup.test_adventurers, games)
        or fails(test_setup.test_creatures, games)
        or fails(test_adventurers.test_sneaker, games, verdicts)
        or any(
            fails(test, verdicts)
            for test in (
                test_moves.test_connections,
                test_moves.test_moves_are_uniform,
                test_creatures.test_orbiter,
                test_creatures.test_blinker,
            )
        )
    )
