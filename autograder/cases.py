"""The seeded cases that checks take all their chance from."""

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
        """In the replay of a single case, too little is seen to ask for evidence."""
        return self.replay is not None and self.replay.index is not None

    def whole(self, batch: str) -> Case:
        if self.replay and self.replay.batch == batch and not self.one_only:
            return self.replay
        return Case(batch, None, derive_seed(self.course_seed, self.assignment, batch))
