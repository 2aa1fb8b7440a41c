"""What a scene can do to a game: place its pieces, and load its dice."""

from typing import Any

from autograder.rotla.figures import CENTRE, SPOTS, Figures, label
from autograder.rotla.probe.changes import readable_totals, where
from autograder.rotla.probe.recorder import Recorder
from autograder.sandbox.probe.crashes import InterfaceError

Rolls = tuple[int, int]  # the Adventurer's, and the Creature's
WIN, LOSE = (12, 2), (2, 12)
FIND, MISS = 12, 2
MIDDLING = 7
CORNERS = [spot for spot in SPOTS if CENTRE[0] not in spot]


class Stage:
    def __init__(self, recorder: Recorder, figures: Figures) -> None:
        self.recorder, self.figures, self.map = recorder, figures, figures.map
        self._kinds = dict(zip(map(id, recorder.pieces), recorder.kinds, strict=True))
        self._rooms: Any = None

    def kind(self, piece: Any) -> str:
        return self._kinds.get(id(piece), "")

    def party(self) -> list[Any]:
        return list(self.recorder.engine.adventurers)

    def creatures(self) -> list[Any]:
        return list(self.recorder.engine.creatures)

    def active(self, *kinds: str) -> list[Any]:
        return [piece for piece in self.party() + self.creatures() if self.kind(piece) in kinds]

    def movable(self) -> list[Any]:
        """The Creatures that the interface lets a scene move."""
        return self.active("Seeker", "Blinker")

    def treasure(self) -> int:
        return sum(max(readable_totals(each)[1] or 0, 0) for each in self.recorder.party)

    def place(self, pieces: list[Any], room: str) -> None:
        for piece in pieces:
            if where(piece) != room:
                self.recorder.staged = True
                target = self._room(room)
                try:
                    piece.move_to(target)
                except Exception:
                    # A crash in this game may have left the piece half moved. At home the game
                    # would have ended there, so this is no second bug.
                    if not self.recorder.crashes:
                        raise

    def corner(self, level: int) -> str:
        """A corner, from which nobody reaches another level in one turn. `level` wraps round."""
        return label((level - 1) % self.figures.levels + 1, CORNERS[0])

    def quiet_corner(self) -> str:
        """The corner with the fewest Orbiters on its level, and then in it or beside it."""
        orbiters = [where(orbiter) for orbiter in self.active("Orbiter")]
        levels = [self.map.level.get(room) for room in orbiters]

        def crowding(room: str) -> tuple[int, int]:
            near = sum(map(orbiters.count, (room, *self.map.adjacent[room])))
            return near, levels.count(self.map.level[room])

        return min((label(level, at) for level in self.map.levels for at in CORNERS), key=crowding)

    def isolate(self, adventurers: list[Any]) -> str:
        """Put these in a corner, and all else that can be moved out of reach. Returns it."""
        corner = self.quiet_corner()
        level = self.map.level[corner]
        self.place(adventurers, corner)
        others = [piece for piece in self.party() if all(piece is not a for a in adventurers)]
        self.place(others, self.corner(level + 1))
        self.place(self.movable(), self.corner(level + 2))
        return corner

    def bar_exits(self, corner: str, creatures: list[Any]) -> None:
        for side, room in enumerate(self.map.exits[corner]):
            self.place(creatures[side::2], room)

    def tie(self) -> Rolls:
        """Rolls that do no harm. If the fighter could be one of several, it may win."""
        actor, bonus = self.recorder.actor, self.figures.fight_bonus
        fighters = [actor] if self.recorder.adventurer_acts else self.party()
        here = where(actor)
        lead = min((bonus.get(self.kind(f), 0) for f in fighters if where(f) == here), default=0)
        return MIDDLING - lead // 2, MIDDLING - lead // 2 + lead

    def _room(self, room: str) -> Any:
        if self._rooms is None:
            self._rooms = self.recorder.engine.rooms
        try:
            return self._rooms[room]
        except (LookupError, TypeError):
            raise InterfaceError(f"`engine.rooms` has no room under {room!r} (R1).") from None
