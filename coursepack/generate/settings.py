"""Gathers the grader's settings from course.yml, the rule pages and the starter."""

import re
import sys
from dataclasses import replace
from functools import partial

from autograder.settings import RubricLine, Rule, Settings
from autograder.submission import fingerprint, read_submission
from autograder.text import decode
from autograder.versions import series
from coursepack.config.assignments import pages_of
from coursepack.course import Course
from coursepack.generate.page_figures import filled_in
from coursepack.system.conda import install_once, installed

# A heading such as `### R16: Seekers {#r16}`, and the paragraph under it.
RULE = re.compile(r"^#+ ([GRH]\d+): (.+?) \{ ?#(\w+) ?\}\n+((?:.+\n?)+)", re.MULTILINE)
# An item of a rule's list, such as `- **Bad input.**{#g12-bad-input} Text that ...`.
REQUIREMENT = re.compile(r"^- \*\*.+?\*\*\{ ?#(\w+)-([\w-]+) ?\}(.+(?:\n +\S.*)*)", re.MULTILINE)


def make_settings(course: Course, assignment: str) -> Settings:
    config = course.config
    details = config.assignments[assignment]
    starter = course.starter(assignment)
    settings = Settings(
        assignment=assignment,
        title=details.title,
        seed=config.seed,
        python=config.python,
        visibility=details.visibility,
        due=details.due.isoformat(),
        late_windows=details.windows,
        rubric=[RubricLine(line.title, line.automatic, line.staff) for line in details.rubric],
        rules=read_rules(course, assignment),
        readme_template=(starter / "README.md").read_text(encoding="utf-8"),
        starter_fingerprint=fingerprint(read_submission(starter, assignment).program),
        figures=details.rules,
    )
    return _with_site_material(course, settings) if assignment == "rotla" else settings


def _with_site_material(course: Course, settings: Settings) -> Settings:
    from autograder.rotla.review.games import game_fingerprint  # which GuessingGame need not load

    pictures = sorted(course.root.glob("uml/rotla_starter_*.puml"))
    game = course.reference("rotla") / "SingleGameRun.txt"
    return replace(
        settings,
        site_pictures=[decode(path.read_bytes()) for path in pictures],
        site_game=game_fingerprint(decode(game.read_bytes())) if game.exists() else "",
    )


def read_rules(course: Course, assignment: str) -> dict[str, Rule]:
    """Each rule as the site words it, with its address there."""
    rules = {}
    for page in pages_of(assignment).rules:
        address = f"{course.config.site_url.rstrip('/')}/{page.removesuffix('.md')}/"
        markdown = (course.root / "docs" / page).read_text(encoding="utf-8")
        items = REQUIREMENT.findall(markdown)
        for name, title, anchor, paragraph in RULE.findall(markdown):
            listed = {key: _plain(item, course) for rule, key, item in items if rule == anchor}
            text = " ".join([_plain(paragraph, course), *listed.values()])
            rules[name] = Rule(filled_in(title, course), text, f"{address}#{anchor}", listed)
    return rules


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
