"""RotLA's figures and the map that follows from them. The defaults are the handout's."""

from dataclasses import dataclass
from functools import cache, cached_property

from autograder.rotla.names import (
    ADVENTURERS_ELIMINATED,
    CREATURES,
    CREATURES_ELIMINATED,
    TREASURE_FOUND,
)

RANGES = {
    "treasure_to_win": (5, 20),
    "fatal_damage": (2, 6),
    "search_target": (8, 11),
    "creatures_of_each_kind": (2, 6),
    "levels": (3, 6),
    "brawler_fight_bonus": (1, 4),
    "thief_fight_bonus": (1, 4),
    "thief_search_bonus": (1, 2),
    "sneak_chance": (0.25, 0.75),
    "runs": (10, 100),
}

Spot = tuple[int, int]  # a row and a column
CENTRE: Spot = (1, 1)
CLOCKWISE: tuple[Spot, ...] = ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0))
SPOTS = sorted([CENTRE, *CLOCKWISE])


def label(level: int, spot: Spot) -> str:
    return f"{level}-{spot[0]}-{spot[1]}"


class Map:
    """The rooms by their labels, and the ways between them."""

    def __init__(self, depth: int) -> None:
        self.levels = tuple(range(1, depth + 1))
        self.entrance = label(0, CENTRE)
        places = {label(level, spot): (level, spot) for level in self.levels for spot in SPOTS}
        self.underground = tuple(places)
        self.rooms = (self.entrance, *places)
        self.level = {self.entrance: 0} | {room: level for room, (level, _) in places.items()}
        self.spot = {self.entrance: CENTRE} | {room: spot for room, (_, spot) in places.items()}
        # From each outer room, the next one clockwise and the next one counterclockwise.
        self.orbit = {
            label(level, spot): (label(level, after), label(level, CLOCKWISE[index - 1]))
            for level in self.levels
            for index, spot in enumerate(CLOCKWISE)
            for after in [CLOCKWISE[(index + 1) % len(CLOCKWISE)]]
        }
        # The rooms to the north, south, east and west.
        self.adjacent: dict[str, tuple[str, ...]] = {self.entrance: ()} | {
            room: tuple(label(level, to) for to in SPOTS if _distance(spot, to) == 1)
            for room, (level, spot) in places.items()
        }
        # Where an Adventurer may go in one move, which is never the entrance.
        self.exits = {room: (*self.adjacent[room], *self._stairs(room)) for room in self.rooms}
        self.start_rooms = {
            "Orbiter": tuple(self.orbit),
            "Seeker": self.underground,
            "Blinker": tuple(label(depth, spot) for spot in SPOTS),
        }

    def _stairs(self, room: str) -> list[str]:
        levels = self.levels if self.spot[room] == CENTRE else ()
        return [label(level, CENTRE) for level in levels if abs(level - self.level[room]) == 1]


def _distance(one: Spot, other: Spot) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


_map_of_depth = cache(Map)


@dataclass(frozen=True)
class Figures:
    treasure_to_win: int = 10
    fatal_damage: int = 3
    search_target: int = 10
    creatures_of_each_kind: int = 4
    levels: int = 4
    brawler_fight_bonus: int = 2
    thief_fight_bonus: int = 1
    thief_search_bonus: int = 1
    sneak_chance: float = 0.5
    runs: int = 30

    @cached_property
    def map(self) -> Map:
        return _map_of_depth(self.levels)

    @cached_property
    def fight_bonus(self) -> dict[str, int]:
        return {"Brawler": self.brawler_fight_bonus, "Thief": self.thief_fight_bonus}

    @cached_property
    def search_bonus(self) -> dict[str, int]:
        return {"Thief": self.thief_search_bonus}

    @property
    def totals(self) -> dict[str, int]:
        """What follows from the figures, and is quoted beside them."""
        creatures = len(CREATURES) * self.creatures_of_each_kind
        return {"rooms": len(self.map.rooms), "creatures": creatures}

    def due_ending(self, treasure: int, adventurers: int, creatures: int) -> str | None:
        """The ending that R19 asks for after a turn that leaves these totals."""
        if treasure >= self.treasure_to_win:
            return TREASURE_FOUND
        if not adventurers:
            return ADVENTURERS_ELIMINATED
        return None if creatures else CREATURES_ELIMINATED
