"""Gathers the grader's settings from course.yml, the rule pages and the starter."""

import re
import sys
import textwrap
from base64 import b64encode
from dataclasses import replace
from functools import partial
from pathlib import Path

from autograder.layout import Layout
from autograder.settings import RubricLine, Rule, Settings
from autograder.submission import Refused, fingerprint, read_submission
from autograder.text import decode
from autograder.versions import series
from coursepack.config.assignments import pages_of
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.outline import DATA, documents_asked_for, read_outline
from coursepack.generate.page_figures import filled_in
from coursepack.system.conda import install_once, installed

# A heading such as `### R16: Seekers {#r16}`, and the paragraph under it.
RULE = re.compile(
    r"^#+ +([A-Z]+\d+): (.+?)(?: \{ ?#([\w-]+) ?\})? *\n+((?:(?!#+ ).+\n?)+)", re.MULTILINE
)
LONGEST_RULE = 1200  # characters
# An item of a rule's list, such as `- **Bad input.**{#g12-bad-input} Text that ...`.
REQUIREMENT = re.compile(r"^- \*\*.+?\*\*\{ ?#(\w+)-([\w-]+) ?\}(.+(?:\n +\S.*)*)", re.MULTILINE)


def make_settings(course: Course, assignment: str) -> Settings:
    config, starter = course.config, course.starter(assignment)
    details, outline = config.assignments[assignment], read_outline(course, assignment)
    if not any(course.checks(assignment).glob("test_*.py")):
        raise CourseError(
            f"{assignment} has `automatic` points, so it needs its checks in a file such as "
            f"autograder/checks/{assignment}/test_rules.py, whose name starts with test_"
        )
    has_diagram, terms = documents_asked_for(course, assignment)
    try:
        program = read_submission(starter, course.layout(assignment) or Layout()).program
        template = decode((starter / "README.md").read_bytes())
    except (Refused, FileNotFoundError):
        raise CourseError(
            f"starter/{assignment} is missing or stale: run `coursepack regen`"
        ) from None
    lines = [
        line.strip()
        for name in outline.files
        for line in decode(program.get(name, b"")).split("\n")
    ]
    pictures = sorted(course.root.glob(f"uml/{assignment}_starter*.puml"))
    return Settings(
        assignment=assignment,
        title=details.title,
        seed=config.seed,
        python=config.python,
        visibility=details.visibility,
        due=details.due.isoformat(),
        late_windows=details.windows,
        rubric=[RubricLine(line.title, line.automatic, line.staff) for line in details.rubric],
        rules=read_rules(course, assignment),
        readme_template=template,
        starter_fingerprint=fingerprint(program),
        figures=details.rules,
        outline=outline,
        data={n: b64encode(data).decode() for n, data in program.items() if n.startswith(DATA)},
        has_diagram=has_diagram,
        terms=terms,
        starter_lines=[line for line in lines if line and terms],
        site_pictures=[decode(path.read_bytes()) for path in pictures],
        site_game=_site_game(course.reference(assignment) / "SingleGameRun.txt"),
    )


def _site_game(captured: Path) -> str:
    if not captured.exists():
        return ""
    from autograder.rotla.review.games import game_fingerprint  # which others need not load

    return game_fingerprint(decode(captured.read_bytes()))


def read_rules(course: Course, assignment: str) -> dict[str, Rule]:
    """Each rule as the site words it, with its address there."""
    rules, pages = {}, pages_of(assignment)
    for page in pages.rules or course.pages(assignment, pages.prefixes):
        place = page.removesuffix(".md").removesuffix("/index")
        address = f"{course.config.site_url.rstrip('/')}/{place}/"
        path = course.root / "docs" / page
        markdown = decode(path.read_bytes()) if path.exists() else ""
        items = REQUIREMENT.findall(markdown)
        for rule in RULE.finditer(markdown):
            name, title, anchor, paragraph = rule.groups("")
            if not pages.rules:  # On the shipped pages, what follows the paragraph is commentary.
                section = re.split(r"(?m)^#{2,6} ", markdown[rule.start(4) :])[0]
                words = re.sub(r"(?m)^ *(```.*|[-| :]+|\{[{%].*)$", "", section)
                paragraph = textwrap.shorten(words, LONGEST_RULE)
            listed = {key: _plain(item, course) for owner, key, item in items if owner == anchor}
            text = " ".join([_plain(paragraph, course), *listed.values()])
            title = filled_in(title, course)
            rules[name] = Rule(title, text, f"{address}#{anchor or _slug(name, title)}", listed)
    return rules


def _slug(name: str, title: str) -> str:
    """The anchor that the site gives a heading without one."""
    from markdown.extensions.toc import slugify

    return slugify(f"{name}: {title}", "-")


def _plain(markdown: str, course: Course) -> str:
    return " ".join(filled_in(markdown, course).replace("**", "").split())


def on_course_python(settings: Settings, install: bool) -> Settings:
    """Settings that run submissions on course.yml's Python, if it is here or may be installed."""
    if not settings.python or series(settings.python) == sys.version_info[:2]:
        return settings
    name = f"python-{settings.python}"
    if install:
        from autograder.conda import install_python  # slow to load, and `grade` does without

        remedy = "Check course.yml's `python:` and the network"
        install_once(name, partial(install_python, settings.python), remedy)
    prefix = installed(name)
    return replace(settings, interpreter=str(prefix / "bin" / "python")) if prefix else settings
