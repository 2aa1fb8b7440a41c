"""A crash costs what it stops: checks of whole games earn the share of games that finish."""

from autograder.faults import Crash, Failure
from autograder.rotla.play.games import Games
from autograder.rotla.play.runs import Runs
from autograder.rotla.play.verdicts import Verdicts

# The checks and rules that need whole games: of the engine, of a single run or of a multiple one.
ENGINE, SINGLE, MULTIPLE = ("R19.3", "R20.1", "R22.2"), ("R19.2", "R20.2", "H6"), ("R21", "H7")


def held_back(
    games: Games, verdicts: Verdicts, runs: Runs, number: str, failure: Failure | None
) -> Failure | None:
    """What becomes of a check's result, once it is known how many games a crash stops."""
    names = (*ENGINE, *SINGLE, *MULTIPLE)
    name = next((each for each in names if f"{number}.".startswith(f"{each}.")), None)
    if not name or games.lab.one_case_only:
        return failure
    try:
        counts, share = verdicts.unwatched.counts, verdicts.unwatched.share
        if share and name not in ENGINE:
            sample = runs.single_sample() if name in SINGLE else runs.multiple_sample
            counts += sample.own_counts
            share = min(share, sample.share) if sample.own_counts else share
    except Crash as at_import:
        return failure or at_import
    for crash, *_ in counts:
        verdicts.as_charged(crash)
    known = {each.crash.cause for each in games.lab.crash_counts}
    games.lab.crash_counts.extend(each for each in counts if each.crash.cause not in known)
    if not counts:
        return failure
    worst = max(counts, key=lambda each: each.stopped / each.played).crash
    if not share:  # nothing that the check saw happens at home
        return failure if failure and failure.cause == worst.cause else worst
    if failure:
        return failure
    words = f"only {share:.1%} of your games finish"
    if name == "R21":
        share = min(share, verdicts.unwatched.share**games.term.runs)
        words += f". So `--runs {games.term.runs}` finishes {share:.1%} of the time"
    held = Failure(f"{words}, and it earns that share of its points.", cause=worst.cause)
    held.credit, held.kind, held.piece = share, worst.kind, worst.piece
    return held
