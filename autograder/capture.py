"""`python check.py --capture`: saves a program's output alike in every shell.

`>` writes UTF-16 in one PowerShell, and on Windows makes Python refuse a letter such as `─`.
"""

import subprocess
import sys
import threading
from pathlib import Path

from autograder.assignments import assignment_of
from autograder.settings import Settings

SECONDS = 120
MOST_BYTES = 2**20  # the checks read no more of a captured run than this


class NotCaptured(Exception):
    """The message says why, and no file has been changed."""


def runs_to_capture(settings: Settings) -> dict[str, list[str]]:
    """Python's arguments for each file that the assignment asks for."""
    assignment = assignment_of(settings)
    figures = vars(assignment.figures(**settings.figures))
    return {name: text.format_map(figures).split() for name, text in assignment.captures.items()}


def capture(folder: Path, runs: dict[str, list[str]]) -> None:
    """Write each file from what Python prints with its arguments."""
    outputs = {name: _output(folder, arguments) for name, arguments in runs.items()}
    for name, output in outputs.items():
        (folder / name).write_bytes(output)
        print(f"Wrote {name} ({len(output.splitlines()):,} lines).")


def _output(folder: Path, arguments: list[str]) -> bytes:
    command = f"`python {' '.join(arguments)}`"
    print(f"Running {command}...", flush=True)
    # -E, since a PYTHONIOENCODING would overrule -X utf8.
    with subprocess.Popen(
        [sys.executable, "-E", "-Xutf8", *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    ) as program:
        assert program.stdout
        timer = threading.Timer(SECONDS, program.kill)
        timer.start()
        try:
            output: bytes = program.stdout.read(MOST_BYTES + 1)
            if len(output) > MOST_BYTES:
                raise NotCaptured(f"{command} printed more than 1 MB, the limit of a captured run.")
            if program.wait() and timer.finished.wait(0.1):
                raise NotCaptured(f"{command} had not ended after {SECONDS} seconds.")
        finally:
            timer.cancel()
            program.kill()
    if program.returncode:
        raise NotCaptured(f"{command} failed, as shown above.")
    if not output.strip():
        raise NotCaptured(f"{command} printed nothing.")
    return output
