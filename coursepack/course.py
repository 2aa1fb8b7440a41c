"""Finds the course that a command works on."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coursepack.config.assignments import SHIPPED, owners, pages_of
from coursepack.errors import CourseError
from coursepack.system.files import read_files
from coursepack.system.release import BUNDLED, PACKAGE, require_current

if TYPE_CHECKING:
    from autograder.layout import Layout
    from coursepack.config.schema import Config


@dataclass
class Course:
    """A folder with course.yml, docs/, autograder/ and the other sources."""

    root: Path

    @cached_property
    def config(self) -> Config:
        from coursepack.config.schema import (
            load_config,  # needs the autograder that `activate` picks
        )

        return load_config(self.root / "course.yml")

    @property
    def programs(self) -> list[str]:
        """The assignments in course.yml that have checks, a starter and a reference."""
        return [name for name, work in self.config.assignments.items() if work.has_checks]

    @property
    def added_programs(self) -> list[str]:
        return [name for name in self.programs if name not in SHIPPED]

    def set_figures(self, assignment: str) -> dict[str, float]:
        """What an assignment's `rules:` holds."""
        details = self.config.assignments.get(assignment)
        return details.rules if details else {}

    def figures(self, assignment: str) -> Any:
        """This term's `Figures` for a programming assignment: the handout's, but for those set."""
        from autograder.assignments import ASSIGNMENTS, NoFigures

        shipped = ASSIGNMENTS.get(assignment)
        return shipped.figures(**self.set_figures(assignment)) if shipped else NoFigures()

    def layout(self, assignment: str) -> Layout | None:
        """Where its solution lies in an upload. None if it has no checks."""
        from autograder.assignments import ASSIGNMENTS
        from autograder.layout import Layout

        if assignment in self.added_programs:
            return Layout.of(self.reference_files(assignment))
        return ASSIGNMENTS[assignment].layout if assignment in ASSIGNMENTS else None

    def require_assignment(self, name: str, with_checks: bool) -> None:
        listed = list(self.config.assignments)
        if name not in listed:
            raise CourseError(
                f"course.yml has no assignment {name!r}. It has: {', '.join(listed) or 'none'}"
            )
        if with_checks and name not in self.programs:
            raise CourseError(f"{name} has no checks: it is marked by staff alone")

    def reference(self, assignment: str) -> Path:
        return self.root / "reference_solution" / assignment

    def reference_files(self, assignment: str) -> list[str]:
        """Those of Python, by their paths from its folder, without the staff's own tests/."""
        names = read_files(self.reference(assignment))
        files = [n for n in names if n.endswith(".py") and not n.startswith(("test/", "tests/"))]
        if not files:
            raise CourseError(
                f"{assignment} has `automatic` points, so it needs its solution in "
                f"reference_solution/{assignment}/, where there is no .py file"
            )
        return files

    def checks(self, assignment: str) -> Path:
        return self.root / "autograder" / "checks" / assignment

    def pages(self, assignment: str, prefixes: tuple[str, ...], usual: str = "") -> list[str]:
        """The assignment's pages in docs/ that have one of the prefixes, the usual one first."""
        docs, names = self.root / "docs", {*SHIPPED, *self.config.assignments}
        pages = (path.relative_to(docs).as_posix() for path in docs.rglob("*.md"))
        own = [
            p for p in pages if p.lower().startswith(prefixes) and assignment in owners(p, names)
        ]
        return sorted(own, key=lambda page: (page != usual, Path(page).stem != "index", page))

    def first_page(self, assignment: str) -> str:
        """The page that introduces it. If staff wrote none, a stand-in will be there."""
        pages = pages_of(assignment)
        return next(iter(self.pages(assignment, pages.prefixes, pages.first)), pages.first)

    def starter(self, assignment: str) -> Path:
        return self.root / "starter" / assignment

    def require_own(self) -> None:
        """The course inside an installed package is there to be copied, not written to."""
        if self.root.is_relative_to(PACKAGE):
            raise CourseError(
                "no course.yml here or above: make a course with `coursepack init DIR`"
            )

    def activate(self) -> None:
        """Make `import autograder` load this course's own grader."""
        if not (self.root / "autograder" / "__init__.py").is_file():
            raise CourseError(f"{self.root} has a course.yml but no autograder/ beside it")
        require_current(self.root)
        if str(self.root) not in sys.path:
            sys.path.insert(0, str(self.root))


def find_course(start: Path, untrusted: Path | None = None) -> Course:
    """The nearest course at or above `start`, or else the bundled one.

    A course's autograder runs unconfined, so one that lies inside `untrusted` (the work that is
    being graded) is passed over.
    """
    for folder in (start.resolve(), *start.resolve().parents):
        handed_in = untrusted is not None and folder.is_relative_to(untrusted.resolve())
        if (folder / "course.yml").is_file() and not handed_in:
            return Course(folder)
    return Course(BUNDLED)
