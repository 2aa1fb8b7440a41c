"""What `coursepack regen` saw in many games of the reference."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path

from autograder.faults import GraderError
from autograder.rotla.figures import Figures

FILE = Path(__file__).parents[1] / "statistics.json"
Histogram = dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Statistics:
    """The keys of statistics.json, in the file's order."""

    games: int
    games_wanted: int = 0
    turn_cap: int
    endings: Histogram
    turns: Histogram
    damage: Histogram = field(default_factory=dict)
    creatures_left: Histogram = field(default_factory=dict)
    figures: dict[str, float] = field(default_factory=dict)  # any that it lacks are the handout's
    stamp: str = ""


def read_statistics(path: Path = FILE) -> Statistics:
    try:
        return Statistics(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        raise GraderError(f"{path} is missing or damaged: run `coursepack regen`") from None


def statistics_for(term: Figures) -> Statistics:
    """The grader's own statistics, provided that their games were played by the term's figures."""
    statistics = read_statistics()
    if asdict(Figures()) | statistics.figures | {"runs": term.runs} != asdict(term):
        raise GraderError("The statistics are from other figures. Run `coursepack regen`.")
    return statistics


def mean(histogram: Histogram) -> float:
    return sum(int(value) * count for value, count in histogram.items()) / sum(histogram.values())


def standard_error(histogram: Histogram) -> float:
    centre = mean(histogram)
    squares = sum((int(value) - centre) ** 2 * count for value, count in histogram.items())
    return math.sqrt(squares) / sum(histogram.values())
