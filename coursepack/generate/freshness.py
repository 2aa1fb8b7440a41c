"""Notices generated files that were made from other figures than course.yml has now."""

from pathlib import Path

from coursepack.config.rules import all_figures
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate import statistics
from coursepack.generate.constants import files_in, mistaken
from coursepack.generate.reference import references_in_use

REMEDY = "Run `coursepack regen`. (Figures are set under `rules:` in course.yml, and nowhere else.)"


def require_fresh(course: Course) -> None:
    """Refuse to publish pages, starters and checks that would disagree with each other."""
    for assignment in references_in_use(course):
        figures = course.figures(assignment)
        wanted = all_figures(figures)
        starter = [course.starter(assignment)] if assignment in course.programs else []
        for folder in (course.reference(assignment), *starter, course.root / "uml"):
            for name, data in files_in(folder).items():
                for mention in mistaken(name, data, figures):
                    path = (folder / name).relative_to(course.root)
                    raise _stale(path, mention.key, mention.value, wanted[mention.key])
        require_fresh_statistics(course, assignment)
    for assignment in course.added_programs:
        from coursepack.generate.starter import starter_files  # libcst is slow to load

        for path, data in starter_files(course, assignment).items():
            if differs(course.root / path, data):
                raise CourseError(f"{path} is missing or stale: run `coursepack regen`")


def differs(path: Path, data: bytes) -> bool:
    """Line ends aside, which a checkout on Windows changes."""
    return not path.is_file() or path.read_bytes().splitlines() != data.splitlines()


def require_fresh_statistics(course: Course, assignment: str) -> None:
    """Of all that is generated, the statistics are what a score depends on."""
    if assignment != statistics.ASSIGNMENT:
        return
    wanted = all_figures(course.figures(assignment))
    for key, value in statistics.recorded_figures(course).items():
        if value != wanted[key]:
            raise _stale(statistics.FILE, key, value, wanted[key])


def statistics_warnings(course: Course, assignments: list[str]) -> list[str]:
    if statistics.ASSIGNMENT not in assignments:
        return []
    if not statistics.are_current(course):
        return [
            "RotLA's reference has changed. Run `coursepack regen` and then this again, or "
            "students will be graded against the old game's statistics."
        ]
    if statistics.are_too_few(course):
        return [
            "RotLA's statistics are from too few games to grade by. Run `coursepack regen` without "
            "--games, and then this again."
        ]
    return []


def _stale(path: Path, key: str, found: float, wanted: float) -> CourseError:
    return CourseError(
        f"{path.as_posix()} is from other figures: its {key} is {found:g}, and course.yml's is "
        f"{wanted:g}. {REMEDY}"
    )
