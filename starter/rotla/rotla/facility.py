"""The map: an entrance above levels of nine rooms each."""

from rotla.room import Room


class Facility:
    """Builds and connects the rooms, and answers questions about their layout (R1)."""

    LEVELS: tuple[int, ...]  # TODO: give this its value
    """The levels' numbers, from 1 at the top down to the deepest."""

    def __init__(self) -> None:
        """Create the rooms and their exits."""
        raise NotImplementedError

    @property
    def entrance(self) -> Room:
        """The one room at ground level."""
        raise NotImplementedError

    @property
    def underground(self) -> tuple[Room, ...]:
        """Every room but the entrance, in the order of their labels."""
        raise NotImplementedError

    def level(self, number: int) -> list[Room]:
        """The nine rooms of one level."""
        raise NotImplementedError

    def ring(self, level: int) -> tuple[Room, ...]:
        """The eight outer rooms of one level, clockwise."""
        raise NotImplementedError
