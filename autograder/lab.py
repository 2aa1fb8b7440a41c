"""What every check is handed."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from autograder.cases import Cases
from autograder.faults import CrashCount, Failure
from autograder.sandbox.remote import CASE_SECONDS, Remote
from autograder.settings import Settings
from autograder.submission import Submission
from autograder.text import without_colour


class ReplayLog(list[str]):
    """What happened in the replay of a single case. In any other grading it stays empty."""

    def __init__(self, recording: bool = False) -> None:
        self.recording = recording

    def add(self, lines: Iterable[str]) -> None:
        if self.recording:
            self.extend(lines)

    def add_printed(self, printed: str) -> None:
        self.add(f"| {line}" for line in without_colour(printed).splitlines()[:200])

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """For preparatory work, which is no part of the case that the student asked to see."""
        recording, self.recording = self.recording, False
        try:
            yield
        finally:
            self.recording = recording


@dataclass(frozen=True)
class Lab:
    settings: Settings
    submission: Submission
    cases: Cases
    remote: Remote
    notices: list[str] = field(default_factory=list)  # for the student, at no cost
    evidence: dict[str, list[str]] = field(default_factory=dict)  # for the staff alone
    flags: list[str] = field(default_factory=list)  # what the staff should look at
    story: ReplayLog = field(default_factory=ReplayLog)
    # Called for each check once all have run, with its number and its failure. What one returns
    # stands in for that failure.
    second_looks: list[Callable[[str, Failure | None], Failure | None]] = field(
        default_factory=list
    )
    crash_counts: list[CrashCount] = field(default_factory=list)

    def load(self, name: str) -> None:
        self.remote.load(name)

    def ask(
        self, operation: str, shape: Any, seconds: float = CASE_SECONDS, /, **arguments: Any
    ) -> Any:
        return self.remote.ask(operation, shape, seconds, **arguments)

    @property
    def one_case_only(self) -> bool:
        return self.cases.one_only
