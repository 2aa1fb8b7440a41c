"""The page on which students run the checks in their browser, and the files that it loads."""

from pathlib import Path
from typing import Any

import jinja2

from autograder.assignments import ASSIGNMENTS, assignment_of
from coursepack.course import Course
from coursepack.generate.checks import points_by_task
from coursepack.generate.settings import make_settings
from coursepack.site.editions import CHECK_PAGE, Edition
from coursepack.site.npm import browser_files
from coursepack.system.files import read_files

OURS = Path(__file__).with_name("check")
LARGE_FILES = ("pyodide.asm.wasm", "python_stdlib.zip")  # whose download the page shows


def has_check_page(course: Course) -> bool:
    return _is_wanted(course) and isinstance(browser_files(), Path)


def check_page_warnings(course: Course) -> list[str]:
    if not _is_wanted(course) or has_check_page(course):
        return []
    return [f"the page of checks and its links were left out: {browser_files()}."]


def _is_wanted(course: Course) -> bool:
    return bool(course.programs) and (course.root / "docs" / CHECK_PAGE).exists()


def check_files() -> dict[str, Path]:
    """By their paths in the site."""
    fetched = Path(browser_files())
    paths = {path.name: path for path in OURS.iterdir() if path.suffix != ".html"}
    paths |= {p.relative_to(fetched).as_posix(): p for p in fetched.rglob("*") if p.is_file()}
    return {f"check/{name}": path for name, path in paths.items()}


def check_markup(course: Course, edition: Edition) -> str:
    listed = [_describe(course, name) for name in course.programs if edition.shown[name]]
    template = jinja2.Template((OURS / "page.html").read_text("utf-8"), autoescape=True)
    editable = [one for one in listed if one["starter"]]
    return str(template.render(assignments=listed, editable=editable))


def _describe(course: Course, name: str) -> dict[str, Any]:
    assignment = ASSIGNMENTS.get(name) or assignment_of(make_settings(course, name))
    starter = read_files(course.starter(name))
    layout = assignment.layout
    # The editor suits work that is nothing but a few files of Python.
    asks_for_documents = any(
        b"expect_readme" in data for data in read_files(course.checks(name)).values()
    )
    is_editable = starter.keys() == {*layout.files, "README.md"}
    is_editable &= not (assignment.has_diagram or asks_for_documents)
    return {
        "name": name,
        "title": course.config.assignments[name].title,
        "tasks": sorted(points_by_task(course, name)),
        "marks": [*(f"{package}/" for package in layout.packages), *layout.marks],
        "zip": f"../downloads/{name}-starter.zip",
        "bytes": sum(Path(browser_files(), "pyodide", name).stat().st_size for name in LARGE_FILES),
        "hashSeeds": assignment.hash_seeds,
        "starter": is_editable and {file: starter[file].decode() for file in layout.files},
    }
