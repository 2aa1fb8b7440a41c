"""Sends operations to the probe, keeps count of the time, and restarts the probe after a crash."""

import contextlib
import errno
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from autograder.faults import Crash, GraderError
from autograder.sandbox.explain import CRASH, garbled, read_crash
from autograder.sandbox.probe import StopKind
from autograder.sandbox.process import OWN_PYTHON, Launch, obstacle_to_running_as
from autograder.sandbox.scratch import EXTRA_BYTES
from autograder.sandbox.shapes import Either, conforms
from autograder.text import printable

if sys.platform == "emscripten":
    from autograder.sandbox.browser import Sandbox
else:
    from autograder.sandbox.process import Sandbox

CASE_SECONDS = 1.0
IMPORT_SECONDS = 3.0
# This takes 90 s on half a processor, so even the worst submission is graded in two minutes.
TOTAL_SECONDS = 45.0
# In case a submission finds a way to wait that is not counted. A busy machine must not reach it.
CLOCK_SECONDS = 300.0
NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
LOADED = {"crash": Either(None, CRASH), "printed": str, "bytes": int}


class Remote:
    def __init__(
        self,
        operations: str,
        package: str,
        program: dict[str, bytes],
        user: int | None = None,
        echo: Callable[[str], None] | None = None,
        scripts: Sequence[str] = (),
        python: str = "",
    ) -> None:
        """`operations` names the probe's module for `package`. `echo` is given what is printed."""
        launch = Launch(operations, program, scripts, user, python or OWN_PYTHON)
        self.import_crashes: list[Crash] = []  # those that came after the class was defined
        self.import_output, self.import_bytes = "", 0
        self.stopped_imports: dict[str, Crash] = {}  # by module
        self.hung_scripts: set[str] = set()
        self.notes_deprecations = False
        self.deprecations: list[str] = []
        self.breakpoints: set[tuple[str, int]] = set()  # the file and line of each one skipped
        self._gaps: list[str] = []
        if user is not None and (obstacle := obstacle_to_running_as(user)):
            self._gaps.append(f"{obstacle}, so a submission runs as the grader's own user")
            launch = replace(launch, user=None)
        self._launch, self._package, self._echo = launch, package, echo
        self._sandbox: Sandbox | None = Sandbox(launch)  # which starts while the checks load
        self._fault: GraderError | None = None
        self._loads: dict[str, Crash | None] = {}
        self._closed_seconds = -time.process_time()
        self._closing_time = time.monotonic() + CLOCK_SECONDS

    @property
    def confinement_gap(self) -> str | None:
        """What is missing from the confinement. It may have to wait for the probe to start."""
        with self._remembering_faults():
            gaps = self._gaps + (self._sandbox.gaps() if self._sandbox else [])
        return "; ".join(dict.fromkeys(gaps)) or None

    @property
    def seconds(self) -> float:
        """All the time spent so far. The grader's own counts, as a submission can inflate it."""
        running = self._sandbox.seconds if self._sandbox else 0
        return self._closed_seconds + running + time.process_time()

    def load(self, name: str) -> None:
        """Import a class once, so that a file which hangs or crashes does so only once."""
        if name not in self._loads:
            self._loads[name] = None
            try:
                loaded = self.ask("load", LOADED, IMPORT_SECONDS, package=self._package, name=name)
            except Crash as crash:
                self._loads[name] = crash
            else:
                self.import_output, self.import_bytes = loaded["printed"], loaded["bytes"]
                if loaded["crash"]:
                    self.import_crashes.append(self.explain(loaded["crash"]))
        if failed := self._loads[name]:
            raise failed.with_traceback(None)

    def ask(
        self, operation: str, shape: Any, seconds: float = CASE_SECONDS, /, **arguments: Any
    ) -> Any:
        """The record of one of the probe's operations. Raises a Crash if there is none."""
        with self._remembering_faults():
            return self._ask(operation, shape, seconds, arguments)

    def explain(self, description: Any) -> Crash:
        """Raises GraderError if the crash is the probe's own, or the machine's."""
        with self._remembering_faults():
            crash = read_crash(description, self._launch.program, self._launch.scripts)
            if self._sandbox and conforms(description, CRASH) and description["errno"] in NO_ROOM:
                self._sandbox.scratch.require_room(EXTRA_BYTES)
            return crash

    def another(self) -> "Remote":
        """The same program in a process of its own, with all of its time still to spend."""
        at = self._launch
        return Remote(
            at.operations, self._package, at.program, at.user, None, at.scripts, at.python
        )

    def restart(self, hash_seed: int) -> None:
        """Go on in a new process, in which strings hash by this seed."""
        self._stop()
        self._launch = replace(self._launch, hash_seed=hash_seed)

    def close(self) -> None:
        """Raises GraderError if there was one at any time, since no score can then be trusted."""
        self._stop()
        if self._fault:
            raise self._fault

    def _ask(self, operation: str, shape: Any, seconds: float, arguments: dict[str, Any]) -> Any:
        if self._fault:
            raise self._fault
        if self.seconds >= TOTAL_SECONDS or time.monotonic() > self._closing_time:
            slow = Crash(f"Your code used up the {TOTAL_SECONDS:g} s for grading: it is too slow.")
            slow.kind = slow.cause = StopKind.TOO_SLOW
            raise slow
        if self._sandbox is None:
            self._sandbox = Sandbox(self._launch)
            seconds += 0.5  # a new process imports the code again
        request = {"operation": operation, "arguments": arguments, "echo": bool(self._echo)}
        try:
            reply = self._sandbox.ask(request | {"warn": self.notes_deprecations}, seconds)
            if "warned" in reply and conforms(reply["warned"], [str]):
                warned = [*self.deprecations, *map(printable, reply["warned"][:5])]
                self.deprecations = list(dict.fromkeys(warned))[:5]
            if conforms(reached := reply.get("breakpoints", []), [(str, int)]):
                self.breakpoints.update((file[:300], line) for file, line in reached[:5])
            self._show(reply.get("printed"))
            if "crash" in reply:
                raise self.explain(reply["crash"])
            if not conforms(reply["record"], shape):
                raise garbled()
        except Crash as crash:
            self._show(crash.printed)
            if crash.fatal:
                self._stop()
            raise
        return reply["record"]

    def _stop(self) -> None:
        if self._sandbox is None:
            return
        sandbox, self._sandbox = self._sandbox, None
        try:
            if not self._fault:
                self._gaps += sandbox.gaps()
                sandbox.scratch.require_room()
        except GraderError as fault:
            self._fault = fault
        finally:
            sandbox.close()
            self._closed_seconds += sandbox.seconds

    @contextlib.contextmanager
    def _remembering_faults(self) -> Iterator[None]:
        try:
            yield
        except GraderError as fault:
            self._fault = self._fault or fault
            raise

    def _show(self, printed: object) -> None:
        if self._echo and isinstance(printed, str):
            self._echo(printed)
