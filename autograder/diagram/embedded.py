"""Finds the source that draw.io or PlantUML stored in a PNG, an SVG or a PDF, links included."""

import base64
import re
import struct
import zlib
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from autograder.diagram.drawio import read_drawio
from autograder.diagram.markup import MAX_BYTES, inflate, parse_xml
from autograder.diagram.model import Drawing
from autograder.diagram.notation import read_blocks, read_source
from autograder.text import decode

MAX_PARTS = 2000  # the chunks of a PNG, or the streams of a PDF
PLANTUML_DIGITS = str.maketrans(
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
)
PDF_STREAM = re.compile(rb">>\s{0,9}stream\r?\n")
# How a source starts and ends: as XML, escaped as in a URL, and that as hexadecimal UTF-16.
XML, ESCAPED = (b"<mxfile", b"</mxfile>"), (b"%3Cmxfile", b"%3C%2Fmxfile%3E")
HEXADECIMAL = tuple(mark.decode().encode("utf-16-be").hex().upper().encode() for mark in ESCAPED)


def in_png(path: str, data: bytes) -> Iterator[Drawing]:
    position = 8
    for _ in range(MAX_PARTS if data.startswith(b"\x89PNG") else 0):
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


def in_svg(path: str, text: str, root: Element) -> Iterator[Drawing]:
    if content := root.get("content"):
        yield from read_drawio(path, parse_xml(content))
    elif found := re.search(r"<\?plantuml-src ([\w-]+)|<!--SRC=\[([\w-]+)", text):
        packed = base64.b64decode((found[1] or found[2]).translate(PLANTUML_DIGITS) + "==")
        yield read_source(path, "PlantUML", decode(inflate(packed)))


def in_pdf(path: str, data: bytes) -> Iterator[Drawing]:
    """Depending on its version, draw.io stores the source as an attachment or as the subject."""
    for part in _pdf_parts(data):
        for marks in (XML, ESCAPED, HEXADECIMAL):
            start = part.find(marks[0])
            end = part.find(marks[1], start, start + 4 * MAX_BYTES)
            if 0 <= start < end:
                text = part[start : end + len(marks[1])].decode(errors="replace")
                if marks is HEXADECIMAL:
                    text = bytes.fromhex(text).decode("utf-16-be")
                if marks is not XML:
                    text = unquote(re.sub(r"\\([()])", r"\1", text))
                yield from read_drawio(path, parse_xml(text))
                return


def _pdf_parts(data: bytes) -> Iterator[bytes]:
    """The file itself, and each compressed stream that is XML or holds the PDF's own objects."""
    yield data
    allowance, view = 4 * MAX_BYTES, memoryview(data)
    for found in islice(PDF_STREAM.finditer(data), MAX_PARTS):
        heading = data[max(0, found.start() - 200) : found.start()].rpartition(b" obj")[2]
        try:
            start = zlib.decompressobj().decompress(view[found.end() :][:2000], 200)
            if b"/ObjStm" in heading or XML[0] in start:
                part = zlib.decompressobj().decompress(view[found.end() :], allowance)
                yield part
                # A small stream is charged too, since zlib copies all that follows it.
                if (allowance := allowance - max(len(part), 2**18)) <= 0:
                    return
        except zlib.error:
            continue
