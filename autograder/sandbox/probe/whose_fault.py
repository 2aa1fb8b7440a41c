"""Tells the probe's own mistakes from a student's, which can surface in the probe's frames too."""

import os
import re
import sys
from types import TracebackType

GRADER = __file__.rpartition(f"{os.sep}sandbox{os.sep}")[0] + os.sep
# A student's files, or their use of memory and stack, can cause these on any line of the probe.
ALWAYS_THE_STUDENTS = (SyntaxError, RecursionError, MemoryError, OSError, UnicodeError)
# A missing member, a wrong signature or a value of the wrong type cannot cause these.
NEVER_THE_STUDENTS = (NameError, ZeroDivisionError, IndexError, AssertionError)
WRONG_CALL = r"(\w+)[\w.<>]*\(\) (?:takes|missing|got) "
# Parts of the names of bytecode instructions: those that read a variable, and those that end a
# statement. The confined probe cannot read its own source.
USES_A_VALUE = "LOAD_FAST|DEREF|CLOSURE|ITER|UNPACK|SWAP|END_FOR|YIELD|SEND"
ENDS_A_STATEMENT = ("POP_TOP", "STORE_", "RESUME", "POP_JUMP")


def own_mistake(error: BaseException, folder: str) -> str:
    """The place in the probe's code that is to blame for `error`, or nothing."""
    trace, last = error.__traceback__, None
    while trace:
        if trace.tb_frame.f_code.co_filename.startswith((GRADER, folder)):
            last = trace
        trace = trace.tb_next
    if not (last and isinstance(error, Exception)) or isinstance(error, ALWAYS_THE_STUDENTS):
        return ""
    code = last.tb_frame.f_code
    if code.co_filename.startswith(folder) or not _is_own(error, last, folder):
        return ""
    return f"{code.co_filename.removeprefix(GRADER)}, line {last.tb_lineno}, in {code.co_name}"


def _is_own(error: Exception, last: TracebackType, folder: str) -> bool:
    if folder not in sys.path:  # nothing of the student's has run yet
        return True
    if isinstance(error, NEVER_THE_STUDENTS) and not last.tb_next:
        return True
    if isinstance(error, ImportError):
        return str(error.name).startswith("autograder")
    if isinstance(error, AttributeError) and _is_the_probes(error.obj):
        return True
    key = error.args[0] if isinstance(error, KeyError) and error.args else None
    if isinstance(key, str) and key.isidentifier() and key in last.tb_frame.f_code.co_consts:
        return True
    if isinstance(error, TypeError) and (call := re.match(WRONG_CALL, str(error))):
        return _defines(GRADER, call[1]) and not _defines(folder, call[1])
    return _cannot_involve_the_student(last)


def _is_the_probes(thing: object) -> bool:
    kind = thing if isinstance(thing, type) else type(thing)
    module = thing if kind is type(sys) else sys.modules.get(kind.__module__)
    return str(getattr(module, "__file__", "")).startswith(GRADER)


def _defines(place: str, name: str) -> bool:
    return any(
        str(getattr(module, "__file__", "")).startswith(place) and name in vars(module)
        for module in list(sys.modules.values())
    )


def _cannot_involve_the_student(last: TracebackType) -> bool:
    """Whether the failing statement is a `raise`, or uses no variable that could be a student's."""
    import dis

    code = last.tb_frame.f_code
    done = [each for each in dis.get_instructions(code) if each.offset <= last.tb_lasti]
    if done[-1].opname == "RAISE_VARARGS":
        return True
    line_start = min(start for start, _, line in code.co_lines() if line == last.tb_lineno)
    for each in reversed(done):
        if each.offset < line_start and each.opname.startswith(ENDS_A_STATEMENT):
            break
        if re.search(USES_A_VALUE, each.opname):
            return False
    return True
