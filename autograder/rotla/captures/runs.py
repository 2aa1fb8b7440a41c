"""Reads a multiple run: each game's number and ending."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from autograder.rotla.captures.endings import PHRASE, meant_ending, sounds_final, stated_ending
from autograder.rotla.captures.model import OutputLine, PrintedRun
from autograder.rotla.captures.summary import TITLE, EndingCount, counts_on, read_summary
from autograder.rotla.figures import Figures
from autograder.rotla.names import ENDINGS

_NUMBERED = re.compile(
    r"(?<![a-z])(run|game|simulation|sim|trial|round|iteration)"
    r"(?: number| no)?[ \t#:.=(\[-]{0,6}(\d{1,9})(?!\d| (?:times|games|runs))"
    r"(?: ?(?:/|of) ?\d{1,9})?\s{0,8}([^\w\s]?)"
)
_LISTED = re.compile(r"[ #(\[|]{0,4}()(\d{1,9})(?!\d|-\d|\.\d| (?:times|games|runs))\s{0,8}(\W?)")
_WORDS = re.compile("[a-z]{2}")
_STATED_HERE, _STATED_BELOW, _MEANT, _OTHER_WORDS, _NOTHING = range(5)


class _Start(NamedTuple):
    """A line that numbers a game."""

    number: int
    style: tuple[str, str]  # the word before the number, and the mark after it
    rest: str


def read_runs(
    prose: list[OutputLine], figures: Figures
) -> tuple[list[PrintedRun], dict[str, EndingCount]]:
    """The runs and the summary. Numbered runs are preferred, if they account for the endings."""
    starts = _starts(prose, figures)
    others = [line for line in prose if line.number not in starts]
    unnumbered = _unnumbered(others, figures)
    runs = _numbered(prose, starts, figures)
    if len(runs) < min(len(unnumbered), figures.runs) / 2:
        runs = unnumbered
    return runs, read_summary(others, runs, figures)


def _starts(prose: list[OutputLine], figures: Figures) -> dict[int, _Start]:
    """The lines that may number a game, by line number."""
    starts: dict[int, _Start] = {}
    numbers: set[int] = set()
    uncounted: set[str] = set()  # under a summary's title, "29 all treasure found" is no run
    summed_up: set[int] = set()  # the runs above that title, which a remark may mention again
    for line in prose:
        match = _NUMBERED.search(line.plain) or _LISTED.match(line.plain)
        if TITLE.search(line.plain) and not match:
            uncounted = set(ENDINGS)
            summed_up |= numbers
            numbers.clear()
        if match and int(match[2]) in summed_up and _WORDS.search(line.plain, 0, match.start()):
            match = None
        counted = uncounted.intersection(counts_on(line.plain, figures)) if uncounted else None
        if match and not (counted and _may_be_a_count(match, first=not starts)):
            rest = line.plain[match.end() :]
            mark = match[3] or ("word" if rest else "")
            starts[line.number] = _Start(int(match[2]), (match[1], mark), rest)
            numbers.add(int(match[2]))
        elif counted and (match or PHRASE.search(line.plain)):
            uncounted -= counted
    # A bare number starts a run only if it does so more often than a summary has lines.
    uses = Counter(start.style for start in starts.values())
    return {
        number: start
        for number, start in starts.items()
        if start.style[0] or uses[start.style] > len(ENDINGS)
    }


def _may_be_a_count(match: re.Match[str], first: bool) -> bool:
    """A bare number may be a summary's count, unless it is the "1." that opens a list."""
    return not match[1] and not (first and int(match[2]) <= 1 and match[3] in (".", ")", ":"))


def _numbered(
    prose: list[OutputLine], starts: dict[int, _Start], figures: Figures
) -> list[PrintedRun]:
    """Take the clearest runs first. A vaguer line counts only for a number that they lack."""
    readings = (_best_reading(*section, figures) for section in _sections(prose, starts, figures))
    candidates = sorted(readings, key=lambda pair: pair[0])
    runs: list[PrintedRun] = []
    for _, group in groupby(candidates, key=lambda pair: pair[0]):
        if len(runs) < figures.runs:
            taken = {run.number for run in runs}
            runs += [run for _, run in group if run.number not in taken]
    if not any(run.meaning or run.source for run in runs) and len(runs) < figures.runs / 2:
        return []
    runs.sort(key=lambda run: run.line)
    return _merged(runs, [list(group) for _, group in groupby(runs, key=lambda run: run.number)])


