"""The student's screen and keyboard."""

import io
import re
import sys
from collections.abc import Callable
from typing import Any

from autograder.sandbox.probe import MB, StopKind
from autograder.sandbox.probe.crashes import Stopped
from autograder.text import DEBUG_LINE

LOG_BYTES = 16_000
KEPT_BYTES = MB
FLOOD_BYTES = 16 * MB


class Flood(Stopped):
    """The program printed without end."""


class Screen(io.BufferedIOBase):
    """Keeps the start of what is printed, and counts the rest."""

    def __init__(self, log: bytearray) -> None:
        self._log = log
        self.kept = bytearray()
        self.sifted = 0  # how much of `kept` has been cleared of debug lines
        self.total = 0
        self.limit: float = FLOOD_BYTES

    def write(self, data: Any) -> int:
        self.total += len(data)
        self.kept += data[: KEPT_BYTES - len(self.kept)]
        self._log += data[: max(0, LOG_BYTES - len(self._log))]
        if self.total > self.limit:
            self.total = 0
            raise Flood(f"{FLOOD_BYTES // MB} MB", StopKind.FLOOD)
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open, whatever wraps or closes `sys.stdout`."""

    def drop_debugging(self) -> None:
        """Make room, by forgetting the lines that the checks would not read anyway."""
        if b"debug" in self.kept[self.sifted :].lower():
            self.kept[self.sifted :] = re.sub(DEBUG_LINE.encode(), b"", self.kept[self.sifted :])
        self.sifted = self.kept.rfind(b"\n") + 1

    def text(self, start: int = 0) -> str:
        return self.kept[start:].decode("utf-8", "replace")


class Keyboard(io.TextIOBase):
    """Asks `typist` for each line. An empty one is the end of input."""

    def __init__(self) -> None:
        self.typist: Callable[[], str] | None = None

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if self.typist is None:
            raise Stopped("", StopKind.INPUT_WANTED)
        return self.typist()

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))

    def reconfigure(self, **options: object) -> None:
        """Accept what the real `sys.stdin` accepts."""

    def close(self) -> None:
        """Stay open for the next session, though `quit()` closes `sys.stdin`."""

    def readable(self) -> bool:
        return True


class Console:
    def __init__(self) -> None:
        self.log = bytearray()  # the start of both screens, in order, for a replay
        self.output, self.errors, self.keyboard = Screen(self.log), Screen(self.log), Keyboard()
        self._streams: dict[Screen, Any] = {}

    def reset(self) -> None:
        for screen in (self.output, self.errors):
            screen.kept.clear()
            screen.total, screen.sifted, screen.limit = 0, 0, FLOOD_BYTES
            if getattr(self._streams.get(screen), "buffer", None) is None:  # new, or detached
                self._streams[screen] = io.TextIOWrapper(
                    screen, "utf-8", "replace", "\n", write_through=True
                )
        self.log.clear()
        self.keyboard.typist = None
        sys.stdin = self.keyboard
        sys.stdout, sys.stderr = self._streams.values()

    def printed(self, start: int = 0) -> str:
        """What is on the screen from byte `start` on."""
        sys.stdout.flush()  # the program may have put a buffer of its own in front
        return self.output.text(start)
