"""Seeded cases. Checks take all their randomness from these, so that a failure can be replayed."""

import hashlib
from dataclasses import dataclass

from autograder.faults import Case


def derive_seed(*parts: object) -> int:
    """A seed from which the parts, such as the course's seed, cannot be worked out."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:5], "big")


@dataclass(frozen=True)
class Cases:
    course_seed: str
    assignment: str
    replay: Case | None = None

    def __call__(self, batch: str, count: int) -> list[Case]:
        """`count` cases, or those that a replay names."""
        if self.replay and self.one_only:
            return [self.replay] if self.replay.batch == batch else []
        seed = self.whole(batch).seed
        return [Case(batch, index, derive_seed(seed, index)) for index in range(count)]

    @property
    def one_only(self) -> bool:
        """Whether this is the replay of one case, which shows too little to demand evidence."""
        return self.replay is not None and self.replay.index is not None

    def whole(self, batch: str) -> Case:
        """The case that stands for a whole batch. Its seed gives the seeds of the others."""
        if self.replay and self.replay.batch == batch and not self.one_only:
            return self.replay
        return Case(batch, None, derive_seed(self.course_seed, self.assignment, batch))
