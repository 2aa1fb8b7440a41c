"""The arithmetic behind "under one in a million"."""

import math
from collections import Counter
from fractions import Fraction

import pytest

from autograder import odds
from autograder.faults import Failure, GraderError
from autograder.rotla.play.statistics import mean, read_statistics


@pytest.mark.parametrize(("seen", "trials"), [(0, 120), (3, 120), (20, 120), (45, 120), (120, 120)])
def test_binomial_tails_are_exact(seen, trials):
    chance = Fraction(1, 6)
    side = range(seen + 1) if seen <= trials * chance else range(seen, trials + 1)
    exact = sum(math.comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in side)
    assert odds.binomial_tail(seen, trials, 1 / 6) == pytest.approx(float(exact), rel=1e-6, abs=0)


def test_the_bound_on_a_mean_never_fails_what_the_exact_tail_allows():
    for heads in range(380, 621, 4):
        try:
            odds.expect_mean("a coin", [1] * heads + [0] * (1000 - heads), {"0": 1, "1": 1}, 0)
        except Failure:
            assert odds.binomial_tail(heads, 1000, 0.5) < odds.TAIL
    with pytest.raises(Failure):
        odds.expect_mean("a coin", [1] * 700 + [0] * 300, {"0": 1, "1": 1}, 0)


def test_a_running_count_is_seldom_beyond_belief_wherever_it_stops(monkeypatch):
    """The exact chance that a fair sequence ever crosses a line that is near enough to cross."""
    monkeypatch.setattr(odds, "TAIL", 0.01)
    alive, crossed = {0: 1.0}, 0.0
    for trials in range(1, 301):
        step = Counter()
        for seen, chance in alive.items():
            step[seen] += chance * 5 / 6
            step[seen + 1] += chance / 6
        alive = {k: p for k, p in step.items() if not odds.beyond_belief(k, trials, 1 / 6, True)}
        crossed += sum(step.values()) - sum(alive.values())
    assert 0.001 < crossed < 0.01


@pytest.mark.slow
def test_all_the_comparisons_together_stay_under_one_in_a_million(
    graded, edited, shipped, monkeypatch
):
    """RotLA is counted on the deepest map, which has the most rooms to compare."""
    sides = Counter()
    beyond_belief = odds.beyond_belief

    def counted(seen, trials, chance, running=False):
        sides[assignment] += 1 if running else 2
        return beyond_belief(seen, trials, chance, running)

    monkeypatch.setattr(odds, "beyond_belief", counted)
    for assignment in ("guessing_game", "rotla"):
        reference = shipped.reference(assignment)
        if assignment == "rotla":
            reference = edited(
                "rotla", ("rotla/facility.py", "_LEVEL_COUNT = 4", "_LEVEL_COUNT = 6")
            )
        graded(assignment, reference, *(f"{kind}{n}" for kind in "GR" for n in range(1, 19)))
    sides["rotla"] += 2 * 5  # R19's two means and three endings
    assert all(10 < count < 1e-6 / odds.TAIL for count in sides.values()), sides


def test_the_references_figures_agree_with_an_independent_simulation():
    figures = read_statistics()
    games = figures.games
    assert games >= 100_000
    # The tolerances are four standard errors, and for turns the 0.02 that the cap takes off.
    assert figures.endings["all Adventurers eliminated"] / games == pytest.approx(0.01, abs=0.0015)
    assert figures.endings["all Creatures eliminated"] / games == pytest.approx(0.003, abs=0.0008)
    assert mean(figures.turns) == pytest.approx(14.12, abs=0.11)
    assert mean(figures.damage) == pytest.approx(4.32, abs=0.04)
    assert mean(figures.creatures_left) == pytest.approx(5.56, abs=0.03)


@pytest.mark.parametrize("text", [None, "half a file", "[]", '{"games": 1}'])
def test_missing_or_damaged_statistics_are_the_graders_fault(tmp_path, text):
    if text:
        (tmp_path / "statistics.json").write_text(text)
    with pytest.raises(GraderError, match="coursepack regen"):
        read_statistics(tmp_path / "statistics.json")
