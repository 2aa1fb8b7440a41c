"""What the grader knows of an assignment. The two shipped ones have code in autograder/NAME/."""

import importlib
from dataclasses import dataclass, field, make_dataclass
from typing import Any

from autograder.layout import Layout
from autograder.settings import Settings

NoFigures = make_dataclass("NoFigures", [], frozen=True)
OO_TERMS = ("Inheritance", "Polymorphism", "Cohesion", "Identity", "Encapsulation", "Abstraction")


@dataclass(frozen=True)
class Assignment:
    """Its modules are given by name, since a starter does not carry other assignments' modules."""

    layout: Layout
    scripts: tuple[str, ...]  # the files that are run, and not imported
    parts: tuple[str, ...] = ()  # what shipped checks are tagged with, and course.yml must have
    operations: str = "autograder.documents.probe"  # the module with the probe's OPERATIONS
    figures_module: str = ""
    viewer: str = ""  # the module that shows its games in the report's page
    captures: dict[str, str] = field(default_factory=dict)  # Python's arguments, by file of output
    tracing: str = ""  # the module that finds its failing steps, if a step is not just a request
    hash_seeds: tuple[int, ...] = (0,)  # that its probes use, which a browser must start beforehand
    has_diagram: bool = False  # whether a class diagram is handed in, and compared with the code
    terms: tuple[str, ...] = ()  # that comments must point out
    kinds: tuple[str, ...] = ()  # subclasses that every solution has
    classes: tuple[str, ...] = ()  # and its other classes, by which a diagram is recognised
    diagram_words: str = r"class|--|->"  # the source of a diagram counts if it has one of these

    def figures(self, **values: float) -> Any:
        """Its `Figures`: these values, and the handout's for the rest."""
        if not self.figures_module:
            return NoFigures()
        return importlib.import_module(self.figures_module).Figures(**values)

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """The least and the most that a term may set each figure to."""
        return dict(importlib.import_module(self.figures_module).RANGES)


ASSIGNMENTS = {
    "guessing_game": Assignment(
        Layout(("guessing_game.py", "guessing_game_tester.py"), marks=("guessing_game.py",)),
        scripts=("guessing_game_tester.py",),
        parts=("game", "tester"),
        operations="autograder.guessing_game.operations",
        figures_module="autograder.guessing_game.figures",
    ),
    "rotla": Assignment(
        Layout(packages=("rotla",), marks=("__main__.py",)),
        scripts=("rotla/__main__.py",),
        parts=("design", "diagram", "output", "readme", "rules"),
        operations="autograder.rotla.probe.operations",
        figures_module="autograder.rotla.figures",
        viewer="autograder.rotla.viewer",
        captures={"SingleGameRun.txt": "-m rotla", "MultipleGameRun.txt": "-m rotla --runs {runs}"},
        tracing="autograder.rotla.tracing",
        hash_seeds=(0, 1),
        has_diagram=True,
        terms=OO_TERMS,
        kinds=("Brawler", "Sneaker", "Runner", "Thief", "Orbiter", "Seeker", "Blinker"),
        classes=("Adventurer", "Creature", "GameEngine", "Room"),
        diagram_words="adventurer|creature|brawler|orbiter",
    ),
}


def assignment_of(settings: Settings) -> Assignment:
    """One that staff added is known by the outline of its reference solution."""
    return ASSIGNMENTS.get(settings.assignment) or Assignment(
        Layout.of(settings.outline.files),
        tuple(settings.outline.files),
        has_diagram=settings.has_diagram,
        terms=tuple(settings.terms),
        classes=tuple(settings.outline.classes),
    )
