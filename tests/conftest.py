import itertools
import shutil
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from autograder.assignments import ASSIGNMENTS
from autograder.grading import grade
from autograder.report.results_json import to_results
from coursepack.course import Course
from coursepack.generate.settings import make_settings
from coursepack.verification.specimens import copy_with_edits

ROOT = Path(__file__).parent.parent


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shipped():
    """The course in this checkout. Tests only read it."""
    return Course(ROOT)


@pytest.fixture(scope="session")
def course_settings(shipped):
    return {assignment: make_settings(shipped, assignment) for assignment in ASSIGNMENTS}


@pytest.fixture
def edited(shipped, tmp_path):
    """Makes a copy of a reference solution, with (file, old, new) edits."""
    names = itertools.count()

    def make(assignment, *edits):
        return copy_with_edits(
            shipped.reference(assignment), tmp_path / f"copy{next(names)}", edits
        )

    return make


class Graded(dict):
    """results.json, with the questions that tests ask of it."""

    @property
    def failed(self):
        return {t["number"]: t["output"] for t in self["tests"] if t["status"] == "failed"}

    @property
    def text(self):
        return "\n".join([self["output"], *self.failed.values()])


@pytest.fixture
def graded(course_settings):
    """Grades an upload, with only the named rules or checks if any are named."""

    def run(assignment, upload, *only, **options):
        def wanted(check):
            return not only or check.rule in only or check.number in only

        outcome = grade(course_settings[assignment], upload, wanted, **options)
        results = Graded(to_results(outcome))
        results.outcome = outcome
        assert not results["extra_data"]["grader_fault"], results.text
        return results

    return run


@pytest.fixture
def course_copy(tmp_path):
    """A course of the test's own, made by `coursepack init`."""
    from coursepack.commands.init import copy_course

    copy_course(Course(ROOT), tmp_path / "course")
    return tmp_path / "course"


@pytest.fixture
def coursepack():
    """Runs the command line in a process of its own."""

    def run(*arguments, cwd=ROOT):
        command = [
            shutil.which("coursepack", path=Path(sys.executable).parent),
            *map(str, arguments),
        ]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)

    return run


class Release:
    def __init__(self, tree):
        self.tree = tree

    def run(self, *arguments, cwd=None):
        main = "from coursepack.cli import main; raise SystemExit(main())"
        self.run_code(main, *arguments, cwd=cwd)

    def run_code(self, code, *arguments, cwd=None):
        code = f"import sys; sys.path.insert(1, {str(self.tree)!r}); {code}"
        subprocess.run([sys.executable, "-c", code, *arguments], cwd=cwd or self.tree, check=True)


def checked_out(commit, tmp_path_factory):
    """The real tree of a release, and its command line."""
    command = ["git", "archive", "--format=zip", commit]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this clone lacks the release at {commit}")
    tree = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(BytesIO(archive.stdout)).extractall(tree)
    return Release(tree)


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """1.0.0"""
    return checked_out("d0f9427", tmp_path_factory)


@pytest.fixture(scope="session")
def second_release(tmp_path_factory):
    """1.1.0"""
    return checked_out("e2dcffb", tmp_path_factory)


@pytest.fixture
def unzip():
    def extract(data, folder):
        zipfile.ZipFile(BytesIO(data)).extractall(folder)
        return folder

    return extract
