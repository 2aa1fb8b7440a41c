"""`coursepack regen`: rewrite all that follows from the figures and the reference, or list it."""

import argparse
import sys
import time
from pathlib import Path

from coursepack.config.rules import all_figures
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate import statistics
from coursepack.generate.constants import mistaken
from coursepack.generate.drawings import redraw, stale_pictures
from coursepack.generate.freshness import differs
from coursepack.generate.reference import references_in_use
from coursepack.generate.regen import (
    draft_of,
    leftovers,
    other_solutions,
    regenerate,
    unnamed_figures,
)
from coursepack.system.files import write_atomically
from coursepack.system.signals import signals_held

FEWEST_GAMES = 100


def run(course: Course, args: argparse.Namespace) -> int:
    course.require_own()
    if args.games is not None and not FEWEST_GAMES <= args.games <= statistics.MOST_GAMES:
        raise CourseError(f"--games must be from {FEWEST_GAMES} to {statistics.MOST_GAMES}")
    started = time.monotonic()
    with draft_of(course) as draft:
        generated = regenerate(draft)
        changed = {name: new for name, new in generated.items() if differs(course.root / name, new)}
        if statistics.ASSIGNMENT in references_in_use(course) and (
            not statistics.are_current(course, draft) or statistics.are_too_few(course, args.games)
        ):
            played = "" if args.check else statistics.compute(draft, args.games)
            changed[statistics.FILE] = played.encode()
    _warn_of_solutions_left_behind(course)
    unwanted = leftovers(course, generated)
    stale = [*changed, *unwanted, *stale_pictures(course.root)]
    if not stale:
        print("Everything generated is up to date.")
        return 0
    if args.check:
        print(*(f"stale: {name}" for name in stale), "Run `coursepack regen`.", sep="\n")
        return 1
    _write(course, changed, unwanted)
    for name in stale_pictures(course.root):  # asked again, now that their sources are written
        redraw(course.root, name)
        print(f"{'drew' if (course.root / name).exists() else 'removed'} {name}", flush=True)
    if statistics.FILE in changed:
        print(*statistics.endings_report(course), sep="\n")
    print(f"Done in {time.monotonic() - started:.0f} s. Next, run `coursepack build`.")
    return 0


def _warn_of_solutions_left_behind(course: Course) -> None:
    for assignment in course.programs:
        for solution in other_solutions(course, assignment):
            if problem := unnamed_figures(course, assignment, solution):
                print(f"Warning: {problem}. `verify` will fail it.", file=sys.stderr)


def _write(course: Course, changed: dict[Path, bytes], unwanted: list[Path]) -> None:
    report = [f"wrote {name}{_figures_replaced(course, name)}" for name in changed]
    with signals_held():
        for name, data in changed.items():
            write_atomically(course.root / name, data)
        for name in unwanted:
            (course.root / name).unlink()
    for line in [*report, *(f"removed {name}" for name in unwanted)]:
        print(line, flush=True)


def _figures_replaced(course: Course, name: Path) -> str:
    """Said of the reference's code, since it may be an edit of the staff's that is undone."""
    if name.parts[0] != "reference_solution" or name.suffix != ".py":
        return ""
    figures = course.figures(name.parts[1])
    return "".join(
        f" ({each.key} was {each.value:g}, and course.yml has {all_figures(figures)[each.key]:g})"
        for each in mistaken(name.name, (course.root / name).read_bytes(), figures)
    )
