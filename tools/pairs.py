"""`make pairs`: two planted faults together never score more than either does alone."""

import itertools
import random
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from autograder.settings import Settings
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.settings import make_settings
from coursepack.verification.specimens import PlantedFault, Specimen, failed_checks, planted_faults

PAIRS = 300  # for each assignment
Faults = tuple[PlantedFault, ...]


class Graded(NamedTuple):
    names: tuple[str, ...]
    score: float
    failed: list[str]


def _grade(settings: Settings, reference: Path, faults: Faults) -> Graded | None:
    """None if the faults edit the same text."""
    specimen = Specimen("", reference, edits=[edit for fault in faults for edit in fault.edits])
    try:
        outcome = specimen.grade(settings)
    except CourseError:
        return None
    if outcome.grader_fault:
        raise RuntimeError(f"the grader failed on {[fault.name for fault in faults]}: {outcome}")
    return Graded(tuple(fault.name for fault in faults), outcome.score, failed_checks(outcome))


def graded_pairs(
    course: Course, assignment: str, pairs: list[Faults], each: Callable[..., Any] = map
) -> Iterator[tuple[Graded, Graded]]:
    """Each pair that can be planted and does not cancel, with the worse of its faults alone."""
    cancelling = yaml.safe_load((course.root / "verification" / "cancelling.yml").read_bytes())
    cancel = {frozenset(entry["faults"]) for entry in cancelling}
    pairs = [pair for pair in pairs if frozenset(fault.name for fault in pair) not in cancel]
    grade = partial(_grade, make_settings(course, assignment), course.reference(assignment))
    singles = {fault.name: (fault,) for pair in pairs for fault in pair}
    alone = dict(zip(singles, each(grade, singles.values()), strict=True))
    for both in filter(None, each(grade, pairs)):
        yield both, min((alone[name] for name in both.names), key=lambda one: one.score)


def sample(course: Course, assignment: str, seed: int, count: int, among: int = 0) -> list[Faults]:
    """Seeded pairs. Drawing them from `among` faults saves grading many alone."""
    chance, faults = random.Random(seed), planted_faults(course, assignment)
    pool = chance.sample(faults, among or len(faults))
    return chance.sample(list(itertools.combinations(pool, 2)), count)


def main(seed: int = 1, count: int = PAIRS) -> int:
    course, raised = Course(Path.cwd()), 0
    with ProcessPoolExecutor() as pool:
        for assignment in course.programs:
            pairs = sample(course, assignment, seed, count)
            results = list(graded_pairs(course, assignment, pairs, pool.map))
            wrong = [(both, worse) for both, worse in results if both.score > worse.score]
            for both, worse in wrong:
                print(f"{both}\n    scores more than {worse}")
            print(f"{assignment}: {len(wrong)} of {len(results)} pairs raise the score", flush=True)
            raised += len(wrong)
    return int(raised > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
