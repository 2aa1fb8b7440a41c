"""Decides what becomes of each file: the release's, the staff's, or a merge of the two."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import PurePosixPath

from autograder.assignments import ASSIGNMENTS
from autograder.text import decode
from coursepack.config.assignments import SHIPPED
from coursepack.generate.constants import with_figures
from coursepack.system.files import Files
from coursepack.upgrade.merge import differ_only_in_numbers, follow_lines, merge_lines
from coursepack.upgrade.pages import merge_page

# What `coursepack regen` writes whole. An edit of one of these would not outlive the next regen.
GENERATED = """
    starter/* uml/*.svg uml/guessing_game.puml uml/rotla_starter_* uml/rotla_as_built*
    reference_solution/rotla/class_diagram.puml */statistics.json
    reference_solution/rotla/*GameRun.txt verification/solutions/*GameRun.txt
""".split()  # noqa: SIM905
CODE = ("autograder/", "reference_solution/", "templates/")


@dataclass
class Plan:
    base: Files  # as the folder's own release had them
    staff: Files  # as they are in the folder
    new: Files  # as the installed release has them
    files: Files = field(default_factory=dict)  # as they are to be
    kept: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    doubts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    moved: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # whence

    def keep(self, name: str, note: str) -> None:
        self.kept[name].append(note)

    def doubt(self, name: str, note: str) -> None:
        """Something that was not carried, or that a person should look at."""
        self.doubts[name].append(note)

    def drop(self, name: str, reason: str) -> None:
        """Give up what staff did to this file."""
        self.files.pop(name, None)
        self.kept.pop(name, None)
        if name in self.new:
            self.files[name] = self.new[name]
        for source in self.moved.pop(name, [name]):
            self.doubts[source] = [reason]
        if self.is_edited(name):
            self.doubts[name] = [reason]

    @property
    def carried(self) -> list[str]:
        """The files that will not be as the release has them."""
        names = (self.files.keys() | self.new.keys()) - {"course.yml"}
        return sorted(name for name in names if self.files.get(name) != self.new.get(name))

    def is_edited(self, name: str) -> bool:
        """Line ends do not count: git and editors on Windows change them."""
        base, staff = self.base.get(name), self.staff.get(name)
        if base is None or staff is None:
            return base != staff
        return base.replace(b"\r\n", b"\n") != staff.replace(b"\r\n", b"\n")


def is_page(name: str) -> bool:
    return name.startswith("docs/") and name.endswith(".md")


def is_generated(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in GENERATED)


def fill(plan: Plan, has_figures: bool) -> None:
    """Decide on every file. With `has_figures`, course.yml sets figures of the term's own."""
    plan.files = dict(plan.new)
    if has_figures:
        _undo_figures(plan)
    edited = [name for name in sorted(plan.base.keys() | plan.staff.keys()) if plan.is_edited(name)]
    for name in edited:
        if name == "course.yml" or plan.staff.get(name, b"") == plan.new.get(name):
            continue
        if name not in plan.base:
            _added(plan, name)
        elif is_generated(name):
            _generated(plan, name, has_figures)
        elif name not in plan.staff:
            plan.files.pop(name, None)
            plan.keep(name, "still deleted")
        elif not (has_figures and _only_follows_figures(plan, name)):
            _changed(plan, name, has_figures)
    for folder in _folders(plan.base) - _folders(plan.staff):
        if not is_generated(folder) and not folder.startswith("autograder/"):
            plan.files = {n: data for n, data in plan.files.items() if not n.startswith(folder)}
    plan.files["course.yml"] = plan.staff["course.yml"]


def doubt_rule_pages(plan: Plan) -> None:
    """A rule that staff reworded may describe a change of the game that was not carried."""
    for assignment, pages in SHIPPED.items():
        if any(name.startswith(f"reference_solution/{assignment}/") for name in plan.doubts):
            for page in {f"docs/{page}" for page in pages.rules} & {*plan.carried}:
                plan.doubt(
                    page, "see that your text still agrees with the reference and the grader"
                )


def _undo_figures(plan: Plan) -> None:
    """The figures that regen wrote into the solutions are no edits, and it will do so again."""
    for name in plan.staff.keys() & plan.base.keys():
        if name.startswith(("reference_solution/", "verification/solutions/")):
            short = PurePosixPath(name).name
            for assignment in ASSIGNMENTS.values():
                plan.staff[name] = with_figures({short: plan.staff[name]}, assignment.figures())[
                    short
                ]


def _added(plan: Plan, name: str) -> None:
    if name not in plan.new:
        plan.files[name] = plan.staff[name]
        plan.keep(name, "added by you")
    elif is_page(name):
        page = merge_page("", decode(plan.staff[name]), decode(plan.new[name]))
        plan.files[name] = page.text.encode()
        plan.doubt(name, "the release has a page of this name too, and yours now follows its text")
    else:
        plan.drop(name, "the release has a file of this name too, which has taken its place")


def _generated(plan: Plan, name: str, has_figures: bool) -> None:
    """The release's is taken. If regen does not account for the edit, it was made by hand."""
    if name not in plan.staff or name.endswith(".svg"):
        return
    if found := re.fullmatch(r"starter/(\w+)/(.+)", name):
        sources = [f"reference_solution/{found[1]}/{found[2]}", f"templates/{found[1]}-{found[2]}"]
        base, staff = decode(plan.base[name]), decode(plan.staff[name])
        has_figures = has_figures and differ_only_in_numbers(base, staff)
    else:
        sources = [n for n in plan.staff if n.startswith("reference_") and n.endswith(".py")]
    if not (has_figures or any(map(plan.is_edited, sources))):
        plan.drop(name, "regen writes this file: make your edit in the reference or templates/")


def _only_follows_figures(plan: Plan, name: str) -> bool:
    """Whether the edit only brought a fixture, a comment or a title in line with the figures."""
    base, staff = decode(plan.base[name]), decode(plan.staff[name])
    if not name.startswith((*CODE, "verification/", "uml/")):
        return False
    if name.startswith(CODE) and name.endswith(".py"):
        return differ_only_in_numbers(base, staff) and _code(base) == _code(staff)
    return differ_only_in_numbers(base, staff)


def _code(source: str) -> str:
    return re.sub(r'(?s:""".*?""")|"[^"\n]*"|#.*', "", source)


def _changed(plan: Plan, name: str, has_figures: bool) -> None:
    base, staff, new = (
        decode(files.get(name, b"")) for files in (plan.base, plan.staff, plan.files)
    )
    if plan.files.get(name) == plan.base[name]:
        plan.files[name] = plan.staff[name]
        plan.keep(name, "your version")
    elif is_page(name):
        page = merge_page(base, staff, new, has_figures)
        if page.text.strip():
            plan.files[name] = page.text.encode()
        plan.keep(name, "merged with the release's")
        for doubt in page.doubts:
            plan.doubt(name, doubt)
    elif new and b"\0" not in plan.staff[name] and (merged := merge_lines(base, staff, new)):
        plan.files[name] = merged.encode()
        plan.keep(name, "merged with the release's")
    elif name.endswith(".py") and (moved := follow_lines(base, staff, _modules_near(plan, name))):
        for place, text in moved.items():
            plan.files[place] = text.encode()
            plan.keep(place, f"has your edit of {name}")
            plan.moved[place].append(name)
    elif new:
        plan.doubt(name, "left out, because the release has changed the same lines")
    else:
        plan.doubt(name, "left out, because the release has moved or removed this file")


def _modules_near(plan: Plan, name: str) -> dict[str, str]:
    """The release's modules to which lines of this one may have moved."""
    parts = name.split("/")
    depth = {"reference_solution": 2, "verification": 4}.get(parts[0], 1)
    return {
        other: decode(data)
        for other, data in plan.files.items()
        if other.endswith(".py") and other in plan.new and other.split("/")[:depth] == parts[:depth]
    }


def _folders(files: Files) -> set[str]:
    return {f"{folder}/" for name in files for folder in PurePosixPath(name).parents}
