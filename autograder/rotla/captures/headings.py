"""Gives boards their turn numbers, from the one style of heading that the file keeps to."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from autograder.rotla.captures.cells import WORD
from autograder.rotla.captures.model import Board, OutputLine

_WORDS = {"rotla", "raiders", "of", "the", "lost", "arctangent", "turn", "number", "no", "board"}
_NUMBER = re.compile(r"\d{1,9}")
_TURN = re.compile(r"\bturn\W{0,5}(?:(?:number|no)\W{1,3})?(\d{1,9})(?!\d|-\d-)")
_MORE = "and other words"  # ends the style of a heading that says more than its turn

_Headings = dict[int, tuple[int, int]]  # from a board's index to its heading's line and turn


def number_boards(boards: list[Board], prose: list[OutputLine]) -> None:
    """Set `turn` on each board that has a heading, and start the board there."""
    starts = [board.line for board in boards]
    styles: dict[str, _Headings] = defaultdict(dict)
    for line in prose:
        if "turn" in line.plain and (found := _heading(line.plain)):
            style, turn = found
            index = bisect_left(starts, line.number)
            if index < len(boards):
                styles[style][index] = line.number, turn
    trusted = [style for style in styles if _is_trusted(style, styles[style], len(boards))]
    if trusted:
        best = max(trusted, key=lambda style: _merit(style, styles[style]))
        for index, heading in styles[best].items():
            boards[index].line, boards[index].turn = heading


def _heading(plain: str) -> tuple[str, int] | None:
    """The style and the turn. What follows the number may change from turn to turn."""
    others = [word for word in WORD.findall(plain) if word not in _WORDS]
    if len(others) == 1 and _NUMBER.fullmatch(others[0]):
        return _style(plain), int(others[0])
    match = _TURN.search(plain)
    return (f"{_style(plain[: match.end()])} {_MORE}", int(match[1])) if match else None


def _style(plain: str) -> str:
    """Padding is left out, since it may change with the width of the number."""
    return " ".join(dict.fromkeys(re.findall(r"[a-z]+|[^\w\s]", plain)))


def _is_trusted(style: str, headings: _Headings, boards: int) -> bool:
    """A bare "turn 7" may be a debug print, unless such lines head most boards and count up."""
    turns = [turn for _, turn in headings.values()]
    rises = sum(earlier < later for earlier, later in pairwise(turns))
    return "rotla" in style or (len(turns) > boards / 2 and rises >= 0.8 * (len(turns) - 1))


def _merit(style: str, headings: _Headings) -> tuple[int, ...]:
    """Prefer the style that heads most boards, then is most like R20's, then is nearest them."""
    likeness = "rotla" in style, _MORE not in style, ":" in style
    return len(headings), *likeness, sum(line for line, _ in headings.values())
