"""Keeps working the checks and pages that staff modelled on those of releases 1.0.0 and 1.1.0.

Each assignment has a module here, which restores its old imports and is a pytest plugin with its
old fixtures. The shipped checks use none of this.
"""

import importlib
from types import ModuleType

from autograder.settings import Settings


def restore_names(settings: Settings) -> ModuleType:
    """Make the old imports work, and return the plugin that the old checks need."""
    common = importlib.import_module("autograder.released.common")
    common.restore_names()
    if settings.assignment not in ("guessing_game", "rotla"):
        return common
    plugin = importlib.import_module(f"autograder.released.{settings.assignment}")
    plugin.restore_names(settings.figures)
    return plugin


def rules_of(values: dict[str, float]) -> ModuleType:
    """What `autograder.referee.rules` was, under these figures."""
    from autograder.rotla import names
    from autograder.rotla.figures import Figures

    figures = Figures(**values)  # type: ignore[arg-type]
    bonuses = {"fight_bonus": figures.fight_bonus, "search_bonus": figures.search_bonus}
    rules = ModuleType("autograder.referee.rules")
    vars(rules).update({k: v for k, v in vars(names).items() if not k.startswith("_")})
    vars(rules).update({k.upper(): v for k, v in (vars(figures) | vars(figures.map)).items()})
    vars(rules).update({k.upper(): v for k, v in bonuses.items()}, due_ending=figures.due_ending)
    rules.__file__ = names.__file__  # checks find statistics.json beside it
    return rules
