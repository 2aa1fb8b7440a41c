"""`make bench`: processor time and memory of whole processes, children included. Linux only."""

import os
import platform
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from coursepack.commands.init import copy_course
from coursepack.course import Course
from tools.bench_browser import browser
from tools.bench_class import whole_class
from tools.bench_marking import marking
from tools.costs import Cost, measure, report

ROUNDS = 7
BARE_SITE = (
    "site_name: Bare\ndocs_dir: course/docs\nsite_dir: bare\ntheme: {name: material, font: false}\n"
)


def side_by_side(*jobs: Callable[[], Cost]) -> list[Cost]:
    """Each job's median cost over interleaved rounds, after one round that warms the caches."""
    rounds = [[job() for job in jobs] for _ in range(ROUNDS + 1)][1:]
    return [
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*rounds, strict=True)
    ]


def install_course_python(work: Path, course: Path) -> None:
    """By a batch of one. Otherwise `grade` would use another Python, and a batch pay for this."""
    shutil.copytree(course / "reference_solution/guessing_game", work / "first" / "sample")
    measure(course, "coursepack", "batch", "guessing_game", work / "first", "--csv", work / "1.csv")


def grading(work: Path, course: Path) -> list[bool]:
    (work / "test_bare.py").write_text("".join(f"def test_{n}():\n    pass\n" for n in range(20)))
    bare, small, large = side_by_side(
        lambda: measure(work, "pytest", "-q", "test_bare.py"),
        lambda: measure(
            course, "coursepack", "grade", "guessing_game", "reference_solution/guessing_game"
        ),
        lambda: measure(course, "coursepack", "grade", "rotla", "reference_solution/rotla"),
    )
    against = f"s against {bare.cpu:.2f} s"
    return [
        report(
            "grade GuessingGame / bare pytest",
            small.cpu / bare.cpu,
            0,
            2.5,
            f"{small.cpu:.2f} {against}",
        ),
        report(
            "grade RotLA / bare pytest", large.cpu / bare.cpu, 0, 9, f"{large.cpu:.2f} {against}"
        ),
        report("peak MiB of a grading process", max(small.mebibytes, large.mebibytes), 0, 100, ""),
    ]


def batches(work: Path, course: Path) -> list[bool]:
    def batch(size: int, cores: int) -> Cost:
        folder = work / f"class-{size}-{cores}"
        for number in range(size):
            shutil.copytree(
                course / "reference_solution/guessing_game", folder / f"sample-{number}"
            )
        arguments = "batch", "guessing_game", folder, "--csv", f"{folder}.csv"
        return measure(course, "coursepack", *arguments, cores=cores)

    few, many, one_core = batch(30, 2), batch(300, 2), batch(300, 1)
    memory = f"{many.mebibytes:.0f} MiB against {few.mebibytes:.0f} MiB"
    walls = f"{many.wall:.0f} s against {one_core.wall:.0f} s by the clock"
    return [
        report(
            "batch of 300 / batch of 30, time",
            many.cpu / few.cpu,
            0,
            11,
            f"{many.cpu:.0f} s against {few.cpu:.1f} s",
        ),
        report(
            "batch of 300 / batch of 30, memory", many.mebibytes / few.mebibytes, 0, 1.1, memory
        ),
        report(
            "batch of 300, speed on two cores / on one", one_core.wall / many.wall, 1.7, 99, walls
        ),
    ]


def rebuilding(work: Path, course: Path) -> list[bool]:
    def rebuild() -> Cost:
        with (course / "docs" / "index.md").open("a") as page:
            page.write("\nAn edit.\n")
        return measure(course, "coursepack", "build")

    (work / "mkdocs.yml").write_text(BARE_SITE)
    bare, ours = side_by_side(lambda: measure(work, "mkdocs", "build"), rebuild)
    detail = f"{ours.cpu:.2f} s against {bare.cpu:.2f} s"
    return [report("build after an edit / bare mkdocs-material", ours.cpu / bare.cpu, 0, 3, detail)]


def main() -> int:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.partition(": ")[2] for line in lines if "model name" in line), platform.machine()
    )
    print(f"{model}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        copy_course(Course(Path.cwd()), work / "course")
        install_course_python(work, work / "course")
        parts = [
            part
            for part in (grading, rebuilding, batches, whole_class, marking, browser)
            if part.__name__ in sys.argv or not sys.argv[1:]
        ]
        verdicts = [met for part in parts for met in part(work, work / "course")]
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
