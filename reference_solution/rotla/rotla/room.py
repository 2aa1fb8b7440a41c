"""One room of the Facility."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the pieces import Room, so their names are imported for the type hints alone
    from rotla.adventurers import Adventurer
    from rotla.creatures import Creature


class Room:
    """Knows where it is, which rooms it leads to and who is in it."""

    def __init__(self, level: int, row: int, column: int) -> None:
        """An empty room with no exits yet. Rows run north to south, columns west to east."""
        self._level = level
        self._row = row
        self._label = f"{level}-{row}-{column}"
        self._exits: tuple[Room, ...] = ()
        self._adventurers: list[Adventurer] = []
        self._creatures: list[Creature] = []

    @property
    def label(self) -> str:
        """The room's name, such as "2-0-1" (R1)."""
        return self._label

    @property
    def level(self) -> int:
        """0 for the entrance, and then 1, 2 and so on downwards."""
        return self._level

    @property
    def row(self) -> int:
        """0 in the north, and 2 in the south."""
        return self._row

    @property
    def exits(self) -> tuple[Room, ...]:
        """The rooms that an Adventurer may walk to from here."""
        return self._exits

    @property
    def adventurers(self) -> tuple[Adventurer, ...]:
        """The Adventurers who are here now."""
        return tuple(self._adventurers)

    @property
    def creatures(self) -> tuple[Creature, ...]:
        """The Creatures that are here now."""
        return tuple(self._creatures)

    def add_exit(self, room: Room) -> None:
        """Open a way from this room to another."""
        self._exits += (room,)

    def add_adventurer(self, adventurer: Adventurer) -> None:
        """List an Adventurer who has come in."""
        self._adventurers.append(adventurer)

    def remove_adventurer(self, adventurer: Adventurer) -> None:
        """Stop listing an Adventurer who has left."""
        self._adventurers.remove(adventurer)

    def add_creature(self, creature: Creature) -> None:
        """List a Creature that has come in."""
        self._creatures.append(creature)

    def remove_creature(self, creature: Creature) -> None:
        """Stop listing a Creature that has left."""
        # IDENTITY: two Orbiters in this room can be alike in every field and still be two objects.
        # Pieces define no __eq__, so remove() finds this very Creature and leaves its twin.
        self._creatures.remove(creature)
