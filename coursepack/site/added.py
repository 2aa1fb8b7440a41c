"""Gives an assignment that staff added to course.yml its page and its place in the navigation."""

import html
from typing import Any

from coursepack.config.assignments import SHIPPED, pages_of
from coursepack.course import Course
from coursepack.site.editions import pruned

STAND_IN = """\
# {{ assignments["NAME"].title | cell }}

{{ deadline("NAME") }}

## How it is marked

{{ rubric("NAME") }}
"""
SOLUTION = """\
# {{ assignments["NAME"].title | cell }}: solution

{{ listing("reference_solution/NAME") }}
"""


def solution_page(course: Course, assignment: str) -> str | None:
    pages = pages_of(assignment)
    written = course.pages(assignment, pages.solution_prefixes, pages.solution)
    return next(iter(written), pages.solution if assignment in course.added_programs else None)


def stand_ins(course: Course) -> dict[str, str]:
    """A page of dates and points for each added assignment that has none, by its path."""
    names = [name for name in course.config.assignments if name not in SHIPPED]
    return _unwritten(course, {course.first_page(name): name for name in names}, STAND_IN)


def solution_stand_ins(course: Course) -> dict[str, str]:
    pages = {str(solution_page(course, name)): name for name in course.added_programs}
    return _unwritten(course, pages, SOLUTION)


def _unwritten(course: Course, names: dict[str, str], text: str) -> dict[str, str]:
    docs = course.root / "docs"
    return {p: text.replace("NAME", name) for p, name in names.items() if not (docs / p).exists()}


def with_added(course: Course, nav: list[Any]) -> list[Any]:
    """The navigation, with the added assignments' pages that mkdocs.yml does not list."""
    shipped = tuple(prefix for pages in SHIPPED.values() for prefix in pages.prefixes)
    holding = [n for n, entry in enumerate(nav) if pruned([entry], lambda p: p.startswith(shipped))]
    entries: list[Any] = []
    for name, assignment in course.config.assignments.items():
        if name not in SHIPPED:
            pages, first = pages_of(name), course.first_page(name)
            own = course.pages(name, pages.prefixes, first) or [first]
            solutions = course.pages(name, pages.solution_prefixes, pages.solution)
            own += solutions or filter(None, [solution_page(course, name)])
            own += course.pages(name, pages.staff_prefixes)
            if unlisted := [page for page in own if not pruned(nav, page.__eq__)]:
                title = html.escape(assignment.title, quote=False)  # the theme takes it as HTML
                entries.append({title: first if unlisted == [first] else unlisted})
    after = max(holding, default=0) + 1
    return [*nav[:after], *entries, *nav[after:]]
