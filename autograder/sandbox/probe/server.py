"""Confines itself, and then answers one line of JSON for each line of JSON that it is sent."""

import faulthandler
import gc
import importlib
import json
import os
import signal
import site
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from autograder.proxies.probe import OPERATIONS as PROXIES
from autograder.sandbox.probe import CHANNEL_BROKEN
from autograder.sandbox.probe.confine import confine
from autograder.sandbox.probe.crashes import describe
from autograder.sandbox.probe.pauses import BREAKPOINTS, skip_pauses
from autograder.sandbox.probe.student import OPERATIONS as COMMON
from autograder.sandbox.probe.student import StudentCode
from autograder.sandbox.probe.tracer import traced

ENCODER = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":"), default=repr
)


def main(module: str, folder: str, user: str, file_bytes: str) -> NoReturn:
    leave = os._exit
    # The student's descriptors 0 to 2 lead nowhere, so that no print can reach the grader.
    requests, replies, errors = (os.dup(descriptor) for descriptor in range(3))
    student, operations = StudentCode(folder), operations_with(module)
    if sys.platform != "linux":
        from autograder.sandbox.probe import memory_watchdog

        memory_watchdog.start(requests, errors, student.console.log)
    sys.path.pop()  # see launch.py
    os.chdir(folder)
    gaps = confine(folder, int(user) if user else None, int(file_bytes))
    _adapt_interpreter(errors, student.console.log)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    try:
        with os.fdopen(requests, "rb") as inbox, os.fdopen(replies, "wb") as outbox:
            reply: dict[str, Any] = {"record": gaps}
            while True:
                text = ENCODER.encode(reply)
                outbox.write(text.encode("utf-8", "replace") + b"\n")
                outbox.flush()
                reply = answer(student, operations, json.loads(inbox.readline()))
    finally:
        leave(CHANNEL_BROKEN)


def operations_with(module: str) -> dict[str, Callable[..., Any]]:
    operations = COMMON | PROXIES | dict(importlib.import_module(module).OPERATIONS)
    operations["traced"] = partial(traced, operations)
    return operations


def _adapt_interpreter(errors: int, printed: bytearray) -> None:
    """Say where the student's code was if it dies or is stopped, and never make the grader wait."""
    leave = os._exit

    def stop(*_: object) -> NoReturn:
        os.write(errors, b"\0" + printed)
        leave(1)

    faulthandler.enable(errors, all_threads=False)
    if sys.platform != "win32":
        signal.signal(signal.SIGTERM, stop)
        faulthandler.register(signal.SIGTERM, errors, all_threads=False, chain=True)

    def exit_noisily(status: int) -> NoReturn:
        faulthandler.dump_traceback(errors, all_threads=False)
        leave(status)

    os._exit = exit_noisily
    skip_pauses()
    gc.freeze()  # collecting the cycles that a program leaves need not visit the probe's objects
    site.setquit()  # `python -S` leaves out exit() and quit()


def answer(
    student: StudentCode, operations: dict[str, Callable[..., Any]], request: dict[str, Any]
) -> dict[str, Any]:
    student.console.reset()
    warned = student.deprecations if request["warn"] else []
    try:
        reply = {"record": operations[request["operation"]](student, **request["arguments"])}
    except BaseException as error:
        reply = {"crash": describe(error, student.folder)}
    if warned:
        reply["warned"] = warned
    if BREAKPOINTS:
        reply["breakpoints"] = [
            (f.removeprefix(student.folder + os.sep), n) for f, n in BREAKPOINTS
        ]
        BREAKPOINTS.clear()
    if request["echo"]:
        reply["printed"] = student.console.log.decode("utf-8", "replace")
    return reply
