"""The right and wrong solutions that prove the grader, and the grading of them."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from autograder.assignments import ASSIGNMENTS, assignment_of
from autograder.grading import grade
from autograder.report.outcome import Outcome
from autograder.rotla.play.own_figures import FIGURES
from autograder.rotla.play.samples import SNEAK_STEP
from autograder.runner import Wanted
from autograder.settings import Settings
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.captures import captured_runs
from coursepack.generate.constants import files_in, with_figures

Edit = tuple[str, str, str]  # a file, text that occurs once in it, and what replaces that
Entry = TypeVar("Entry")
FIGURE_RULES = {name: figure.rule for name, figure in FIGURES.items()}
FIGURE_RULES |= {"runs": "H7", "max_guesses": "G1"}


class PlantedFault(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    rule: str
    name: str
    edits: list[Edit]


class Variant(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """Another way to write the reference, which is just as right."""

    name: str
    edits: list[Edit]


@dataclass(frozen=True)
class Specimen:
    """A solution to be graded, and how that should go."""

    name: str
    source: Path
    rule: str = ""  # that it must lose; with none, it must lose nothing
    edits: Sequence[Edit] = ()
    figures: dict[str, float] = field(default_factory=dict)  # that it has in place of the term's

    def write(self, settings: Settings, folder: Path) -> Path:
        copy_with_edits(self.source, folder, self.edits)
        figures = assignment_of(settings).figures(**settings.figures | self.figures)
        for name, data in with_figures(files_in(folder), figures).items() if self.figures else ():
            (folder / name).write_bytes(data)
        # A team captures its runs from its own program, bugs and all, if that can print them.
        if self.rule.startswith("R") or "runs" in self.figures:
            with contextlib.suppress(CourseError):
                for name, text in captured_runs(settings.assignment, folder, figures, 3).items():
                    (folder / name).write_text(text, encoding="utf-8")
        return folder

    def grade(self, settings: Settings, wanted: Wanted = lambda check: True) -> Outcome:
        with tempfile.TemporaryDirectory() as folder:
            return grade(settings, self.write(settings, Path(folder, "submission")), wanted)

    def is_graded_rightly(self, outcome: Outcome) -> bool:
        lost = {check.rule for check in outcome.failed if check.max_score}
        return not outcome.grader_fault and (self.rule in lost if self.rule else not lost)


def wrong_figures(course: Course, assignment: str) -> Iterator[Specimen]:
    """The reference with one figure wrong: the handout's, and the nearest on either side."""
    if assignment not in ASSIGNMENTS:
        return
    term, handout = course.figures(assignment), ASSIGNMENTS[assignment].figures()
    for name, rule in FIGURE_RULES.items():
        if hasattr(term, name):
            right = getattr(term, name)
            step = 1 if isinstance(right, int) else SNEAK_STEP
            for value in sorted(
                {getattr(handout, name), round(right - step, 2), round(right + step, 2)} - {right}
            ):
                title = f"{name} is {value:g}, not {right:g}"
                yield Specimen(title, course.reference(assignment), rule, figures={name: value})


def correct_solutions(course: Course, assignment: str) -> list[Path]:
    others = (course.root / "verification" / "solutions" / assignment).glob("*/")
    return [course.reference(assignment), *sorted(path for path in others if path.is_dir())]


def planted_faults(course: Course, assignment: str) -> list[PlantedFault]:
    return _read(course.root / "verification" / "faults" / f"{assignment}.yml", PlantedFault)


def variants(course: Course, assignment: str) -> list[Variant]:
    return _read(course.root / "verification" / "variants" / f"{assignment}.yml", Variant)


def _read(path: Path, kind: type[Entry]) -> list[Entry]:
    if not path.exists():
        return []
    try:
        return msgspec.convert(yaml.safe_load(path.read_bytes()) or [], list[kind])  # type: ignore[valid-type]
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise CourseError(f"{path}: {' '.join(str(error).split())}") from None


def insert_before(line: str, code: str) -> tuple[str, str]:
    """An edit's old and new text, for running `code` just before `line`."""
    indent = line[: len(line) - len(line.lstrip())]
    return line, "".join(f"{indent}{each}\n" for each in code.splitlines()) + line


def copy_with_edits(source: Path, target: Path, edits: Sequence[Edit]) -> Path:
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    for name, old, new in edits:
        text = (target / name).read_text(encoding="utf-8") if (target / name).is_file() else ""
        if text.count(old) != 1:
            raise CourseError(f"{name} has {old!r} {text.count(old)} times, not once")
        (target / name).write_text(text.replace(old, new), encoding="utf-8")
    return target


def failed_checks(outcome: Outcome) -> list[str]:
    return [check.number for check in outcome.failed] or (
        ["the grader"] if outcome.grader_fault else []
    )
