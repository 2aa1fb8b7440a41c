"""Runs the probe in a process of its own, and trusts nothing that comes back."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from autograder.faults import Crash, GraderError
from autograder.sandbox.explain import garbled, read_crash
from autograder.sandbox.probe import CHANNEL_BROKEN, FILE_BYTES, OUT_OF_MEMORY, StopKind
from autograder.sandbox.scratch import Scratch
from autograder.sandbox.watchdog import Watchdog, kill_group

LAUNCH = Path(__file__).resolve().parent / "probe" / "launch.py"
MAX_REPLY_BYTES = 3 * 2**20
START_SECONDS = 20
# On Windows, a virtual environment's python.exe starts the real one as a child,
# which could be neither timed nor limited.
OWN_PYTHON: str = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
PASSED_ON = ("SYSTEMROOT", "PATH") if sys.platform == "win32" else ("LD_LIBRARY_PATH",)
KILLED, WINDOWS_CRASH, SEGMENTATION = -9, 0xC0000000, (-11, 0xC0000005)
STACK_LINE = re.compile(r'^  File "(.*)", line (\d{1,9}) in (.*)$', re.MULTILINE)


@dataclass(frozen=True)
class Launch:
    """What a probe is started with."""

    operations: str  # the module with its OPERATIONS
    program: dict[str, bytes]
    scripts: Sequence[str] = ()  # the program's files that are meant to be run
    user: int | None = None
    python: str = OWN_PYTHON
    hash_seed: int = 0


class Sandbox:
    """One probe process with a fresh copy of the submission. After a `fatal` crash, close it."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self.scratch = Scratch(launch.program, launch.user)
        folder = str(self.scratch.path)
        # Nothing of the grader's environment is passed on, but what Python needs to start.
        needed = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        own = {"PYTHONHASHSEED": str(launch.hash_seed), "MALLOC_ARENA_MAX": "1"}
        own |= dict.fromkeys(("TMPDIR", "HOME", "USERPROFILE"), folder)
        user = "" if launch.user is None else str(launch.user)
        file_bytes = FILE_BYTES + max(map(len, launch.program.values()), default=0)
        arguments = [launch.operations, folder, user, str(file_bytes)]
        try:
            self._process = subprocess.Popen(
                [launch.python, "-S", "-Xutf8", str(LAUNCH), *arguments],
                cwd=LAUNCH.parent,
                env=needed | own,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # So that Ctrl-C goes to the grader alone, and is not taken for the student's crash.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            self.scratch.remove()
            raise GraderError(f"the probe did not start: {error}") from None
        pipes = self._process.stdin, self._process.stdout, self._process.stderr
        self._requests, self._replies, self._errors = cast("tuple[IO[bytes], ...]", pipes)
        self._watchdog = Watchdog(self._process, self.scratch)
        self._gaps: list[str] | None = None

    def gaps(self) -> list[str]:
        """What is missing from its confinement. The first call waits for it to start."""
        if self._gaps is None:
            try:
                self._gaps = self._exchange(b"", START_SECONDS)["record"]
            except Crash as crash:
                raise GraderError(f"the probe did not start: {crash.detail}") from None
        return self._gaps

    @property
    def seconds(self) -> float:
        """The time that the submission has used in this process."""
        return self._watchdog.seconds

    def ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        """The probe's reply: a `record` or a `crash`. Raises a fatal Crash if there is none."""
        self.gaps()
        return self._exchange(json.dumps(request).encode() + b"\n", seconds)

    def close(self) -> None:
        self._watchdog.dismiss()
        kill_group(self._process)
        self._process.wait()
        for pipe in (self._requests, self._replies, self._errors):
            with contextlib.suppress(OSError):
                pipe.close()
        # Windows may hold the folder for a moment more, and a leftover must not cost a grade.
        for pause in (0, 0.5):
            time.sleep(pause)
            with contextlib.suppress(OSError):
                return self.scratch.remove()
        return None

    def _exchange(self, request: bytes, seconds: float) -> dict[str, Any]:
        self._watchdog.deadline = self._watchdog.seconds + seconds
        with contextlib.suppress(OSError, ValueError):  # a dead probe shows below, as no reply
            self._requests.write(request)
            self._requests.flush()
        line = self._replies.readline(MAX_REPLY_BYTES)
        if not line or self._watchdog.stopped_for:
            raise self._cause_of_death(seconds)
        self._watchdog.deadline = None
        return read_reply(line)

    def _cause_of_death(self, seconds: float) -> Crash:
        # The watchdog is still running, so this wait cannot last for ever.
        status = self._process.wait()
        kill_group(self._process)
        words = self._errors.read1(2**16).decode("utf-8", "replace")  # type: ignore[attr-defined]
        folder = ascii(str(self.scratch.path) + os.sep)[1:-1].replace("\\\\", "\\")
        return read_death(words, folder, *self._kind_of_death(status, seconds), self._launch)

    def _kind_of_death(self, status: int, seconds: float) -> tuple[str, str]:
        """The kind of crash, and the detail that its explanation quotes."""
        if stopped := self._watchdog.stopped_for:
            return stopped.value, f"{seconds:.2g} s" if stopped is StopKind.TIMEOUT else ""
        if status == CHANNEL_BROKEN:
            return StopKind.GARBLED.value, ""
        if status == OUT_OF_MEMORY:
            return "MemoryError", ""
        if status == KILLED and self._gaps == []:  # a confined process cannot send itself SIGKILL
            raise GraderError("The machine killed the probe. It may be short of memory.")
        if status in SEGMENTATION:
            return StopKind.KILLED.value, "a segmentation fault"
        if status < 0 or status >= WINDOWS_CRASH:
            return StopKind.KILLED.value, f"signal {abs(status)}"
        return StopKind.EXITED.value, f"status {status}"


def read_reply(line: bytes | str) -> dict[str, Any]:
    with contextlib.suppress(ValueError, RecursionError):
        reply = json.loads(line)
        if isinstance(reply, dict) and ("record" in reply or "crash" in reply):
            return reply
    raise garbled()


def read_death(words: str, folder: str, kind: str, message: str, launch: Launch) -> Crash:
    """A probe's last words are its stack, a NUL, and what the program had printed."""
    words, _, printed = words.partition("\0")
    stack = STACK_LINE.findall(words.replace("\r", ""))[::-1]
    frames = [
        [f.removeprefix(folder), int(n), name] for f, n, name in stack if f.startswith(folder)
    ]
    actors = [name.removeprefix("acting_") for _, _, name in stack if name.startswith("acting_")]
    found = {"kind": kind, "exception": kind, "errno": 0, "message": message, "own": ""}
    found |= {"frames": frames, "actor": "".join(actors[:1]), "name": "", "known": []}
    crash = read_crash(found, launch.program, launch.scripts)
    crash.fatal, crash.detail, crash.printed = True, words[-500:], printed
    return crash


def confinement_gap() -> str | None:
    """Why this machine cannot confine students' code, or None if it can."""
    launch = Launch("autograder.sandbox.probe.student", {})
    with contextlib.closing(Sandbox(launch)) as sandbox:
        return "; ".join(sandbox.gaps()) or None


def obstacle_to_running_as(user: int) -> str:
    """Why a submission cannot run as `user`, if it cannot. Being root is not always enough."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            os.chown(folder, user, user)
            Path(folder, "file").touch()
        command = ["cat", os.__file__, "-"]  # which then waits, so that it can be signalled
        pipes = subprocess.PIPE, subprocess.DEVNULL, subprocess.DEVNULL
        with subprocess.Popen(
            command, -1, None, *pipes, user=user, group=user, extra_groups=[]
        ) as trial:
            os.kill(trial.pid, 0)
    except OSError as error:
        return f"this container does not let the grader change user ({error.strerror})"
    return "no other user may read Python's standard library" if trial.returncode else ""
