"""`make seeds`: grade the correct solutions under 100 course seeds, and count false failures."""

import dataclasses
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from autograder.assignments import ASSIGNMENTS
from coursepack.course import Course
from coursepack.generate.settings import make_settings
from coursepack.verification.specimens import Specimen, correct_solutions, failed_checks

SEEDS = 100


def main() -> int:
    course, false_failures = Course(Path.cwd()), 0
    with ProcessPoolExecutor() as pool:
        for assignment in ASSIGNMENTS:
            settings = make_settings(course, assignment)
            solutions = correct_solutions(course, assignment)
            # The solutions take turns, so that every seed is tried once and each gets its share.
            jobs = {
                (seed, path): pool.submit(
                    Specimen(path.name, path).grade,
                    dataclasses.replace(settings, seed=f"trial-{seed}"),
                )
                for seed in range(SEEDS)
                for path in [solutions[seed % len(solutions)]]
            }
            failures = {key: failed_checks(job.result()) for key, job in jobs.items()}
            for (seed, path), checks in failures.items():
                if checks:
                    print(f"{path.name} failed {checks} under the seed trial-{seed}")
            count = sum(map(bool, failures.values()))
            print(
                f"{assignment}: {count} false failures, {SEEDS} seeds, {len(solutions)} solutions"
            )
            false_failures += count
    return int(false_failures > 0)


if __name__ == "__main__":
    sys.exit(main())
