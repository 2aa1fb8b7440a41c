"""The programming assignments. Each has its code in autograder/NAME/ and checks/NAME/."""

import importlib
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Protocol


class UploadLayout(Protocol):
    """An assignment's upload.py, which knows where its solution lies among an upload's files."""

    WANTED: str

    def roots(self, listing: dict[PurePosixPath, Any]) -> set[PurePosixPath]: ...

    def restored(self, listing: dict[PurePosixPath, Any]) -> dict[PurePosixPath, Any]: ...


@dataclass(frozen=True)
class Assignment:
    """Its modules are given by name, since a starter does not carry other assignments' modules."""

    name: str
    operations: str  # the module with the probe's OPERATIONS
    parts: tuple[str, ...]  # what its checks are tagged with; course.yml gives each its points
    script: str  # the file that is run, and not imported
    viewer: str = ""  # the module that shows its games in the report's page
    captures: tuple[tuple[str, str], ...] = ()  # each file of output, and Python's arguments for it
    tracing: str = ""  # the module that finds its failing steps, if a step is not just a request
    files: tuple[str, ...] = ()  # those that are graded even if their names are not quite right

    def figures(self, **values: float) -> Any:
        """Its `Figures`: these values, and the handout's for the rest."""
        return importlib.import_module(f"autograder.{self.name}.figures").Figures(**values)

    @property
    def layout(self) -> UploadLayout:
        return importlib.import_module(f"autograder.{self.name}.upload")

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """The least and the most that a term may set each figure to."""
        return dict(importlib.import_module(f"autograder.{self.name}.figures").RANGES)


ASSIGNMENTS = {
    assignment.name: assignment
    for assignment in (
        Assignment(
            "guessing_game",
            "autograder.guessing_game.operations",
            ("game", "tester"),
            "guessing_game_tester.py",
            files=("guessing_game.py", "guessing_game_tester.py"),
        ),
        Assignment(
            "rotla",
            "autograder.rotla.probe.operations",
            ("design", "diagram", "output", "readme", "rules"),
            "rotla/__main__.py",
            "autograder.rotla.viewer",
            (("SingleGameRun.txt", "-m rotla"), ("MultipleGameRun.txt", "-m rotla --runs {runs}")),
            "autograder.rotla.tracing",
        ),
    )
}
