"""Operations on a RotLA submission."""

import itertools
import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from autograder.documents.probe import classes
from autograder.rotla.figures import Figures
from autograder.rotla.probe.changes import describe_start, totals_of
from autograder.rotla.probe.hooks import hooks_for, kind_of
from autograder.rotla.probe.program import run_program
from autograder.rotla.probe.recorder import PieceCrashed, Recorder, Site
from autograder.rotla.probe.scenes import SCENES
from autograder.rotla.probe.stage import Stage
from autograder.rotla.probe.survey import survey
from autograder.rotla.probe.unwatched import count, finish, finish_command
from autograder.rotla.record import Record, Turn
from autograder.sandbox.probe.crashes import InterfaceError
from autograder.sandbox.probe.student import StudentCode

MOMENT = 0.15  # seconds


def _watch_global_random(seed: int) -> Callable[[], bool]:
    """Seed the global generator, and return a function that says if it has been used since."""
    random.seed(seed)
    untouched = random.random()
    random.seed(seed)
    return lambda: random.random() != untouched


def roll(student: StudentCode, seed: int, count: int) -> dict[str, Any]:
    """The student's own dice, twice from the same seed."""
    if "hooks" in student.memory:  # the hooks have replaced `Dice.roll`
        student.forget("rotla")
    kind, runs = student.find("rotla", "Dice"), []
    for global_seed, length in ((seed + 1, count), (seed + 2, 50)):
        random.seed(global_seed)
        dice = kind(random.Random(seed))
        runs.append([dice.roll() for _ in range(length)])
    return {"rolls": [repr(value)[:40] for value in runs[0]], "repeats": runs[0][:50] == runs[1]}


def set_up(student: StudentCode, seed: int, fresh: bool, detail: bool = False) -> dict[str, Any]:
    """A game before its first turn."""
    hooks = hooks_for(student, fresh)
    hooks.reseed(seed)
    random.seed(seed + 2)
    engine = hooks.new_engine(seed) if detail else hooks.new_engine(seed, tries=1)
    student.part = None
    record = describe_start(engine)
    if detail:
        hooks.unwatch()
        party, creatures = list(engine.adventurers)[:50], list(engine.creatures)[:50]
        record["totals"] = [repr(totals_of(adventurer)) for adventurer in party]
        record["classes"] = {
            kind_of(type(piece)): _lineage(student, type(piece)) for piece in party + creatures
        }
    return record


def _lineage(student: StudentCode, kind: type) -> dict[str, Any]:
    """A piece's own base classes, and whether its class defines anything."""
    own = dict(student.modules())
    members = {
        name
        for name in vars(kind)
        if name in ("__init__", "__post_init__") or not name.startswith(("__", "_abc_"))
    }
    bases = [base.__name__ for base in kind.__mro__[1:] if base.__module__ in own]
    return {"bases": bases, "defines": sorted(members)}


def rooms(student: StudentCode, seed: int, fresh: bool) -> list[list[str]]:
    """Each key of `engine.rooms`, with its room's label."""
    hooks = hooks_for(student, fresh)
    hooks.reseed(seed)
    found = hooks.new_engine(seed).rooms
    if not hasattr(found, "items"):
        raise InterfaceError("`engine.rooms` must be a mapping from each label to its room.")
    return [[str(key), str(room.label)] for key, room in itertools.islice(found.items(), 200)]


def play(
    student: StudentCode,
    seed: int,
    figures: dict[str, Any],
    scene: list[Any],
    turns: int,
    fresh: bool,
    sitting_out: Sequence[str] = (),
    as_handed_in: bool = False,
    boards: bool = False,
    neighbour: bool = False,
    careful: bool = False,
) -> Record:
    """One watched game. With `neighbour`, a second game is played between its turns.

    When a piece's exception ends a turn, the game is played again from the start. This time an
    exception from that line ends only the piece's own turn, so the other pieces can be judged.
    """
    contained: set[Site] | None = None if as_handed_in else set()
    while True:
        hooks = hooks_for(student, fresh)
        hooks.reseed(seed)
        hooks.watch_known_kinds()
        used_global_random = _watch_global_random(seed + 2)
        watch = partial(
            Recorder, hooks, sitting_out=sitting_out, contained=contained, careful=careful
        )
        recorder = watch(hooks.new_engine(seed))
        other = None
        if neighbour:
            with hooks.aside():
                other = watch(hooks.new_engine(seed + 3))
        name, *settings = scene
        directed = SCENES[name](Stage(recorder, Figures(**figures)), *settings)
        try:
            played = _play_turns(recorder, itertools.islice(directed, turns), boards, other)
        except PieceCrashed as crashed:
            contained = {*(contained or ()), crashed.site}
            continue
        watched = sum(len(step.rolls) for turn in played for step in turn.steps)
        return recorder.record(played)._replace(
            global_random=used_global_random(),
            other_dice=hooks.other_dice_rolled,
            stray_rolls=hooks.rolls - watched,
        )


def _play_turns(
    recorder: Recorder, scene: Iterator[None], boards: bool, other: Recorder | None
) -> list[Turn]:
    engine, hooks = recorder.engine, recorder.hooks
    renderer = hooks.student.find("rotla", "BoardRenderer")(engine) if boards else None
    played: list[Turn] = []
    for _ in scene:
        turn = recorder.play_turn(engine.play_turn)
        if boards and recorder.crashes:  # the game as it was handed in has no more boards
            return [*played, turn]
        if boards:
            hooks.student.part = "board", len(played) + 1
            board = renderer.render()  # type: ignore[union-attr]
            hooks.student.part = None
            if not isinstance(board, str):
                raise InterfaceError(
                    f"`render()` must return a string, but returned {board!r:.40}."
                )
            turn = turn._replace(board=board[:20_000])
        played.append(turn)
        if turn.ending or turn.crash is not None or not turn.steps:
            break
        if other:
            with hooks.aside():
                other = None if other.play_turn(other.engine.play_turn).ending else other
    return played


def each(student: StudentCode, operation: str, requests: list[dict[str, Any]]) -> list[Any]:
    """One operation many times over, or as often as a moment allows."""
    records, closing = [], time.process_time() + MOMENT
    for arguments in requests:
        student.console.reset()
        records.append(OPERATIONS[operation](student, **arguments))
        if time.process_time() > closing:
            break
    return records


OPERATIONS: dict[str, Callable[..., Any]] = {
    operation.__name__: operation
    for operation in (
        survey,
        classes,
        roll,
        set_up,
        rooms,
        play,
        count,
        finish,
        finish_command,
        each,
        run_program,
    )
}
