"""`coursepack new`: adds a small graded assignment that works, for staff to rewrite."""

import argparse
import keyword
import re
import string
import sys
import textwrap
from datetime import date, timedelta

from coursepack.config.assignments import SHIPPED, owners
from coursepack.config.course_file import CourseFile
from coursepack.config.schema import load_config, name_problem
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.settings import read_rules
from coursepack.system.files import write_atomically, write_files
from coursepack.system.release import PACKAGE
from coursepack.system.signals import signals_held

NEXT = """
It is a bank account, and a draft that students cannot see. To try it:
  coursepack regen
  coursepack verify {name}
  coursepack serve --staff
Then rewrite those four, run the same commands, set its status to open, and run `coursepack build`.
docs/staff/adding.md says what a check can do."""


def run(course: Course, args: argparse.Namespace) -> int:
    course.require_own()
    name, module = args.name, args.name.replace("-", "_")
    _require_free(course, name, module)
    letter = _free_letter(course, name)
    words = {"name": name, "module": module, "letter": letter, "anchor": letter.lower()}
    words["title"] = re.sub(r"[_-]+|(?<=[a-z])(?=\d)", " ", name).strip().capitalize()
    words["due"] = f"{date.today() + timedelta(weeks=2)} 20:00"

    def example(file: str) -> str:
        return string.Template((PACKAGE / "example" / file).read_text("utf-8")).substitute(words)

    files = {
        f"reference_solution/{name}/{module}.py": example("solution.py.txt").encode(),
        f"docs/{name}.md": example("page.md").encode(),
        f"autograder/checks/{name}/test_{module}.py": example("checks.py.txt").encode(),
    }
    path = course.root / "course.yml"
    with_entry = _with_entry(CourseFile(path), name, example("entry.yml"))
    with signals_held():
        write_files(course.root, files)
        write_atomically(path, with_entry)
    for what, file in zip(
        ("solution", "page", "checks", "entry"), [*files, path.name], strict=True
    ):
        print(f"The {what + ':':10}{file}")
    print(NEXT.format(name=name))
    return 0


def _require_free(course: Course, name: str, module: str) -> None:
    listed = [*course.config.assignments, *SHIPPED]
    if problem := name_problem(name):
        raise CourseError(f"{name!r}: {problem}")
    if module in (each.replace("-", "_") for each in listed):
        raise CourseError(f"there is an assignment called {name} already: choose another name")
    if module in (*sys.stdlib_module_names, *keyword.kwlist, "check", "autograder"):
        raise CourseError(
            f"students could not import a {module}.py of their own: choose another name"
        )
    docs = course.root / "docs"
    pages = (
        path.relative_to(docs).as_posix() for path in sorted(docs.rglob("*")) if path.is_file()
    )
    taken = [f"docs/{page}" for page in pages if name in owners(page, [*listed, name])]
    folders = (
        f"{parent}/{name}" for parent in ("reference_solution", "starter", "autograder/checks")
    )
    if taken := taken + [folder for folder in folders if (course.root / folder).exists()]:
        raise CourseError(f"{taken[0]} is there already: move it away, or choose another name")


def _free_letter(course: Course, name: str) -> str:
    """One that starts no other assignment's rules, so that a search for a rule finds one."""
    others = {*SHIPPED, *course.config.assignments}
    used = {rule[0] for other in others for rule in read_rules(course, other)}
    letters = [c for c in name.upper() + string.ascii_uppercase if c.isalpha() and c not in used]
    return letters[0] if letters else name[0].upper()


def _with_entry(file: CourseFile, name: str, entry: str) -> bytes:
    """The file with the entry after its last assignment, and every other line as it was."""
    key = file.nodes["assignments",][0].start_mark
    inner = [file.nodes["assignments", each][0] for each in file.values["assignments"]]
    indent = " " * (inner[0].start_mark.column if inner else 2)
    lines = file.text.rstrip("\n").split("\n")
    later = [k.start_mark.line for p, (k, _) in file.nodes.items() if len(p) == 1]
    end = min((line for line in later if line > key.line), default=len(lines))
    while re.fullmatch(r"#.*|\.\.\.|\s*", lines[end - 1]):  # these go with what follows
        end -= 1
    lines[end:end] = ["", textwrap.indent(entry.rstrip(), indent)]
    data = "\n".join([*lines, ""]).encode()
    if b"\r\n" in file.path.read_bytes():
        data = data.replace(b"\n", b"\r\n")
    try:
        load_config(file.path, data).assignments[name]
    except (CourseError, KeyError):
        raise CourseError(
            f"{file.path} has its assignments between braces, so none can be added. "
            "Write each under `assignments:`, on indented lines."
        ) from None
    return data
