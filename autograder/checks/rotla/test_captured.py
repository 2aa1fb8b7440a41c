"""H6 and H7: the captured runs."""

import pytest

from autograder.checks import check, fails
from autograder.checks.rotla.test_program import test_renderer as renderer
from autograder.documents.files import find
from autograder.lab import Lab
from autograder.rotla.play.captured import CapturedGame, CapturedRuns
from autograder.rotla.play.games import Games
from autograder.rotla.play.runs import Runs
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.review.flags import review_game


@pytest.fixture(scope="module")
def single(lab: Lab, verdicts: Verdicts, runs: Runs) -> CapturedGame:
    path, text = find(lab, "SingleGameRun.txt")
    review_game(lab, text)
    return CapturedGame(path, text, verdicts, runs)


@pytest.fixture(scope="module")
def multiple(lab: Lab, verdicts: Verdicts, runs: Runs) -> CapturedRuns:
    return CapturedRuns(*find(lab, "MultipleGameRun.txt"), verdicts, runs)


@check("H6.1", "output", task=9, share=2)
def test_captured_boards(single: CapturedGame) -> None:
    """SingleGameRun.txt has every room of every turn"""
    single.expect("boards")


@check("H6.2", "output", task=9, share=1)
def test_captured_status(single: CapturedGame) -> None:
    """SingleGameRun.txt has a whole status report after each board"""
    single.expect("status")


@check("H6.3", "output", task=9, share=1)
def test_captured_ending(single: CapturedGame) -> None:
    """SingleGameRun.txt closes with the game's ending"""
    single.expect("ending")


@check("H6.4", "output", task=9, share=1)
def test_captured_play(single: CapturedGame, games: Games, verdicts: Verdicts) -> None:
    """SingleGameRun.txt shows a game that the rules allow"""
    # Boards that are drawn wrongly prove nothing about the play.
    single.expect("play", excused=lambda: fails(renderer, games, verdicts))


@check("H7.1", "output", task=9, share=2)
def test_captured_runs(multiple: CapturedRuns) -> None:
    """MultipleGameRun.txt has $runs numbered runs"""
    multiple.expect("runs")


@check("H7.2", "output", task=9, share=1)
def test_captured_wording(multiple: CapturedRuns) -> None:
    """MultipleGameRun.txt gives each run's ending"""
    multiple.expect("wording")


@check("H7.3", "output", task=9, share=1)
def test_captured_summary(multiple: CapturedRuns) -> None:
    """MultipleGameRun.txt has a summary that matches its runs"""
    multiple.expect("summary")
