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
        super().__init__(room, generator, dice)
        self._facility = facility

    @classmethod
    def spawn(cls, facility: Facility, generator: random.Random, dice: Dice) -> Creature:
        """A new Creature of this kind, in a random one of its `start_rooms` (R3)."""
        return cls(generator.choice(cls.start_rooms(facility)), facility, generator, dice)

    def enter(self, room: Room) -> None:
        """Join the Creatures that `room` lists."""
        room.add_creature(self)

    def leave(self, room: Room) -> None:
        """Drop out of the Creatures that `room` lists."""
        room.remove_creature(self)

    def take_turn(self) -> None:
        """Move unless an Adventurer is here, and then fight each one in the room (R14, R18)."""
        if not self.room.adventurers:
            # POLYMORPHISM: this one call orbits, seeks or blinks, as the object's class decides.
            # A new kind of Creature needs no change here.
            self.move_to(self.next_room())
        for adventurer in self.room.adventurers:
            if self.is_active:
                adventurer.fight(self)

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
        super().__init__(room, facility, generator, dice)
        self._step: int = generator.choice((1, -1))

    @staticmethod
    def start_rooms(facility: Facility) -> list[Room]:
        """The outer rooms of every level (R3)."""
        return [room for level in Facility.LEVELS for room in facility.ring(level)]

    def next_room(self) -> Room:
        """The next outer room in this Orbiter's direction (R15)."""
        ring = self._facility.ring(self.room.level)
        return ring[(ring.index(self.room) + self._step) % len(ring)]


class Seeker(Creature):
    """Waits for an Adventurer to come near."""

    @staticmethod
    def start_rooms(facility: Facility) -> list[Room]:
        """Every room but the entrance (R3)."""
        return list(facility.underground)

    def next_room(self) -> Room:
        """An adjacent room on this level that holds an Adventurer, if there is one (R16)."""
        for room in self.room.exits:
            if room.adventurers and room.level == self.room.level:
                return room
        return self.room


class Blinker(Creature):
    """Vanishes, and appears anywhere underground."""

    @staticmethod
    def start_rooms(facility: Facility) -> list[Room]:
        """The rooms of the deepest level (R3)."""
        return facility.level(Facility.LEVELS[-1])

    def next_room(self) -> Room:
        """Any room but the entrance, the present one included (R17)."""
        return self._generator.choice(self._facility.underground)
