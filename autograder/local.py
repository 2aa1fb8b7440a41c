"""`python check.py`: the student's own run of the checks."""

import argparse
import contextlib
import gc
import shutil
import signal
import sys
from pathlib import Path

from autograder.capture import NotCaptured, capture, runs_to_capture
from autograder.grading import grade
from autograder.report.terminal import print_report
from autograder.selection import Selection
from autograder.settings import load_settings
from autograder.text import print_any_letter
from autograder.versions import with_version_notice

FAILURES_SHOWN = 3


def main(folder: Path) -> int:
    print_any_letter()
    settings, command = load_settings(), f"{_python_as_typed()} check.py"
    runs = runs_to_capture(settings)
    parser = argparse.ArgumentParser(prog=command, description="Check your work.")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("rule", nargs="?", help="only this rule or check, as a report numbers it")
    choice.add_argument("--task", type=int, metavar="N", help="only the checks of this task")
    choice.add_argument("--replay", metavar="CASE", help="one case, as a failure names it")
    if runs:
        choice.add_argument("--capture", action="store_true", help=f"write {' and '.join(runs)}")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write the report as a page")
    options = parser.parse_args()
    if runs and options.capture:
        return _capture(folder, runs)
    try:
        selection = Selection.of(options.rule, options.task, options.replay)
    except ValueError as mistake:
        parser.error(str(mistake))
    if options.html:
        from autograder.report import page  # which most runs need not load

        if problem := page.problem_with(options.html):
            parser.error(problem)
    for ending in {"SIGTERM", "SIGHUP"} & {*dir(signal)}:  # so that a closed terminal cleans up
        signal.signal(getattr(signal, ending), signal.default_int_handler)
    try:
        outcome = grade(settings, folder, selection.wants, selection.replay)
    except KeyboardInterrupt:
        return 2
    if not (outcome.checks or outcome.grader_fault):
        parser.error(f"there is no {selection}")
    outcome = with_version_notice(settings, outcome)
    print_report(outcome, None if selection.name else FAILURES_SHOWN, command)
    if options.html:
        try:
            page.write_page(options.html, outcome, settings, folder, command)
        except BrokenPipeError:  # the page was written, and whoever read this output has left
            pass
        except OSError as error:
            parser.error(f"could not write {options.html}: {error.strerror}")
    elif outcome.failed and not outcome.refused:
        print(f"\nTo see each failure on a page: {command} --html report.html")
    gc.freeze()  # the process is about to end, so sweeping pytest's objects would be wasted
    return outcome.exit_status


def _capture(folder: Path, runs: dict[str, list[str]]) -> int:
    try:
        capture(folder, runs)
    except NotCaptured as problem:
        print(problem, "No file was changed.", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"Could not write {error.filename}: {error.strerror}.", file=sys.stderr)
        return 2
    return 0


def _python_as_typed() -> str:
    """Many laptops have no `python`: Windows has `py`, and macOS `python3`."""
    for name in ("python", "python3", "python{}.{}".format(*sys.version_info)):
        with contextlib.suppress(OSError):
            if (found := shutil.which(name)) and Path(found).samefile(sys.executable):
                return name
    usual = "py" if sys.platform == "win32" else "python3"
    return usual if shutil.which(usual) else "python"
