"""Term folders made by the real `coursepack init` of each release, taken from git's history."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from coursepack.system.release import RECORD, Release

ROOT = Path(__file__).parents[2]


class Term:
    def __init__(self, root):
        self.root = root

    def copy(self, target):
        return Term(shutil.copytree(self.root, target))

    def read(self, name):
        return (self.root / name).read_text()

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def files(self):
        """Everything in the folder but backups and caches."""
        return {
            path.relative_to(self.root).as_posix(): path.read_bytes()
            for path in self.root.rglob("*")
            if path.is_file()
            and not {"upgrade-backups", "__pycache__"} & {*path.relative_to(self.root).parts}
        }

    def run(self, *arguments, program="coursepack"):
        command = [Path(sys.executable).with_name(program), *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True)


@pytest.fixture(scope="session")
def releases(first_release, second_release, tmp_path_factory):
    """An unedited folder of each release. Tests only read them."""
    folders = {}
    for version, release in {"1.0.0": first_release, "1.1.0": second_release}.items():
        folders[version] = Term(tmp_path_factory.mktemp("old") / "fall term")
        release.run("init", folders[version].root)
    assert (folders["1.0.0"].root / "autograder/transcript").is_dir()
    assert Release.of(folders["1.1.0"].root / RECORD).version == "1.1.0"
    return folders


@pytest.fixture(scope="session")
def released(releases):
    return releases["1.0.0"]


@pytest.fixture
def old(released, tmp_path):
    return released.copy(tmp_path / "fall term")


@pytest.fixture
def current(course_copy):
    """A folder made by this release's `init`."""
    return Term(course_copy)
