"""What the probe's operations on the class and on the tester have in common."""

import contextlib
import random
from typing import Any

from autograder.sandbox.probe.student import StudentCode


def game_class(student: StudentCode) -> Any:
    return student.find("guessing_game", "GuessingGame")


def plain(value: Any) -> Any:
    """The value itself if JSON can carry it, and otherwise what kind of thing it is."""
    if isinstance(value, str):
        return value[:1000]
    if value is None or (isinstance(value, int) and abs(value) < 10**30):
        return value
    return {"object": "random.Random" if isinstance(value, random.Random) else type(value).__name__}


def try_to_set(game: Any, **fields: int) -> None:
    """A field that is right already is left alone, since a mutator may do more than store."""
    for field, value in fields.items():
        with contextlib.suppress(Exception):
            if getattr(game, field, None) != value:
                setattr(game, field, value)


def afresh(game: Any) -> None:
    """Reset the fields as `new_game` should have, so that a mistake there fails only G5."""
    try_to_set(game, differential=getattr(game, "max", 0), num_guesses_taken=0, game_over=False)
