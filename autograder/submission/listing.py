"""Lists the files of a folder or a zip, within limits, and without following any link."""

import io
import os
import stat
import struct
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from autograder.submission.clutter import ENVIRONMENT_MARKS, Place, is_clutter, without_clutter
from autograder.text import printable

MB = 2**20
MAX_FILES = 20_000
MAX_DEPTH = 20
MAX_ZIP_BYTES = 200 * MB
MAX_ZIP_INDEX_BYTES = 12 * MB  # zipfile holds the whole index in memory, clutter included

Kind = Literal["folder", "file", "link"]


class Refused(Exception):
    """The upload cannot be graded. The message tells the student why."""


@dataclass(frozen=True)
class File:
    """A file that has not been read yet."""

    size: int
    open: Callable[[], IO[bytes]]

    def read(self, limit: int) -> bytes:
        try:
            with self.open() as stream:
                return stream.read(min(limit, self.size))
        except Exception as error:  # each of zipfile's decompressors has errors of its own
            reason = printable(getattr(error, "strerror", None) or str(error))
            raise Refused(f"A file in the upload cannot be read: {reason}") from None


Listing = dict[PurePosixPath, File]
# A program may write to an empty folder. One is listed as git would keep it, with a .gitkeep.
PLACEHOLDER = File(0, io.BytesIO)


@contextmanager
def list_upload(upload: Path) -> Iterator[Listing]:
    """The files of a folder or a zip, which can be read until the block ends."""
    try:
        if upload.is_dir():
            listing, stream = _within_limits(_walk(upload, ())), None
        else:
            stream = upload.open("rb")
    except OSError as error:
        raise Refused(f"The upload cannot be read: {error.strerror}.") from None
    if stream is None:
        yield listing
    else:
        with stream:
            yield list_zip(stream, PurePosixPath())


def list_zip(stream: IO[bytes], inside: PurePosixPath) -> Listing:
    """The zip's files, with paths that start with `inside`."""
    _check_zip_size(stream)
    try:
        archive = zipfile.ZipFile(stream)
    except Exception as error:
        raise Refused(f"The zip is damaged, or is no zip: {printable(str(error))}") from None
    return _within_limits(
        (
            (*inside.parts, *place),
            File(member.file_size, partial(open_member, archive, member)) if member else None,
        )
        for place, member in wanted_members(archive.infolist()).items()
    )


def wanted_members(
    members: Iterable[zipfile.ZipInfo], depth: int = 0
) -> dict[Place, zipfile.ZipInfo | None]:
    """The files and the folders (None) that are no clutter, less their first `depth` steps."""
    found: dict[Place, zipfile.ZipInfo | None] = {}
    for member in members:
        place, kind = member_place(member), member_kind(member)
        if ".." in place:
            raise Refused(f"The zip has a path that leads out of it: {printable(member.filename)}")
        if kind == "link":
            found.setdefault(place[depth:-1], None)
        else:
            found[place[depth:]] = member if kind == "file" else None
    return without_clutter(found, MAX_DEPTH)


def member_place(member: zipfile.ZipInfo) -> Place:
    name = member.filename
    if not member.flag_bits & 0x800:  # many tools write UTF-8 without setting this flag
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", "."))


def member_kind(member: zipfile.ZipInfo) -> Kind:
    if member.filename.endswith(("/", "\\")):
        return "folder"
    return "link" if stat.S_ISLNK(member.external_attr >> 16) else "file"


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile expands bzip2 and LZMA without bound, however little is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("the zip uses an unusual compression method, and must be an ordinary zip")
    if member.flag_bits & 1:
        raise Refused("the zip has a password")
    return archive.open(member)


def _check_zip_size(stream: IO[bytes]) -> None:
    size = stream.seek(0, io.SEEK_END)
    if size > MAX_ZIP_BYTES:
        raise Refused(f"The zip is larger than the limit of {MAX_ZIP_BYTES // MB} MB.")
    stream.seek(max(0, size - 2**16 - 100))
    tail = stream.read()
    # The end record, and its 64-bit form, give the size of the index.
    for signature, offset, layout in ((b"PK\5\6", 12, "<I"), (b"PK\6\6", 40, "<Q")):
        start = tail.rfind(signature)
        field = tail[start + offset :][:8].ljust(8, b"\0")
        if start >= 0 and struct.unpack_from(layout, field)[0] > MAX_ZIP_INDEX_BYTES:
            raise Refused("The zip lists too many files. Leave out virtual environments.")


def _walk(folder: Path, place: Place) -> Iterator[tuple[Place, File | None]]:
    yield place, None
    environment = any(os.path.lexists(folder / mark) for mark in ENVIRONMENT_MARKS)
    with os.scandir(folder) as entries:
        for entry in entries:
            child, is_folder = Path(entry.path), entry.is_dir(follow_symlinks=False)
            if is_clutter(entry.name, is_folder, environment):
                continue
            if is_folder:
                yield from _walk(child, (*place, entry.name))
            elif entry.is_file(follow_symlinks=False):
                yield (*place, entry.name), File(entry.stat().st_size, partial(io.FileIO, child))


def _within_limits(entries: Iterable[tuple[Place, File | None]]) -> Listing:
    """The files among `entries`, in order. Folders (None) count towards the limits too."""
    found = {}
    for count, (place, file) in enumerate(entries):
        if count > MAX_FILES:
            raise Refused(
                f"The upload has more than {MAX_FILES:,} files. Hand in this project only."
            )
        if len(place) > MAX_DEPTH + 1:
            raise Refused(f"The upload's folders are nested more than {MAX_DEPTH} deep.")
        found[place] = file
    filled = {place[:depth] for place in found for depth in range(len(place))}
    return {
        PurePosixPath(*place, "" if file else ".gitkeep"): file or PLACEHOLDER
        for place, file in sorted(found.items())
        if place and (file or place not in filled)
    }
