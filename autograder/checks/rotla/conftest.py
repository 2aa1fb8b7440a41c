"""Work that several checks share, done once and only if one of them asks for it."""

from functools import partial

import pytest

from autograder.lab import Lab
from autograder.rotla.play.games import Games
from autograder.rotla.play.held_back import held_back
from autograder.rotla.play.runs import Runs
from autograder.rotla.play.verdicts import Verdicts


@pytest.fixture(scope="session")
def games(lab: Lab) -> Games:
    return Games(lab)


@pytest.fixture(scope="session")
def verdicts(games: Games, selected_rules: set[str]) -> Verdicts:
    return Verdicts(games, selected_rules)


@pytest.fixture(scope="session")
def runs(games: Games, verdicts: Verdicts) -> Runs:
    runs = Runs(games, verdicts)
    games.lab.second_looks.append(partial(held_back, games, verdicts, runs))
    return runs
