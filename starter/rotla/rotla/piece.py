"""What Adventurers and Creatures have in common."""

import random
from abc import ABC, abstractmethod

from rotla.dice import Dice
from rotla.room import Room


class Piece(ABC):
    """Something on the board."""

    def __init__(self, room: Room, generator: random.Random, dice: Dice) -> None:
        """Start in `room`, and take all chance from `generator` and `dice` (R22)."""
        raise NotImplementedError

    @property
    def name(self) -> str:
        """What the board calls this piece, such as "Thief"."""
        raise NotImplementedError

    @property
    def room(self) -> Room:
        """The room that this piece is in."""
        raise NotImplementedError

    @property
    def is_active(self) -> bool:
        """False once the piece has been removed."""
        raise NotImplementedError

    def move_to(self, room: Room) -> None:
        """Leave the present room for `room`, whether or not the two are connected."""
        raise NotImplementedError

    def fight_roll(self) -> int:
        """A roll for a fight, with any bonus."""
        raise NotImplementedError

    def remove(self) -> None:
        """Leave the board for good (R9)."""
        raise NotImplementedError

    @abstractmethod
    def enter(self, room: Room) -> None:
        """Tell `room` that this piece has come in. To move a piece, call `move_to`."""

    @abstractmethod
    def leave(self, room: Room) -> None:
        """Tell `room` that this piece has gone."""

    @abstractmethod
    def take_turn(self) -> None:
        """Do all that this piece does in one turn."""
