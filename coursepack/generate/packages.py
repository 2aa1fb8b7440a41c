"""Packs the packages that the checks need, from the copies that are installed here."""

import io
import re
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from coursepack.errors import CourseError
from coursepack.system.cache import cached

FOLDER = "packages"
PIN = re.compile(r"([\w.-]+) *== *([\w.!+]+) *(;.*)?")
COMPILED = (".so", ".pyd", ".dylib", ".dll")
# The rest of a .dist-info folder tells of this machine, or would offer plugins to pytest.
LOCAL_RECORDS = {"RECORD", "INSTALLER", "REQUESTED", "WHEEL", "direct_url.json", "entry_points.txt"}


def packages_zip(requirements: Path) -> bytes:
    """A zip of every package pinned in `requirements`, with its licence, for any system."""
    pins = tuple(_pins(requirements))
    for name, version in pins:
        try:
            found = metadata.version(name)
        except metadata.PackageNotFoundError:
            found = "none"
        if found != version:
            raise CourseError(
                f"{requirements} pins {name} {version}, but {found} is installed beside "
                f"coursepack. Run: pip install {name}=={version}"
            )
    return cached("packages", (pins, Path(__file__)), lambda: _pack(pins))


def add_files(archive: bytes, files: dict[str, bytes], programs: tuple[str, ...] = ()) -> bytes:
    """A zip, which may be no bytes, with more in it. The same files give the same bytes."""
    buffer = io.BytesIO(archive)
    with zipfile.ZipFile(buffer, "a") as grown:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            packed = zipfile.is_zipfile(io.BytesIO(data))
            grown.writestr(entry, data, zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _pins(requirements: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(requirements.read_text("utf-8-sig").splitlines(), 1):
        if wanted := line.partition("#")[0].strip():
            if not (pin := PIN.fullmatch(wanted)):
                raise CourseError(f"{requirements}, line {number}: pin it, as in name==1.2.3")
            yield pin[1], pin[2]


def _pack(pins: tuple[tuple[str, str], ...]) -> bytes:
    files = {}
    for name, _ in pins:
        paths = sorted(metadata.files(name) or [])
        for path in paths:
            if path.name.endswith(COMPILED):
                # mypyc's modules only stand in for source that is there too.
                source = path.with_name(f"{path.name.partition('.')[0]}.py")
                if source not in paths and "__mypyc" not in path.name:
                    raise CourseError(f"{name} has compiled code, so students could not run it")
            elif not (
                {"..", "__pycache__"} & {*path.parts}
                or (path.parts[0].endswith(".dist-info") and path.name in LOCAL_RECORDS)
            ):
                files[f"{FOLDER}/{path}"] = path.read_binary()
    return add_files(b"", files)
