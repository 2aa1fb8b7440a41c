"""Writes folders so that an error, Ctrl-C or a kill never leaves half of one."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from coursepack.system.cache import cache_folder
from coursepack.system.signals import signals_held

SCRATCH = ".building-"  # how a draft's name starts


@contextmanager
def replacing(parent: Path) -> Iterator[Path]:
    """A folder to fill. If all goes well, each thing in it replaces its namesake in `parent`."""
    new, old = parent / f"{SCRATCH}new", parent / f"{SCRATCH}old"
    # With the lock in hand, any draft that is there was left by a process that died.
    with lock_on(parent):
        _clear_up(parent, old)
        try:
            new.mkdir(parents=True)
            yield new
            old.mkdir()
            with signals_held():
                for made in sorted(new.iterdir()):
                    if (parent / made.name).exists():
                        (parent / made.name).rename(old / made.name)
                    made.rename(parent / made.name)
        finally:
            with signals_held():
                _clear_up(parent, old)


def lock_on(folder: Path) -> FileLock:
    """Makes a second command that would change the folder wait. It dies with its process."""
    name = hashlib.sha256(bytes(folder.resolve())).hexdigest()
    return FileLock(cache_folder() / "locks" / name)


def _clear_up(parent: Path, old: Path) -> None:
    for moved in old.glob("*"):
        if not (parent / moved.name).exists():  # it was stopped between the two renames
            moved.rename(parent / moved.name)
    for draft in parent.glob(f"{SCRATCH}*"):
        shutil.rmtree(draft)
