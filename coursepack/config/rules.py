"""An assignment's `rules:` in course.yml: the figures in which a term departs from the handout."""

import difflib
import re
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from autograder.assignments import ASSIGNMENTS
from coursepack.config.course_file import Mistake, Place

NUMBER = re.compile(r"([-+]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20})) ?(%?)", re.ASCII)
# To tell chances apart that are any closer, the checks would need too many fights.
CHANCE_STEP = Decimal("0.05")


def read_figures(assignment: str, values: Any, place: Place) -> dict[str, float]:
    """The figures that `values`, which stand at `place`, set. Raises Mistake."""
    if not values:  # every line under `rules:` is commented out
        return {}
    if assignment not in ASSIGNMENTS:
        raise Mistake(place, f"only {' and '.join(ASSIGNMENTS)} have figures to set")
    ranges = ASSIGNMENTS[assignment].ranges
    allowed = ", ".join(f"{key} ({least} to {most})" for key, (least, most) in ranges.items())
    if not isinstance(values, dict):
        raise Mistake(place, f"expected indented lines of `key: figure`. Here go: {allowed}")
    for key in values:
        if key not in ranges:
            raise Mistake((*place, key), f"no such key.{_hint(key, assignment)} Here go: {allowed}")
    return {key: _read_figure(text, *ranges[key], (*place, key)) for key, text in values.items()}


def all_figures(figures: Any) -> dict[str, float]:
    """An assignment's `Figures` by their keys, with the totals that follow from them."""
    return asdict(figures) | getattr(figures, "totals", {})


def _hint(key: str, assignment: str) -> str:
    owners = {known: name for name, each in ASSIGNMENTS.items() for known in each.ranges}
    for known in difflib.get_close_matches(key.lower(), owners, 1):
        elsewhere = "" if owners[known] == assignment else f", which goes under {owners[known]}"
        return f" Did you mean {known}{elsewhere}?"
    return ""


def _read_figure(text: Any, least: float, most: float, place: Place) -> float:
    is_chance = isinstance(least, float)
    written = NUMBER.fullmatch(str(text).strip())
    if written and (is_chance or not written[2]):
        number = Decimal(written[1]) / (100 if written[2] else 1)
        if least <= float(number) <= most and number % (CHANCE_STEP if is_chance else 1) == 0:
            return float(number) if is_chance else int(number)
    if is_chance:
        allowed = f"a number from {least} to {most}, in steps of {CHANCE_STEP}"
    else:
        allowed = f"a whole number from {least} to {most}"
    raise Mistake(place, f"expected {allowed} (found {text!r})")
