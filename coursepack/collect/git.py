"""Runs the installed git on a bare copy of a repository.

Only commands that read or copy objects are used. Nothing is checked out, so nothing in a
repository is run. Every argument that comes from a cell follows `--`, or is a listed ref or a hash.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

import msgspec

from autograder.submission.listing import MB
from coursepack.collect.addresses import SCHEMES, CannotCollect
from coursepack.system.files import write_atomically

MOST_FETCHED_BYTES = 300 * MB
PATIENCE = 60  # seconds in which nothing arrives
LONGEST_FETCH = 900  # seconds
SETTINGS = {
    "core.hooksPath": os.devnull,
    "fetch.unpackLimit": "1",  # keep what arrives packed, so that its size on disk is what arrived
    "gc.auto": "0",
    "maintenance.auto": "false",
}
ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": ":".join(SCHEMES),
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_TERMINAL_PROMPT": "0",
}
# No window asks for a password, once for each team, unless the staff's own settings say so.
DEFAULTS = {"GCM_INTERACTIVE": "never", "SSH_ASKPASS_REQUIRE": "never"}
# Set when a command is run from one of git's own hooks, and meant for another repository.
_INHERITED = re.compile(r"GIT_(\w*DIR(ECTORY|ECTORIES)?|WORK_TREE|INDEX_FILE|NAMESPACE)")


class Sighting(msgspec.Struct):
    """The server's branches and tags, and when a run last found them so. 0 is not known."""

    time: float
    refs: dict[str, str]


