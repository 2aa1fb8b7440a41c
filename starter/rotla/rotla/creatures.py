"""The three kinds of Creature that guard the Facility."""

from __future__ import annotations

import random
from abc import abstractmethod

from rotla.dice import Dice
from rotla.facility import Facility
from rotla.piece import Piece
from rotla.room import Room


class Creature(Piece):
    """Moves or stays, and then attacks. Each subclass says where it starts and where it goes."""

    def __init__(
        self, room: Room, facility: Facility, generator: random.Random, dice: Dice
    ) -> None:
        """Start in `room`, and find the way around by `facility`."""
        raise NotImplementedError

    @classmethod
    def spawn(cls, facility: Facility, generator: random.Random, dice: Dice) -> Creature:
        """A new Creature of this kind, in a random one of its `start_rooms` (R3)."""
        raise NotImplementedError

    def enter(self, room: Room) -> None:
        """Join the Creatures that `room` lists."""
        raise NotImplementedError

    def leave(self, room: Room) -> None:
        """Drop out of the Creatures that `room` lists."""
        raise NotImplementedError

    def take_turn(self) -> None:
        """Move unless an Adventurer is here, and then fight each one in the room (R14, R18)."""
        return  # TODO: until you write this, Creatures stand still

    @staticmethod
    @abstractmethod
    def start_rooms(facility: Facility) -> list[Room]:
        """The rooms in which this kind may start."""

    @abstractmethod
    def next_room(self) -> Room:
        """Where to go when free to move. The present room means staying."""


class Orbiter(Creature):
    """Circles the outer rooms of its level."""

    def __init__(
        self, room: Room, facility: Facility, generator: random.Random, dice: Dice
    ) -> None:
        """Start in an outer room, and pick a direction for the whole game (R15)."""
        super().__init__(room, facility, generator, dice)  # TODO: make this kind special

    @staticmethod
    def start_rooms(facility: Facility) -> list[Room]:
        """The outer rooms of every level (R3)."""
        raise NotImplementedError

    def next_room(self) -> Room:
        """The next outer room in this Orbiter's direction (R15)."""
        raise NotImplementedError


class Seeker(Creature):
    """Waits for an Adventurer to come near."""

    @staticmethod
    def start_rooms(facility: Facility) -> list[Room]:
        """Every room but the entrance (R3)."""
        raise NotImplementedError

    def next_room(self) -> Room:
        """An adjacent room on this level that holds an Adventurer, if there is one (R16)."""
        raise NotImplementedError


class Blinker(Creature):
    """Vanishes, and appears anywhere underground."""

    @staticmethod
    def start_rooms(facility: Facility) -> list[Room]:
        """The rooms of the deepest level (R3)."""
        raise NotImplementedError

    def next_room(self) -> Room:
        """Any room but the entrance, the present one included (R17)."""
        raise NotImplementedError
