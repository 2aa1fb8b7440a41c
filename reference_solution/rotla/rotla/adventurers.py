"""The four Adventurers, who explore the Facility for treasure."""

import random

from rotla.creatures import Creature
from rotla.dice import Dice
from rotla.piece import Piece
from rotla.room import Room


class Adventurer(Piece):
    """Moves, and then fights or searches. Each subclass changes what makes it special."""

    _FATAL_DAMAGE = 3
    _ROLL_TO_FIND_TREASURE = 10

    def __init__(self, room: Room, generator: random.Random, dice: Dice) -> None:
        """Start in `room`, unhurt and empty-handed."""
        super().__init__(room, generator, dice)
        # ENCAPSULATION: others can read these two through properties, but cannot set them. Only
        # this class adds damage, and it removes the Adventurer in the same step as the fatal point.
        self._damage = 0
        self._treasure = 0

    @property
    def damage(self) -> int:
        """How many fights this Adventurer has lost."""
        return self._damage

    @property
    def treasure(self) -> int:
        """How many treasures this Adventurer has found."""
        return self._treasure

    def enter(self, room: Room) -> None:
        """Join the Adventurers whom `room` lists."""
        room.add_adventurer(self)

    def leave(self, room: Room) -> None:
        """Drop out of the Adventurers whom `room` lists."""
        room.remove_adventurer(self)

    def take_turn(self) -> None:
        """Move, and then fight each Creature in the new room or else search it (R5, R6, R10)."""
        self.move_to(self._generator.choice(self.room.exits))
        if self.room.creatures:
            self._fight_everyone_here()
        else:
            self._search()

    def fight(self, opponent: Creature) -> None:
        """Fight one Creature once, whichever of the two attacked (R8, R9)."""
        own_roll = self.fight_roll()
        creature_roll = opponent.fight_roll()
        if own_roll > creature_roll:
            opponent.remove()
        elif own_roll < creature_roll:
            self._take_damage()

    def search_roll(self) -> int:
        """A roll for a search, with any bonus."""
        return self._dice.roll()

    def _fight_everyone_here(self) -> None:
        for creature in self.room.creatures:
            if self.is_active:
                self.fight(creature)

    def _search(self) -> None:
        if self.search_roll() >= self._ROLL_TO_FIND_TREASURE:
            self._treasure += 1

    def _take_damage(self) -> None:
        self._damage += 1
        if self._damage >= self._FATAL_DAMAGE:
            self.remove()


# INHERITANCE: a Brawler gets moving, fighting, searching and damage from Adventurer, and states
# only the one thing that differs.
class Brawler(Adventurer):
    """A seasoned fighter."""

    _FIGHT_BONUS = 2

    def fight_roll(self) -> int:
        """A roll with the Brawler's bonus added (R11)."""
        return super().fight_roll() + self._FIGHT_BONUS


class Sneaker(Adventurer):
    """Slips past some of its fights."""

    _CHANCE_TO_AVOID = 0.5

    def fight(self, opponent: Creature) -> None:
        """Avoid this fight, or else fight as usual (R12)."""
        if self._generator.random() >= self._CHANCE_TO_AVOID:
            super().fight(opponent)


class Runner(Adventurer):
    """Acts twice in a turn."""

    def take_turn(self) -> None:
        """Take two whole actions, unless removed in the first (R13)."""
        super().take_turn()
        if self.is_active:
            super().take_turn()


class Thief(Adventurer):
    """Handy both in a fight and in a search."""

    _FIGHT_BONUS = 1
    _SEARCH_BONUS = 1

    def fight_roll(self) -> int:
        """A roll with the Thief's bonus for fights added (R11)."""
        return super().fight_roll() + self._FIGHT_BONUS

    def search_roll(self) -> int:
        """A roll with the Thief's bonus for searches added (R11)."""
        return super().search_roll() + self._SEARCH_BONUS
