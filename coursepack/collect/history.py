"""A copy's branches, tags and commits, and the files that a commit would hand in."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple

from autograder.lateness import seconds_after
from coursepack.collect.addresses import CannotCollect
from coursepack.collect.files import NoSuchFolder, find_folder, wanted_entries
from coursepack.collect.git import Copy
from coursepack.config.times import show_time

LAST_YEAR = 2**37  # seconds. A commit may claim a time that no calendar has.
HASH = re.compile(r"[0-9a-fA-F]{4,64}")
_PULL = re.compile(r"Merge (?:branch '(.+?)' of |remote-tracking branch '[^/]+/(.+?)')")


class Commit(NamedTuple):
    hash: str
    time: datetime

    def __str__(self) -> str:
        return f"{self.hash[:10]} ({show_time(self.time)})"


def last_by(cutoff: datetime, line: list[Commit]) -> Commit | None:
    return next((commit for commit in line if not seconds_after(cutoff, commit.time)), None)


class History:
    """A name from a cell is looked up here, and never given to git."""

    def __init__(self, copy: Copy, zone: tzinfo | None, packages: Collection[str]) -> None:
        self.copy, self.zone, self.packages = copy, zone, packages
        listed = copy.run("for-each-ref", "--format=%(objectname) %(refname)")
        refs = [(name, hash) for hash, name in re.findall(r"(?m)^(\w+) refs/(.+)$", listed)]
        self.branches = {name[6:]: hash for name, hash in refs if name.startswith("heads/")}
        self.tags = {name[5:]: hash for name, hash in refs if name.startswith("tags/")}
        self._files = lru_cache(4)(self._list_files)

    def line(self, tip: str, branch: str = "") -> list[Commit]:
        """Newest first. A side branch's commits are left out: they count from their merge."""
        listed = self.copy.run(
            "rev-list", "--topo-order", "--format=%ct %H %P:%s", f"{tip}^{{commit}}", "--"
        )
        line: list[Commit] = []
        wanted: list[str] = []
        for seconds, hash, parents, subject in re.findall(r"(?m)^(\d*) (\w+) (.*?):(.*)", listed):
            if line and hash not in wanted:
                continue
            line.append(self._commit(hash, seconds))
            # After `git pull`, the first parent is one student's clone and the last the server's.
            pull = _PULL.match(subject)
            wanted = (
                parents.split()[-1:] if pull and branch in pull.groups() else parents.split()[:1]
            )
        return line

    def find(self, name: str) -> list[Commit]:
        """The line that ends at a tag or a hash, or an empty one."""
        if tip := self.tags.get(name) or (name if HASH.fullmatch(name) else ""):
            with suppress(CannotCollect):
                return self.line(tip)
        return []

    def beyond(self, tip: str, others: list[str]) -> list[Commit]:
        """The commits that lead to `tip`, and to none of the others."""
        listed = self.copy.run(
            "rev-list", "--ignore-missing", "--timestamp", tip, "--not", *others, "--"
        )
        return [self._commit(hash, time) for time, hash in re.findall(r"(\d+) (\w+)", listed)]

    def split_page(self, page: str) -> tuple[str, str]:
        """A browser's REF/FOLDER in its two parts, either of which may have slashes."""
        steps = page.split("/")
        for length in range(len(steps), 0, -1):
            ref = "/".join(steps[:length])
            is_hash = length == 1 and re.fullmatch(r"[0-9a-fA-F]{7,64}", ref)
            if ref in self.branches or ref in self.tags or is_hash:
                return ref, "/".join(steps[length:])
        return ("", "/".join(steps[1:])) if steps[0] == "HEAD" else (steps[0], "/".join(steps[1:]))

    def changes(self, one: str, other: str, folder: str) -> set[str]:
        """The files that would be collected from only one of two commits, or differ in them."""
        if one == other:
            return set()
        try:
            ours, theirs = self._files(one, folder), self._files(other, folder)
        except CannotCollect:
            return {"more than can be listed"}
        return {path for path, _ in ours ^ theirs}

    def _list_files(self, commit: str, folder: str) -> set[tuple[str, str]]:
        try:
            tree, _ = find_folder(self.copy, commit, folder, self.packages)
        except NoSuchFolder:
            return set()
        entries = wanted_entries(self.copy, tree).values()
        return {(entry.path, entry.hash) for entry in entries if entry}

    def _commit(self, hash: str, seconds: str) -> Commit:
        return Commit(hash, datetime.fromtimestamp(min(int(seconds or 0), LAST_YEAR), self.zone))
