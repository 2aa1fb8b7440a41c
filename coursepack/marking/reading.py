"""Turns a picture or a PDF into a drawing of words. OCR is slow, so its results are kept."""

import hashlib
import importlib.metadata
import json
from functools import cache
from pathlib import Path

from autograder.rotla.diagram.model import Drawing
from coursepack.marking.isolation import Failed, isolated
from coursepack.marking.ocr import MOST_PAGES, Words, read_words
from coursepack.marking.pictures import is_pdf
from coursepack.system.cache import cache_folder
from coursepack.system.files import write_atomically

EDITION = 1  # raise it when `read_words` would give another result
OCR_SECONDS = 300
TEXT_SECONDS = 20
NO_OCR = "OCR is not installed (`make ocr`, or see docs/staff/marking.md)"


@cache
def ocr_version() -> str | None:
    try:
        return " ".join(map(importlib.metadata.version, ("rapidocr", "onnxruntime")))
    except importlib.metadata.PackageNotFoundError:
        return None


def is_quick(data: bytes) -> bool:
    """Whether `read_picture` will not have to run OCR."""
    return not ocr_version() or _cached(data).is_file()


def read_picture(path: str, data: bytes) -> Drawing:
    with_ocr = bool(ocr_version())
    if not (with_ocr or is_pdf(data)):
        return Drawing(path, "picture", unread=NO_OCR)
    cached = _cached(data)
    if not cached.is_file():
        seconds = OCR_SECONDS if with_ocr else TEXT_SECONDS
        try:
            words = isolated(seconds, read_words, path, data, with_ocr)
        except Failed as failure:
            return Drawing(path, "picture", unread=str(failure))
        write_atomically(cached, json.dumps(words).encode())
    words = Words(*json.loads(cached.read_bytes()))
    drawing = Drawing(path, "OCR" if words.by_ocr else "PDF", words.lines)
    if words.pages_unread:
        drawing.partial = f"OCR reads only {MOST_PAGES} pages" if with_ocr else NO_OCR
    return drawing


def _cached(data: bytes) -> Path:
    digest = hashlib.sha256(f"{EDITION} {ocr_version()} ".encode() + data).hexdigest()
    return cache_folder() / "words" / f"{digest}.json"
