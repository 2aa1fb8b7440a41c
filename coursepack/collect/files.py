"""Writes a commit's files from git's objects, so that no filter, link or submodule takes effect."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from autograder.submission.clutter import Place, without_clutter
from autograder.submission.listing import MAX_DEPTH, MAX_ZIP_BYTES, MB
from coursepack.collect.addresses import CannotCollect
from coursepack.collect.git import Copy

MOST_ENTRIES = 100_000
LONGEST_PATH = 1000
LINK, SUBMODULE, FOLDER = "120000", "160000", "040000"
LFS_POINTER = b"version https://git-lfs"


class Entry(NamedTuple):
    mode: str
    hash: str
    size: int
    path: str


class NoSuchFolder(CannotCollect):
    pass


def level(copy: Copy, tree: str) -> dict[str, Entry]:
    """What is directly in a tree or a commit, by name."""
    entries = map(_entry, copy.run("ls-tree", "-z", "-l", tree).split("\0")[:-1])
    return {entry.path: entry for entry in entries}


def find_folder(copy: Copy, commit: str, folder: str, packages: Collection[str]) -> tuple[str, str]:
    """The tree to take, and its path as the repository spells it."""
    trees, steps = [commit], list[str]()
    entries = level(copy, commit) if folder else {}
    for step in filter(None, folder.split("/")):
        alike = [entry for name, entry in entries.items() if name.casefold() == step.casefold()]
        entry = entries.get(step) or (alike[0] if len(alike) == 1 else None)
        if entry is None or entry.mode in (LINK, SUBMODULE):
            folders = [name for name, entry in entries.items() if entry.mode == FOLDER]
            raise NoSuchFolder(
                f"Commit {commit[:10]} has no folder {folder!r}"
                f"{' (links and submodules are not followed)' if entry else ''}. "
                f"The folders there are: {', '.join(folders[:10]) or 'none'}."
            )
        if entry.mode != FOLDER:  # the address of a file stands for the folder that holds it
            break
        trees.append(entry.hash)
        steps.append(entry.path)
        entries = level(copy, entry.hash)
    # The documents lie beside the solution's package.
    if steps and steps[-1] in packages and entries.keys() & {"__main__.py", "__init__.py"}:
        return trees[-2], "/".join(steps[:-1])
    return trees[-1], "/".join(steps)


def wanted_entries(copy: Copy, tree: str) -> dict[Place, Entry | None]:
    """All but clutter, and what could lead out of a folder. None stands for a folder."""
    entries = {tuple(entry.path.split("/")): entry for entry in _walk(copy, tree)}
    return without_clutter(
        {
            place: None if entry.mode == FOLDER else entry
            for place, entry in entries.items()
            if not {"", ".", "..", ".git"} & set(map(str.casefold, place))
        },
        MAX_DEPTH,
    )


def write_files(copy: Copy, tree: str, target: Path) -> list[str]:
    """Fill a new folder, and say what was left out."""
    if not (wanted := wanted_entries(copy, tree)):
        raise CannotCollect("The commit is empty.")
    leaves = [entry for entry in wanted.values() if entry]
    unfollowed = [entry.path for entry in leaves if entry.mode in (LINK, SUBMODULE)]
    files = [entry for entry in leaves if entry.mode not in (LINK, SUBMODULE)]
    if sum(entry.size for entry in files) > MAX_ZIP_BYTES:
        raise _too_large(f"{MAX_ZIP_BYTES // MB} MB")
    target.mkdir()
    for place in (place for place, entry in wanted.items() if entry is None):
        target.joinpath(*place).mkdir(parents=True, exist_ok=True)
    pointers = []
    with copy.stream("cat-file", "--batch") as (questions, answers):
        for entry in files:
            if copy.stopping.is_set():
                raise KeyboardInterrupt
            questions.write(f"{entry.hash}\n".encode())
            questions.flush()
            if answers.readline().split()[1:] != [b"blob", b"%d" % entry.size]:
                raise CannotCollect(f"The repository is damaged at {entry.path}.")
            if _save(answers, entry.size, target / entry.path).startswith(LFS_POINTER):
                pointers.append(entry.path)
            answers.readline()
    left_out = {"Links and submodules were left out": unfollowed, "Git LFS was not used": pointers}
    return [f"{what}: {', '.join(paths[:3])}." for what, paths in left_out.items() if paths]


def _save(source: IO[bytes], size: int, path: Path) -> bytes:
    """Copy `size` bytes to a new file, and return the first of them."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        start = source.read(min(size, MB))
        file.write(start)
        for done in range(MB, size, MB):
            file.write(source.read(min(size - done, MB)))
    return start


def _walk(copy: Copy, tree: str) -> Iterator[Entry]:
    """Read as it comes and counted, since a few objects can stand for a billion paths."""
    count = 0
    with copy.stream("ls-tree", "-z", "-l", "-r", "-t", tree) as (_, listing):
        rest = b""
        while chunk := listing.read(2**16):
            *lines, rest = (rest + chunk).split(b"\0")
            if any(len(line) > LONGEST_PATH + 100 for line in (*lines, rest)):
                raise CannotCollect(f"A path is longer than the limit of {LONGEST_PATH:,} bytes.")
            for entry in (_entry(os.fsdecode(line)) for line in lines):
                if (count := count + 1) > MOST_ENTRIES:
                    raise _too_large(f"{MOST_ENTRIES:,} files")
                yield entry


def _too_large(limit: str) -> CannotCollect:
    return CannotCollect(
        f"The commit is too large: the limit is {limit}. A Folder takes only a part of it."
    )


def _entry(line: str) -> Entry:
    details, _, path = line.partition("\t")
    mode, _, hash, size = details.split()
    return Entry(mode, hash, int(size) if size.isdigit() else 0, path)
