"""A crash costs what it stops: checks of whole games earn the share of games that finish."""

import math

from autograder.faults import Crash, Failure
from autograder.rotla.play.games import Games
from autograder.rotla.play.runs import MULTIPLE, SINGLE, Runs
from autograder.rotla.play.unwatched import Sample
from autograder.rotla.play.verdicts import Verdicts

# The checks and rules that need whole games, each with its kind of run if it has one.
NEEDS = {"R19.3": None, "R20.1": None, "R22.2": None, "R21": MULTIPLE, "H7": MULTIPLE}
NEEDS |= dict.fromkeys(("R19.2", "R20.2", "H6"), SINGLE)


def held_back(
    games: Games, verdicts: Verdicts, runs: Runs, number: str, failure: Failure | None
) -> Failure | None:
    """What becomes of a check's result, once it is known how many games a crash stops."""
    name = next((each for each in NEEDS if f"{number}.".startswith(f"{each}.")), None)
    if not name or games.lab.one_case_only:
        return failure
    try:
        samples: list[Sample] = [verdicts.unwatched]
        if (options := NEEDS[name]) is not None:
            samples.append(runs.crashes_outside_the_engine(options))
    except Crash as crash:  # the engine cannot even be imported
        return failure or crash
    counts = [count for sample in samples for count in sample.counts]
    known = {each.crash.cause for each in games.lab.crash_counts}
    games.lab.crash_counts.extend(each for each in counts if each.crash.cause not in known)
    if not counts:
        return failure
    worst = max(counts, key=lambda each: each.stopped / each.played).crash
    share = math.prod(sample.share for sample in samples)
    if not share:  # nothing that the check saw happens at home
        return worst
    if failure:
        return failure
    words = f"only {share:.1%} of your games finish without a crash"
    if name == "R21":
        share **= games.term.runs
        words += f". So `--runs {games.term.runs}` finishes {share:.1%} of the time"
    held = Failure(f"{words}, and it earns that share of its points.", cause=worst.cause)
    held.credit, held.kind, held.piece = share, worst.kind, worst.piece
    return held
