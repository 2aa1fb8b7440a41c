"""`coursepack grade`: one submission, as Gradescope would grade it."""

import argparse
import gc
import json
import sys
import time

from autograder.grading import grade
from autograder.report.page import problem_with, write_page
from autograder.report.results_json import to_results
from autograder.report.terminal import print_report
from autograder.versions import with_version_notice
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.settings import make_settings, on_course_python

SECONDS_TO_STOP = 3


def run(course: Course, args: argparse.Namespace) -> int:
    if not (args.submission.is_dir() or args.submission.is_file()):
        raise CourseError(f"{args.submission}: no such folder or zip")
    if args.submission.is_file() and args.submission.suffix in (".py", ".md", ".txt"):
        raise CourseError(f"{args.submission} is one file: give its folder, or a zip")
    if args.html and (problem := problem_with(args.html)):
        raise CourseError(problem)
    settings = on_course_python(make_settings(course, args.assignment), install=False)
    outcome = with_version_notice(settings, grade(settings, args.submission, warn=_warn))
    if outcome.grader_fault:
        from coursepack.generate.freshness import require_fresh_statistics  # slow to load

        require_fresh_statistics(course, args.assignment)
    print_report(outcome)
    if args.json:
        results = to_results(outcome, settings.visibility)
        args.json.write_text(json.dumps(results, indent=1) + "\n", encoding="ascii")
    if args.html:
        write_page(args.html, outcome, settings, args.submission)
    elif outcome.failed and not outcome.refused:
        print("\nTo see each failure on a page, add: --html report.html")
    gc.freeze()  # the process is about to end, so sweeping pytest's objects would be wasted
    return outcome.exit_status


def _warn(gap: str) -> None:
    print(f"Warning: the submission will run without full confinement: {gap}.", file=sys.stderr)
    # A question would hang the scripts that call this command, so a person just gets a moment.
    if sys.stderr.isatty():
        print(f"Press Ctrl-C within {SECONDS_TO_STOP} seconds to stop.", file=sys.stderr)
        time.sleep(SECONDS_TO_STOP)
