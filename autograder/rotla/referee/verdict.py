"""What the referee finds in a game: rules that were broken, and what was seen going right."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.faults import Exhibit
from autograder.rotla.figures import Figures
from autograder.rotla.record import Record

Door = tuple[str, str]  # from one room to another


class Breach(NamedTuple):
    """One broken rule, with the other mistakes that could be its real cause.

    A miscount is a breach in which there were too many or too few moves or rolls. It makes the
    rest of the turn hard to read, so it explains more than other breaches of the same rule do.
    """

    rule: str
    message: str
    unless: tuple[str, ...] = ()  # any breach of one of these rules explains it
    unless_miscount: tuple[str, ...] = ()  # only a miscount of one of these rules explains it
    miscount: bool = False
    lingering: tuple[int, ...] = ()  # pieces of which one should be gone, and is not
    allowed: tuple[str, ...] = ()  # the rooms that the piece could have gone to
    doors: tuple[Door, ...] = ()  # if the program's map is wrong about all these, that explains it
    instead_of: str = ""  # the rule that seemed broken, where a room still held a removed piece
    turn: int | None = None
    step: int | None = None  # its index in the turn, if one piece is to blame
    board: tuple[str, ...] = ()  # the lines of the message that draw the position


class Stoppage(NamedTuple):
    """A crash in a game that went on."""

    crash: int  # index in the record's crashes
    turn: int
    step: int | None
    kind: str  # of the acting piece, or "" for the engine
    rule: str  # that the piece was following; it is charged if other kinds crash there too


@dataclass(frozen=True)
class Moment(Exhibit):
    """The point of a game at which a rule was broken."""

    record: Record
    figures: Figures
    turn: int  # counted from 1; 0 is the start
    step: int | None = None  # its index in the turn, or None for the turn's end
    allowed: tuple[str, ...] = ()  # the rooms that the piece could have gone to
    board: tuple[str, ...] = ()

    def as_text(self) -> tuple[str, ...]:
        return self.board


class Meeting(NamedTuple):
    """The Sneaker with Creatures."""

    attacking: bool
    met: int
    fought: int
    foe: str  # the kind of Creature, if all were of one
    hurt: bool
    risky: bool = False  # whether removal could have cut it short, which would skew a count


class Fork(NamedTuple):
    """A move from a corner, where just one of the two exits led to Adventurers, or to Creatures."""

    kind: str
    company: str
    joined: bool


class Blink(NamedTuple):
    piece: int
    start: str
    end: str
    others: list[str | None]  # where every piece was


class GameSummary(NamedTuple):
    """A game with no crash, as the statistics count it."""

    ending: str | None
    turns: int
    damage: int


@dataclass
class Tally:
    """What was seen going right, as evidence for the checks and as samples of chance."""

    kinds: list[str] = field(default_factory=list)
    seen: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    moves: list[tuple[int, str, str]] = field(default_factory=list)  # piece, from, to
    forks: list[Fork] = field(default_factory=list)
    blinks: list[Blink] = field(default_factory=list)
    clockwise: dict[int, bool] = field(default_factory=dict)  # by Orbiter
    orbit_starts: dict[int, str] = field(default_factory=dict)
    sneaks: list[Meeting] = field(default_factory=list)
    summary: GameSummary | None = None
    # Kinds with a step whose choice of room or of fights could not be counted. Which steps go wrong
    # depends on that choice, so what is left is no fair sample.
    thinned: set[str] = field(default_factory=set)
    _kept: dict[str, int] = field(default_factory=dict)  # how much of each sample is fair

    def close_samples(self, is_adventurer: bool) -> None:
        """A removed piece that stays in its room is fought, and an Adventurer holds a Blinker."""
        self._kept.setdefault("sneaks", len(self.sneaks))
        if is_adventurer:
            self._kept.setdefault("blinks", len(self.blinks))

    def drop_late_samples(self) -> None:
        for sample, length in self._kept.items():
            del getattr(self, sample)[length:]


@dataclass
class Verdict:
    breaches: list[Breach] = field(default_factory=list)
    stoppages: list[Stoppage] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    sat_out: bool = False  # whether any piece sat out
