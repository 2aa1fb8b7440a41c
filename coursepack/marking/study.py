"""A team's source and diagrams, read and compared. Batch's flags and the page both start here."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.rotla.diagram.compare import DiagramComparison, compare
from autograder.rotla.diagram.model import PICTURE, Drawing
from autograder.rotla.diagram.read import read_diagram
from autograder.rotla.review.source import Source
from autograder.settings import Settings
from coursepack.marking.handin import HandIn, read_hand_in
from coursepack.marking.isolation import Failed, isolated

SECONDS = 10


@dataclass
class Study:
    work: HandIn
    source: Source = field(default_factory=Source)
    drawings: dict[str, list[Drawing]] = field(default_factory=dict)  # by file

    @property
    def pictures(self) -> dict[str, bytes]:
        """The files that only `reading.read_picture` can read."""
        paths = (path for path, drawings in self.drawings.items() if drawings[0].format == PICTURE)
        return {path: self.work.exhibits[path] for path in paths}

    def compare(
        self, settings: Settings, read: dict[str, Drawing]
    ) -> tuple[DiagramComparison, list[Drawing]]:
        """`read` has the pictures that have been read, by file."""
        files = self.drawings | {path: [drawing] for path, drawing in read.items()}
        drawings = [drawing for drawings in files.values() for drawing in drawings]
        return compare(self.source.code, drawings, settings.site_pictures), drawings


def study(upload: Path, settings: Settings | None) -> Study:
    """As much as can be had, whatever the upload holds."""
    try:
        return isolated(SECONDS, _study, upload, settings, True)
    except Failed:
        try:
            return isolated(SECONDS, _study, upload, settings, False)
        except Failed as failure:
            return Study(HandIn(problems=[f"The upload cannot be shown: {failure}."]))


def _study(upload: Path, settings: Settings | None, with_parser: bool) -> Study:
    found = Study(read_hand_in(upload, settings))
    is_rotla = settings is not None and settings.assignment == "rotla"
    package = found.work.package if is_rotla else {}
    others = Source()  # parsed only to find their errors
    for path, data in found.work.sources.items():
        source = found.source if path in package else others
        if not with_parser:
            source.add_outline(path, data, "this or another file defeats Python's parser")
        elif path.endswith(".py"):
            source.add(path, data)
    found.source.unparsed |= others.unparsed
    found.source.finish()
    if is_rotla:
        found.drawings = {path: read_diagram(path, d) for path, d in found.work.exhibits.items()}
    return found
