"""Gives an assignment that staff added to course.yml its page and its place in the navigation."""

import html
from pathlib import Path
from typing import Any

from coursepack.config.assignments import SHIPPED, owners, pages_of
from coursepack.course import Course
from coursepack.site.editions import pruned

STAND_IN = """\
# {{ assignments["NAME"].title | cell }}

{{ deadline("NAME") }}

## How it is marked

{{ rubric("NAME") }}
"""


def first_page(course: Course, assignment: str) -> str:
    """The page that introduces the assignment. If staff wrote none, a stand-in will be there."""
    pages = pages_of(assignment)
    return next(iter(_written(course, assignment, pages.first, pages.prefixes)), pages.first)


def solution_page(course: Course, assignment: str) -> str | None:
    pages = pages_of(assignment)
    return next(iter(_written(course, assignment, pages.solution, pages.solution_prefixes)), None)


def stand_ins(course: Course) -> dict[str, str]:
    """A page of dates and points for each added assignment that has none, by its path."""
    return {
        page: STAND_IN.replace("NAME", name)
        for name in course.config.assignments
        if name not in SHIPPED
        and not (course.root / "docs" / (page := first_page(course, name))).exists()
    }


def with_added(course: Course, nav: list[Any]) -> list[Any]:
    """The navigation, with the added assignments' pages that mkdocs.yml does not list."""
    shipped = tuple(prefix for pages in SHIPPED.values() for prefix in pages.prefixes)
    holding = [n for n, entry in enumerate(nav) if pruned([entry], lambda p: p.startswith(shipped))]
    entries: list[Any] = []
    for name, assignment in course.config.assignments.items():
        if name not in SHIPPED:
            pages, first = pages_of(name), first_page(course, name)
            own = _written(course, name, first, pages.prefixes) or [first]
            own += _written(course, name, pages.solution, pages.solution_prefixes)
            if unlisted := [page for page in own if not pruned(nav, page.__eq__)]:
                title = html.escape(assignment.title, quote=False)  # the theme takes it as HTML
                entries.append({title: first if unlisted == [first] else unlisted})
    after = max(holding, default=0) + 1
    return [*nav[:after], *entries, *nav[after:]]


def _written(course: Course, assignment: str, usual: str, prefixes: tuple[str, ...]) -> list[str]:
    """The assignment's pages in docs/ that have one of the prefixes, the usual one first."""
    docs, names = course.root / "docs", {*SHIPPED, *course.config.assignments}
    pages = (path.relative_to(docs).as_posix() for path in docs.rglob("*.md"))
    own = [p for p in pages if p.lower().startswith(prefixes) and assignment in owners(p, names)]
    return sorted(own, key=lambda page: (page != usual, Path(page).stem != "index", page))