def _merged(runs: list[PrintedRun], groups: list[list[PrintedRun]]) -> list[PrintedRun]:
    """One run for each group, if the file gives its runs a few lines each that agree."""
    agree = all(len({run.meaning for run in group} - {None}) <= 1 for group in groups)
    if not agree or sum(1 < len(group) <= 3 for group in groups) <= len(groups) / 2:
        return runs
    return [min(group, key=lambda run: (not run.ending, not run.meaning)) for group in groups]


def _sections(
    prose: list[OutputLine], starts: dict[int, _Start], figures: Figures
) -> list[tuple[_Start, list[OutputLine]]]:
    """Each start in the file's own style, or with an ending beside it, and the lines under it."""
    style = _usual_style(prose, starts, figures)
    sections: list[tuple[_Start, list[OutputLine]]] = []
    for line in prose:
        start = starts.get(line.number)
        if start and (start.style == style or stated_ending(line.plain)):
            sections.append((start, [line]))
        elif sections and not start and not counts_on(line.plain, figures):
            sections[-1][1].append(line)
    return sections


def _usual_style(
    prose: list[OutputLine], starts: dict[int, _Start], figures: Figures
) -> tuple[str, str] | None:
    """The style whose starts most often have an ending beside or just under them."""
    merit: Counter[tuple[str, str]] = Counter()
    seen = set()  # a number counts once, however often a debug print repeats it
    for line, below in zip(prose, [*prose[1:], *prose[-1:]], strict=True):
        if start := starts.get(line.number):
            beside = stated_ending(line.plain) or meant_ending(start.rest)
            under = below.number not in starts and sounds_final(below.plain, figures)
            is_sentence = start.style[1] == "word"
            weight = 4 if beside else 3 if under else 1 if is_sentence else 2
            if (start.style, start.number) not in seen:
                seen.add((start.style, start.number))
                merit[start.style] += weight * (start.number <= figures.runs)
    return max(merit, key=merit.__getitem__, default=None)


def _best_reading(
    start: _Start, lines: list[OutputLine], figures: Figures
) -> tuple[int, PrintedRun]:
    head, *below = lines
    for line in (head, *below):
        if ending := stated_ending(line.plain):
            clarity = _STATED_HERE if line is head else _STATED_BELOW
            return clarity, PrintedRun(head.number, start.number, ending, ending, line)
    if meaning := meant_ending(start.rest):
        return _MEANT, PrintedRun(head.number, start.number, None, meaning, head)
    if final := next((line for line in below if sounds_final(line.plain, figures)), None):
        return _MEANT, PrintedRun(head.number, start.number, None, meant_ending(final.plain), final)
    if _WORDS.search(start.rest):
        return _OTHER_WORDS, PrintedRun(head.number, start.number, None, None, head)
    return _NOTHING, PrintedRun(head.number, start.number, None)


def _unnumbered(lines: list[OutputLine], figures: Figures) -> list[PrintedRun]:
    stated, free = [], []
    for line in lines:
        ending = stated_ending(line.plain)
        if ending and not counts_on(line.plain, figures):
            stated.append(PrintedRun(line.number, None, ending, ending, line))
        elif sounds_final(line.plain, figures) and not (
            PHRASE.search(line.plain) or counts_on(line.plain, figures)
        ):
            free.append(PrintedRun(line.number, None, None, meant_ending(line.plain), line))
    # A bare "Game over" above each stated ending is no run of its own.
    if len(stated) + len(free) > figures.runs and len(stated) > figures.runs / 2:
        free = []
    runs = sorted(stated + free, key=lambda run: run.line)
    pairs = [runs[index : index + 2] for index in range(0, len(runs), 2)]
    two_forms = all(len({run.source and run.source.plain for run in pair}) == 2 for pair in pairs)
    return _merged(runs, pairs) if two_forms and len(runs) > figures.runs else runs
