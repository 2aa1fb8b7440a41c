"""Turns a team's upload into the HTML and pictures of its page. This is the slow part of a page."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from autograder.diagram.model import DRAWIO, Box, Drawing
from autograder.documents.comments import Comment, by_term
from autograder.settings import Settings
from autograder.submission.documents import PICTURES
from autograder.text import decode
from coursepack.marking import safe_html
from coursepack.marking.diagram_svg import SvgDiagram, draw_classes
from coursepack.uploads import pictures
from coursepack.uploads.contents import Upload, read_upload
from coursepack.uploads.isolation import SECONDS, ReadFailed, isolated

PICTURE_SECONDS = 30
COMMENTS_A_TERM = 20
LINES_ABOVE, LINES_BELOW = 2, 7  # of code around a comment
NO_COPY = (
    "Batch kept no copy of its files, as release 1.0.0 never did. "
    "If any were handed in, run batch again."
)


@dataclass
class ViewerFile:
    """A diagram or a PDF of answers. A picture has `pages`, and a text format has `source`."""

    path: str
    pages: pictures.PageImages | None = None
    redrawn: list[tuple[Drawing, SvgDiagram]] = field(default_factory=list)
    source: str = ""  # as HTML
    problem: str = ""


@dataclass
class CommentExcerpt:
    """A comment with the code around it. Lines are counted from 1."""

    comment: Comment
    comment_lines: range
    shown_lines: range


@dataclass
class RenderedUpload:
    upload: Upload
    code: dict[str, list[str]]  # each file's lines, as HTML
    readme: str  # as HTML
    change_note: str  # as HTML
    viewer_files: list[ViewerFile]
    code_diagram: SvgDiagram | None
    excerpts: dict[str, list[CommentExcerpt]]  # by OO term


def render_upload(copy: Path | None, settings: Settings | None) -> RenderedUpload:
    upload = read_upload(copy, settings) if copy else Upload(problems=[NO_COPY])
    with ThreadPoolExecutor(3) as pool:
        diagram = pool.submit(_draw, upload.parsed.code.classes, all_members=False)
        styled = pool.submit(_style, upload)
        files = list(pool.map(partial(_viewer_file, upload), upload.viewer_files))
    code, (readme, note) = styled.result()
    excerpts = {
        term: [_excerpt(each, code[each.file]) for each in comments[:COMMENTS_A_TERM]]
        for term, comments in by_term(upload.parsed.comments, upload.parsed.terms).items()
    }
    return RenderedUpload(upload, code, readme, note, files, diagram.result(), excerpts)


def _style(upload: Upload) -> safe_html.Styled:
    """Falls back to plain text if the highlighter or Markdown hangs on the team's files."""
    prose = [upload.readme, upload.change_note]
    markdown = PurePosixPath(upload.readme_path).suffix.lower() in (".md", ".markdown")
    with suppress(ReadFailed):
        if upload.sources or upload.readme:
            return isolated(SECONDS, safe_html.style, upload.sources, prose, markdown, colour=True)
    return safe_html.style(upload.sources, prose, markdown=False, colour=False)


def _draw(boxes: list[Box] | None, all_members: bool) -> SvgDiagram | None:
    with suppress(ReadFailed):
        if boxes:
            return isolated(SECONDS, draw_classes, boxes, all_members)
    return None


def _viewer_file(upload: Upload, path: str) -> ViewerFile:
    data, drawings = upload.viewer_files[path], upload.drawings.get(path, [])
    if PurePosixPath(path).suffix.lower() in {".svg", *PICTURES}:
        try:
            pages = isolated(PICTURE_SECONDS, pictures.render, path, data, bool(drawings))
        except ReadFailed as failure:
            return ViewerFile(path, problem=str(failure))
        return ViewerFile(path, pages)
    # A draw.io file is XML that nobody would want to read, so only its labels are shown.
    is_drawio = any(drawing.format == DRAWIO for drawing in drawings)
    labels = "\n".join(line for drawing in drawings for line in drawing.lines)
    redrawn = [(each, svg) for each in drawings if (svg := _draw(each.boxes, all_members=True))]
    source = safe_html.as_typed(labels if is_drawio else decode(data))
    return ViewerFile(path, redrawn=redrawn, source=source)


def _excerpt(comment: Comment, lines: list[str]) -> CommentExcerpt:
    end = comment.line + comment.text.count("\n") + 1
    around = range(max(1, comment.line - LINES_ABOVE), min(end + LINES_BELOW, len(lines) + 1))
    filled = [number for number in around if lines[number - 1].strip()] or [1]
    return CommentExcerpt(comment, range(comment.line, end), range(filled[0], filled[-1] + 1))
