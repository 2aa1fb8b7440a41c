"""What to say when work is checked on another Python than the one that grades it."""

import sys
from dataclasses import replace

from autograder.faults import Crash
from autograder.report.outcome import Outcome
from autograder.settings import Settings

GRADESCOPES_OWN = "3.10"  # in its default image, for a course that names no version
# How code fails on a Python that is too old for it.
TOO_NEW = {"SyntaxError", "ImportError", "ModuleNotFoundError", "AttributeError", "NameError"}
TOO_NEW |= {"TypeError", "IndentationError"}


def series(version: str) -> tuple[int, ...]:
    """Releases that differ only in their third number run the same programs."""
    return tuple(map(int, version.split(".")[:2]))


def runs_on_older(settings: Settings) -> bool:
    return not settings.interpreter and sys.version_info[:2] < series(
        settings.python or GRADESCOPES_OWN
    )


def with_version_notice(settings: Settings, outcome: Outcome) -> Outcome:
    """The outcome, with a notice if the difference could change it."""
    return replace(outcome, notices=[*outcome.notices, *_notices(settings, outcome)])


def _notices(settings: Settings, outcome: Outcome) -> list[str]:
    graded = settings.python or GRADESCOPES_OWN
    if settings.interpreter or outcome.refused or sys.version_info[:2] == series(graded):
        return []
    difference = "This is Python {}.{}, and grades are given on {}.".format(
        *sys.version_info[:2], graded
    )
    if not runs_on_older(settings):
        return [f"{difference} Anything newer than {graded} passes here and fails there."]
    if outcome.deprecations:
        lines = [f"{difference} It may lack what this one warns of:", *outcome.deprecations]
        return ["\n  ".join(lines)]
    failures = [check.failure for check in outcome.failed]
    if any(isinstance(each, Crash) and each.kind in TOO_NEW for each in failures):
        return [f"{difference} If a line below uses something newer, it fails only here."]
    return []
