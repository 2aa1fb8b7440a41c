"""Reads one row of a board: cells of the form `room: adventurers : creatures`."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from autograder.rotla.figures import CENTRE, label
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.text import listed

LABEL = re.compile(r"(?<!\d)(\d ?- ?\d ?- ?\d)(?!\d)")
WORD = re.compile(r"[a-z]+|\d+")
PIECE = re.compile("|".join((*ADVENTURERS, *CREATURES)).lower())
_ENTRANCE = label(0, CENTRE)
_NOBODY = {"none", "empty", "null", "nobody"}
# A remark beside a cell is in round brackets, or is set off by a gap or an arrow.
_REMARK = re.compile(
    r"\((?=[^()]{0,80}[a-z]{3})[^()]{0,80}\)|(?<=[^\s:])(?:\s\s+|\t| <)(?![\s:]).*"
)


class BoardRow(NamedTuple):
    cells: tuple[tuple[str, str, str], ...] = ()  # label, Adventurers, Creatures
    unread: tuple[tuple[str, str], ...] = ()  # each other room that it names, and what is amiss


class _NoCell(Exception):
    """Says what keeps the text after a room's label from being a cell."""


def as_room(written: str) -> str:
    return written.replace(" ", "")


@lru_cache(maxsize=2048)  # most rows are empty, and come again on every board
def read_row(plain: str, swapped: bool = False) -> BoardRow:
    """The cells on a line. `swapped` takes the Creatures to be on the left."""
    margin, *parts = LABEL.split(plain)
    cells, unread = [], []
    for room, text in zip(map(as_room, parts[::2]), parts[1::2], strict=True):
        try:
            cells.append((room, *_cell(room, text, swapped)))
        except _NoCell as problem:
            unread.append((room, str(problem)))
    # Words may head a row, as in "Level 1". A sentence names a piece, or leads to no cell.
    leads_to_no_cell = unread and unread[0][0] == as_room(parts[0])
    is_sentence = PIECE.search(margin) or (leads_to_no_cell and WORD.search(margin))
    return BoardRow(() if is_sentence else tuple(cells), tuple(unread))


def _cell(room: str, text: str, swapped: bool) -> tuple[str, str]:
    """Both sides of a cell, from what follows its label."""
    try:
        return _sides(room, text, swapped)
    except _NoCell:
        return _sides(room, _REMARK.sub("", text), swapped)


@lru_cache(maxsize=2048)
def _sides(room: str, text: str, swapped: bool) -> tuple[str, str]:
    parts = text.lstrip(")]").split(":")
    if room == _ENTRANCE and len(parts) == 2 and not parts[0].strip():
        # No Creature is ever at the entrance, so its cell may leave their side out.
        with suppress(_NoCell):
            return _initials(parts[1], ADVENTURERS), ""
    if len(parts) == 3 and not WORD.search(parts[0]):
        del parts[0]
    elif len(parts) != 2 or not parts[0]:  # "1-1-1: B" does not say which side B is on
        raise _NoCell("is not followed by two sides with a colon between them")
    adventurers, creatures = reversed(parts) if swapped else parts
    return _initials(adventurers, ADVENTURERS), _initials(creatures, CREATURES)


def _initials(side: str, names: tuple[str, ...]) -> str:
    """The sorted initials on one side of a cell."""
    allowed = [name[0] for name in names]
    initials = ""
    for word in WORD.findall(side):
        if word.removesuffix("s").title() in names:
            initials += word[0]
        elif {*word.upper()} <= {*allowed}:
            initials += word
        elif word not in _NOBODY and word != "room":
            whose = "Adventurers" if names is ADVENTURERS else "Creatures"
            raise _NoCell(
                f'has "{word[:20].upper()}" on the side of the {whose}, '
                f"whose initials are {listed(allowed)}"
            )
    return "".join(sorted(initials.upper()))
