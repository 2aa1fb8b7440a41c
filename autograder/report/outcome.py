"""How a submission did. Every report is made from this."""

import math
from dataclasses import dataclass, field

from autograder.faults import Failure

CHECK = "python check.py"  # a local report replaces this with the command that works there
GRADER_FAULT = "The grader itself failed here. This is no fault of yours: please tell the staff."


@dataclass(frozen=True)
class CheckResult:
    number: str
    title: str
    part: str
    task: int
    line: str  # the title of its rubric line
    max_score: float
    failure: Failure | None
    text: str  # the failure in full, with its rule and how to see it again
    same_as: str  # the first check that failed from the same cause, or its own number

    @property
    def rule(self) -> str:
        return self.number.partition(".")[0]

    @property
    def passed(self) -> bool:
        return self.failure is None

    @property
    def score(self) -> float:
        if self.failure is None:
            return self.max_score
        # Rounded down, so that a check which did not pass never shows all of its points.
        return math.floor(round(self.max_score * self.failure.credit * 100, 6)) / 100

    @property
    def lost(self) -> float:
        return round(self.max_score - self.score, 2)


@dataclass(frozen=True)
class LineResult:
    """One line of the rubric."""

    title: str
    score: float
    max_score: float  # of its automatic points
    staff: float


@dataclass(frozen=True)
class Outcome:
    checks: list[CheckResult]
    lines: list[LineResult]
    notices: list[str] = field(default_factory=list)  # for the student, at no cost
    evidence: dict[str, list[str]] = field(default_factory=dict)  # for the staff alone
    flags: list[str] = field(default_factory=list)  # what the staff should look at
    refused: str | None = None  # why the upload could not be graded
    grader_fault: bool = False  # if so, the score means nothing
    confinement_gap: str | None = None
    seconds: float = 0
    deprecations: list[str] = field(default_factory=list)  # on a Python older than the course's
    several_solutions: bool = False  # whether that is why the upload was refused
    story: str = ""  # what happened, step by step, in the replay of one case

    @property
    def score(self) -> float:
        return round(sum(line.score for line in self.lines), 2)

    @property
    def max_score(self) -> float:
        return round(sum(line.max_score for line in self.lines), 2)

    @property
    def failed(self) -> list[CheckResult]:
        return [check for check in self.checks if not check.passed]

    @property
    def causes(self) -> list[CheckResult]:
        """The failed checks, without those that share an earlier one's cause."""
        return [check for check in self.failed if check.same_as == check.number]

    @property
    def exit_status(self) -> int:
        return 2 if self.grader_fault else int(bool(self.failed))
