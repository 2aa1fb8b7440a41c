"""Plays ordinary games as they were handed in, with nothing between the engine and its pieces."""

import random
import sys
from types import FrameType
from typing import Any

from autograder.rotla.probe.changes import describe_start
from autograder.rotla.probe.hooks import KINDS, TRIES, hooks_for, kind_of
from autograder.rotla.probe.recorder import ending_of
from autograder.sandbox.probe import StopKind
from autograder.sandbox.probe.crashes import Stopped, describe
from autograder.sandbox.probe.student import StudentCode

MOST_LINES = 100_000  # in one turn; the reference runs a few hundred


def count(
    student: StudentCode, seed: int, turns: int, fresh: bool, start: bool, tries: int = TRIES
) -> list[Any]:
    """One game's ending, length and damage, and with `start` what `set_up` would say."""
    hooks = hooks_for(student, fresh)
    hooks.reseed(seed)
    hooks.unwatch()
    random.seed(seed + 2)
    engine = hooks.new_engine(seed, tries)
    party, played = list(engine.adventurers), 0
    began = describe_start(engine) if start and not hooks.retried else None
    while played < turns:
        student.part = ("engine", played)
        engine.play_turn()
        played += 1
        if engine.ending() is not None:
            break
    return [ending_of(engine), played, sum(adventurer.damage for adventurer in party), began]


def finish(student: StudentCode, hangs: bool, **game: Any) -> list[Any]:
    """What `count` says of a game, or else the crash that stops it.

    If the program is known to hang, a turn is cut off after many lines. That is far quicker than
    waiting for each hang to use up its time.
    """
    part, lines = None, 0

    def count_lines(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal part, lines
        part, lines = student.part, lines + 1 if part is student.part else 0
        if lines > MOST_LINES:
            raise Stopped("", StopKind.TIMEOUT)
        return count_lines

    try:
        sys.settrace(count_lines if hangs else None)
        return [count(student, tries=1, **game), None]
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
