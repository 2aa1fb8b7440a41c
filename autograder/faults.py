"""The ways in which a check fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

WHOLE_CHECK = "whole check"  # a failure's `part`, if any of its requests may be to blame


@dataclass(frozen=True)
class Case:
    """One seeded piece of work, or with no index the whole of its batch.

    A failure inside `with case:` is given this case to replay.
    """

    batch: str
    index: int | None
    seed: int

    def __enter__(self) -> "Case":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Failure):
            error.case = error.case or self


class SourceLine(NamedTuple):
    """A line of the student's own."""

    file: str
    number: int
    function: str
    code: str

    def __str__(self) -> str:
        within = "" if self.function in ("", "<module>") else f", in {self.function}"
        return f"  {self.file}, line {self.number}{within}\n    {self.code}".rstrip()


class Request(NamedTuple):
    """Something that the probe was asked to do."""

    operation: str
    arguments: dict[str, Any]


class Function(NamedTuple):
    """A function of the student's own, with the numbers of its first and last lines."""

    file: str
    name: str
    first: int
    last: int


class Trace(NamedTuple):
    """The student's code that ran when a failure was replayed."""

    when: str  # such as "in that step"
    lines: dict[Function, list[int]]  # what seldom runs in right steps comes first


class Exhibit:
    """What a report can show of a failure, beyond its words."""

    def as_text(self) -> Sequence[str]:
        """The lines of the failure's message that a page need not repeat beside this."""
        return ()


class Count(NamedTuple):
    label: str
    seen: float
    expected: float


@dataclass(frozen=True)
class Frequency(Exhibit):
    """The outcome that came too often or too seldom, among the others of its kind."""

    what: str
    counts: list[Count]
    wrong: int  # index in `counts`


@dataclass(frozen=True)
class Dialogue(Exhibit):
    """What was said to the program and by it."""

    lines: list[str]
    wrong: int  # index in `lines`

    def as_text(self) -> Sequence[str]:
        return self.lines


class GraderError(Exception):
    """The grader or its machine is to blame, and not the student."""


class Failure(Exception):
    """The submission broke a rule. The message is for the student."""

    def __init__(
        self,
        message: str,
        case: Case | None = None,
        *,
        rule: str = "",
        turn: int | None = None,
        piece: str = "",
        cause: str = "",
        exhibit: Exhibit | None = None,
    ) -> None:
        super().__init__(message)
        self.message, self.case, self.exhibit = message, case, exhibit
        self.rule, self.turn, self.piece = rule, turn, piece  # the rule defaults to its check's
        self.cause = cause  # failures with the same cause are explained only once
        self.kind = ""  # of the crash behind it: a StopKind, or the name of a built-in exception
        self.source: list[SourceLine] = []
        self.requirement = ""  # the item that it is about, if its rule is a list
        self.credit = 0.0  # the share of its check's points that is still earned
        # What leads up to it, and which part of the last request went wrong, if not all of it.
        self.requests: Sequence[Request] = ()
        self.part: object = None
        self.trace: Trace | None = None

    @property
    def is_unwritten(self) -> bool:
        return self.kind == "NotImplementedError"

    def __str__(self) -> str:
        return self.message


class Crash(Failure):
    """The submission raised, hung or was stopped."""

    def __init__(self, message: str, kind: str = "", *, fatal: bool = False) -> None:
        super().__init__(message)
        self.kind = kind
        self.fatal = fatal  # if so, the process cannot be relied on and is replaced
        self.printed = ""  # by code that had to be stopped
        self.detail = ""  # for staff, if the grader turns out to be to blame


class CrashCount(NamedTuple):
    """How many ordinary games one crash stops."""

    crash: Crash
    stopped: int
    played: int
    unit: str = "ordinary games"
