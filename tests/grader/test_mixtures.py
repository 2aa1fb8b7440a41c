"""The grader is as fair and as sharp under a term's own figures. `make figures` tries more."""

import pytest

from tools import figures


@pytest.mark.slow
@pytest.mark.parametrize("seed", [101, 102])
def test_verify_passes_with_no_editing(tmp_path, seed):
    run = figures.verify(figures.mixture(seed), tmp_path / "course", 3000, "--sample", "6")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "treasure_to_win is" in run.stdout
    assert "max_guesses is" in run.stdout
