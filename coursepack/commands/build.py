"""coursepack build: both editions of the site, and the zips for Gradescope."""

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path

from coursepack.course import Course
from coursepack.generate.freshness import require_fresh, statistics_warnings
from coursepack.generate.zips import gradescope_zip
from coursepack.site.builder import build_site
from coursepack.site.downloads import ANSWERS_PDF
from coursepack.site.warnings import course_warnings
from coursepack.system.folders import replacing

HOW_TO_OPEN = """
To open the student edition:  {command} serve
    http://127.0.0.1:8000/
To open the staff edition:    {command} serve --staff --port 8001
    http://127.0.0.1:8001/"""


def run(course: Course, args: argparse.Namespace) -> int:
    course.require_own()
    require_fresh(course)
    warnings = course_warnings(course) + statistics_warnings(course, course.programs)
    out = course.root / "out"
    with replacing(out) as draft:
        build_site(course, draft / "site", staff=False)
        build_site(course, draft / "staff-site", staff=True)
        (draft / "gradescope").mkdir()
        for name in course.programs:
            (draft / "gradescope" / f"{name}.zip").write_bytes(gradescope_zip(course, name))
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    _report(course, os.path.relpath(out))
    return 0


def _report(course: Course, out: str) -> None:
    has_answers = "written" in course.config.assignments
    print(f"Student site     {out}/site/ (publish this one; its starters are in downloads/)")
    print(f"Staff site       {out}/staff-site/ (holds the solutions: keep it private)")
    if has_answers:
        print(f"Written answers  {out}/staff-site/{ANSWERS_PDF}")
    if zips := [f"{out}/gradescope/{name}.zip" for name in course.programs]:
        print(f"Gradescope zips  {', '.join(zips)}")
    print(HOW_TO_OPEN.format(command=_command()))
    if has_answers:
        print("    http://127.0.0.1:8001/solutions/written/ (the written answers)")


def _command() -> str:
    """How to run coursepack from here. `make` does not put its environment on PATH."""
    script = Path(sys.executable).with_name("coursepack")
    if shutil.which("coursepack") == str(script) or not script.is_file():
        return "coursepack"
    return shlex.quote(min(os.path.relpath(script), str(script), key=len))
