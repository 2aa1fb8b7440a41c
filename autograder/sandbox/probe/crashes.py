"""Turns an exception into plain data, with none of the grader's frames."""

import builtins
import os
import re
import sys
from collections.abc import Sequence
from typing import Any

from autograder.sandbox.probe import StopKind
from autograder.sandbox.probe.whose_fault import own_mistake

MESSAGE_LIMIT = 400
NO_MEMBER = re.compile(r"cannot import name '(\w+)'")
UNFINISHED = re.compile(r"abstract class (\w+) .* methods? '?(\w+)")


class Stopped(BaseException):
    """The probe ends the student's code. `except Exception` in that code does not catch this."""

    def __init__(self, message: str, kind: StopKind) -> None:
        super().__init__(message)
        self.kind = kind


class InterfaceError(Stopped, Exception):
    """The submission lacks something that the grader needs in order to watch it.

    `name` is what was looked for, and `known` has the names that it may be misspelt as.
    """

    def __init__(
        self,
        message: str,
        name: str = "",
        known: Sequence[str] = (),
        kind: StopKind = StopKind.INTERFACE,
    ) -> None:
        super().__init__(message, kind)
        self.name, self.known = name, list(known)


class ActorFailed(BaseException):
    """Ends an operation, and names the part of the program that raised `error`."""

    def __init__(self, actor: str, error: BaseException) -> None:
        self.actor, self.error = actor, error


def describe(error: BaseException, folder: str) -> dict[str, Any]:
    actor = ""
    if isinstance(error, ActorFailed):
        actor, error = error.actor, error.error
    prefix = folder + os.sep
    frames, scope = [], None
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        if code.co_filename.startswith(prefix):
            name = getattr(code, "co_qualname", code.co_name)
            frames.append([code.co_filename.removeprefix(prefix), trace.tb_lineno or 0, name])
            scope = trace.tb_frame
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(prefix):
        frames = [[str(error.filename).removeprefix(prefix), error.lineno or 0, "<module>"]]
    wanted = str(getattr(error, "name", None) or getattr(error, "filename", None) or "")
    if isinstance(error, ImportError) and (member := NO_MEMBER.match(_message(error))):
        wanted = f"{wanted}.{member[1]}"
    known: list[str] = []
    if isinstance(error, InterfaceError):
        known = error.known
    elif isinstance(error, AttributeError) and error.name:
        known = dir(error.obj)
    elif isinstance(error, NameError) and scope:
        known = [*scope.f_globals, *scope.f_locals]
    elif unfinished := isinstance(error, TypeError) and UNFINISHED.search(_message(error)):
        wanted = unfinished[2]  # perhaps the subclass has it, misspelt
        for module in list(sys.modules.values()):
            if str(getattr(module, "__file__", "")).startswith(prefix):
                known += dir(getattr(module, unfinished[1], None))
    return {
        "kind": _kind(error),
        "exception": type(error).__name__,
        "errno": error.errno if isinstance(error, OSError) and type(error.errno) is int else 0,
        "message": _message(error).replace(prefix, ""),
        "frames": frames[-4:],
        "actor": actor,
        "name": wanted.removeprefix(prefix)[:200],
        "own": "" if isinstance(error, Stopped) else own_mistake(error, folder),
        "known": [str(name) for name in known if not str(name).startswith("__")][:300],
    }


def _kind(error: BaseException) -> str:
    """A student's own class of exception has no kind, even if it is named like one."""
    if isinstance(error, Stopped):
        return error.kind.value
    name = type(error).__name__
    return name if getattr(builtins, name, None) is type(error) else ""


def _message(error: BaseException) -> str:
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except BaseException:
        return "(its message cannot be shown)"
    if len(text) > MESSAGE_LIMIT:
        return f"{text[:MESSAGE_LIMIT]}... (a message of {len(text):,} characters)"
    return text
