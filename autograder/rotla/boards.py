"""Compares a printed board with the game's real position (R20)."""

from autograder.rotla import names
from autograder.rotla.captures import Board, judge_board
from autograder.rotla.referee.position import Position, cell
from autograder.rotla.referee.verdict import Breach
from autograder.text import without_colour


def excerpt(text: str, lines: slice) -> str:
    """Some lines of what was printed, to follow a colon in a message."""
    return (
        "".join(f"\n    {line[:120]}" for line in without_colour(text).strip().splitlines()[lines])
        or " nothing"
    )


def judge_printed_board(
    board: Board, number: int, position: Position, rooms: set[str]
) -> Breach | None:
    """`rooms` are the engine's own. A board may show wrong ones, since R1 is charged for them."""
    true_to_the_engine = rooms != {*position.map.rooms} and rooms == board.cells.keys()
    for finding in judge_board(board):
        if not (true_to_the_engine and finding.topic == "boards"):
            return Breach(
                "R20", f"after turn {number}, {finding.message[:1].lower()}{finding.message[1:]}"
            )
    if board.turn != number:
        found = "no turn number" if board.turn is None else f"turn {board.turn}"
        return Breach("R20", f"expected the heading 'RotLA Turn {number}:', but it has {found}.")
    for room, printed in board.cells.items():
        shown, real = (printed.adventurers, printed.creatures), position.sides(room)
        if shown != real:
            surplus = len("".join(shown)) > len("".join(real)) and None in position.rooms
            hint = " The removed leave the board too (R9)." if surplus else ""
            return Breach(
                "R20",
                f"after turn {number} the engine's lists give '{cell(room, *real)}', but the board "
                f"shows '{cell(room, *shown)}'.{hint}",
            )
    return _judge_status(board, number, position)


def _judge_status(board: Board, number: int, position: Position) -> Breach | None:
    left = [position.kinds[piece] for piece in position.active(position.creatures)]
    figures = [
        (f"{kind}s remaining", board.remaining.get(kind), left.count(kind))
        for kind in names.CREATURES
    ]
    for piece in position.party:
        kind = position.kinds[piece]
        figures.append(
            (f"the {kind}'s treasure", board.treasure.get(kind), position.treasure[piece])
        )
        figures.append((f"the {kind}'s damage", board.damage.get(kind), position.damage[piece]))
    for what, shown, real in figures:
        if shown != real:
            message = (
                f"after turn {number} expected {real} for {what}, but the status shows {shown}."
            )
            return Breach("R20", message)
    return None
