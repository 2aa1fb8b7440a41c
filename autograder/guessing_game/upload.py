"""Where GuessingGame's solution lies in an upload."""

from pathlib import PurePosixPath

from autograder.submission.listing import Listing

WANTED = "guessing_game.py"


def roots(listing: Listing) -> set[PurePosixPath]:
    """The folders from which the assignment's modules could be imported."""
    return {path.parent for path in listing if path.name == WANTED}


def restored(listing: Listing) -> Listing:
    """Nothing needs restoring, since this assignment has no folder that an upload could lose."""
    return listing
