"""`coursepack init`: a new folder with the course's sources."""

import argparse
import shutil
from pathlib import Path

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.system.files import write_files
from coursepack.system.release import (
    BUNDLED,
    GITIGNORE,
    RECORD,
    SOURCES,
    Release,
    pack,
    read_sources,
)
from coursepack.system.signals import signals_held


def run(course: Course, args: argparse.Namespace) -> int:
    copy_course(course, args.folder)
    print(
        f"Copied the course to {args.folder}. It holds solutions, so keep it private.\n"
        "Next: set the dates and a fresh seed in its course.yml, and run `coursepack build` there."
    )
    return 0


def copy_course(course: Course, target: Path) -> None:
    """Make a term folder, or else leave things as they were."""
    if target.exists() and (target.is_file() or any(p.name != ".git" for p in target.iterdir())):
        raise CourseError(f"{target} exists already: name a new or empty folder")
    for name in SOURCES:
        if target.resolve().is_relative_to(course.root / name):
            raise CourseError(f"{target} is inside {name}/, which would be copied into itself")
    # The record holds the release's own files, so that the next upgrade knows the edits that
    # were copied from last term's folder for edits.
    files = {
        ".gitignore": GITIGNORE.encode(),
        RECORD: pack(read_sources(BUNDLED), Release.installed()),
        **read_sources(course.root),
    }
    if (course.root / RECORD).is_file():
        files[RECORD] = (course.root / RECORD).read_bytes()
    files["course.yml"] = files.pop("course.yml")  # last: it is what makes the folder a course
    is_new = not target.exists()
    try:
        write_files(target, files)
    except (OSError, KeyboardInterrupt) as error:
        with signals_held():
            for name in {Path(name).parts[0] for name in files}:
                shutil.rmtree(target / name, ignore_errors=True)
                (target / name).unlink(missing_ok=True)
            if is_new:
                shutil.rmtree(target, ignore_errors=True)
        reason = error.strerror if isinstance(error, OSError) else "interrupted"
        raise CourseError(f"could not make {target}: {reason}. Nothing is left of it.") from None
