"""What Adventurers and Creatures have in common."""

import random
from abc import ABC, abstractmethod

from rotla.dice import Dice
from rotla.room import Room


# ABSTRACTION: a Piece is "something that stands in a room and takes turns". That idea is all that
# GameEngine.play_turn uses: it does not know how any piece walks, orbits, seeks or blinks.
class Piece(ABC):
    """Something on the board."""

    def __init__(self, room: Room, generator: random.Random, dice: Dice) -> None:
        """Start in `room`, and take all chance from `generator` and `dice` (R22)."""
        self._room = room
        self._generator = generator
        self._dice = dice
        self._is_active = True
        self.enter(room)

    @property
    def name(self) -> str:
        """What the board calls this piece, such as "Thief"."""
        return type(self).__name__

    @property
    def room(self) -> Room:
        """The room that this piece is in."""
        return self._room

    @property
    def is_active(self) -> bool:
        """False once the piece has been removed."""
        return self._is_active

    def move_to(self, room: Room) -> None:
        """Leave the present room for `room`, whether or not the two are connected."""
        if self._is_active and room is not self._room:
            self.leave(self._room)
            self.enter(room)
        self._room = room

    def fight_roll(self) -> int:
        """A roll for a fight, with any bonus."""
        return self._dice.roll()

    def remove(self) -> None:
        """Leave the board for good (R9)."""
        if self._is_active:
            self.leave(self._room)
        self._is_active = False

    @abstractmethod
    def enter(self, room: Room) -> None:
        """Tell `room` that this piece has come in. To move a piece, call `move_to`."""

    @abstractmethod
    def leave(self, room: Room) -> None:
        """Tell `room` that this piece has gone."""

    @abstractmethod
    def take_turn(self) -> None:
        """Do all that this piece does in one turn."""
