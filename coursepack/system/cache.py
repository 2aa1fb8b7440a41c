"""Keeps what is slow to make in the user's cache, under a digest of all that it is made from."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path

from coursepack.system.files import read_files, write_atomically


def cache_folder() -> Path:
    return user_cache_path("coursepack")


def cache_path(kind: str, inputs: Iterable[object]) -> Path:
    """Where the thing that is made from `inputs` is kept. A Path stands for its contents."""
    digest = hashlib.sha256()
    for each in inputs:
        if isinstance(each, Path):
            each = each.read_bytes() if each.is_file() else read_files(each)
        digest.update(ascii(each).encode() + b"\n")
    return cache_folder() / kind / digest.hexdigest()


def cached(kind: str, inputs: Iterable[object], make: Callable[[], bytes]) -> bytes:
    """What `make` returns. It runs only if one of the `inputs` has changed."""
    path = cache_path(kind, inputs)
    if not path.is_file():
        write_atomically(path, make())
    return path.read_bytes()
