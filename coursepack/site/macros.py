"""Fills the pages' {{ ... }} from course.yml, the reference and the grader's figures."""

import re
import traceback
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, cached_property, partial
from itertools import accumulate
from pathlib import Path
from typing import Any

import jinja2

from autograder.lateness import window_ends
from autograder.rotla.names import ENDINGS
from autograder.text import counted
from autograder.versions import GRADESCOPES_OWN
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate import statistics
from coursepack.generate.checks import points_by_task
from coursepack.generate.outline import read_outline
from coursepack.generate.page_figures import FILTERS, page_names
from coursepack.site import added, npm, pictures, reference, samples
from coursepack.site.check_page import check_markup
from coursepack.site.editions import Edition
from coursepack.site.template_cache import compiled_templates

PARTS = Path(__file__).with_name("parts.jinja")
SYNTAX: dict[str, Any] = {
    "trim_blocks": True,
    "lstrip_blocks": True,
    "comment_start_string": "{##",  # {#r16} is a heading's id
    "comment_end_string": "##}",
}


@dataclass
class Expectations:
    """The reference's statistics, as the replay page words them."""

    games: int
    endings: dict[str, float]
    turns: dict[int, int]
    turn_cap: int
    unfinished: float  # the share of games that reached the cap

    def quantile(self, share: float) -> int:
        lengths = sorted(self.turns)
        totals = accumulate(self.turns[length] for length in lengths)
        return next(
            n for n, total in zip(lengths, totals, strict=True) if total >= share * self.games
        )


class Macros:
    """Expands pages for one edition. The course's seed is never within a page's reach."""

    def __init__(self, course: Course, edition: Edition) -> None:
        self._course = course
        self._page: dict[str, str] = {}
        self._texts = {PARTS.name: PARTS.read_text(encoding="utf-8")}
        self._jinja = jinja2.Environment(
            loader=jinja2.FunctionLoader(lambda name: (self._texts[name], name, None)),
            undefined=jinja2.StrictUndefined,
            bytecode_cache=compiled_templates(SYNTAX),
            **SYNTAX,
        )
        self._jinja.filters |= {"moment": moment, "number": "{:g}".format, "commas": "{:,}".format}
        self._jinja.filters |= FILTERS | {"cell": cell, "counted": counted}
        self._jinja.globals |= self._names(edition)

    def expand(self, markdown: str, path: str, first_line: int) -> str:
        """The finished Markdown of a page whose text starts on `first_line` of docs/`path`."""
        self._page["root"] = "../" * path.count("/")
        self._texts[path] = markdown
        try:
            return self._jinja.get_template(path).render(self._parts)
        except (jinja2.TemplateError, KeyError, TypeError, OSError) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f.lineno or 1 for f in frames if f.filename == path]
            line = first_line + (lines[0] - 1 if lines else 0)
            raise CourseError(f"docs/{path}, line {line}: {error}") from None

    @cached_property
    def _parts(self) -> dict[str, Any]:
        module = self._jinja.get_template(PARTS.name).module
        return {name: macro for name, macro in vars(module).items() if not name.startswith("_")}

    def _names(self, edition: Edition) -> dict[str, Any]:
        course, config = self._course, self._course.config
        by_task = cache(partial(points_by_task, course))
        return {
            "page": self._page,
            "course_name": config.name,
            "contacts": config.contacts,
            "site_url": config.site_url,
            "python": config.python or GRADESCOPES_OWN,
            "assignments": config.assignments,
            "first_page": course.first_page,
            "solution_page": partial(added.solution_page, course),
            "programs": course.programs,
            "added_programs": course.added_programs,
            "layout": course.layout,
            "outline": partial(read_outline, course),
            "staff": edition.staff,
            "in_browser": edition.checks_in_browser,
            "browser_python": npm.PYTHON,
            "check_page": partial(check_markup, course, edition),
            "shown": edition.shown,
            "solved": edition.solved,
            **page_names(course),
            "late_windows": lambda work: window_ends(work.due, work.windows),
            "late_groups": late_groups(course, edition),
            "task_points": lambda name, task: counted(by_task(name).get(task, 0), "point"),
            "facility_map": partial(pictures.facility_map, course.figures("rotla").map),
            "length_chart": pictures.length_chart,
            "expectations": partial(expectations, course),
            "recording": partial(samples.recording, course),
            "interface": partial(reference.interface, course),
            "change_note": partial(reference.change_note, course),
            "modules": lambda folder: reference.modules(course.root / folder),
            "oo_comments": lambda folder: reference.oo_comments(course.root / folder),
            "text_of": lambda file: (course.root / file).read_text("utf-8").rstrip(),
        }


def cell(text: str) -> str:
    """Text that stays text in a table or a link."""
    return re.sub(r"[&<>|\[\]*_`]", lambda sign: f"&#{ord(sign[0])};", text)


def late_groups(course: Course, edition: Edition) -> list[list[str]]:
    """The names of the assignments that the edition shows, grouped by their late policy."""
    groups: dict[object, list[str]] = {}
    for name, work in course.config.assignments.items():
        if edition.shown[name]:
            groups.setdefault(tuple(work.windows), []).append(name)
    return [*groups.values()]


def moment(time: datetime) -> str:
    """As in "Wednesday 14 September 2022, 8:00 PM MDT"."""
    day, clock = time, f"{time.hour % 12 or 12}:{time:%M %p %Z}"
    if (time.hour, time.minute) == (0, 0):  # "Monday, 12:00 AM" gets read as Monday night
        day, clock = time - timedelta(days=1), f"end of day (midnight {time:%Z})"
    return f"{day:%A} {day.day} {day:%B %Y}, {clock}"


def expectations(course: Course) -> Expectations:
    found = statistics.stored(course)
    finished = sum(found.endings.get(ending, 0) for ending in ENDINGS)
    endings = {ending: found.endings.get(ending, 0) / finished for ending in ENDINGS}
    turns = {int(length): count for length, count in found.turns.items()}
    return Expectations(found.games, endings, turns, found.turn_cap, 1 - finished / found.games)
