"""`coursepack upgrade`: brings a term folder up to the installed release."""

import argparse
import os
import shutil
from pathlib import Path

from coursepack.config.schema import load_config
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate import statistics
from coursepack.system.files import Files
from coursepack.system.folders import lock_on
from coursepack.system.release import (
    BUNDLED,
    FIRST_RECORD,
    GITIGNORE,
    RECORD,
    Release,
    is_checkout,
    pack,
    read_sources,
    record_of,
    unpack,
)
from coursepack.upgrade import report
from coursepack.upgrade.folder import back_up, replace_files, roll_back
from coursepack.upgrade.migrations import migrate
from coursepack.upgrade.plan import (
    COURSE_FILE,
    Plan,
    list_what_regen_undid,
    merge_files,
    write_figures,
)
from coursepack.upgrade.trial import Trial

TRIAL = ".coursepack/trial"


def run(course: Course, args: argparse.Namespace) -> int:
    root = course.root
    if root == BUNDLED or is_checkout(root):
        raise CourseError(
            "run it in a term folder that `coursepack init` made. A checkout takes `git pull`."
        )
    if not shutil.which("git"):
        raise CourseError("it merges with git, which is not installed, or not on PATH")
    with lock_on(root):
        roll_back(root)
        shutil.rmtree(root / TRIAL, ignore_errors=True)  # left by an upgrade that was killed
        if not (record := record_of(root)):
            raise CourseError(
                f"{root} has no {RECORD}, so its edits cannot be told from the release's. Put that "
                "back from git or a backup, or make a new folder with `coursepack init`."
            )
        Release.of(record).refuse_if_newer(root)
        if Release.of(record) == Release.installed() and unpack(record) == read_sources(BUNDLED):
            print(f"This folder is up to date with coursepack {Release.installed().version}.")
            return 0
        return _upgrade(course, record)


def plan_upgrade(course: Course, record: Path, staff: Files) -> Plan:
    """How to merge the `staff` files of a folder whose release is in `record`."""
    plan = Plan(unpack(record), dict(staff), read_sources(BUNDLED))
    if record == FIRST_RECORD:
        migrate(plan, course.root / COURSE_FILE)
    course.config = load_config(course.root / COURSE_FILE, plan.staff[COURSE_FILE])
    for assignment in filter(course.set_figures, course.programs):
        write_figures(plan, course.figures(assignment))
    merge_files(plan)
    return plan


def _upgrade(course: Course, record: Path) -> int:
    root, before, release = course.root, read_sources(course.root), Release.installed()
    plan = plan_upgrade(course, record, before)
    list_what_regen_undid(plan, Trial(plan, course, root / TRIAL).run())
    backup = back_up(root)
    if read_sources(root) != before:
        raise CourseError("nothing was changed, because a file was edited meanwhile: run it again")
    summary = "\n".join(report.summary(plan))
    listing = backup.with_suffix(".txt")
    diffs = "\n".join(report.diffs(plan, unpack(record), before))
    listing.write_text(f"{summary.lstrip()}\n\n{diffs}\n", encoding="utf-8")
    for name in (RECORD, ".gitignore"):
        if (root / name).is_file():
            before[name] = (root / name).read_bytes()
    hidden = {
        RECORD: pack(read_sources(BUNDLED), release),
        ".gitignore": _ignoring(before.get(".gitignore", b"")),
    }
    replace_files(root, before, plan.result | hidden)
    print(f"Upgraded to coursepack {release.version}. Backup: {os.path.relpath(backup)}")
    if summary:
        print(summary)
    if plan.result.get(played := statistics.FILE.as_posix()) not in (None, plan.new[played]):
        print("", *statistics.endings_report(course), sep="\n")
    if plan.listed or plan.remade:
        print(f"\nThat list, and those edits as a diff: {os.path.relpath(listing)}")
    print("\nNext: run `coursepack build`, publish the site, and upload the new zips.")
    return 1 if plan.listed else 0


def _ignoring(present: bytes) -> bytes:
    """The folder's .gitignore, with the lines that it lacks of the one that `init` writes."""
    lines = present.splitlines()
    lacking = [line for line in GITIGNORE.encode().splitlines() if line not in lines]
    return b"\n".join([*lines, *lacking, b""]) if lacking else present
