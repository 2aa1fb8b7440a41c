"""The probe in a browser. The worker calls `answer` for each request.

What is written to /dev/worker goes to the worker. Unless it is a reply, the program stops there,
as if its process had been killed, and the worker puts this interpreter's memory back as it was.
"""

import _thread
import faulthandler
import importlib
import json
import os
import signal
import site
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.sandbox.probe import pauses, server
from autograder.sandbox.probe.student import StudentCode

FOLDER, REQUEST, WORDS = "/submission", Path("/tmp/request"), "/tmp/words"
# Most programs import these, and in a browser each is compiled from its source every time.
USUAL = ("abc", "argparse", "ast", "collections", "dataclasses", "enum", "typing")


def start(module: str) -> Callable[[], None]:
    """Returns what answers a request."""
    for name in USUAL:
        importlib.import_module(name)
    student, operations = StudentCode(FOLDER), server.operations_with(module)
    sys.path.pop()  # the grader's folder
    _hide_the_browser()
    signal.signal(signal.SIGTERM, lambda *_: _die("timeout", student))
    os._exit = lambda status: _die(f"exit-{status & 255}", student)  # type: ignore[assignment,return-value]
    _thread.start_new_thread = _unsupported("starts a thread")
    pauses.ADAPTERS["threading"] = _without_threads
    pauses.ADAPTERS["asyncio"] = _without_event_loop
    pauses.skip_pauses()
    site.setquit()

    def answer() -> None:
        try:
            reply = server.answer(student, operations, json.loads(REQUEST.read_bytes()))
            _send("reply", server.ENCODER.encode(reply).encode("utf-8", "replace"))
        except MemoryError:
            _die("memory", student)

    return answer


def note_stack() -> None:
    """For the worker to call when the browser's own stack has run out."""
    with Path(WORDS).open("wb") as file:
        faulthandler.dump_traceback(file, all_threads=False)


def _send(end: str, text: bytes) -> None:
    with Path("/dev/worker").open("wb") as device:
        device.write(end.encode() + b"\n" + text)


def _die(end: str, student: StudentCode) -> None:
    note_stack()
    _send(end, Path(WORDS).read_bytes() + b"\0" + student.console.log)


def _unsupported(what: str) -> Callable[..., Any]:
    return lambda *_, **__: _send("unsupported", what.encode())


def _without_threads(threading: Any) -> None:
    threading.Thread.start = _unsupported("starts a thread")
    threading.Event.wait = lambda event, timeout=None: event.is_set()


def _without_event_loop(asyncio: Any) -> None:
    asyncio.run = asyncio.new_event_loop = asyncio.get_event_loop = _unsupported("runs asyncio")


def _hide_the_browser() -> None:
    """A program that imported one of these would pass here, and fail when it is graded."""
    for name in [name for name in sys.modules if name.lstrip("_").startswith("pyodide")]:
        sys.modules[name] = None  # type: ignore[assignment]
    sys.modules["js"] = None  # type: ignore[assignment]
