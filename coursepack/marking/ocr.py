"""The words in a picture or a PDF. Call `read_words` through `isolated`."""

import cmath
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image, ImageOps

from autograder.rotla.diagram.compare import FEWEST_CLASSES, REQUIRED
from autograder.rotla.diagram.names import NameMatcher
from autograder.rotla.diagram.words import find_classes
from coursepack.marking import pictures

SIDE = 3000
MOST_PAGES = 4  # that OCR reads of one PDF
MOST_LETTERS = 20_000  # of a page
CAPTION = 300  # characters; a page with fewer may have the rest drawn as outlines
SMALLEST_PICTURE = 100  # pixels on a side; less is an icon or a shadow


class Words(NamedTuple):
    lines: list[str]
    by_ocr: bool
    pages_unread: int


def read_words(path: str, data: bytes, with_ocr: bool) -> Words:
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
    """With a line break at each jump. PDFium's own breaks run a box's rows together."""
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
    titles = find_classes(text.splitlines(), NameMatcher(REQUIRED)).titles
    if len(titles) >= len(REQUIRED) - FEWEST_CLASSES:
        return False  # the diagram is in the text, and any picture is its ornament
    if any(min(image.get_px_size()) >= SMALLEST_PICTURE for image in images):
        return True
    is_blank = next(page.get_objects(), None) is None
    return len(text) < CAPTION and len(titles) < FEWEST_CLASSES and not is_blank


def _recognise(picture: Image.Image) -> list[str]:
    # Small print is found better when enlarged.
    side = min(SIDE, 2 * max(picture.size))
    scaled = ImageOps.contain(picture.convert("RGB"), (side, side), Image.Resampling.BICUBIC)
    return list(_engine()(scaled).txts or ())


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR  # the optional extra, whose wheel holds its models

    return RapidOCR(
        params={
            "Global.max_side_len": SIDE,
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )
