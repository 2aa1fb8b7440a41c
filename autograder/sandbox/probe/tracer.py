"""Runs an operation again, and notes which of the student's lines run in each part of it."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from autograder.sandbox.probe.student import StudentCode

CO_OPTIMIZED = 1  # set on a function's code, and not on a module's or a class's
Function = tuple[str, str, int, int]  # its file, its name, and its first and last lines


def traced(
    operations: dict[str, Callable[..., Any]],
    student: StudentCode,
    operation: str,
    arguments: dict[str, Any],
) -> dict[str, Any]:
    """The operation's record, and the lines that ran under each value of `student.part`."""
    prefix = student.folder + os.sep
    functions: dict[Function, int] = {}
    owners: dict[CodeType, int | None] = {}
    ran: dict[object, set[tuple[int | None, int]]] = defaultdict(set)

    def owner(code: CodeType) -> int | None:
        file, first = code.co_filename.removeprefix(prefix), code.co_firstlineno
        if not (code.co_filename.startswith(prefix) and code.co_flags & CO_OPTIMIZED):
            return None
        if code.co_name == "__annotate__":  # which Python writes, from 3.14 on
            return None
        if code.co_name.startswith("<"):  # a comprehension or a lambda is part of its function
            around = [f for f in functions if f[0] == file and f[2] <= first <= f[3]]
            return functions[max(around, key=lambda f: f[2])] if around else None
        name = getattr(code, "co_qualname", code.co_name)
        return functions.setdefault((file, name, first, max(_lines(code))), len(functions))

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code not in owners:
            owners[frame.f_code] = owner(frame.f_code)
        return None if owners[frame.f_code] is None else on_line

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line" and student.part is not None:
            ran[student.part].add((owners[frame.f_code], frame.f_lineno))
        return on_line

    student.part = ()
    sys.settrace(on_call)
    try:
        record = operations[operation](student, **arguments)
    finally:
        sys.settrace(None)
    parts = [[part, list(lines)] for part, lines in ran.items()]
    return {"record": record, "functions": list(functions), "parts": parts}


def _lines(code: CodeType) -> Iterator[int]:
    yield code.co_firstlineno
    yield from (line for _, _, line in code.co_lines() if line)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _lines(inner)
