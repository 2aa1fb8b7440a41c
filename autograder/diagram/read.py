"""Finds out the format of a diagram's file, and reads it. A picture's words are for coursepack."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from autograder.diagram.drawio import read_drawio
from autograder.diagram.embedded import in_pdf, in_png, in_svg
from autograder.diagram.markup import MAX_BYTES, parse_xml
from autograder.diagram.model import HEIC, PICTURE, Drawing, Unreadable
from autograder.diagram.notation import read_blocks, read_source
from autograder.submission.documents import PICTURES
from autograder.text import decode

MAX_FILES = 8
MAX_OTHER_TEXT = 2**20
MAX_DRAWINGS = 10  # in one file
PLANTUML_SUFFIXES = {".puml", ".plantuml", ".pu", ".uml", ".wsd"}
IS_PICTURE = "these checks cannot read a picture or a PDF"
IS_HEIC = "it is a HEIC photo, which the marking page cannot show"


def read_diagram(path: str, data: bytes) -> list[Drawing]:
    """The drawings in one file. What cannot be read comes back as a drawing that says why."""
    suffix = PurePosixPath(path).suffix.lower()
    if suffix in PICTURES:
        if is_heic(data):
            return [Drawing(path, HEIC, unread=IS_HEIC)]
        source = in_pdf(path, data) if b"%PDF" in data[:1024] else in_png(path, data)
        return _embedded(source) or [Drawing(path, PICTURE, unread=IS_PICTURE)]
    try:
        if len(data) > MAX_BYTES:
            raise Unreadable(f"it is over the limit of {MAX_BYTES // 2**20} MB")
        drawings = _limited(_in_text(path, decode(data), suffix))
    except Unreadable as error:
        return [Drawing(path, suffix.lstrip("."), unread=str(error))]
    return drawings or [Drawing(path, suffix.lstrip("."))]


def is_heic(data: bytes) -> bool:
    """By its content, since such a photo is often renamed to .jpg."""
    return data[4:8] == b"ftyp"


def past_the_limit(path: str) -> Drawing:
    """Stands for a file that was not opened, so that no class is said to be lacking from it."""
    return Drawing(path, "", unread="it is past the limit on the number or the size of files")


def _limited(drawings: Iterator[Drawing]) -> list[Drawing]:
    found = list(islice(drawings, MAX_DRAWINGS))
    if more := next(drawings, None):
        reason = f"only {MAX_DRAWINGS} diagrams in one file are read"
        found.append(Drawing(more.name, more.format, partial=reason))
    return found


def _embedded(source: Iterator[Drawing]) -> list[Drawing]:
    """Nothing if the source is damaged or has no classes, since the picture's words may do more."""
    try:
        drawings = _limited(source)
    except (Unreadable, ValueError):
        return []
    return drawings if any(drawing.boxes for drawing in drawings) else []


def _in_text(path: str, text: str, suffix: str) -> Iterator[Drawing]:
    start = text.lstrip()[:2000]
    if suffix == ".svg":
        root = parse_xml(text)
        yield from _embedded(in_svg(path, text, root)) or [_svg_words(path, root)]
    elif start.startswith("<") and re.search("<mxfile|<mxGraphModel", start):
        yield from read_drawio(path, parse_xml(text))
    elif blocks := list(islice(read_blocks(path, text), MAX_DRAWINGS + 1)):
        yield from blocks
    elif suffix in PLANTUML_SUFFIXES and not start.startswith("<"):
        yield read_source(path, "PlantUML", text)
    else:  # Graphviz, D2, UMLet and the like: the words between their punctuation
        pieces = re.split(r'[\n|{}"<>;\[]|\\[ln]|-[->]', text[:MAX_OTHER_TEXT])
        partial = "only its start was read" if text[MAX_OTHER_TEXT:] else ""
        yield Drawing(path, suffix.lstrip("."), list(dict.fromkeys(pieces)), partial=partial)


def _svg_words(path: str, root: Element) -> Drawing:
    lines = "".join(_svg_text(root, False)).splitlines()
    drawing = Drawing(path, "SVG", lines)
    if root.find(".//image") is not None or not drawing.lines:
        drawing.format, drawing.unread = PICTURE, "its text is drawn as a picture"
    return drawing


def _svg_text(element: Element, shown: bool) -> Iterator[str]:
    """Text, with a line break wherever it starts at a new place."""
    if element.tag in ("style", "script", "title", "desc", "metadata"):
        return
    shown = shown or element.tag in ("text", "foreignObject")
    placed = element.tag == "tspan" and {"x", "y", "dy"} & element.attrib.keys()
    if placed or element.tag in ("text", "div", "p", "br", "hr", "td", "li"):
        yield "\n"
    if shown:
        yield element.text or ""
    for child in element:
        yield from _svg_text(child, shown)
        if shown:
            yield child.tail or ""
