"""Runs each job in a fresh child process, one for each core at a time."""

import multiprocessing
import os
import signal
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Generic, TypeVar

from coursepack.system.signals import signals_held

Job = TypeVar("Job")
Work = Callable[[Job, Path], bytes]  # given a job and a scratch folder

TIME_LIMIT = 600  # seconds, as on Gradescope. The grader's own limits end a run long before.
TIME_TO_CLEAN_UP = 10


class Lost(Exception):
    """A child ended without a result."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Child(Generic[Job]):
    """One job's process and scratch folder. The parent removes it, even after a crash."""

    def __init__(self, work: Work[Job], job: Job) -> None:
        self.job, self.parent = job, os.getpid()
        self.scratch = tempfile.TemporaryDirectory(prefix="batch-", ignore_cleanup_errors=True)
        self.result_file = Path(self.scratch.name, "result")
        self.deadline = time.monotonic() + TIME_LIMIT
        self.process = multiprocessing.get_context("fork").Process(target=self._run, args=[work])
        self.process.start()

    def _run(self, work: Work[Job]) -> None:
        # Out of the terminal's reach: a Ctrl-C that hit the student's code would cost it points.
        os.setsid()
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
        tempfile.tempdir = self.scratch.name
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        threading.Thread(target=self._follow_parent, daemon=True).start()
        try:
            self.result_file.write_bytes(work(self.job, Path(self.scratch.name)))
        finally:
            if os.getppid() != self.parent:
                self._vanish()

    def _follow_parent(self) -> None:
        """A parent that is killed outright cannot call `close`, so the child does the same."""
        while os.getppid() == self.parent:
            time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(TIME_TO_CLEAN_UP)
        self._vanish()

    def _vanish(self) -> None:
        try:
            self.scratch.cleanup()
        finally:
            os.killpg(os.getpid(), signal.SIGKILL)

    def result(self) -> bytes | Lost:
        code = self.process.exitcode
        if code is None:
            return Lost(f"Grading was stopped after {TIME_LIMIT} seconds.")
        if code == 0 and self.result_file.exists():
            return self.result_file.read_bytes()
        how = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        return Lost(f"The grader's process ended without a result ({how}).")

    def close(self) -> None:
        """End the process, first in a way that lets the grader clean up."""
        self.process.terminate()
        self.process.join(TIME_TO_CLEAN_UP)
        if self.process.pid:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()
        self.process.close()
        with suppress(RecursionError):  # folders nested deeper than rmtree can go
            self.scratch.cleanup()


def run_all(
    work: Work[Job], jobs: Iterable[Job], tick: Callable[[], None]
) -> Generator[tuple[Job, bytes | Lost], None, None]:
    """Each job with its result, as they finish. `tick` is called at least once a second."""
    waiting = deque(jobs)
    running: list[Child[Job]] = []
    try:
        while waiting or running:
            while waiting and len(running) < cores():
                with signals_held():
                    running.append(Child(work, waiting.popleft()))
            tick()
            ended = wait([child.process.sentinel for child in running], timeout=1)
            for child in list(running):
                if child.process.sentinel in ended:
                    child.process.join(TIME_TO_CLEAN_UP)
                elif child.process.is_alive() and time.monotonic() < child.deadline:
                    continue
                with signals_held():
                    result = child.result()
                    running.remove(child)
                    child.close()
                yield child.job, result
    finally:
        # What a stopped child writes is never read: pytest turns an interruption into lost points.
        with signals_held():
            for child in running:
                child.close()
