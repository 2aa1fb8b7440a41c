"""Frequency tests that a correct program all but never fails. docs/staff/grader.md adds them up."""

import math
from collections.abc import Callable, Mapping
from typing import TypeVar

from autograder.faults import Count, Failure, Frequency

TAIL = 1e-9  # the greatest chance that one side of one comparison fails a correct program
DOUBT = 1e-3  # the greatest chance that sampling stops before it has found a real bias

Key = TypeVar("Key")


def binomial_tail(seen: int, trials: int, chance: float) -> float:
    """The exact chance of a count as far out as `seen`, on its side of the mean."""
    if chance in (0, 1):
        return float(seen == trials * chance)
    if seen > trials * chance:
        seen, chance = trials - seen, 1 - chance
    ways = math.lgamma(trials + 1) - math.lgamma(seen + 1) - math.lgamma(trials - seen + 1)
    term = math.exp(ways + _log_likelihood(seen, trials, chance))
    total = 0.0
    while term > total * 1e-12:
        total += term
        term *= seen / (trials - seen + 1) * (1 - chance) / chance
        seen -= 1
    return total


def beyond_belief(seen: int, trials: int, chance: float, running: bool = False) -> bool:
    """Whether `seen` successes in `trials` are too unlikely to be luck.

    A count is `running` if the number of trials may depend on their results, which rules out the
    binomial test. Its test is the likelihood ratio of a uniformly unknown chance to `chance`. By
    Ville's inequality, the chance that this ever exceeds 1 / TAIL is at most TAIL.
    """
    if not running or chance in (0, 1):
        return binomial_tail(seen, trials, chance) < TAIL
    any_chance = math.lgamma(seen + 1) + math.lgamma(trials - seen + 1) - math.lgamma(trials + 2)
    return any_chance - _log_likelihood(seen, trials, chance) > -math.log(TAIL)


def might_be(seen: int, trials: int, chance: float, other: float) -> bool:
    """Whether more trials are needed to rule out that the true chance is `other`."""
    ratio = _log_likelihood(seen, trials, other) - _log_likelihood(seen, trials, chance)
    return ratio > math.log(DOUBT)


def expect_share(
    what: str, seen: int, trials: int, chance: float, slack: float = 0, *, running: bool = False
) -> None:
    """Fail if `seen` of `trials` is beyond belief for every chance within `slack` of `chance`."""
    nearest = min(max(seen / trials, chance - slack), chance + slack) if trials else chance
    if beyond_belief(seen, trials, nearest, running):
        rest = Count("did not", trials - seen, trials * (1 - chance))
        counts = [Count("happened", seen, trials * chance), rest]
        raise Failure(_unlikely(what, seen, trials, chance), exhibit=Frequency(what, counts, 0))


def expect_counts(
    what: Callable[[Key], str],
    counts: Mapping[Key, int],
    chances: Mapping[Key, float],
    *,
    running: bool = False,
) -> None:
    """`expect_share` for each outcome in `chances`. The one furthest out is named."""
    trials, keys = sum(counts.values()), list(chances)
    bars = [Count(str(key), counts.get(key, 0), trials * chances[key]) for key in keys]
    wrong = [k for k in keys if beyond_belief(counts.get(k, 0), trials, chances[k], running)]
    if wrong:
        # Prefer an outcome that never happened, which is the easiest for a student to act on.
        key = min(
            wrong,
            key=lambda k: (
                bool(counts.get(k)),
                binomial_tail(counts.get(k, 0), trials, chances[k]),
            ),
        )
        message = _unlikely(what(key), counts.get(key, 0), trials, chances[key])
        raise Failure(message, exhibit=Frequency(what(key), bars, keys.index(key)))


def expect_mean(what: str, values: list[int], histogram: Mapping[str, int], slack: float) -> None:
    """Fail if the mean is beyond belief for `histogram`, by Chernoff's bound, even with `slack`."""
    total = sum(histogram.values())
    chances = {int(value): count / total for value, count in histogram.items()}
    expected = sum(value * chance for value, chance in chances.items())
    mean = sum(values) / len(values)
    excess = abs(mean - expected) - slack
    sign = math.copysign(1, mean - expected)

    def log_bound(tilt: float) -> float:
        moment = sum(p * math.exp(sign * tilt * (v - expected)) for v, p in chances.items())
        return len(values) * (math.log(moment) - tilt * excess)

    if excess > 0 and min(log_bound(0.3 * 0.85**step) for step in range(36)) < math.log(TAIL):
        raise Failure(
            f"{what}: expected about {expected:.2f} over {len(values):,} games, but it was "
            f"{mean:.2f}. That is far beyond bad luck.",
            exhibit=Frequency(what, [Count("mean", mean, expected)], 0),
        )


def _log_likelihood(seen: int, trials: int, chance: float) -> float:
    return seen * math.log(chance) + (trials - seen) * math.log1p(-chance)


def _unlikely(what: str, seen: int, trials: int, chance: float) -> str:
    times = "once" if seen == 1 else f"{seen:,} times"
    happened = f"happened {times} ({seen / trials:.1%})" if seen else "never happened"
    return (
        f"{what}: expected about {trials * chance:,.0f} times in {trials:,} ({chance:.1%}), "
        f"but it {happened}. That is far beyond bad luck."
    )
