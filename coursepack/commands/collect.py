"""`coursepack collect`: fetches the teams' repositories."""

import argparse
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from filelock import Timeout

from coursepack.collect.folder import ClassFolder
from coursepack.collect.form import read_form
from coursepack.collect.hand_ins import HandIn, make_teams
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.records.collected import COLLECTED, Collected, collected_rows
from coursepack.records.extensions import read_extensions
from coursepack.records.tables import csv_bytes
from coursepack.system.files import write_atomically
from coursepack.system.terminal import one_line, progress, section

AT_ONCE = 8  # most of the time goes on waiting for the server


def run(course: Course, args: argparse.Namespace) -> int:
    if not hasattr(os, "killpg"):
        raise CourseError("collect needs Linux or macOS. On Windows, run it in WSL.")
    if not shutil.which("git"):
        raise CourseError("git is not installed, or not on PATH")
    assignment = course.config.assignments[args.assignment]
    extensions = read_extensions(args.extensions, course.config, args.assignment)
    listed, remarks = read_form(args.hand_ins, assignment.due)
    teams = make_teams(listed, args.hand_ins.parent, assignment, extensions)
    for team in teams:
        if team.address.url.startswith("file:") and course.root == Path(team.address.identity):
            team.problem = "That is the course's own repository, which holds the solutions."
    folder = ClassFolder(
        args.submission, args.assignment, assignment, course.layout(args.assignment)
    )
    try:
        with folder.lock:
            names = folder.name_teams(teams)
            # A run that stops half way must not leave new files under the old times.
            folder.csv.unlink(missing_ok=True)
            done = _collect_all(folder, teams, names)
            rows = [(team.students, row) for team, (row, _) in zip(teams, done, strict=True)]
            write_atomically(folder.csv, csv_bytes(collected_rows(rows)))
    except Timeout:
        raise CourseError(f"another collect is at work in {folder.root}") from None

    emails = {student.email.casefold() for team in teams for student in team.students}
    in_the_list = dict.fromkeys(doubt for team in teams for doubt in team.faults)
    findings = [*extensions.unapplied(emails), *in_the_list]
    for warning in [*remarks, *extensions.remarks, *findings]:
        print(one_line(warning, "warning: "), file=sys.stderr)
    taken = [row for row, _ in done if row.status == COLLECTED]
    print(f"Teams collected: {len(taken)} of {len(teams)}.")
    missed = [row for row, _ in done if row.status != COLLECTED]
    for heading, some in (("Not collected", missed), ("To look at", taken)):
        section(heading, [f"{row.submission}: {row.note}" for row in some if row.note])
    print(f"\nEach team's commit and time: {folder.csv}")
    return 0 if all(well for _, well in done) and not findings else 1


def _collect_all(
    folder: ClassFolder, teams: list[HandIn], names: list[str]
) -> list[tuple[Collected, bool]]:
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        jobs = [pool.submit(folder.collect, *pair) for pair in zip(teams, names, strict=True)]
        with progress(len(jobs), "Collecting") as show:
            for count, job in enumerate(as_completed(jobs), 1):
                job.result()
                show(count)
        return [job.result() for job in jobs]
    finally:
        folder.stopping.set()
        pool.shutdown(cancel_futures=True)
