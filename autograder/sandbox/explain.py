"""Plain words for a submission's crashes."""

import difflib
import errno
from collections.abc import Sequence
from typing import Any

from autograder.faults import Crash, GraderError, SourceLine
from autograder.sandbox.probe import FILE_BYTES, MB, MEMORY_BYTES, OPEN_FILES, StopKind
from autograder.sandbox.scratch import EXTRA_BYTES, EXTRA_FILES
from autograder.sandbox.shapes import conforms
from autograder.text import decode, printable, without_colour

# The form in which the probe describes a crash.
CRASH = {
    "kind": str,  # a StopKind, the name of a built-in exception, or nothing
    "exception": str,  # the name of its class, whoever defined that
    "errno": int,
    "message": str,
    "frames": [(str, int, str)],  # the student's own: file, line and function
    "actor": str,
    "name": str,  # what was not found
    "known": [str],  # names that might have been meant
    "own": str,  # the place in the probe's code, if that is to blame
}
EXPLANATIONS: dict[str, str] = {
    StopKind.INTERFACE: "{message}",
    StopKind.ENDLESS_GAME: "{message}",
    StopKind.LONG_OUTPUT: "{message}",
    StopKind.INPUT_WANTED: "Your code asked for input where nobody is typing.",
    StopKind.FLOOD: "Your code printed more than {message} at one go. "
    "Look for a loop that never ends.",
    StopKind.TIMEOUT: "Your code did not finish within {message} of processor time. "
    "Look for a loop that never ends, or a bare `except:` that keeps one going.",
    StopKind.DISK_FULL: "Your code kept creating or growing files, and was stopped. The limit is "
    f"{EXTRA_FILES:,} files and {EXTRA_BYTES // MB} MB more than you handed in.",
    StopKind.EXITED: "Your code ended its process with os._exit ({message}).",
    StopKind.KILLED: "Your code crashed Python itself, with {message}.",
    StopKind.GARBLED: "The grader could not read what came back from your program. Your code "
    "closed or wrote to the grader's file descriptors, or gave a value of quite the wrong type.",
    "NotImplementedError": "{function} is not written yet.",
    "SystemExit": "Your code called exit() or sys.exit({message}), which ends the whole program.",
    "KeyboardInterrupt": "Your code raised KeyboardInterrupt.",
    "MemoryError": "MemoryError: your code ran out of memory. The limit is "
    f"{MEMORY_BYTES // MB} MB. Look for something that only grows.",
    "RecursionError": "RecursionError: {function} calls itself without end. In a property, use a "
    "backing field such as `self._value`, not the property's own name.",
    "PermissionError": "PermissionError: {message}. Starting a process, using the network or "
    "touching a file outside your own folder is not allowed while grading.",
    "ModuleNotFoundError": "ModuleNotFoundError: {message}. Only the standard library and the "
    "files that you hand in can be imported.",
}
LIMITS = {
    errno.EFBIG: f"A file may grow to {FILE_BYTES // MB} MB while grading.",
    errno.EMFILE: f"The limit is {OPEN_FILES} open files: close each, as `with` does.",
}
# Python marks this error in no way but its text. The text only adds a hint, and moves no point.
NO_THREAD = "can't start new thread"
# What happens when a module starts the program as it is imported.
SIGNS_OF_PLAY = {StopKind.TIMEOUT, StopKind.INPUT_WANTED, StopKind.FLOOD, "SystemExit"}
AT_IMPORT = (
    "This happened while the file was being imported. Code that starts the program belongs under "
    '`if __name__ == "__main__":`.'
)
# After these, the process cannot be relied on.
FATAL = {"MemoryError", "OSError", StopKind.GARBLED}


def garbled() -> Crash:
    return Crash(EXPLANATIONS[StopKind.GARBLED], StopKind.GARBLED, fatal=True)


