"""R19 and R22: the engine's endings and seeds."""

import contextlib
import re

from autograder.checks import check, require
from autograder.faults import Crash, Failure, SourceLine
from autograder.rotla.play import batches
from autograder.rotla.play.blame import at
from autograder.rotla.play.games import DICE, ORDINARY, GamePlan, Games
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.record import Record
from autograder.rotla.referee import events
from autograder.rotla.referee.verdict import Moment
from autograder.rotla.validation import reading
from autograder.text import decode

GLOBAL_RANDOM = re.compile(r"(?<![\w.])random\.[a-z]\w+\(|from random import [a-z*]|= random$")
SHARED = "Look for a list or a counter on a class, in a module or in a default argument."


@check("R19.1", "output", task=7, share=1)
def test_endings(verdicts: Verdicts) -> None:
    """ending() names each of the three endings, at the end of the turn"""
    verdicts.obeyed("R19", *events.ENDING.values(), batch="endings")


@check("R22.1", "rules", task=7, share=1)
def test_one_seed_one_game(games: Games, verdicts: Verdicts) -> None:
    """All chance comes from the generator, and games share no state"""
    if failure := verdicts.failures.get("R22"):
        uses = _uses_of_random(games.lab.submission.program)
        told = Failure("\n".join([failure.message, *map(str, uses)]), failure.case)
        told.cause, told.source = failure.cause, uses
        raise told
    verdicts.witnessed(events.MOVE)
    problem = f"a game went differently after another had been played. {SHARED}"
    require(not games.share_state, problem)
    plain = [GamePlan(case, ORDINARY, 15) for case in games.lab.cases("seeds", 4)]

    def play(**options: bool) -> list[Record]:
        return [record for _, record in games.play_each(plain, verdicts.figures, **options)]

    first = play()
    for game, one, again, beside in zip(plain, first, play(), play(neighbour=True), strict=True):
        with game.case:
            problem = (
                "one seed gave two different games. Look for a `random.Random()` of your own, in a "
                "default argument too, or for state that is left over from an earlier game."
            )
            require(one[:4] == again[:4], problem)
            problem = f"a game went differently with another in progress. {SHARED}"
            require(one[:4] == beside[:4], problem)
    require(len(set(map(repr, first))) == len(first), "two seeds gave the very same game.")
    _expect_no_order_of_a_set(games, verdicts)
    for case in games.lab.cases("dice", 1):
        with case, contextlib.suppress(Crash):  # which R7 reports
            games.lab.load("Dice")
            problem = (
                "`Dice(generator)` rolled differently for one seed. It must use its generator."
            )
            require(games.lab.ask("roll", DICE, seed=case.seed, count=50)["repeats"], problem)


def _uses_of_random(program: dict[str, bytes]) -> list[SourceLine]:
    return [
        SourceLine(name, number, "", line.strip()[:120])
        for name, source in program.items()
        if name.startswith("rotla/") and name.endswith(".py")
        for number, line in enumerate(decode(source).splitlines(), 1)
        if GLOBAL_RANDOM.search(line[:300])
    ][:5]


def _expect_no_order_of_a_set(games: Games, verdicts: Verdicts) -> None:
    """Play crowded games again in a process that hashes otherwise, as the next run at home will."""
    if not games.may_use_sets:
        return
    crowded = batches.melees(games.lab.cases)
    crowded += [GamePlan(case, ORDINARY, 15) for case in games.lab.cases("hash-order", 20)]
    first = list(games.while_time_lasts(games.play_each(crowded, verdicts.figures), 2, 5))
    games.lab.remote.restart(hash_seed=1)
    try:
        second = list(games.play_each(crowded[: len(first)], verdicts.figures))
    finally:
        games.lab.remote.restart(hash_seed=0)
    for (case, one), (_, other) in zip(first, second, strict=True):
        with reading([one, other]):
            if moment := _first_difference(one, other, verdicts):
                message = (
                    "one seed gave two different games in two runs of Python, from "
                    f"{f'turn {moment.turn}' if moment.turn else 'the start'} on. The order of a "
                    "set changes from run to run, so don't choose from one or loop over one."
                )
                raise at(Failure(message, case), moment)


def _first_difference(one: Record, other: Record, verdicts: Verdicts) -> Moment | None:
    if one.start != other.start:
        return Moment(one, verdicts.figures, 0)
    for number, (turn, twin) in enumerate(zip(one.turns, other.turns, strict=False), 1):
        for index, (step, same) in enumerate(zip(turn.steps, twin.steps, strict=False)):
            if step != same:
                return Moment(one, verdicts.figures, number, index)
    return None
