"""The `coursepack` command. Each subcommand is a module of `coursepack.commands`."""

import argparse
import gc
import importlib
import io
import os
import sys
import traceback
from pathlib import Path
from typing import NoReturn

from coursepack import __version__
from coursepack.course import Course, find_course
from coursepack.errors import CourseError
from coursepack.system.release import BUNDLED
from coursepack.system.signals import signals_interrupt

ASSIGNMENT = "its name in course.yml, such as rotla"
RUN_CHECKS = ("grade", "verify")  # the other commands take any assignment


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see `{self.prog} --help`)\n")


def make_parser() -> Parser:
    parser = Parser(
        prog="coursepack",
        description="Build, publish and grade the course at or above the working folder.",
        epilog="example: coursepack build. Exit status: 0 all is well, 1 something was found, "
        "2 the command could not do its work.",
    )
    parser.add_argument("--version", action="version", version=f"coursepack {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=f"example:\n  coursepack {name} {example}".rstrip(),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    command("build", "write both sites and the Gradescope zips to out/", "")

    serve = command("serve", "preview the site while you edit it", "--staff")
    serve.add_argument("--staff", action="store_true", help="show the staff edition")
    serve.add_argument("--port", type=int, default=8000, help="the local port (default: 8000)")

    regen = command(
        "regen", "rewrite all that follows from the figures and the reference", "--check"
    )
    regen.add_argument("--check", action="store_true", help="only list what is stale")
    regen.add_argument(
        "--games", type=int, metavar="N", help="for a quick trial, play only N games of RotLA"
    )

    grade = command("grade", "grade one submission as Gradescope would", "rotla team7.zip")
    grade.add_argument("assignment", help=ASSIGNMENT)
    grade.add_argument("submission", type=Path, metavar="PATH", help="a folder or a zip")
    grade.add_argument("--json", type=Path, metavar="FILE", help="write results.json there")
    grade.add_argument("--html", type=Path, metavar="FILE", help="write the report as a page")

    referee = command("referee", "judge a captured run of RotLA", "SingleGameRun.txt")
    referee.add_argument("file", type=Path, metavar="FILE")
    referee.add_argument("--json", action="store_true", help="print the verdict as JSON")

    verify = command("verify", "prove the grader on right and wrong solutions", "")
    verify.add_argument("assignment", nargs="?", help="only this assignment")
    verify.add_argument("--sample", type=int, metavar="N", help="only N of the edited references")

    extensions = "a CSV of e-mail addresses and hours"
    collect = command("collect", "fetch the teams' repositories", "rotla hand-ins.csv class/")
    collect.add_argument("assignment", help=ASSIGNMENT)
    collect.add_argument(
        "hand_ins",
        type=Path,
        metavar="HAND-INS.csv",
        help="Name, SID, Email and Repository, and optionally Folder, Commit and Submitted",
    )
    collect.add_argument("submission", type=Path, metavar="DIR", help="the folder to fill")
    collect.add_argument("--extensions", type=Path, metavar="FILE", help=extensions)

    batch = command("batch", "grade a whole class", "rotla export.zip --csv scores.csv")
    batch.add_argument("assignment", help=ASSIGNMENT)
    batch.add_argument(
        "submission",
        type=Path,
        metavar="PATH",
        help="collect's folder, a Gradescope export (zip or folder), or a folder of submissions",
    )
    batch.add_argument("--csv", type=Path, metavar="FILE", required=True, help="a row a student")
    batch.add_argument(
        "--unconfined",
        action="store_true",
        help="go on even if this machine cannot confine students' code",
    )

    mark = command("mark", "give the staff's marks on a local page", "scores.csv")
    mark.add_argument("scores", type=Path, metavar="SCORES.csv", help="what batch wrote")
    mark.add_argument("--port", type=int, default=8300, help="the local port (default: 8300)")
    mark.add_argument(
        "--part", type=_part, default=(1, 1), metavar="K/N", help="the Kth of N markers' teams"
    )

    merge = command("merge", "add other markers' files to the marks", "scores.csv one.csv two.csv")
    merge.add_argument("scores", type=Path, metavar="SCORES.csv", help="what batch wrote")
    merge.add_argument(
        "marks", type=Path, nargs="+", metavar="MARKS.csv", help="a marker's marks file"
    )

    command("ocr", "install OCR, so that batch and mark can read pictures of diagrams", "")

    gradebook = command(
        "gradebook",
        "give final grades, with the late policy applied",
        "rotla grades.csv > final.csv",
    )
    gradebook.add_argument("assignment", help=ASSIGNMENT)
    gradebook.add_argument(
        "grades", type=Path, metavar="GRADES.csv", help="from batch, or from Gradescope"
    )
    gradebook.add_argument("--extensions", type=Path, metavar="FILE", help=extensions)
    gradebook.add_argument(
        "--adjustments",
        type=Path,
        metavar="FILE",
        help="points for single students: a CSV of Email, Points and Reason",
    )
    gradebook.add_argument(
        "--canvas",
        type=Path,
        metavar="EXPORT.csv",
        help="print a file to import into Canvas, made from its gradebook's export",
    )

    new = command("new", "add a small graded assignment, for you to rewrite", "bank")
    new.add_argument("name", metavar="NAME", help="in small letters, digits, - and _")

    init = command("init", "copy the course's sources to a new folder", "../spring-term")
    init.add_argument("folder", type=Path, metavar="DIR")

    command("upgrade", "bring this term folder up to the installed release", "")
    return parser


def _part(text: str) -> tuple[int, int]:
    marker, _, markers = text.partition("/")
    if not (marker.isdecimal() and markers.isdecimal() and 1 <= int(marker) <= int(markers)):
        raise argparse.ArgumentTypeError(f"{text!r} is no part such as 2/3, the second of three")
    return int(marker), int(markers)


def _mistake_in_the_grader(error: Exception) -> str:
    """Where the course's own autograder/, which staff edit, failed to import, if it did."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    if isinstance(error, SyntaxError):
        file, line, reason = error.filename, error.lineno, error.msg
    else:
        file = frame.filename if frame.name == "<module>" else ""
        line, reason = frame.lineno, str(error)
    return f"{file}, line {line}: {reason}" if "autograder" in Path(file or "").parts else ""


def _prepare_stdout() -> None:
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    if isinstance(sys.stdout.buffer, io.RawIOBase):
        # Unbuffered (python -u), a write that a full disk cuts short raises no error.
        buffer = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffer, sys.stdout.encoding, line_buffering=True)
    # A terminal that lacks a letter of someone's name is no reason to fail.
    sys.stdout.reconfigure(errors="backslashreplace")


def _finish_stdout() -> None:
    """Drop what cannot be written, or Python would try again on exit and change the status."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@signals_interrupt()
def main(argv: list[str] | None = None) -> int:
    _prepare_stdout()
    gc.set_threshold(100_000)  # by default, the imports alone would be swept hundreds of times
    args = make_parser().parse_args(argv)
    try:
        course = find_course(Path.cwd(), untrusted=getattr(args, "submission", None))
        # The grader of a folder that needs an upgrade may not fit this package.
        (Course(BUNDLED) if args.command == "upgrade" else course).activate()
        if getattr(args, "assignment", None) is not None:
            course.require_assignment(args.assignment, with_checks=args.command in RUN_CHECKS)
        # Imported on demand: grading must not wait for mkdocs to load.
        module = importlib.import_module(f"coursepack.commands.{args.command}")
        status: int = module.run(course, args)
        sys.stdout.flush()
        return status
    except CourseError as error:
        problem = str(error)
    except BrokenPipeError:
        _finish_stdout()
        return 2
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        problem = "interrupted"
    except Exception as error:
        if not (problem := _mistake_in_the_grader(error)):
            raise
    _finish_stdout()
    print(f"coursepack {args.command}: {problem}", file=sys.stderr)
    return 2
