"""The temporary folder in which a copy of the submission runs."""

import contextlib
import errno
import itertools
import os
import shutil
import stat
import sys
import tempfile
from pathlib import Path

from autograder.faults import GraderError
from autograder.sandbox.probe import MB

EXTRA_FILES = 2_000
EXTRA_BYTES = 64 * MB
LEAST_ROOM = MB
# Errors that mean a file's name is unusable. Such a file is left out: no program could open it.
BAD_NAME = {errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ, errno.ENOENT}
BAD_NAME |= {errno.EEXIST, errno.EISDIR, errno.ENOTDIR}


class Scratch:
    def __init__(self, program: dict[str, bytes], owner: int | None) -> None:
        """A name in `program` that ends with a slash is an empty folder."""
        try:
            self.path = Path(tempfile.mkdtemp(prefix="submission-")).resolve()
        except OSError as error:
            raise GraderError(f"No temporary folder could be made: {error.strerror}.") from None
        self._bytes = sum(map(len, program.values()))
        try:
            for name, data in program.items():
                self._write(name, data)
            entries = [self.path, *self.path.rglob("*")]
            self._entries = len(entries)
            if owner is not None and sys.platform != "win32":
                for entry in entries:
                    os.chown(entry, owner, owner)
            self.require_room()
        except BaseException as error:
            with contextlib.suppress(OSError):
                self.remove()
            if isinstance(error, OSError):
                raise self._unusable(str(error.strerror)) from None
            raise

    def require_room(self, least: int = LEAST_ROOM) -> None:
        """A write that fails for want of room must not be taken for the student's fault."""
        if not self.path.is_dir():
            return
        if (free := shutil.disk_usage(self.path).free) < least and not self.overflows():
            raise self._unusable(f"only {free // 1024:,} KB are free")

    def overflows(self) -> bool:
        """Whether the submission has filled the folder, or hidden part of it from this count."""
        files, size = self._entries + EXTRA_FILES, self._bytes + EXTRA_BYTES
        folders = [str(self.path)]
        while folders and files > 0 and size > 0:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in itertools.islice(entries, files):
                        files -= 1
                        size -= entry.stat(follow_symlinks=False).st_size
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError:
                return True
        return files <= 0 or size <= 0

    def remove(self) -> None:
        """Delete it all. Folders are hoisted to the top first, since rmtree fails on deep ones."""
        if not self.path.is_dir():
            return
        self.path.chmod(stat.S_IRWXU)
        unused = os.urandom(8).hex()
        names = (self.path / f"{unused}{number}" for number in itertools.count())
        folders = [self.path]
        while folders:
            folder = folders.pop()
            for entry in list(folder.iterdir()):
                if entry.is_dir() and not entry.is_symlink():
                    entry.chmod(stat.S_IRWXU)
                    folders.append(entry if folder is self.path else entry.rename(next(names)))
                else:
                    entry.unlink()
            if folder is not self.path:
                folder.rmdir()
        self.path.rmdir()

    def _write(self, name: str, data: bytes) -> None:
        path = self.path / name
        try:
            if not path.resolve().is_relative_to(self.path):
                return
            if name.endswith("/"):
                path.mkdir(parents=True, exist_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        except ValueError:
            return
        except OSError as error:
            if error.errno not in BAD_NAME:
                raise

    def _unusable(self, reason: str) -> GraderError:
        return GraderError(
            f"The temporary folder {self.path.parent} cannot hold the submission: {reason}. "
            "Make room there, or set TMPDIR to another folder."
        )
