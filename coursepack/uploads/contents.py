"""Reads batch's copy of one team's upload: its source, its README and its diagrams."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from autograder.assignments import assignment_of
from autograder.diagram.model import PICTURE, Drawing
from autograder.diagram.read import MAX_FILES, past_the_limit, read_diagram
from autograder.documents import files, readme
from autograder.documents.source import Source
from autograder.faults import Failure
from autograder.settings import Settings
from autograder.submission import Refused, Submission, read_submission
from autograder.submission.documents import DIAGRAM_SOURCES, PICTURES, TEXT_SUFFIXES
from autograder.submission.listing import MB, Listing, list_zip
from autograder.submission.locate import with_inner_zips
from coursepack.uploads.isolation import SECONDS, ReadFailed, isolated

MAX_FILE_BYTES = 50 * MB
MAX_TEXT_BYTES = 4 * MB  # of all the source together, and likewise of the documents
MAX_LISTED = 500
SOURCE_SUFFIXES = {".py", ".java"}


@dataclass
class Upload:
    files: list[str] = field(default_factory=list)  # every path in it
    sources: dict[str, bytes] = field(default_factory=dict)
    parsed: Source = field(default_factory=Source)  # the classes and comments in the sources
    # The diagrams, or for a written assignment the PDFs of answers.
    viewer_files: dict[str, bytes] = field(default_factory=dict)
    drawings: dict[str, list[Drawing]] = field(default_factory=dict)  # by diagram file
    readme_path: str = ""
    readme: str = ""
    change_note: str = ""
    team_section: str = ""  # the part of the README that names the members
    problems: list[str] = field(default_factory=list)  # why something is not shown

    @property
    def pictures(self) -> dict[str, bytes]:
        """The diagram files that only `ocr.read_picture` can read."""
        paths = (path for path, drawings in self.drawings.items() if drawings[0].format == PICTURE)
        return {path: self.viewer_files[path] for path in paths}

    def drawings_with(self, pictures_read: dict[str, Drawing]) -> list[Drawing]:
        """Every drawing, with the words of the pictures that have been read so far."""
        by_file = self.drawings | {path: [drawing] for path, drawing in pictures_read.items()}
        return [drawing for drawings in by_file.values() for drawing in drawings]


class _Work(NamedTuple):
    settings: Settings
    submission: Submission


def read_upload(copy: Path, settings: Settings | None) -> Upload:
    """Returns what can be read, even of a broken upload. `settings` is None without checks."""
    try:
        return isolated(SECONDS, _read, copy, settings, use_parser=True)
    except ReadFailed:  # hostile source can crash Python's parser, so try again without it
        try:
            return isolated(SECONDS, _read, copy, settings, use_parser=False)
        except ReadFailed as failure:
            return Upload(problems=[f"The upload cannot be shown: {failure}."])


def read_file(copy: Path, settings: Settings | None, path: str) -> bytes:
    """One file of the upload. Call this through `isolated`."""
    return _read_whole(_list_files(copy, settings), path)


def _read(copy: Path, settings: Settings | None, use_parser: bool) -> Upload:
    try:
        listing = _list_files(copy, settings)
    except Refused as refusal:
        return Upload(problems=[str(refusal)])
    paths = [str(path) for path in listing if path.name[0] != "."]
    upload = Upload(files=paths[:MAX_LISTED])
    if len(paths) > MAX_LISTED:
        upload.problems.append(f"Only {MAX_LISTED} of its {len(paths):,} files are listed.")
    accepted = None
    if settings:
        with suppress(Refused):
            accepted = read_submission(
                copy, assignment_of(settings).layout, settings.starter_fingerprint
            )
    submission = accepted or _as_one_submission(listing)
    _add_sources(upload, submission.program)
    own: tuple[str, ...] = ()  # how the paths of the files with the team's classes start
    if settings:
        assignment = assignment_of(settings)
        upload.parsed = Source(assignment.terms, assignment.kinds)
        packages = assignment.layout.packages if accepted and not assignment.layout.files else ()
        own = tuple(f"{name}/" for name in packages) or ("",)
    _parse_sources(upload, own, use_parser)
    if not settings:
        answers = [path for path in paths if PurePosixPath(path).suffix.lower() in PICTURES]
        # The answers are in the PDF. A picture beside it is most likely one of their figures.
        answers.sort(key=lambda path: not path.lower().endswith(".pdf"))
        _add_viewer_files(upload, listing, answers)
        return upload
    work = _Work(settings, submission)
    with suppress(Failure):
        upload.change_note = readme.change_note(work)
    with suppress(Failure):
        upload.readme_path, upload.readme = files.find(work, "README.md")
        upload.team_section = readme.Readme.of(work).team
    if assignment_of(settings).has_diagram:
        # Files that are named like a diagram go first, so that the limit drops screenshots.
        found = sorted(
            files.diagrams(work), key=lambda p: not re.search("(?i)class|diagram|uml", p)
        )
        _add_viewer_files(upload, listing, found)
        upload.drawings = {path: read_diagram(path, d) for path, d in upload.viewer_files.items()}
        for path in [path for path in found if path not in upload.drawings][:1]:
            upload.drawings[path] = [past_the_limit(path)]
    return upload


def _add_sources(upload: Upload, program: dict[str, bytes]) -> None:
    allowance = MAX_TEXT_BYTES
    for path, data in sorted(program.items()):
        if PurePosixPath(path).suffix in SOURCE_SUFFIXES and path != "check.py":
            if len(data) <= allowance:
                upload.sources[path], allowance = data, allowance - len(data)
            elif not upload.problems:
                upload.problems.append(f"Source past {MAX_TEXT_BYTES // MB} MB is only listed.")


def _parse_sources(upload: Upload, own: tuple[str, ...], use_parser: bool) -> None:
    """Keeps the classes of its own files, and of other files only the syntax errors."""
    others = Source()
    for path, data in upload.sources.items():
        is_python = path.endswith(".py")
        source = upload.parsed if is_python and path.startswith(own) else others
        if not use_parser:
            source.add_outline(path, data, "this or another file defeats Python's parser")
        elif is_python:
            source.add(path, data)
    upload.parsed.unparsed |= others.unparsed
    upload.parsed.finish()


def _add_viewer_files(upload: Upload, listing: Listing, paths: list[str]) -> None:
    for path in paths[:MAX_FILES]:
        try:
            upload.viewer_files[path] = _read_whole(listing, path)
        except Refused as refusal:
            upload.problems.append(f"{path} is not shown. {refusal}")
    if len(paths) > MAX_FILES:
        upload.problems.append(f"Only {MAX_FILES} of its {len(paths)} pictures are shown.")


def _list_files(copy: Path, settings: Settings | None) -> Listing:
    listing = list_zip(io.BytesIO(copy.read_bytes()), PurePosixPath())
    with suppress(Refused):
        return with_inner_zips(dict(listing), assignment_of(settings).layout if settings else None)
    return listing


def _read_whole(listing: Listing, path: str) -> bytes:
    file = listing[PurePosixPath(path)]
    if file.size > MAX_FILE_BYTES:
        raise Refused(f"It is over the limit of {MAX_FILE_BYTES // MB} MB.")
    return file.read(file.size)


def _as_one_submission(listing: Listing) -> Submission:
    """All the source and documents of an upload in which the grader found no single solution."""

    def read(suffixes: set[str]) -> dict[str, bytes]:
        paths = sorted(listing, key=lambda path: len(path.parts))
        found, allowance = {}, MAX_TEXT_BYTES
        for path in (path for path in paths if path.suffix.lower() in suffixes):
            # A picture's first bytes are enough to recognise it.
            limit = 1024 if path.suffix.lower() in PICTURES else MB
            with suppress(Refused):
                found[str(path)] = listing[path].read(limit)
                allowance -= len(found[str(path)])
            if allowance < 0:
                break
        return found

    return Submission(read(SOURCE_SUFFIXES), read(TEXT_SUFFIXES | DIAGRAM_SOURCES | PICTURES))
