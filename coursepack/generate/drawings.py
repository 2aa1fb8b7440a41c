"""The committed picture of each diagram, which spares `build` the need for Java.

uml/NAME.svg is drawn from uml/NAME.puml, and ends with a digest of that source.
"""

import hashlib
from pathlib import Path

from autograder.text import decode
from coursepack.errors import CourseError
from coursepack.generate import plantuml

MARK = "<!-- drawn by `coursepack regen` from the source with SHA-256"


def picture_of(source: str, root: Path) -> str:
    """The diagram as SVG. PlantUML runs only if no committed picture was drawn from this text."""
    for path in sorted((root / "uml").rglob("*.svg")):
        if drawing := _drawn_from(source, path):
            return drawing
    return plantuml.render(source)


def stale_pictures(root: Path) -> list[Path]:
    """The pictures that are missing, out of date or without a source, by their path from `root`."""
    stale = [
        source.with_suffix(".svg")
        for source in (root / "uml").rglob("*.puml")
        if not _drawn_from(decode(source.read_bytes()), source.with_suffix(".svg"))
    ]
    stale += [
        picture
        for picture in (root / "uml").rglob("*.svg")
        if not picture.with_suffix(".puml").exists() and MARK in decode(picture.read_bytes())
    ]
    return sorted(path.relative_to(root) for path in stale)


def redraw(root: Path, picture: Path) -> None:
    """Bring one of the stale pictures up to date. One whose source is gone is removed."""
    name = picture.with_suffix(".puml")
    if not (root / name).exists():
        (root / picture).unlink()
        return
    source = decode((root / name).read_bytes())
    try:
        drawing = plantuml.render(source)
    except plantuml.DiagramError as error:
        raise CourseError(f"{name}, line {error.line}: {error.problem}") from None
    (root / picture).write_bytes(f"{drawing.rstrip()}\n{_stamp(source)}".encode())


def _stamp(source: str) -> str:
    return f"{MARK} {hashlib.sha256(source.strip().encode()).hexdigest()} -->\n"


def _drawn_from(source: str, picture: Path) -> str | None:
    text = decode(picture.read_bytes()) if picture.is_file() else ""
    return text.removesuffix(_stamp(source)) if text.endswith(_stamp(source)) else None
