"""Reads a multiple run's summary: how many games had each ending."""

import re
from typing import NamedTuple

from autograder.rotla.captures.endings import PHRASE, meant_ending, phrase_ending
from autograder.rotla.captures.model import OutputLine, PrintedRun
from autograder.rotla.figures import Figures

TITLE = re.compile(r"summary|totals\b|tally|statistics")
# Numbers that count something other than games with this ending.
_NOT_A_COUNT = re.compile(
    r"(?<!\d)\d{1,9}(?:\.\d{1,20})? ?(?:%|turns?\b)|(?:turns?|seed)\W{0,3}\d{1,20}"
    r"|(?:/|\bof|\brun|\bgame) ?#?\d{1,9}"
)
# R21's own form, after which a line may say anything.
_AS_ASKED = re.compile(
    rf"[^a-z]*(?:{PHRASE.pattern}) *: *(?P<games>\d{{1,9}})\b(?! ?(?:treasure|turn|%|\.\d))"
)
_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d)")


class EndingCount(NamedTuple):
    line: int
    games: int


def counts_on(plain: str, figures: Figures) -> dict[str, int]:
    """The endings that a line counts: one in any words, or several in R19's."""
    if not _NUMBER.search(plain):
        return {}
    endings = [phrase_ending(match) for match in PHRASE.finditer(plain)]
    if not endings and (meaning := meant_ending(plain)):
        endings = [meaning]
    if not endings:
        return {}
    without_goal = re.sub(rf"(?<!\d){figures.treasure_to_win} treasure", " ", plain)
    numbers = _NUMBER.findall(_NOT_A_COUNT.sub(" ", without_goal))
    if len(endings) == len(numbers):
        return dict(zip(endings, map(int, numbers), strict=True))
    as_asked = _AS_ASKED.match(plain)
    return {endings[0]: int(as_asked["games"])} if as_asked else {}


def read_summary(
    lines: list[OutputLine], runs: list[PrintedRun], figures: Figures
) -> dict[str, EndingCount]:
    """For each ending the last count, preferring R19's words and then a place under a title."""
    first, last = (runs[0].line, runs[-1].line) if runs else (0, 0)
    best: dict[str, tuple[tuple[bool, bool], EndingCount]] = {}
    titled: set[str] | None = None  # the endings counted since the last title
    for line in lines:
        if TITLE.search(line.plain):
            titled = set()
        for ending, games in counts_on(line.plain, figures).items():
            merit = bool(PHRASE.search(line.plain)), titled is not None and ending not in titled
            if titled is not None:
                titled.add(ending)
            among_runs = first < line.number < last  # where "treasure: 7" is a debug print
            if (merit[0] or not among_runs) and (ending not in best or merit >= best[ending][0]):
                best[ending] = merit, EndingCount(line.number, games)
    return {ending: count for ending, (_, count) in best.items()}
