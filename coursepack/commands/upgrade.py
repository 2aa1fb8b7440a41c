"""`coursepack upgrade`: brings a term folder up to the installed release."""

import argparse
import os
import shutil
from pathlib import Path

from coursepack.config.schema import load_config
from coursepack.course import Course
from coursepack.errors import CourseError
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
from coursepack.upgrade.plan import Plan, doubt_rule_pages, fill
from coursepack.upgrade.trial import Trial

TRIAL = ".coursepack/trial-"


def run(course: Course, args: argparse.Namespace) -> int:
    root = course.root
    if root == BUNDLED or is_checkout(root):
        raise CourseError(
            "run it in a term folder that `coursepack init` made. A checkout takes `git pull`."
        )
    with lock_on(root):
        roll_back(root)
        for left_over in root.glob(f"{TRIAL}*"):
            shutil.rmtree(left_over, ignore_errors=True)
        if not (record := record_of(root)):
            raise CourseError(
                f"{root} has no {RECORD}, so its edits cannot be told from the release's. Put that "
                "back from git or a backup, or make a new folder with `coursepack init`."
            )
        Release.of(record).refuse_if_newer(root)
        plan = Plan(unpack(record), read_sources(root), read_sources(BUNDLED))
        if Release.of(record) == Release.installed() and plan.base == plan.new:
            print(f"This folder is up to date with coursepack {Release.installed().version}.")
            return 0
        return _upgrade(root, record, plan)


def _upgrade(root: Path, record: Path, plan: Plan) -> int:
    before, release = dict(plan.staff), Release.installed()
    if record == FIRST_RECORD:
        migrate(plan, root / "course.yml")
    config = load_config(root / "course.yml", plan.staff["course.yml"])
    has_figures = any(assignment.rules for assignment in config.assignments.values())
    fill(plan, has_figures)
    if has_figures or plan.carried:
        Trial(plan, root, root / f"{TRIAL}{os.getpid()}").run(has_figures)
    doubt_rule_pages(plan)
    backup = back_up(root)
    if read_sources(root) != before:
        raise CourseError("nothing was changed, because a file was edited meanwhile: run it again")
    summary = "\n".join(report.summary(plan))
    listing = backup.with_suffix(".txt")
    diff = "\n".join(report.edits(plan.base, before, sorted(plan.doubts)))
    listing.write_text(f"{summary.lstrip()}\n\n{diff}\n", encoding="utf-8")
    for name in (RECORD, ".gitignore"):
        if (root / name).is_file():
            before[name] = (root / name).read_bytes()
    hidden = {
        RECORD: pack(plan.new, release),
        ".gitignore": _ignoring(before.get(".gitignore", b"")),
    }
    replace_files(root, before, plan.files | hidden)
    print(f"Upgraded to coursepack {release.version}. Backup: {os.path.relpath(backup)}")
    if summary:
        print(summary)
    if plan.doubts:
        print(f"\nThat list, and those edits as a diff: {os.path.relpath(listing)}")
    print("\nNext: run `coursepack build`, publish the site, and upload the new zips.")
    return 1 if plan.doubts else 0


def _ignoring(present: bytes) -> bytes:
    """The folder's .gitignore, with the lines that it lacks of the one that `init` writes."""
    lines = present.splitlines()
    lacking = [line for line in GITIGNORE.encode().splitlines() if line not in lines]
    return b"\n".join([*lines, *lacking, b""]) if lacking else present
