"""R19 in bulk: many whole games against the reference's figures.

It is the slowest, so only the set-up's checks run after it. Those reuse its games.
"""

import math
from collections import Counter

import pytest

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

# Room for the figures' own sampling error, and for the choices that the rules leave free.
ERRORS, FREE = 5, 0.01


@check("R19.3", "rules", task=7, share=1)
@pytest.mark.usefixtures("runs")  # which holds back points for crashes
def test_statistics(games: Games, verdicts: Verdicts) -> None:
    """Over many games, nothing else sways the endings, lengths and damage"""
    played = [tally.summary for tally in verdicts.samples("games") if tally.summary]
    unwatched = verdicts.unwatched
    played += unwatched.summaries
    if not (any(game.ending for game in played) or games.lab.one_case_only):
        raise verdicts.first_crash() or unseen(events.ANY_ENDING, verdicts.failures)
    if any(rule != "R22" for rule in verdicts.failures):
        return  # the broken rule has lost its points, and would skew the statistics too
    for crash, *_ in unwatched.counts:  # too rare for the refereed games to have shown it
        if not (games.setup_crash and games.setup_crash.cause == crash.cause):
            raise crash
    if unwatched.counts or games.lab.one_case_only:
        return
    try:
        _expect_as_the_rules_make_them(played, verdicts.statistics)
    except Failure as failure:
        if not _chance_is_at_fault(games, verdicts):
            failure.case = verdicts.replay
            raise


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
