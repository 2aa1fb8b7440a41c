"""Finds out the format of a diagram's file, and reads it. PDFs and OCR are left to coursepack."""

import base64
import re
import struct
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from autograder.rotla.diagram.drawio import read_drawio
from autograder.rotla.diagram.markup import MAX_BYTES, inflate, parse_xml
from autograder.rotla.diagram.model import PICTURE, Drawing, Unreadable
from autograder.rotla.diagram.notation import read_blocks, read_source
from autograder.submission.documents import PICTURES
from autograder.text import decode

MAX_FILES = 8
MAX_OTHER_TEXT = 2**20
MAX_DRAWINGS = 10  # in one file
PLANTUML_SUFFIXES = {".puml", ".plantuml", ".pu", ".uml", ".wsd"}
PLANTUML_DIGITS = str.maketrans(
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
)


def read_diagram(path: str, data: bytes) -> list[Drawing]:
    """The drawings in one file. What cannot be read comes back as a drawing that says why."""
    suffix = PurePosixPath(path).suffix.lower()
    if suffix in PICTURES:
        return _embedded(_in_png(path, data)) or [Drawing(path, PICTURE, unread="it is a picture")]
    try:
        if len(data) > MAX_BYTES:
            raise Unreadable(f"it is over the limit of {MAX_BYTES // 2**20} MB")
        drawings = list(islice(_in_text(path, decode(data), suffix), MAX_DRAWINGS))
    except Unreadable as error:
        return [Drawing(path, suffix.lstrip("."), unread=str(error))]
    return drawings or [Drawing(path, suffix.lstrip("."))]


def _embedded(drawings: Iterator[Drawing]) -> list[Drawing]:
    """draw.io and PlantUML can store a diagram's source in its PNG or SVG, links included."""
    try:
        return [drawing for drawing in islice(drawings, MAX_DRAWINGS) if drawing.boxes]
    except (Unreadable, ValueError):
        return []


def _in_text(path: str, text: str, suffix: str) -> Iterator[Drawing]:
    start = text.lstrip()[:2000]
    if suffix == ".svg":
        root = parse_xml(text)
        yield from _embedded(_in_svg(path, text, root)) or [_svg_words(path, root)]
    elif start.startswith("<") and re.search("<mxfile|<mxGraphModel", start):
        yield from read_drawio(path, parse_xml(text))
    elif blocks := list(islice(read_blocks(path, text), MAX_DRAWINGS)):
        yield from blocks
    elif suffix in PLANTUML_SUFFIXES and not start.startswith("<"):
        yield read_source(path, "PlantUML", text)
    else:  # Graphviz, D2, UMLet and the like: the words between their punctuation
        pieces = re.split(r'[\n|{}"<>;\[]|\\[ln]|-[->]', text[:MAX_OTHER_TEXT])
        partial = "only its start was read" if text[MAX_OTHER_TEXT:] else ""
        yield Drawing(path, suffix.lstrip("."), list(dict.fromkeys(pieces)), partial=partial)


def _in_png(path: str, data: bytes) -> Iterator[Drawing]:
    position = 8
    for _ in range(2000 if data.startswith(b"\x89PNG") else 0):
        if position + 8 > len(data):
            return
        size, kind = struct.unpack_from(">I4s", data, position)
        start, position = position + 8, position + size + 12
        if kind not in (b"tEXt", b"zTXt", b"iTXt") or size > MAX_BYTES:
            continue
        keyword, _, body = data[start : start + size].partition(b"\0")
        if keyword not in (b"mxfile", b"mxGraphModel", b"plantuml"):
            continue
        compressed = kind == b"zTXt" or body.startswith(b"\1")
        if kind != b"tEXt":
            body = body[1:] if kind == b"zTXt" else body[2:].split(b"\0", 2)[-1]
        text = decode(inflate(body, bits=zlib.MAX_WBITS) if compressed else body)
        if keyword == b"plantuml":
            yield from read_blocks(path, text)
        else:
            yield from read_drawio(path, parse_xml(unquote(text)))
        return


def _in_svg(path: str, text: str, root: Element) -> Iterator[Drawing]:
    if content := root.get("content"):
        yield from read_drawio(path, parse_xml(content))
    elif found := re.search(r"<\?plantuml-src ([\w-]+)|<!--SRC=\[([\w-]+)", text):
        packed = base64.b64decode((found[1] or found[2]).translate(PLANTUML_DIGITS) + "==")
        yield read_source(path, "PlantUML", decode(inflate(packed)))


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
