"""The term's figures, as the pages' {{ ... }} name and word them."""

from functools import cache
from types import SimpleNamespace
from typing import Any

import jinja2

from autograder.assignments import ASSIGNMENTS
from autograder.released import rules_of
from coursepack.config.rules import all_figures
from coursepack.course import Course

WORDS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
""".split()  # noqa: SIM905
ORDINALS = """
    zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
""".split()  # noqa: SIM905

FILTERS = {
    "words": lambda number: WORDS[number] if number < len(WORDS) else str(number),
    "ordinal": lambda number: ORDINALS[number] if number < len(ORDINALS) else f"number {number}",
    "percent": lambda chance: f"{100 * chance:g}%",
}


def page_names(course: Course) -> dict[str, Any]:
    """`figures` and `handout` have the keys of `rules:`. `rules` has RotLA's names and map."""
    term = [course.figures(name) for name in ASSIGNMENTS]
    handout = [assignment.figures() for assignment in ASSIGNMENTS.values()]
    rules = rules_of(course.set_figures("rotla"))
    return {"figures": _by_key(term), "handout": _by_key(handout), "rules": rules}


def filled_in(text: str, course: Course) -> str:
    """A rule's title or paragraph, with the figures that the site shows in it."""
    if "{{" not in text and "{%" not in text:
        return text
    try:
        return _compiled(text).render(page_names(course))
    except (jinja2.TemplateError, TypeError):
        return text  # no reason to stop grading, and `build` names the line of a mistake


@cache  # a build reads each rule several times
def _compiled(text: str) -> jinja2.Template:
    jinja = jinja2.Environment(undefined=jinja2.StrictUndefined)
    jinja.filters |= FILTERS
    return jinja.from_string(text)


def _by_key(figures: list[Any]) -> SimpleNamespace:
    return SimpleNamespace(**{k: v for each in figures for k, v in all_figures(each).items()})
