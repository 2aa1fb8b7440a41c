"""Work that several checks share, done once and only if one of them asks for it."""

import pytest

from autograder.lab import Lab
from autograder.rotla.play.games import Games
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
    return Runs(games, verdicts)
