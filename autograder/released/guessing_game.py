"""What GuessingGame's checks of releases 1.0.0 and 1.1.0 use, and today's do not."""

from typing import Any

import pytest

from autograder import text
from autograder.guessing_game import game, limits, session, wording
from autograder.guessing_game.figures import Figures
from autograder.released.common import FirstLab, adapt_arguments, provide


def restore_names(values: dict[str, Any]) -> None:
    guesses = Figures(**values).max_guesses
    provide("autograder.checks.guessing_game.remote", text, wording, game, GUESSES=guesses)
    provide("autograder.guessing_game.reach", limits, Reach=limits.Limits)
    vars(session).update(Line=session.ScriptLine)


@pytest.fixture(scope="session")
def reach(limits: limits.Limits) -> limits.Limits:
    return limits


def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> None:
    adapt_arguments(pyfuncitem, "guessing_game", lab=FirstGuessingLab)


class FirstGuessingLab(FirstLab):
    def ask(self, operation: str, shape: Any, /, *seconds: float, **arguments: Any) -> Any:
        """Two of the probe's operations took less, and answered in another form."""
        if operation == "bypasses" and shape == [(str, str)]:
            return [found[:2] for found in self.real.ask(operation, [list], **arguments)]
        if operation == "play_console" and "limit" not in arguments:
            limit = Figures(**self.settings.figures).max_guesses
            shape = shape | {"exchanges": [session.EXCHANGE]}
            played = self.real.ask(operation, shape, *seconds, limit=limit, **arguments)
            for exchange in played["exchanges"]:
                exchange["replies"] = [reply for _, reply in exchange["calls"]]
            return played
        return self.real.ask(operation, shape, *seconds, **arguments)
