"""Which checks a student has asked for."""

import re
from typing import NamedTuple

from autograder.faults import Case
from autograder.runner import Check


class Selection(NamedTuple):
    name: str | None  # of a rule or a check
    task: int | None
    replay: Case | None

    @classmethod
    def of(cls, rule: str | None, task: int | None, replay: str | None) -> "Selection":
        """Raises a ValueError that says what is wrong with them."""
        if replay:
            if not (parts := re.fullmatch(r"([\w.]+):([\w.-]+):(all|\d+):(\d+)", replay)):
                raise ValueError("copy the whole of the --replay command from the failure")
            index = None if parts[3] == "all" else int(parts[3])
            return cls(parts[1], None, Case(parts[2], index, int(parts[4])))
        if rule and rule.isdigit():
            raise ValueError(
                f"a check's number starts with a letter. For a task, write --task {rule}"
            )
        return cls(rule.upper().rstrip(":"), None, None) if rule else cls(None, task, None)

    def wants(self, check: Check) -> bool:
        return self.name in (None, check.rule, check.number) and self.task in (None, check.task)

    def __str__(self) -> str:
        return f"check {self.name}" if self.name else f"task {self.task}"
