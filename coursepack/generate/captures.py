"""The captured runs that a solution hands in."""

from pathlib import Path
from typing import Any

from autograder.assignments import ASSIGNMENTS
from coursepack.generate.reference import run_solution

SEED = "7"  # as in the solutions' READMEs


def captured_runs(name: str, folder: Path, figures: Any, seconds: float = 60) -> dict[str, str]:
    """What the solution in `folder` prints, by the path from there at which it keeps each run."""
    runs = {}
    for file, command in ASSIGNMENTS[name].captures.items() if name in ASSIGNMENTS else ():
        path = min(folder.rglob(file), default=folder / file).relative_to(folder)
        arguments = *command.format_map(vars(figures)).split(), "--seed", SEED
        runs[path.as_posix()] = run_solution(folder, *arguments, timeout=seconds)
    return runs
