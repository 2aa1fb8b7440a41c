"""Tells whether two captured games are one game, however each was printed and saved."""

import hashlib

from autograder.rotla.captures import parse

HEADING = "Fingerprint of the captured game"  # the key in the evidence that batch reads
BOARDS = 3
TAIL = 60_000  # characters


def game_fingerprint(text: str) -> str:
    """A digest of the last boards, since a console may have dropped the first ones.

    It is empty if the boards show too little to tell one game from another.
    """
    positions = [
        sorted((room, *cell[:2]) for room, cell in board.cells.items() if any(cell[:2]))
        for board in parse(text[-TAIL:]).boards[-BOARDS:]
    ]
    # Two programs that print empty boards, or in which nobody moves, have not shared a game.
    if len(set(map(repr, positions))) < 2 or sum(map(len, positions)) < 3 * BOARDS:
        return ""
    return hashlib.sha256(repr(positions).encode()).hexdigest()[:12]
