"""Stops a probe that takes too long or fills its folder."""

import contextlib
import os
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

from autograder.sandbox.probe import StopKind
from autograder.sandbox.scratch import Scratch

TICK_SECONDS = 0.05
# Without /proc, a blocked probe cannot be told from one that is waiting for a processor, so only
# this share of the clock's time is counted.
CLOCK_SHARE = 1 / 3 if sys.platform == "darwin" else 1 / 10


class Watchdog(threading.Thread):
    """Counts the time that the probe computes or sits blocked, not the time that it waits for
    a processor. So a busy or throttled machine costs a student nothing."""

    def __init__(self, process: "subprocess.Popen[bytes]", scratch: Scratch) -> None:
        super().__init__(daemon=True)
        self.seconds = 0.0
        self.stopped_for: StopKind | None = None
        self.deadline: float | None = None  # in `seconds`; set while a reply is awaited
        self._jitter = random.Random()
        self._process, self._scratch = process, scratch
        self._done = threading.Event()
        if sys.platform == "win32":
            from autograder.sandbox.probe.windows import Job

            self._job = Job(process.pid)
        self.start()

    def run(self) -> None:
        cpu, clock, next_count = 0.0, time.monotonic(), 0.0
        # Being blocked is sampled, at moments that a submission cannot foresee.
        while not self._done.wait(TICK_SECONDS * (0.5 + self._jitter.random())):
            before, clock = clock, time.monotonic()
            used, cpu = cpu, max(cpu, self._processor_seconds())
            deadline = self.deadline
            blocked = 0 if deadline is None else self._share_blocked()
            self.seconds += max(cpu - used, blocked * min(clock - before, 2 * TICK_SECONDS))
            if clock >= next_count:
                started = time.thread_time()
                if self._scratch.overflows():
                    return self._end_probe(StopKind.DISK_FULL)
                # Counting a submission of many files must not use up its time.
                next_count = clock + 20 * (time.thread_time() - started)
            if deadline is not None and deadline == self.deadline and self.seconds > deadline:
                return self._end_probe(StopKind.TIMEOUT)
        return None

    def dismiss(self) -> None:
        self._done.set()
        self.join()
        if sys.platform == "win32":
            self._job.close()

    def _processor_seconds(self) -> float:
        if sys.platform == "win32":
            return self._job.processor_seconds()
        if sys.platform == "linux":
            with contextlib.suppress(OSError):
                return time.clock_gettime(~self._process.pid << 3 | 2)  # clock_getcpuclockid(3)
        return 0

    def _share_blocked(self) -> float:
        try:
            for thread in Path(f"/proc/{self._process.pid}/task").iterdir():
                with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                    if (thread / "stat").read_bytes().rpartition(b") ")[2][:1] == b"R":
                        return 0
        except OSError:
            return CLOCK_SHARE
        return 1

    def _end_probe(self, kind: StopKind) -> None:
        """Ask it to end, so that it prints where it was, and kill it if it does not."""
        self.stopped_for = kind
        if sys.platform == "win32" and self._process.stdin:
            with contextlib.suppress(OSError):
                self._process.stdin.close()
        else:
            self._process.terminate()
        if not self._done.wait(2 if sys.platform == "win32" else 0.5):
            kill_group(self._process)


def kill_group(process: "subprocess.Popen[bytes]") -> None:
    """End the probe and, where it was not confined, whatever it started."""
    if sys.platform != "win32":
        try:
            os.killpg(process.pid, 9)
        except (ProcessLookupError, PermissionError):
            return
    process.kill()
