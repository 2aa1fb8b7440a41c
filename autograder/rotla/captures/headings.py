"""Gives boards their turn numbers, from the one style of heading that the file keeps to."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from autograder.rotla.captures.cells import WORD
from autograder.rotla.captures.model import Board, OutputLine

_WORDS = {"rotla", "raiders", "of", "the", "lost", "arctangent", "turn", "number", "no", "board"}
_NUMBER = re.compile(r"\d{1,9}")

_Headings = dict[int, tuple[int, int]]  # from a board's index to its heading's line and turn


def number_boards(boards: list[Board], prose: list[OutputLine]) -> None:
    """Set `turn` on each board that has a heading, and start the board there."""
    starts = [board.line for board in boards]
    styles: dict[str, _Headings] = defaultdict(dict)
    for line in prose:
        if "turn" in line.plain and (turn := _turn(line.plain)) is not None:
            index = bisect_left(starts, line.number)
            if index < len(boards):
                styles[_style(line.plain)][index] = line.number, turn
    trusted = [style for style in styles if _is_trusted(style, styles[style], len(boards))]
    if trusted:
        best = max(trusted, key=lambda style: _merit(style, styles[style]))
        for index, heading in styles[best].items():
            boards[index].line, boards[index].turn = heading


def _turn(plain: str) -> int | None:
    others = [word for word in WORD.findall(plain) if word not in _WORDS]
    return int(others[0]) if len(others) == 1 and _NUMBER.fullmatch(others[0]) else None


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
    return len(headings), "rotla" in style, ":" in style, sum(line for line, _ in headings.values())
