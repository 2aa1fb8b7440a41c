"""Packs the starter and Gradescope zips. The same sources always give the same bytes."""

import dataclasses
from functools import lru_cache

from autograder.assignments import ASSIGNMENTS
from autograder.settings import Settings
from coursepack.course import Course
from coursepack.generate.packages import add_files, packages_zip
from coursepack.generate.settings import make_settings
from coursepack.system.files import read_files

PRACTICE_SEED = "practice"
GRADESCOPE_SCRIPTS = ("setup.sh", "run_autograder")
GIT_ATTRIBUTES = b"# A zip, whose line endings Git must never change.\nchecks.pyz binary\n"


def starter_zip(course: Course, assignment: str) -> bytes:
    """The student's files and the checks, with a public seed in place of the course's."""
    settings = dataclasses.replace(make_settings(course, assignment), seed=PRACTICE_SEED)
    files = read_files(course.starter(assignment)) | {
        ".gitattributes": GIT_ATTRIBUTES,
        ".gitignore": (course.root / "templates" / "gitignore").read_bytes(),
        "check.py": (course.root / "templates" / "check.py").read_bytes(),
        "checks.pyz": _checks(course, settings),
    }
    return add_files(b"", {f"{assignment}-starter/{name}": data for name, data in files.items()})


def gradescope_zip(course: Course, assignment: str) -> bytes:
    """What staff upload as the assignment's autograder."""
    scripts = {
        # A checkout on Windows may have given them line ends that bash cannot run.
        name: (course.root / "autograder" / name).read_bytes().replace(b"\r\n", b"\n")
        for name in GRADESCOPE_SCRIPTS
    }
    checks = _checks(course, make_settings(course, assignment))
    return add_files(checks, scripts, programs=GRADESCOPE_SCRIPTS)


def _checks(course: Course, settings: Settings) -> bytes:
    """A zip of one assignment's grader, and of the packages that it needs."""
    others = [name for name in ASSIGNMENTS if name != settings.assignment]
    files = read_files(course.root / "autograder")
    # Every other folder of checks stays out, be it a draft's or one that course.yml does not list.
    checks = {path.name for path in (course.root / "autograder" / "checks").iterdir()}
    folders = [f"checks/{name}/" for name in checks - {settings.assignment}]
    folders += (f"{name}/" for name in others)
    kept = tuple(
        (f"autograder/{name}", data)
        for name, data in files.items()
        if not name.startswith((*GRADESCOPE_SCRIPTS, "settings.json", *folders))
    )
    code = _packed(packages_zip(course.root / "autograder" / "requirements.txt"), kept)
    return add_files(code, {"autograder/settings.json": settings.to_json().encode()})


@lru_cache(maxsize=8)  # a build packs the same code for both editions and for Gradescope
def _packed(packages: bytes, files: tuple[tuple[str, bytes], ...]) -> bytes:
    return add_files(packages, dict(files))
