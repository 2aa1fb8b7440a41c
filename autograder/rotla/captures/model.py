"""What a captured run holds, and what is found wrong with it. Lines are counted from 1."""

from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.rotla.figures import Figures
from autograder.text import printable


class OutputLine(NamedTuple):
    number: int
    text: str  # as the student wrote it
    plain: str  # in lower-case ASCII, with every dash a hyphen

    @property
    def quoted(self) -> str:
        return f'"{printable(self.text, 100)}"'


class BoardCell(NamedTuple):
    """One room's occupants, as sorted upper-case initials."""

    adventurers: str
    creatures: str
    line: int


@dataclass
class Board:
    """One board and its status report. What the file lacks is absent from these dicts."""

    figures: Figures
    line: int
    turn: int | None = None
    cells: dict[str, BoardCell] = field(default_factory=dict)
    treasure: dict[str, int] = field(default_factory=dict)
    damage: dict[str, int] = field(default_factory=dict)
    remaining: dict[str, int] = field(default_factory=dict)
    health: dict[str, int] = field(default_factory=dict)
    status_lines: dict[str, int] = field(default_factory=dict)
    swapped: OutputLine | None = None  # a row that shows the Creatures to be on the left
    # By the label of a room or the name of a piece that it lacks, a line that comes close.
    near_misses: dict[str, OutputLine] = field(default_factory=dict)

    def line_of(self, name: str) -> int:
        """The line that reports on an Adventurer or a kind of Creature, or else the board's."""
        return self.status_lines.get(name, self.line)


class PrintedRun(NamedTuple):
    """One game of a multiple run."""

    line: int
    number: int | None
    ending: str | None  # only if it is in R19's words
    meaning: str | None = None  # the ending that other words seem to name
    source: OutputLine | None = None  # the line that gives the ending, in whatever words


@dataclass
class Transcript:
    figures: Figures  # by which it was read, and is judged
    boards: list[Board] = field(default_factory=list)
    ending: str | None = None
    runs: list[PrintedRun] = field(default_factory=list)
    summary: dict[str, int] = field(default_factory=dict)
    summary_lines: dict[str, int] = field(default_factory=dict)
    closing: OutputLine | None = None  # the line that closes a single game, in whatever words
    early_closing: OutputLine | None = None  # a "Game over" that more turns follow
    first_unread: OutputLine | None = None  # the line to show if nothing could be read
    has_status: bool = False  # there is a status report, even if no board could be read
    last_line: int = 1


class Finding(NamedTuple):
    """A broken rule. docs/staff/captured-runs.md lists the topics."""

    rule: str
    line: int
    message: str
    topic: str
    slip: str  # names the kind of mistake, so that one mistake can be recognised in two files
