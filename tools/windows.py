"""`make windows`: the starters on Windows's Python, under Wine. Needs Debian's wine and wine64.

Usage: python -m tools.windows [VERSION ...]
"""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from autograder.conda import install_python
from coursepack.course import Course
from coursepack.generate.zips import starter_zip
from coursepack.system.cache import cache_folder
from coursepack.verification.specimens import Edit, copy_with_edits, insert_before

VERSIONS = ["3.10", "3.14"]
GAME_OVER = '            return "The game is over"'
LOOP = ("guessing_game.py", *insert_before(GAME_OVER, "while True: pass"))
HOARD = "hoard = [b'x' * 2**20 for _ in range(600)]\nwhile True: pass"
GROWTH = ("guessing_game.py", *insert_before(GAME_OVER, HOARD))
RULED = ("rotla/__init__.py", '"""Raiders', 'print("\\u2500" * 40)\n"""Raiders')
# Says when it has begun, and is too busy to let any other thread of the probe run.
STUCK = "open('stuck', 'w').close()\nsum(range(10**15))"


class Laptop:
    """A Windows with one Python and no packages."""

    def __init__(self, course: Course, version: str, folder: Path) -> None:
        self._course, self._folder = course, folder
        self._python = cache_folder() / f"python-{version}-win-64"
        self._env = os.environ | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": f"{self._python};{self._python / 'Library/bin'}",
        }
        if not (self._python / "installed").exists():
            install_python(version, self._python, "win-64")
            (self._python / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # Wine 8 cannot load it
            shutil.rmtree(self._python / "lib", ignore_errors=True)  # it would hide Lib
            (self._python / "installed").touch()

    def manage(self, *command: str) -> None:
        """With no pipes, which the servers that these commands start would hold open."""
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=self._env, stdin=nowhere, stdout=nowhere, stderr=nowhere)

    def wine(self, *command: str, cwd: Path | None = None) -> "subprocess.Popen[bytes]":
        pipes = subprocess.PIPE, subprocess.PIPE, subprocess.STDOUT
        return subprocess.Popen(["wine", *command], -1, None, *pipes, cwd=cwd, env=self._env)

    def start(self, assignment: str, edits: list[Edit] | None = None) -> Path:
        """An unpacked starter. With `edits`, even none, the reference is put over it."""
        home = Path(tempfile.mkdtemp(prefix="[CS 101] hw é ", dir=self._folder))
        zipfile.ZipFile(io.BytesIO(starter_zip(self._course, assignment))).extractall(home)
        folder = home / f"{assignment}-starter"
        if edits is not None:
            work = copy_with_edits(self._course.reference(assignment), home / "work", edits)
            shutil.copytree(work, folder, dirs_exist_ok=True)
        return folder

    def check(self, folder: Path, *options: str) -> str:
        printed, _ = self.wine("python.exe", "check.py", *options, cwd=folder).communicate()
        return printed.decode("cp1252", "replace")

    def probe_outlives_its_grader(self) -> bool:
        edit = ("guessing_game.py", *insert_before("class GuessingGame:", STUCK))
        folder = self.start("guessing_game", [edit])
        with self.wine("python.exe", "check.py", "G1", cwd=folder) as grader:
            while not [*self._folder.glob("wine/drive_c/users/**/stuck")]:
                if grader.poll() is not None:
                    raise RuntimeError("the probe never got stuck")
                time.sleep(0.05)
            if not self._pythons():
                raise RuntimeError("Wine does not list its processes")
            grader.kill()
        time.sleep(3)
        return self._pythons() > 0

    def _pythons(self) -> int:
        listed, _ = self.wine("wmic", "process", "get", "name").communicate()
        return listed.replace(b"\0", b"").count(b"python.exe")


def trials(course: Course, laptop: Laptop) -> Iterator[tuple[str, str, list[str]]]:
    """What was tried, what it printed, and what it should have."""
    for name in course.programs:
        unwritten = ["is not written yet", "Automatic score: 0 of", "python check.py"]
        yield f"{name}, the starter", laptop.check(laptop.start(name)), unwritten
        points = sum(
            sum(line.automatic.values()) for line in course.config.assignments[name].rubric
        )
        full = [f"Automatic score: {points:g} of {points:g}"]
        yield f"{name}, the reference", laptop.check(laptop.start(name, [])), full
    printed = laptop.check(laptop.start("guessing_game", [LOOP]), "G11", "--html", "report.html")
    yield "an endless loop", printed, ["did not finish", "while True: pass", "Open the report"]
    printed = laptop.check(laptop.start("guessing_game", [GROWTH]), "G11")
    yield "growing memory", printed, ["ran out of memory"]
    folder = laptop.start("rotla", [RULED])
    printed = laptop.check(folder, "--capture") + laptop.check(folder, "--task", "9")
    yield "capturing a ruled line", printed, ["Wrote SingleGameRun", "H6.1 ok", "H7.1 ok"]
    yield "a killed grader", f"outlived: {laptop.probe_outlives_its_grader()}", ["outlived: False"]


def main(versions: list[str]) -> int:
    if not shutil.which("wine"):
        print("make windows needs Wine: apt-get install wine wine64", file=sys.stderr)
        return 2
    course, wrong = Course(Path.cwd()), 0
    for version in versions or VERSIONS:
        with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
            laptop = Laptop(course, version, Path(folder))
            stack.callback(laptop.manage, "wineserver", "--kill")  # this prefix's alone
            Path(folder, "wine").mkdir()
            laptop.manage("wineserver", "--persistent")
            laptop.manage("wineboot", "--init")
            laptop.manage("wine", "winecfg", "-v", "win10")
            for what, printed, expected in trials(course, laptop):
                good = all(words in printed for words in expected)
                print(f"{'ok' if good else 'WRONG':6}Python {version}: {what}", flush=True)
                if not good:
                    print(printed[-2000:])
                    wrong += 1
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
