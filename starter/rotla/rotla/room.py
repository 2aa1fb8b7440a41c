"""One room of the Facility."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rotla.adventurers import Adventurer
    from rotla.creatures import Creature


class Room:
    """Knows where it is, which rooms it leads to and who is in it."""

    def __init__(self, level: int, row: int, column: int) -> None:
        """An empty room with no exits yet. Rows run north to south, columns west to east."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        """The room's name, such as "2-0-1" (R1)."""
        raise NotImplementedError

    @property
    def level(self) -> int:
        """0 for the entrance, and then 1, 2 and so on downwards."""
        raise NotImplementedError

    @property
    def row(self) -> int:
        """0 in the north, and 2 in the south."""
        raise NotImplementedError

    @property
    def exits(self) -> tuple[Room, ...]:
        """The rooms that an Adventurer may walk to from here."""
        raise NotImplementedError

    @property
    def adventurers(self) -> tuple[Adventurer, ...]:
        """The Adventurers who are here now."""
        raise NotImplementedError

    @property
    def creatures(self) -> tuple[Creature, ...]:
        """The Creatures that are here now."""
        raise NotImplementedError

    def add_exit(self, room: Room) -> None:
        """Open a way from this room to another."""
        raise NotImplementedError

    def add_adventurer(self, adventurer: Adventurer) -> None:
        """List an Adventurer who has come in."""
        raise NotImplementedError

    def remove_adventurer(self, adventurer: Adventurer) -> None:
        """Stop listing an Adventurer who has left."""
        raise NotImplementedError

    def add_creature(self, creature: Creature) -> None:
        """List a Creature that has come in."""
        raise NotImplementedError

    def remove_creature(self, creature: Creature) -> None:
        """Stop listing a Creature that has left."""
        raise NotImplementedError
