"""The model answers to Project 2.1 as the PDF that a team hands in, made from their page."""

import re
from functools import partial
from itertools import dropwhile
from pathlib import Path

import typst

from autograder.text import decode
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate import plantuml
from coursepack.generate.answers_markup import Node, TypesetError, Typesetter, fence_options, parse
from coursepack.generate.drawings import picture_of

PAGE = Path("docs", "solutions", "written.md")
TEMPLATE = Path(__file__).with_name("answers.typ")
# Only typst's own fonts are used, so that the PDF does not depend on what is installed.
DIAGRAM_FONT = "Libertinus Serif"


def answers_pdf(course: Course) -> bytes:
    """The page from its first `##` heading on, under a title and a sample team's names."""
    page = course.root / PAGE
    blocks = parse(decode(page.read_bytes()))
    answers = list(dropwhile(lambda block: block.tag != "h2", blocks))
    if not answers:
        raise CourseError(f"{page}: no answers found; each starts with a `##` heading")
    try:
        body = Typesetter(partial(_draw, course.root)).markup(answers)
        return typst.compile(
            (TEMPLATE.read_text(encoding="utf-8") + body).encode(),
            ignore_system_fonts=True,
            sys_inputs={
                "course": course.config.name,
                "title": course.config.assignments["written"].title,
            },
        )
    except TypesetError as error:
        raise CourseError(f"{page}, {error}") from None
    except typst.TypstError as error:
        raise CourseError(f"{page}: cannot make the PDF: {error.message}") from None


def _draw(root: Path, fence: Node) -> str:
    """The SVG of a plantuml block: its `source` file, if any, and then its own text."""
    name = fence_options(fence).get("source")
    if name and not (root / name).is_file():
        raise TypesetError(fence, f"there is no {name}")
    source = decode((root / name).read_bytes()) if name else ""
    try:
        svg = picture_of(source + fence.content, root)
    except plantuml.DiagramError as error:
        raise TypesetError(fence, f"{name}: {error}" if name else str(error)) from None
    # PlantUML measured each label in a wider font: widen the letters, not the gaps between them.
    svg = re.sub(r' lengthAdjust="\w+"', "", svg)
    svg = svg.replace(" textLength=", ' lengthAdjust="spacingAndGlyphs" textLength=')
    return re.sub(r'font-family="[^"]*"', f'font-family="{DIAGRAM_FONT}"', svg)
