"""Work that several checks share, done once and only if one of them asks for it."""

import pytest

from autograder.guessing_game.limits import Limits
from autograder.lab import Lab


@pytest.fixture(scope="session")
def limits(lab: Lab) -> Limits:
    return Limits(lab)
