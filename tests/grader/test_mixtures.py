"""The grader is as fair and as sharp under a term's own figures. `make figures` tries more."""

from dataclasses import replace

import pytest

from autograder.rotla.play import refereed
from autograder.rotla.play.statistics import read_statistics
from coursepack.verification.specimens import Specimen, failed_checks
from tools import figures


@pytest.mark.slow
@pytest.mark.parametrize("seed", [101, 102])
def test_verify_passes_with_no_editing(tmp_path, seed):
    run = figures.verify(figures.mixture(seed), tmp_path / "course", 3000, "--sample", "6")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "treasure_to_win is" in run.stdout
    assert "max_guesses is" in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["one", "two", "three"])
@pytest.mark.parametrize("kind", ["Brawler", "Sneaker", "Runner", "Thief"])
def test_fighting_on_after_removal_is_seen_with_few_creatures(
    monkeypatch, shipped, course_settings, kind, seed
):
    # They only set the number and length of the ordinary games, so `regen` is not needed.
    monkeypatch.setattr(refereed, "statistics_for", lambda term: read_statistics())
    longest = figures.ends(figures.LENGTHEN)["rotla"]
    term = replace(course_settings["rotla"], figures=longest, seed=seed)
    guard = "if self.is_active:\n                self.fight"
    edit = "rotla/adventurers.py", guard, guard.replace(":", f" or self.name == {kind!r}:")
    specimen = Specimen(kind, shipped.reference("rotla"), edits=[edit], figures=longest)
    assert failed_checks(specimen.grade(term, lambda check: check.rule == "R9")) == ["R9"]
