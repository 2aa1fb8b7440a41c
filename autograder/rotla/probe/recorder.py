"""Watches one game of RotLA: who acted, what was rolled where, and what changed."""

import enum
from collections.abc import Callable, Collection
from typing import Any

from autograder.rotla.probe.changes import Changes, where
from autograder.rotla.probe.hooks import Hooks, kind_of
from autograder.rotla.record import SAT_OUT, Record, Roll, Step, Turn, new_roll, new_step
from autograder.sandbox.probe.console import Flood
from autograder.sandbox.probe.crashes import ActorFailed, describe

# Going on after one of these would use up the time that the other pieces' checks need.
COSTLY = (RecursionError, MemoryError, OSError, Flood)
Site = tuple[object, ...]  # an exception's type, and each file and line of its traceback


class PieceCrashed(BaseException):
    """A piece raised, and its engine let that end the turn."""

    def __init__(self, site: Site) -> None:
        self.site = site


def ending_of(engine: Any) -> str | None:
    ending = engine.ending()
    if isinstance(ending, enum.Enum):
        ending = ending.value if isinstance(ending.value, str) else str(ending)
    return None if ending is None else (ending if isinstance(ending, str) else repr(ending))[:100]


def site_of(error: BaseException) -> Site:
    """The whole path counts, since an engine may catch on one path what it lets out on another."""
    places, trace = [], error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    return type(error).__name__, *places


class Recorder:
    def __init__(
        self,
        hooks: Hooks,
        engine: Any,
        sitting_out: Collection[str] = (),
        contained: Collection[Site] | None = None,
        careful: bool = False,
    ) -> None:
        """If `contained` is None, the game is played as it was handed in, and a crash ends it.

        Otherwise a piece that raises at one of those sites loses only its own turn. Exceptions
        from other sites are passed on to the engine, which may well catch them.

        A `careful` watch reads every piece after every step, which is slower.
        """
        self.hooks, self.engine = hooks, engine
        self._sitting_out, self._contained, self._careful = sitting_out, contained, careful
        self._student, self._turn = hooks.student, 0
        self._student.part = None
        self._changes = Changes(engine)
        self.party, self.pieces = self._changes.party, self._changes.pieces
        self.kinds = [kind_of(type(piece)) for piece in self.pieces]
        for kind in set(map(type, self.pieces)):
            hooks.watch(kind)
        self.staged = False  # whether a scene has moved a piece since the last turn
        self.actor: Any = None
        self.rolls: list[Roll] = []  # this and the next two are of the step in progress
        self._number = 0
        self._crash: int | None = None
        self._fight: Callable[[], tuple[int, int]] | None = None
        self._search: Callable[[], int] | None = None
        self._second_roll: int | None = None
        self._numbers = self._changes.numbers
        self._steps: list[Step] = []
        self._raised: tuple[BaseException, Site] | None = None  # by a piece, to the engine
        self._failure: ActorFailed | None = None
        self.crashes: dict[Site, dict[str, Any]] = {}

    @property
    def adventurer_acts(self) -> bool:
        return self._number < len(self.party)

    def load(
        self, fight: Callable[[], tuple[int, int]] | None, search: Callable[[], int] | None
    ) -> None:
        """Load the dice with a fight's two rolls and a search's one. None makes them fair."""
        self._fight, self._search = fight, search

    def play_turn(self, play: Callable[[], Any]) -> Turn:
        """Call `play`, which plays one turn, and report it."""
        staged = self._changes.look() if self.staged else []
        crash = ending = ending_crash = None
        self._steps, self.staged = [], False
        self.actor, self.hooks.watcher, self._turn = None, self, self._turn + 1
        self._student.part = "engine", self._turn, -1
        try:
            play()
        except BaseException as error:
            if self._contained is not None and self._raised and error is self._raised[0]:
                raise PieceCrashed(self._raised[1]) from None
            if isinstance(error, COSTLY):
                raise
            crash = self._note(error)
        finally:
            self.hooks.watcher = self._student.part = None
        if self._failure:
            raise self._failure
        if self.actor is not None:
            self._steps.append(Step(self._number, self.rolls, self._changes.look(), self._crash))
        order = [self._numbers.get(id(piece), -1) for piece in self.engine.creatures]
        self._student.part = "ending", self._turn
        try:
            ending = ending_of(self.engine)
        except Exception as error:
            ending_crash = self._note(error)
        self._student.part = None
        return Turn(staged, self._steps, order, ending, crash, ending_crash)

    def record(self, turns: list[Turn]) -> Record:
        start, crashes = self._changes.start, list(self.crashes.values())
        left = self._changes.left_behind() if self._careful else []
        return Record(self.kinds, len(self.party), start, turns, crashes, left_behind=left)

    def act(self, piece: Any, turn: Callable[..., Any], arguments: Any, keywords: Any) -> Any:
        """Stand in for `take_turn`. One piece's consecutive calls make one step."""
        if self._failure:
            return None
        if piece is not self.actor:
            number = self._numbers.get(id(piece))
            if number is None:
                return turn(piece, *arguments, **keywords)
            if self.actor is not None:
                self._student.part = None
                if self._careful:
                    changes = self._changes.look()
                else:
                    changes = self._changes.after(self._number, self.rolls)
                self._steps.append(new_step((self._number, self.rolls, changes, self._crash)))
            self.actor, self._number, self.rolls = piece, number, []
            self._crash = self._second_roll = None
        if self._sitting_out and self.kinds[self._number] in self._sitting_out:
            self._crash = SAT_OUT
            return None
        outer = self._student.part
        self._student.part = "piece", self._turn, len(self._steps)
        try:
            return turn(piece, *arguments, **keywords)
        except BaseException as error:
            if self._contained is not None and isinstance(error, COSTLY):
                self._failure = ActorFailed(self.kinds[self._number], error)
            elif self._contained and site_of(error) in self._contained:
                self._crash = self._note(error)
            else:
                self._raised = error, site_of(error)
                raise
        finally:  # an engine may run the piece's fights itself, after this call
            if not (outer and outer[0] == "piece"):
                self._student.part = "engine", self._turn, len(self._steps)
        return None

    def roll(self, fair: int) -> int:
        if self.actor is None:
            return fair
        part, self._student.part = self._student.part, None
        room = where(self.actor)
        if not (self._fight and self._search):
            value = fair
        elif self._second_roll is not None:
            value, self._second_roll = self._second_roll, None
        elif self.adventurer_acts and room not in self._changes.labels[len(self.party) :]:
            value = self._search()
        else:
            value, self._second_roll = self._fight()
        self.rolls.append(new_roll((value, room)))
        self._student.part = part
        return value

    def _note(self, error: BaseException) -> int:
        """The index of this error among the game's crashes, which has one entry for each site."""
        if self._contained is None:
            raise error
        if (site := site_of(error)) not in self.crashes:
            self.crashes[site] = describe(error, self._student.folder)
        return list(self.crashes).index(site)