def read_crash(found: Any, program: dict[str, bytes], scripts: Sequence[str] = ()) -> Crash:
    """Explain the probe's description of a crash, with the student's own lines.

    `scripts` are the files that are meant to be run, and not imported.
    """
    if not conforms(found, CRASH):
        return garbled()
    kind, exception = found["kind"], printable(found["exception"], 60)
    message = printable(without_colour(found["message"]), 600)
    if found["own"]:
        place = printable(found["own"])
        raise GraderError(f"The probe failed at {place}: {exception}: {message}")
    places = [source_line(program, *frame) for frame in found["frames"][-4:]]
    function = f"`{places[-1].function}`" if places else "A method"
    template = EXPLANATIONS.get(
        kind, "{exception}: {message}" if message else "{exception} was raised."
    )
    lines = [template.format(exception=exception, message=message, function=function)]
    if limit := LIMITS.get(found["errno"]):
        lines.append(limit)
    elif message == NO_THREAD:
        lines.append(f"Threads count towards the {MEMORY_BYTES // MB} MB of memory.")
    if advice := _about_a_near_file(kind, found["name"], program):
        lines = [f"{exception}: {message}.", advice]
    if suggestion := did_you_mean(found["name"][:100], [n[:100] for n in found["known"][:300]]):
        lines[0] = lines[0].rstrip(".") + "." + suggestion
    importing = any(at.function == "<module>" and at.file not in scripts for at in places)
    if importing and kind in SIGNS_OF_PLAY:
        lines.append(AT_IMPORT)
    shown = list(dict.fromkeys(places[-1:] if kind == "NotImplementedError" else places))
    crash = Crash("\n".join([*lines, *map(str, shown)]), kind, fatal=kind in FATAL)
    crash.piece, crash.source = found["actor"], shown
    # Two crashes are one problem if they are on one line, or failing that are the same exception.
    crash.cause = repr(places[-1] if places else (exception, message))
    return crash


def did_you_mean(name: str, known: list[str]) -> str:
    """A sentence on the known name that is nearest to `name`, or nothing."""
    # Never suggest that a property and its backing field be one name: it would call itself.
    bare = name.rpartition("__")[2].lstrip("_")
    is_backing = name.startswith("_") and bare in known
    others = [other for other in known if other.rpartition("__")[2].lstrip("_") != bare]
    spellings = {
        other.lower(): other for other in others if other.startswith("_") or not is_backing
    }
    close = difflib.get_close_matches(name.lower(), spellings, 1, 0.75) if name else []
    if not close:
        unset = f" Set `self.{printable(name)}` in `__init__`, before anything reads it."
        return unset if is_backing else ""
    return (
        f" Did you mean `{printable(spellings[close[0]])}` and `{printable(name)}` to be one name?"
    )


def _about_a_near_file(kind: str, name: str, program: dict[str, bytes]) -> str:
    """Advice on a file that was handed in, and is not quite what the code asks for."""
    if kind == "FileNotFoundError":
        wanted = name.replace("\\", "/").removeprefix("./").lower()
        near = [file for file in program if file.lower() == wanted and file != name]
        return "".join(
            f"You handed in {printable(file)}. Letter case matters on Gradescope, and folders "
            "are separated by `/`."
            for file in near[:1]
        )
    if kind not in ("ModuleNotFoundError", "ImportError"):
        return ""
    for file in (file for file in program if file.lower().endswith(".py")):
        module = file[:-3].removesuffix("/__init__").replace("/", ".")
        spelt = f"{module}."[: len(name) + 1]
        if spelt.lower() == f"{name.lower()}." and (spelt != f"{name}." or file[-3:] != ".py"):
            return (
                f"You handed in {printable(file)}, and your code imports `{printable(name)}`. "
                "Letter case matters: rename the file, or change the import."
            )
        if module.lower().endswith(f".{name.lower()}") and kind == "ModuleNotFoundError":
            return f"You handed in {printable(file)}. Import it as `{printable(module)}`."
    return ""


def source_line(
    program: dict[str, bytes], file: str, number: int, function: str = ""
) -> SourceLine:
    file = file.replace("\\", "/")
    source = decode(program.get(file, b"")).split("\n")
    code = source[number - 1].strip() if 0 < number <= len(source) else ""
    return SourceLine(printable(file, 120), number, printable(function, 80), printable(code, 160))
