"""Follows a single game from its start position to its ending."""

from collections.abc import Iterator
from typing import NamedTuple

from autograder.rotla.captures.adventurers import actions, judge_adventurers, judge_totals
from autograder.rotla.captures.creatures import CreatureWatch
from autograder.rotla.captures.model import Board, Finding, Transcript
from autograder.rotla.captures.position import Snapshot, fault, judge_position
from autograder.rotla.figures import Figures
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.text import counted, listed


class BoardPair(NamedTuple):
    before: Snapshot
    after: Snapshot
    turns: int  # more than 1 if the headings show that boards are missing
    first: bool


class KnownTotals(NamedTuple):
    """What is known of the totals that end a game."""

    figures: Figures
    least_treasure: dict[str, int]
    most_treasure: dict[str, int]
    adventurers: int | None = None
    creatures: int | None = None

    def after(self, step: BoardPair) -> "KnownTotals":
        board = step.after.board
        most = {name: n + actions(name) * step.turns for name, n in self.most_treasure.items()}
        counts = [board.remaining.get(kind, step.after.count(kind)) for kind in CREATURES]
        creatures = None if None in counts else sum(filter(None, counts))
        least = self.least_treasure | board.treasure
        return KnownTotals(
            self.figures, least, most | board.treasure, _survivors(step.after), creatures
        )

    def possible_endings(self) -> set[str | None]:
        """What R19 may ask for now, with None for playing on."""
        return {
            self.figures.due_ending(sum(treasure.values()), adventurers, creatures)
            for treasure in (self.least_treasure, self.most_treasure)
            for adventurers in ((0, 1) if self.adventurers is None else (self.adventurers,))
            for creatures in ((0, 1) if self.creatures is None else (self.creatures,))
        }

    def __str__(self) -> str:
        least, most = sum(self.least_treasure.values()), sum(self.most_treasure.values())
        facts = [f"{'' if least == most else 'at most '}{counted(most, 'treasure')}"]
        for count, side in ((self.adventurers, "Adventurer"), (self.creatures, "Creature")):
            if count is not None:
                facts.append(f"{counted(count, side)} left")
        return listed(facts)


def _survivors(position: Snapshot) -> int | None:
    damage = position.board.damage
    if len(damage) == len(ADVENTURERS):
        return sum(points < position.figures.fatal_damage for points in damage.values())
    shown = sum(bool(position.rooms[name]) for name in ADVENTURERS)
    return shown if position.whole else None


class PrintedGame:
    """The steps of a single game, and how it stands after each."""

    def __init__(self, transcript: Transcript) -> None:
        positions = [Snapshot.of(board) for board in transcript.boards]
        self.opening = positions.pop(0) if positions[0].is_opening else None
        self.steps: list[BoardPair] = []
        nothing = dict.fromkeys(ADVENTURERS, 0)
        self.standings = [KnownTotals(transcript.figures, nothing, nothing)]
        before = _start(self.opening, transcript.figures)
        for after in positions:
            if not self._is_reprint(before.board, after.board):
                self._add(
                    BoardPair(before, after, _turns(before.board, after.board), not self.steps)
                )
                before = after

    @property
    def stops_early(self) -> bool:
        return self.standings[-1].possible_endings() == {None} or not self.steps

    def _add(self, step: BoardPair) -> None:
        self.steps.append(step)
        self.standings.append(self.standings[-1].after(step))

    def _is_reprint(self, before: Board, after: Board) -> bool:
        """The same board again, under the same number or once the game is over."""
        same_turn = after.turn is not None and after.turn == before.turn
        if not self.steps or not (same_turn or None not in self.standings[-1].possible_endings()):
            return False
        return _contents(before) == _contents(after)


def _contents(board: Board) -> tuple[object, ...]:
    cells = {label: cell[:2] for label, cell in board.cells.items()}
    return cells, board.treasure, board.damage, board.remaining


def _start(opening: Snapshot | None, figures: Figures) -> Snapshot:
    """R2's start, with the Creatures where the opening board shows them, if there is one."""
    nothing = dict.fromkeys(ADVENTURERS, 0)
    remaining = dict.fromkeys(CREATURES, figures.creatures_of_each_kind)
    turn = (opening.board.turn if opening else None) or 0
    board = Board(figures, 1, turn, treasure=nothing, damage=nothing, remaining=remaining)
    shown = opening or Snapshot.of(board)
    party = {name: [figures.map.entrance] for name in ADVENTURERS}
    return Snapshot(board, shown.rooms | party, shown.whole)


def _turns(before: Board, after: Board) -> int:
    if before.turn is None or after.turn is None:
        return 1
    return max(after.turn - before.turn, 1)


def judge_play(game: PrintedGame, transcript: Transcript) -> Iterator[Finding]:
    """All that the boards prove against the rules."""
    if game.opening:
        yield from judge_position(game.opening, opening=True)
    watch, over = CreatureWatch(), False
    for step, standing in zip(game.steps, game.standings, strict=False):
        if not over and not step.first and None not in standing.possible_endings():
            over = True
            message = f"Play goes on, but the game was over on the board before, with {standing}."
            yield fault("R19", "play after the end", step.after.board.line, message)
        if over and step.turns == 1 and _is_new_game(step):
            return
        yield from _judge_step(step, watch)
    if early := transcript.early_closing:
        message = f"Play goes on after {early.quoted}."
        yield fault("R19", "play after game over", early.number, message)
    if not any(step.turns == 1 for step in game.steps):
        message = "No turn can be followed from one board to the next. Show every turn of the game."
        yield fault("R20", "no whole turn", transcript.boards[0].line, message)
    yield from _judge_ending(game, transcript)


def _is_new_game(step: BoardPair) -> bool:
    return all(step.after.rooms[name] for name in ADVENTURERS) and (
        step.after.is_opening or step.after.board.turn in (0, 1)
    )


def _judge_step(step: BoardPair, watch: CreatureWatch) -> Iterator[Finding]:
    before, after, turns, first = step
    yield from judge_position(after, opening=False)
    yield from judge_totals(before, after, turns)
    if turns == 1:
        yield from judge_adventurers(before, after, first)
    yield from watch.judge(before, after, turns)
    # Legal, but all but impossible: every Orbiter and Blinker must meet the party, and lose.
    if first and turns == 1 and all(after.count(kind) == 0 for kind in CREATURES):
        message = "Every Creature is gone after one turn. Show every turn of the game."
        yield fault("R3", "instant win", after.board.line, message)


def _judge_ending(game: PrintedGame, transcript: Transcript) -> Iterator[Finding]:
    closing, standing = transcript.closing, game.standings[-1]
    if closing is None or not game.steps:
        return
    possible = standing.possible_endings()
    if game.stops_early or (transcript.ending and transcript.ending not in possible):
        due = " or ".join(sorted(f'"{ending}"' for ending in possible if ending))
        verdict = f"That calls for {due}." if due else "The game is not over yet."
        message = f"The game closes with {closing.quoted}, but the last status has {standing}."
        yield fault("R19", "wrong ending", closing.number, f"{message} {verdict}")
