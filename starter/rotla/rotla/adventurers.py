"""The four Adventurers, who explore the Facility for treasure."""

import random

from rotla.creatures import Creature
from rotla.dice import Dice
from rotla.piece import Piece
from rotla.room import Room


class Adventurer(Piece):
    """Moves, and then fights or searches. Each subclass changes what makes it special."""

    def __init__(self, room: Room, generator: random.Random, dice: Dice) -> None:
        """Start in `room`, unhurt and empty-handed."""
        raise NotImplementedError

    @property
    def damage(self) -> int:
        """How many fights this Adventurer has lost."""
        raise NotImplementedError

    @property
    def treasure(self) -> int:
        """How many treasures this Adventurer has found."""
        raise NotImplementedError

    def enter(self, room: Room) -> None:
        """Join the Adventurers whom `room` lists."""
        raise NotImplementedError

    def leave(self, room: Room) -> None:
        """Drop out of the Adventurers whom `room` lists."""
        raise NotImplementedError

    def take_turn(self) -> None:
        """Move, and then fight each Creature in the new room or else search it (R5, R6, R10)."""
        raise NotImplementedError

    def fight(self, opponent: Creature) -> None:
        """Fight one Creature once, whichever of the two attacked (R8, R9)."""
        raise NotImplementedError

    def search_roll(self) -> int:
        """A roll for a search, with any bonus."""
        raise NotImplementedError


class Brawler(Adventurer):
    """A seasoned fighter."""

    def fight_roll(self) -> int:
        """A roll with the Brawler's bonus added (R11)."""
        return super().fight_roll()  # TODO: make this kind special


class Sneaker(Adventurer):
    """Slips past some of its fights."""

    def fight(self, opponent: Creature) -> None:
        """Avoid this fight, or else fight as usual (R12)."""
        super().fight(opponent)  # TODO: make this kind special


class Runner(Adventurer):
    """Acts twice in a turn."""

    def take_turn(self) -> None:
        """Take two whole actions, unless removed in the first (R13)."""
        super().take_turn()  # TODO: make this kind special


class Thief(Adventurer):
    """Handy both in a fight and in a search."""

    def fight_roll(self) -> int:
        """A roll with the Thief's bonus for fights added (R11)."""
        return super().fight_roll()  # TODO: make this kind special

    def search_roll(self) -> int:
        """A roll with the Thief's bonus for searches added (R11)."""
        return super().search_roll()  # TODO: make this kind special
