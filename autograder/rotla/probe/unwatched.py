"""Plays ordinary games as they were handed in, with nothing between the engine and its pieces."""

import random
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from autograder.rotla.probe.changes import describe_start
from autograder.rotla.probe.hooks import KINDS, TRIES, hooks_for, kind_of
from autograder.rotla.probe.program import run_main
from autograder.rotla.probe.recorder import ending_of
from autograder.sandbox.probe import StopKind
from autograder.sandbox.probe.console import Flood
from autograder.sandbox.probe.crashes import InterfaceError, Stopped, describe
from autograder.sandbox.probe.student import StudentCode

MOST_LINES = 100_000  # in one turn; the reference runs a few hundred


def count(
    student: StudentCode,
    seed: int,
    turns: int,
    fresh: bool,
    start: bool,
    as_handed_in: bool = False,
) -> list[Any]:
    """One game's ending, length and damage, and with `start` what `set_up` would say."""
    hooks = hooks_for(student, fresh)
    hooks.reseed(seed)
    hooks.unwatch()
    random.seed(seed + 2)
    engine = hooks.new_engine(seed, 1 if as_handed_in else TRIES)
    party, played = list(engine.adventurers), 0
    began = describe_start(engine) if start and not hooks.retried else None
    while played < turns:
        student.part = ("engine", played)
        engine.play_turn()
        played += 1
        if engine.ending() is not None:
            break
    ending = ending_of(engine)
    if as_handed_in and ending is None and not (engine.adventurers and engine.creatures):
        side = "Creatures" if engine.adventurers else "Adventurers"
        message = f"A game was still going after {turns} turns, with no {side} left."
        raise InterfaceError(message, kind=StopKind.ENDLESS_GAME)
    return [ending, played, sum(adventurer.damage for adventurer in party), began]


def finish(student: StudentCode, hangs: bool, **game: Any) -> list[Any]:
    """What `count` says of a game, or else the crash that stops it."""
    return _or_its_crash(student, hangs, lambda: count(student, as_handed_in=True, **game))


def finish_command(
    student: StudentCode, hangs: bool, seed: int, turns: int, fresh: bool, options: list[str]
) -> list[Any]:
    """True if `python -m rotla` ends or outlasts `turns`, and otherwise its crash."""

    def run(fresh: bool) -> bool:
        student.console.reset()
        hooks = hooks_for(student, fresh)
        hooks.reseed(seed)
        hooks.unwatch()
        original, played = hooks.engine_class.play_turn, 0

        def play_turn(engine: Any, *arguments: Any, **keywords: Any) -> Any:
            nonlocal played
            played += 1
            student.part = ("engine", played)
            if played > turns:
                raise Stopped("", StopKind.ENDLESS_GAME)
            return original(engine, *arguments, **keywords)

        hooks.engine_class.play_turn = play_turn
        try:
            run_main(hooks, seed, options)
        except (SystemExit, Flood):  # the watched runs judge these
            pass
        except Stopped as stop:
            if stop.kind != StopKind.ENDLESS_GAME:
                raise
        finally:
            hooks.engine_class.play_turn = original
        return True

    # Importing anew is slow. It is done only to be sure that an earlier run is not to blame.
    result = _or_its_crash(student, hangs, lambda: run(fresh))
    return result if result[0] or fresh else _or_its_crash(student, hangs, lambda: run(True))


def _or_its_crash(student: StudentCode, hangs: bool, play: Callable[[], Any]) -> list[Any]:
    """If the program is known to hang, a turn is cut off after many lines. That is far quicker than
    waiting for each hang to use up its time."""
    part, lines = None, 0

    def count_lines(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal part, lines
        part, lines = student.part, lines + 1 if part is student.part else 0
        if lines > MOST_LINES:
            raise Stopped("", StopKind.TIMEOUT)
        return count_lines

    try:
        sys.settrace(count_lines if hangs else None)
        return [play(), None]
    except (MemoryError, OSError):  # after which the process has to be replaced
        raise
    except BaseException as error:
        sys.settrace(None)
        return [None, describe(error, student.folder) | {"actor": _actor(error)}]
    finally:
        sys.settrace(None)


def _actor(error: BaseException) -> str:
    """The kind of piece whose `take_turn` was running, if any."""
    trace = error.__traceback__
    while trace:
        code, values = trace.tb_frame.f_code, trace.tb_frame.f_locals
        if code.co_name == "take_turn" and code.co_argcount:
            kind = kind_of(type(values.get(code.co_varnames[0])))
            return kind if kind in KINDS else ""
        trace = trace.tb_next
    return ""
