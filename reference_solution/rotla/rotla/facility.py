"""The map: an entrance above levels of nine rooms each."""

from itertools import pairwise, product

from rotla.room import Room


class Facility:
    """Builds and connects the rooms, and answers questions about their layout (R1)."""

    _LEVEL_COUNT = 4
    LEVELS: tuple[int, ...] = tuple(range(1, _LEVEL_COUNT + 1))
    """The levels' numbers, from 1 at the top down to the deepest."""

    _SIDE = range(3)
    _CLOCKWISE = ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0))

    def __init__(self) -> None:
        """Create the rooms and their exits."""
        self._entrance = Room(0, 1, 1)
        self._grid: dict[tuple[int, int, int], Room] = {
            place: Room(*place) for place in product(self.LEVELS, self._SIDE, self._SIDE)
        }
        self._underground = tuple(self._grid.values())
        self._rings: dict[int, tuple[Room, ...]] = {
            level: tuple(self._grid[level, row, column] for row, column in self._CLOCKWISE)
            for level in self.LEVELS
        }
        self._open_doors()
        self._build_stairs()

    @property
    def entrance(self) -> Room:
        """The one room at ground level."""
        return self._entrance

    @property
    def underground(self) -> tuple[Room, ...]:
        """Every room but the entrance, in the order of their labels."""
        return self._underground

    def level(self, number: int) -> list[Room]:
        """The nine rooms of one level."""
        return [self._grid[number, row, column] for row, column in product(self._SIDE, self._SIDE)]

    def ring(self, level: int) -> tuple[Room, ...]:
        """The eight outer rooms of one level, clockwise."""
        return self._rings[level]

    def _open_doors(self) -> None:
        for (level, row, column), room in self._grid.items():
            if row > 0:
                self._connect(room, self._grid[level, row - 1, column])
            if column > 0:
                self._connect(room, self._grid[level, row, column - 1])

    def _build_stairs(self) -> None:
        centres = [self._grid[level, 1, 1] for level in self.LEVELS]
        # One way only, because nobody goes back to the entrance (R5).
        self._entrance.add_exit(centres[0])
        for upper, lower in pairwise(centres):
            self._connect(upper, lower)

    @staticmethod
    def _connect(one: Room, other: Room) -> None:
        one.add_exit(other)
        other.add_exit(one)
