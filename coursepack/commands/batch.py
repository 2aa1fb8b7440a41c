"""`coursepack batch`: grades a whole class."""

import argparse
import os
import shlex
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder.assignments import assignment_of
from autograder.faults import GraderError
from autograder.lateness import seconds_after, verdict
from autograder.sandbox.process import confinement_gap
from coursepack.batch.grading import grade_all
from coursepack.batch.names import with_earlier_names
from coursepack.batch.outputs import Outputs
from coursepack.batch.page import render_page
from coursepack.batch.regrade import moves, to_keep
from coursepack.batch.rows import ScoreRow
from coursepack.batch.submissions import find_submissions, open_tree
from coursepack.batch.summary import summarise, summary_lines
from coursepack.config.schema import Assignment
from coursepack.config.times import TimeReader, show_time
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.freshness import require_fresh_statistics, statistics_warnings
from coursepack.generate.settings import make_settings, on_course_python
from coursepack.records.flags import flags_cell
from coursepack.records.marks import MarksFile
from coursepack.records.results import changed_since_marked, read_index
from coursepack.records.scores import GRADED, HANDED_IN
from coursepack.system.terminal import one_line, section

CHANGED = "Its files changed after they were marked."


def run(course: Course, args: argparse.Namespace) -> int:
    name, assignment = args.assignment, course.config.assignments[args.assignment]
    if not hasattr(os, "fork"):
        raise CourseError("batch needs Linux or macOS. On Windows, run it in WSL.")
    settings = make_settings(course, name) if name in course.programs else None
    warnings = _check_machine(args.unconfined) if settings else []
    require_fresh_statistics(course, name)
    warnings += statistics_warnings(course, [name])
    outputs = Outputs(args.csv, name, assignment)
    with open_tree(args.submission) as tree:
        ours = outputs.places_in(args.submission)
        submissions, doubts = find_submissions(tree, ours, name, course.layout(name))
        if not submissions:
            raise CourseError(f"{args.submission} holds no submissions (a folder or a zip each)")
        submissions = with_earlier_names(submissions, read_index(args.csv), outputs.earlier())
        marks_file = MarksFile(args.csv, assignment, [one.name for one in submissions])
        marks_file.read()  # so that a damaged file stops the run before it grades
        warnings += [*doubts, *marks_file.strays()]
        for warning in warnings:
            print(one_line(warning, "warning: "), file=sys.stderr)
        settings = settings and on_course_python(settings, install=True)
        draft = outputs.begin()
        try:
            rows = grade_all(settings, tree, submissions, draft)
            if settings and assignment_of(settings).has_diagram:
                from coursepack.batch.flags import add_flags

                for warning in add_flags(rows, draft, settings):
                    warnings.append(warning)
                    print(one_line(warning, "warning: "), file=sys.stderr)
            for row in rows:
                _remark_on_hand_in(row, assignment)
            marks, earlier = marks_file.read(), outputs.earlier()
            kept = to_keep(rows, read_index(args.csv), marks)
            changed = changed_since_marked(kept, marks_file, marks)
            for row in rows:
                if row.submission.name in changed:
                    row.remarks.append(CHANGED)
            zone = assignment.due.tzinfo
            moved = list(moves(rows, earlier, draft, marks, zone)) if earlier else None
            page = render_page(rows, settings, warnings, args.csv) if settings else None
            outputs.finish(draft, rows, kept, page)
        except (KeyboardInterrupt, OSError, CourseError) as error:
            if not draft.exists():  # everything was in place already
                raise
            raise CourseError(_stopped(error, draft, outputs)) from None
        marks_file.add_rows()

    if settings:
        print(*summary_lines(summarise(rows, settings)), sep="\n")
    else:
        print(f"Handed in: {sum(row.status == HANDED_IN for row in rows)} of {len(rows)}.")
    _print_findings(rows, moved)
    print(f"\nScores:   {outputs.csv}\nMarks:    {marks_file.path}")
    if settings:
        print(f"Reports:  {outputs.reports}\nOverview: {outputs.page}")
    print(f"To mark:  coursepack mark {shlex.quote(str(outputs.csv))}")
    return 0 if all(row.status in (GRADED, HANDED_IN) for row in rows) else 1


def _check_machine(unconfined: bool) -> list[str]:
    try:
        gap = (confinement_gap() or "").rstrip(".")
    except GraderError as error:
        raise CourseError(f"nothing was graded. {error}") from None
    if gap and not unconfined:
        raise CourseError(
            f"this machine cannot confine students' code ({gap}). "
            "Use one that can, or add --unconfined to run it with all your rights."
        )
    return [f"students' code is not confined ({gap})"] if gap else []


def _remark_on_hand_in(row: ScoreRow, assignment: Assignment) -> None:
    """Put its time in the course's zone, and pass on what collect said of it."""
    team = row.submission.team
    if team.note and team.note != row.note:
        row.remarks.append(team.note)
    row.remarks += row.left_out
    if (folder := row.submission.place[-1]) != row.submission.name:
        row.remarks.append(f"Its folder is {folder}. The name differs so that no marks move.")
    if team.commit and row.several_solutions:
        row.remarks.append("To choose one, give its Folder in the list of hand-ins.")
    with suppress(ValueError):  # there is none, or gradebook will say what is wrong with it
        moment = TimeReader(assignment.due.tzinfo).read(team.submitted)
        row.submission = replace(row.submission, team=replace(team, submitted=show_time(moment)))
        if not team.commit and (late := seconds_after(assignment.due, moment)):
            row.remarks.append(f"Without an extension, it is {verdict(late, assignment.windows)}.")


def _print_findings(rows: list[ScoreRow], moved: list[str] | None) -> None:
    troubled = [row for row in rows if row.status not in (GRADED, HANDED_IN)]
    section("To look at", [f"{row.submission.name}: {row.status}. {row.note}" for row in troubled])
    section("Notes", [f"{r.submission.name}: {' '.join(r.remarks)}" for r in rows if r.remarks])
    section("Flags", [f"{r.submission.name}: {flags_cell(r.flags)}" for r in rows if r.flags])
    if moved is not None:
        section("Since the last run", moved or ["No score moved."])


def _stopped(error: BaseException, draft: Path, outputs: Outputs) -> str:
    cause = str(error).rstrip(".") or "interrupted"
    for copy in draft.glob("*.zip"):
        copy.unlink()
    if not any(draft.iterdir()):
        draft.rmdir()
        return f"{cause}. No report was finished, and {outputs.csv} was not written."
    return f"{cause}. The finished reports are in {draft}, and {outputs.csv} was not written."
