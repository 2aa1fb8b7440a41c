"""Installs programs into the user's cache, each of them once."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from coursepack.errors import CourseError
from coursepack.system.cache import cache_folder

FINISHED = "installed"  # an empty file, written last


def installed(name: str) -> Path | None:
    """The folder of a program, such as python-3.15, if it is there."""
    prefix = cache_folder() / name
    return prefix if (prefix / FINISHED).is_file() else None


def install_once(
    name: str, install: Callable[[Path], None], remedy: str, source: str = "conda-forge"
) -> Path:
    """The folder of a program, which `install` fills unless that was done before."""
    from filelock import FileLock  # slow to load, and `grade` installs nothing

    prefix = cache_folder() / name
    with FileLock(f"{prefix}.lock"):
        if installed(name):
            return prefix
        print(f"Installing {name} from {source} into {prefix} (only once)", file=sys.stderr)
        shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted attempt left
        try:
            install(prefix)
        except Exception as error:  # rattler's errors share no base class
            reason = " ".join(str(error).split())[:300]
            raise CourseError(f"could not install {name} ({reason}). {remedy}") from error
        (prefix / FINISHED).touch()
    return prefix
