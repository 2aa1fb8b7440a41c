"""Reads one row of a board: cells of the form `room: adventurers : creatures`."""

import re
from functools import lru_cache
from string import digits
from typing import NamedTuple

from autograder.rotla.figures import CENTRE, label
from autograder.rotla.names import ADVENTURERS, CREATURES

LABEL = re.compile(r"(?<!\d)(\d ?- ?\d ?- ?\d)(?!\d)")
WORD = re.compile(r"[a-z]+|\d+")
_MARGIN = {"level", "floor", "room", "entrance", *digits}
_ENTRANCE = label(0, CENTRE)
_NOBODY = {"none", "empty", "null", "nobody"}


class BoardRow(NamedTuple):
    cells: tuple[tuple[str, str, str], ...] = ()  # label, Adventurers, Creatures
    garbled: bool = False  # it starts as a row does, but has a cell that can't be read


def as_room(written: str) -> str:
    return written.replace(" ", "")


@lru_cache(maxsize=2048)  # most rows are empty, and come again on every board
def read_row(plain: str) -> BoardRow:
    """The cells on a line. A sentence that mentions a room has none."""
    margin, *parts = LABEL.split(plain)
    if not parts or not _MARGIN.issuperset(WORD.findall(margin)):
        return BoardRow()
    cells = tuple(
        (room, *sides)
        for room, rest in zip(map(as_room, parts[::2]), parts[1::2], strict=True)
        if (sides := _sides(rest) or (_one_side(rest) if room == _ENTRANCE else None))
    )
    return BoardRow(cells, garbled=len(cells) < len(parts) // 2)


@lru_cache(maxsize=512)
def _sides(text: str) -> tuple[str, str] | None:
    """Both sides of a cell, from what follows its label."""
    parts = text.lstrip(")]").split(":")
    if len(parts) == 3 and not WORD.search(parts[0]):
        del parts[0]
    elif len(parts) != 2 or not parts[0]:  # "1-1-1: B" does not say which side B is on
        return None
    adventurers = _initials(parts[0], ADVENTURERS)
    creatures = _initials(parts[1], CREATURES)
    return None if adventurers is None or creatures is None else (adventurers, creatures)


def _one_side(text: str) -> tuple[str, str] | None:
    """No Creature is ever at the entrance, so its cell may leave their side out."""
    return _sides(f"{text}:") if text.lstrip(")] ").startswith(":") else None


def _initials(side: str, names: tuple[str, ...]) -> str | None:
    """The sorted initials on one side of a cell, or None if it holds anything else."""
    allowed = {name[0] for name in names}
    initials = ""
    for word in WORD.findall(side):
        if word.removesuffix("s").title() in names:
            initials += word[0]
        elif allowed.issuperset(word.upper()):
            initials += word
        elif word not in _NOBODY and word != "room":
            return None
    return "".join(sorted(initials.upper()))
