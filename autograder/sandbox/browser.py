"""The sandbox in a browser, where the probe is a second Pyodide in the same worker.

`host` is the worker's: see coursepack/site/check/worker.js.
"""

import json
import sys
from typing import Any

import host  # type: ignore[import-not-found]

from autograder.faults import GraderError
from autograder.sandbox.probe import StopKind
from autograder.sandbox.process import Launch, read_death, read_reply

FOLDER = "/submission"
ELSEWHERE = "That is no fault of yours, and no score was given. Run `python check.py` instead."

WINDOWS_ONLY = {"msvcrt", "nt", "winreg", "winsound"}  # which the machines that grade lack too
ENDS_SEEN: set[str] = set()  # the ways in which probes have died


class CannotRunHere(GraderError):
    """The program may well be right, but it needs what a browser lacks."""

    def __init__(self, what: str) -> None:
        super().__init__(f"Your program {what}, which Python cannot do in a browser. {ELSEWHERE}")


class NoScratch:
    """The probe's files are in memory, so there is no disk to run short of."""

    def require_room(self, least: int = 0) -> None:
        pass


class Sandbox:
    """Starting one ends any other with the same hash seed."""

    def __init__(self, launch: Launch) -> None:
        self._launch, self.scratch, self.seconds = launch, NoScratch(), 0.0
        self._probe = host.startProbe(launch.hash_seed)
        for name, data in launch.program.items():
            self._probe.addFile(name, data.hex())

    def gaps(self) -> list[str]:
        return []

    def ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        answer = self._probe.ask(json.dumps(request), seconds)
        self.seconds += answer.seconds
        if answer.end == "reply":
            if "NotFoundError" in answer.text or "OverflowError" in answer.text:
                json.loads(answer.text, object_hook=_require_no_limit_of_the_browsers)
            return read_reply(answer.text)
        if answer.end == "unsupported":
            raise CannotRunHere(answer.text)
        kind, detail = {
            "timeout": (StopKind.TIMEOUT.value, f"{seconds:.2g} s"),
            "exit": (StopKind.EXITED.value, f"status {answer.status}"),
            "memory": ("MemoryError", ""),
            "stack": ("RecursionError", ""),
        }.get(answer.end, (StopKind.GARBLED.value, ""))
        crash = read_death(answer.text, FOLDER + "/", kind, detail, self._launch)
        ENDS_SEEN.add(answer.end)
        if answer.end == "timeout":  # since many checks may wait for the same loop
            host.sayEarly(crash.message)
        raise crash

    def close(self) -> None:
        pass


def _require_no_limit_of_the_browsers(crash: dict[str, Any]) -> None:
    module = str(crash.get("name"))
    if crash.get("kind") == "ZoneInfoNotFoundError":
        raise CannotRunHere("looks up a time zone")
    is_standard = module in sys.stdlib_module_names and module not in WINDOWS_ONLY
    if crash.get("kind") == "ModuleNotFoundError" and is_standard:
        raise CannotRunHere(f"imports {module.lstrip('_')}")
    if crash.get("kind") == "OverflowError" and " C " in str(crash.get("message")):
        raise CannotRunHere("uses a size or an index of over 32 bits")