class Copy:
    """A bare copy that is kept between runs. Setting `stopping` ends what it is doing."""

    def __init__(self, folder: Path, stopping: threading.Event) -> None:
        self.folder, self.stopping = folder, stopping
        self._listing, self._sightings = folder / "remote-refs", folder / "sightings.json"

    @property
    def is_fetched(self) -> bool:
        return self._listing.exists()

    def update(self, url: str) -> None:
        """Fetch the branches and tags, if any has moved."""
        started = time.time()
        listed = self.run("ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*", "refs/tags/*")
        if "\trefs/heads/" not in listed:
            raise CannotCollect("The repository is empty.")
        earlier = self.sightings()
        if not self.is_fetched or self._listing.read_bytes() != os.fsencode(listed):
            self._fetch(url, listed)
        now = Sighting(started, _refs(listed))
        seen = [*(each for each in earlier if each.refs != now.refs), now]
        # By json, since msgspec refuses the lone surrogates that a branch's name may have.
        write_atomically(self._sightings, json.dumps(msgspec.to_builtins(seen)).encode())
        write_atomically(self._listing, os.fsencode(listed))

    def sightings(self) -> list[Sighting]:
        """Oldest first. Nothing is pruned from the copy, so their commits are all still in it."""
        if self._sightings.exists():
            return msgspec.convert(json.loads(self._sightings.read_bytes()), list[Sighting])
        if self.is_fetched:  # by release 1.1.0
            return [Sighting(0, _refs(os.fsdecode(self._listing.read_bytes())))]
        return []

    def _fetch(self, url: str, listed: str) -> None:
        if not self.is_fetched:
            shutil.rmtree(self.folder, ignore_errors=True)
            hashes = "sha256" if re.search(r"(?m)^\w{64}\t", listed) else "sha1"
            self.run("init", "--quiet", "--bare", "--template=", f"--object-format={hashes}")
        self._tidy()
        try:
            self.run(
                *("fetch", "--quiet", "--prune", "--update-shallow", "--no-recurse-submodules"),
                *("--no-tags", "--", url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"),
                watch_size=True,
            )
        except CannotCollect:
            self._tidy()
            if not self.is_fetched:
                shutil.rmtree(self.folder)
            raise

    def default_branch(self, branches: list[str]) -> str:
        listed = os.fsdecode(self._listing.read_bytes())
        named = re.findall(r"(?m)^ref: refs/heads/(.+)\tHEAD$", listed)
        # A server's HEAD may name a branch that nobody pushed.
        for branch in [*named, "main", "master", *(branches if len(branches) == 1 else [])]:
            if branch in branches:
                return branch
        raise CannotCollect("The repository has no default branch. Give a Commit.")

    def run(self, *arguments: str, watch_size: bool = False) -> str:
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            with self._start(arguments, subprocess.DEVNULL, output, errors) as process:
                self._wait(process, watch_size)
            if process.returncode:
                errors.seek(0)
                raise CannotCollect(_explain(arguments[0], errors.read(MB)))
            if output.tell() > 20 * MB:
                raise CannotCollect("The repository is too large: its lists take over 20 MB.")
            output.seek(0)
            return os.fsdecode(output.read())

    @contextmanager
    def stream(self, *arguments: str) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """The input and output of a command that is read to its end, or left by an exception."""
        with self._start(arguments, subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL) as git:
            questions, answers = cast(IO[bytes], git.stdin), cast(IO[bytes], git.stdout)
            yield questions, answers
            questions.close()
            if git.wait():
                raise CannotCollect(f"The repository is damaged: git {arguments[0]} failed.")

    @contextmanager
    def _start(
        self,
        arguments: tuple[str, ...],
        stdin: int,
        stdout: int | IO[bytes],
        stderr: int | IO[bytes],
    ) -> Iterator["subprocess.Popen[bytes]"]:
        settings = [part for pair in SETTINGS.items() for part in ("-c", "=".join(pair))]
        inherited = {key: text for key, text in os.environ.items() if not _INHERITED.fullmatch(key)}
        with subprocess.Popen(
            ["git", f"--git-dir={self.folder}", *settings, *arguments],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            env=DEFAULTS | inherited | ENVIRONMENT,
            start_new_session=True,  # with no terminal, ssh cannot ask for a password either
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    with suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)

    def _wait(self, process: "subprocess.Popen[bytes]", watch_size: bool) -> None:
        started = last_growth = time.monotonic()
        size = 0
        while not self.stopping.is_set():
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
            now = time.monotonic()
            if watch_size and size != (size := self._size()):
                last_growth = now
            if size > MOST_FETCHED_BYTES:
                raise CannotCollect(
                    "The repository is too large: with its history, it is over the limit of "
                    f"{MOST_FETCHED_BYTES // MB} MB."
                )
            if process.returncode is not None:
                return
            if now - last_growth > PATIENCE:
                raise CannotCollect(
                    f"The server sent nothing for {PATIENCE} seconds, or a sign-in went unanswered."
                )
            if now - started > LONGEST_FETCH:
                raise CannotCollect(f"The fetch took over {LONGEST_FETCH // 60} minutes.")
        raise KeyboardInterrupt

    def _size(self) -> int:
        total = 0
        for path in (self.folder / "objects").rglob("*"):
            with suppress(FileNotFoundError):  # git renames its files as it goes
                total += path.stat().st_size
        return total

    def _tidy(self) -> None:
        """Remove what a git that was killed left. One collect at a time uses the folder."""
        for path in [*self.folder.rglob("*.lock"), *self.folder.glob("objects/pack/tmp_*")]:
            path.unlink(missing_ok=True)


def _refs(listed: str) -> dict[str, str]:
    return {name: hash for hash, name in re.findall(r"(?m)^(\w+)\t(refs/[^^\n]+)$", listed)}


def _explain(command: str, errors: bytes) -> str:
    lines = [line.strip() for line in errors.decode(errors="replace").splitlines()]
    said = [line.removeprefix("fatal: ") for line in lines if line]
    said = [line for line in said if not line.casefold().startswith(("warning:", "hint:"))]
    lead = f"git {command} failed"
    if command == "ls-remote":
        lead = "The repository is missing or out of reach, or the staff have no access"
    return f"{lead} (git: {said[0][:200].rstrip('.') if said else 'no message'})."
