"""Reads the words in a picture or a PDF. OCR is slow, so its results are cached."""

import cmath
import hashlib
import importlib.metadata
import json
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image, ImageOps

from autograder.assignments import ASSIGNMENTS
from autograder.diagram.compare import FEWEST_CLASSES
from autograder.diagram.model import PICTURE, Drawing
from autograder.diagram.names import NameMatcher
from autograder.diagram.words import find_titles
from coursepack.system.cache import cache_path, cached
from coursepack.uploads import pictures
from coursepack.uploads.isolation import ReadFailed, isolated

NO_OCR = "OCR is not installed (run `coursepack ocr`)"
OCR_SECONDS, TEXT_SECONDS = 300, 20  # to read one file, with OCR and without
SIDE = 3000  # pixels, to which a picture is scaled
MOST_PAGES = 4  # that OCR reads of one PDF
MOST_LETTERS = 20_000  # of a page
REQUIRED = [name for each in ASSIGNMENTS.values() for name in (*each.kinds, *each.classes)]
LITTLE_TEXT = 300  # characters; a page with fewer may have its other letters drawn as curves
SMALLEST_PICTURE = 100  # pixels on a side; less is an icon or a shadow


class Words(NamedTuple):
    lines: list[str]
    by_ocr: bool
    pages_unread: int


@cache
def ocr_version() -> str | None:
    try:
        return " ".join(map(importlib.metadata.version, ("rapidocr", "onnxruntime")))
    except importlib.metadata.PackageNotFoundError:
        return None


def is_quick(data: bytes) -> bool:
    """Whether `read_picture` will return without running OCR."""
    return not ocr_version() or cache_path("words", _cache_inputs(data)).is_file()


def read_picture(path: str, data: bytes) -> Drawing:
    with_ocr = bool(ocr_version())
    if not (with_ocr or pictures.is_pdf(data)):
        return Drawing(path, PICTURE, unread=NO_OCR, needs_ocr=True)

    def read() -> bytes:
        seconds = OCR_SECONDS if with_ocr else TEXT_SECONDS
        return json.dumps(isolated(seconds, _read_words, path, data, with_ocr)).encode()

    try:
        words = Words(*json.loads(cached("words", _cache_inputs(data), read)))
    except ReadFailed as failure:
        return Drawing(path, PICTURE, unread=str(failure))
    drawing = Drawing(path, "OCR" if words.by_ocr else "PDF", words.lines)
    if words.pages_unread:
        drawing.partial = f"OCR reads only {MOST_PAGES} pages" if with_ocr else NO_OCR
        drawing.needs_ocr = not with_ocr
    return drawing


def _cache_inputs(data: bytes) -> list[object]:
    return [Path(__file__), Path(pictures.__file__), ocr_version(), hashlib.sha256(data).digest()]


def _read_words(path: str, data: bytes, with_ocr: bool) -> Words:
    if path.lower().endswith(".svg"):
        return Words(_recognise(pictures.draw_svg(data, SIDE)), True, 0)
    if not pictures.is_pdf(data):
        return Words(_recognise(pictures.open_picture(data, SIDE)), True, 0)
    pdf = pictures.open_pdf(data)
    lines: list[str] = []
    scanned = []
    for page in (pdf[index] for index in range(min(len(pdf), pictures.MAX_PAGES))):
        text = "".join(_letters(page.get_textpage()))
        lines += text.splitlines()
        if _needs_ocr(page, text):
            scanned.append(page)
    read = scanned[:MOST_PAGES] if with_ocr else []
    for page in read:
        lines += _recognise(pictures.draw_page(page, min(SIDE, 4 * int(max(page.get_size())))))
    unread = len(scanned) - len(read) + max(0, len(pdf) - pictures.MAX_PAGES)
    return Words(lines, bool(read), unread)


def _letters(text: pypdfium2.PdfTextPage) -> Iterator[str]:
    """A page's text, with a line break wherever a letter is far from the one before it.

    PDFium's own line breaks would run the rows of a class together.
    """
    last = None
    for index in range(min(text.count_chars(), MOST_LETTERS)):
        letter = chr(min(pypdfium2.raw.FPDFText_GetUnicode(text, index), sys.maxunicode))
        if letter.isspace():
            yield " "
            continue
        left, bottom, right, top = text.get_charbox(index, loose=True)
        middle, size = complex(left + right, bottom + top) / 2, max(right - left, top - bottom)
        if last is not None:
            step = (middle - last) * cmath.rect(1, pypdfium2.raw.FPDFText_GetCharAngle(text, index))
            if abs(step.real) > 1.5 * size or abs(step.imag) > size / 2:
                yield "\n"
        last = middle
        yield letter


def _needs_ocr(page: pypdfium2.PdfPage, text: str) -> bool:
    images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    titles = find_titles(text.splitlines(), NameMatcher(REQUIRED))
    if len(titles) >= len(REQUIRED) - FEWEST_CLASSES:
        return False  # the text has the classes, so any picture on the page is decoration
    if any(min(image.get_px_size()) >= SMALLEST_PICTURE for image in images):
        return True
    is_blank = next(page.get_objects(), None) is None
    return len(text) < LITTLE_TEXT and len(titles) < FEWEST_CLASSES and not is_blank


def _recognise(picture: Image.Image) -> list[str]:
    # Small print is found better when enlarged.
    side = min(SIDE, 2 * max(picture.size))
    scaled = ImageOps.contain(picture.convert("RGB"), (side, side), Image.Resampling.BICUBIC)
    return list(_engine()(scaled).txts or ())


@cache
def _engine() -> Any:
    # Otherwise onnxruntime stores a device id and queues events for upload as soon as it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR  # the optional extra, whose wheel holds its models

    return RapidOCR(
        params={
            "Global.max_side_len": SIDE,
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )
