"""Reads a folder's files, and writes a file so that no one ever sees half of it."""

import os
import shutil
from pathlib import Path

Files = dict[str, bytes]  # by their paths from a folder, with forward slashes
DRAFT = ".draft-"  # how the name of a file starts while it is being written


def read_files(folder: Path) -> Files:
    """Every file under `folder` but Python's caches and hidden ones, in order."""
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if name != "__pycache__" and name[0] != "."]
        paths += (Path(parent, name) for name in names if name[0] != ".")
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.is_file()
    }


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the old contents or the new, even after a kill or a power cut."""
    path = path.resolve()  # staff may link to a shared folder
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFT + os.urandom(8).hex())
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
