"""Everything that is generated from course.yml's figures and the reference solutions."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.captures import captured_runs
from coursepack.generate.constants import files_in, missing_constants, with_figures
from coursepack.generate.diagrams import generated_diagrams
from coursepack.generate.outline import DATA
from coursepack.generate.reference import references_in_use
from coursepack.generate.starter import starter_files
from coursepack.system.files import read_files

SOLUTIONS = Path("verification/solutions")
SOURCES = ("reference_solution", SOLUTIONS, "templates", "uml", "autograder/checks")


@contextmanager
def draft_of(course: Course) -> Iterator[Course]:
    """A copy to work in, so that an error or Ctrl-C leaves the course as it was."""
    with tempfile.TemporaryDirectory() as scratch:
        draft = Course(Path(scratch).resolve())
        draft.config = course.config
        for folder in SOURCES:
            if (course.root / folder).is_dir():
                shutil.copytree(course.root / folder, draft.root / folder)
        try:
            yield draft
        except CourseError as error:
            raise CourseError(str(error).replace(str(draft.root), str(course.root))) from None


def regenerate(draft: Course) -> dict[Path, bytes]:
    """Bring a draft to its figures. Gives all that this decides, by the path from its root."""
    files: dict[Path, bytes] = {}
    texts: dict[Path, str] = {}
    for assignment in references_in_use(draft):
        figures, reference = draft.figures(assignment), draft.reference(assignment)
        draft.reference_files(assignment)  # which says what is missing
        if problem := unnamed_figures(draft, assignment, reference):
            raise CourseError(problem)
        others = other_solutions(draft, assignment)
        solutions = [reference, *(s for s in others if not missing_constants(files_in(s), figures))]
        for folder in (*solutions, draft.root / "uml"):
            for name, data in with_figures(files_in(folder), figures).items():
                (folder / name).write_bytes(data)
                files[(folder / name).relative_to(draft.root)] = data
        for folder in solutions:
            for name, text in captured_runs(assignment, folder, figures).items():
                texts[(folder / name).relative_to(draft.root)] = text
    for assignment in draft.programs:
        files |= starter_files(draft, assignment)
    texts |= generated_diagrams(draft)
    return files | {path: text.encode() for path, text in texts.items()}


def other_solutions(course: Course, assignment: str) -> list[Path]:
    return sorted(
        path for path in (course.root / SOLUTIONS / assignment).glob("*") if path.is_dir()
    )


def unnamed_figures(course: Course, assignment: str, solution: Path) -> str:
    """What keeps the term's figures from being written into a solution, or nothing."""
    missing = missing_constants(files_in(solution), course.figures(assignment))
    needed = [
        f"{missing[key]} for {key}" for key in course.set_figures(assignment) if key in missing
    ]
    if not needed:
        return ""
    return (
        f"{solution} cannot follow `rules:`, because it lacks a line `NAME = number` with the "
        f"name {', '.join(needed)}"
    )


def leftovers(course: Course, generated: dict[Path, bytes]) -> list[Path]:
    """Starter modules and data whose original is no longer in the reference."""
    present = (
        Path("starter", assignment, name)
        for assignment in course.programs
        for name in read_files(course.starter(assignment))
        if name.endswith(".py") or name.startswith(DATA)
    )
    return [path for path in present if path not in generated]
