"""The files that an edition offers beside its pages."""

from importlib.metadata import version
from pathlib import Path

from coursepack.course import Course
from coursepack.site.editions import Edition
from coursepack.system.cache import cached
from coursepack.system.release import PACKAGE

ANSWERS_PDF = "solutions/written-answers.pdf"


def downloads(course: Course, edition: Edition) -> dict[str, bytes]:
    """The contents of each download, by its path in the site."""
    from coursepack.generate.zips import starter_zip

    files = {
        f"downloads/{name}-starter.zip": starter_zip(course, name)
        for name in course.programs
        if edition.shown[name]
    }
    if edition.solved["written"]:
        inputs = [version("typst"), *_answer_sources(course)]
        files[ANSWERS_PDF] = cached("answers", inputs, lambda: _answers_pdf(course))
    return files


def _answer_sources(course: Course) -> list[Path]:
    written = sorted((course.root / "docs" / "solutions").glob("written*"))
    code = [*sorted(PACKAGE.glob("generate/answers*")), PACKAGE / "generate/plantuml.py"]
    return [course.root / "course.yml", course.root / "uml", *written, *code]


def _answers_pdf(course: Course) -> bytes:
    from coursepack.generate.answers import answers_pdf  # typst is slow to load

    return answers_pdf(course)
