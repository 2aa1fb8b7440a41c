"""Finds the README, the diagram and the captured runs among the files handed in."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Protocol

from autograder.assignments import assignment_of
from autograder.documents.terms import is_misspelt
from autograder.faults import Failure
from autograder.settings import Settings
from autograder.submission import Submission
from autograder.submission.documents import DIAGRAM_SOURCES, PICTURES, TEXT_SUFFIXES
from autograder.text import decode

PICTURE_MARKS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"BM", b"II*", b"MM\0*", b"%PDF")
BOX_EDGE = re.compile("[+\u250c\u2514][-=\u2500]{5}")  # of a diagram that is drawn in plain text
LEAST_EDGES = 6
DIAGRAM_START = re.compile(r"@startuml|classDiagram|```\s*(plantuml|puml|dot)")
MOST_CANDIDATES = 20


class Work(Protocol):
    """A submission with its settings. A check passes its `Lab`, which has both."""

    @property
    def settings(self) -> Settings: ...

    @property
    def submission(self) -> Submission: ...


def find(work: Work, name: str) -> tuple[str, str]:
    """The path and text of the document with this name, or else with a similar name."""
    wanted = _stem(name)
    paths = [path for path in text_files(work) if _is_like(_stem(path), wanted)]
    paths.sort(key=lambda path: _stem(path) != wanted)
    if not paths:
        message = f"Could not find {name}. {handed_in(work)}"
        if other := next((p for p in work.submission.program if _stem(p) == wanted), None):
            message += f" {other} does not count, since it must be plain text."
        if wanted != "readme":
            message += " `python check.py --capture` writes it."
        raise Failure(message, cause=name)
    found = [(path, decode(work.submission.documents[path])) for path in paths[:MOST_CANDIDATES]]
    # The starter's README.md may still lie beside a finished README.txt.
    template = work.settings.readme_template.split()
    path, text = min(found, key=lambda each: each[1].split() in ([], template))
    # A README over the size limit is still read, since pasted pictures are the usual cause.
    if path in work.submission.cut and wanted != "readme":
        raise Failure(f"{path} is over the limit of {work.submission.cut[path]}.", cause=name)
    return path, text


def handed_in(work: Work) -> str:
    names = [*work.submission.documents]
    more = f" and {len(names) - 20:,} more" if len(names) > 20 else ""
    return f"The documents handed in are: {', '.join(names[:20]) or 'none'}{more}."


def text_files(work: Work) -> Iterator[str]:
    paths = work.submission.documents
    return (path for path in paths if PurePosixPath(path).suffix.lower() in TEXT_SUFFIXES)


def diagrams(work: Work) -> Iterator[str]:
    """The files that are a picture, or the source or text drawing of a class diagram."""
    words = assignment_of(work.settings).diagram_words
    for path, data in work.submission.documents.items():
        suffix = PurePosixPath(path).suffix.lower()
        if suffix in PICTURES:
            if len(data) > 60 and (data.startswith(PICTURE_MARKS) or data[4:8] == b"ftyp"):
                yield path
            continue
        text = decode(data)
        boxes = re.search("(?i)uml|diagram", path) and len(BOX_EDGE.findall(text)) >= LEAST_EDGES
        source = suffix in DIAGRAM_SOURCES - {".xml"} or DIAGRAM_START.search(text) or boxes
        drawn = suffix in DIAGRAM_SOURCES and ("<mxfile" in text or "<svg" in text)
        if drawn or (source and re.search(words, text, re.IGNORECASE)):
            yield path


def _stem(path: str) -> str:
    return re.sub(r"[\W_]", "", PurePosixPath(path).name.partition(".")[0]).lower()


def _is_like(stem: str, wanted: str) -> bool:
    """Allows for a suffix from a download (README-1) and for a typing error (MultiGameRun)."""
    return wanted in stem or is_misspelt(stem, wanted, likeness=0.85)
