"""Decides what becomes of each file. Every staff edit ends in the result or in the list."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import PurePosixPath
from typing import Any

import jinja2

from autograder.text import decode, printable
from coursepack.generate.constants import mistaken, with_figures
from coursepack.site.macros import SYNTAX
from coursepack.system.files import Files
from coursepack.upgrade.merge import Clash, merge_page, merge_strictly, merge_text
from coursepack.upgrade.staff_checks import split_off_own_checks

COURSE_FILE = "course.yml"
# What `coursepack regen` writes whole: by playing or drawing, and from the reference's text.
PLAYED_OR_DRAWN = ("uml/*.svg", "autograder/*/statistics.json", "*/rotla/*GameRun.txt")
GENERATED = (
    *PLAYED_OR_DRAWN,
    *("starter/*", "uml/guessing_game.puml", "uml/rotla_starter_*", "uml/rotla_as_built*"),
    "reference_solution/rotla/class_diagram.puml",
)
HAS_FIGURES = ("reference_solution/*", "verification/solutions/*", "starter/*", "uml/*")
REWRITTEN = 0.25  # a page that keeps less than this share of its lines is the staff's own


@dataclass
class Plan:
    base: Files  # as the folder's own release had them
    staff: Files  # as they are in the folder
    new: Files  # as the installed release has them
    result: Files = field(default_factory=dict)
    # What to tell staff, by file: what was carried, what needs a person, what regen replaced.
    carried: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    listed: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remade: list[str] = field(default_factory=list)

    def is_edited(self, name: str) -> bool:
        return not _same(self.base.get(name), self.staff.get(name))

    def own(self, patterns: Iterable[str] = ("*",)) -> list[str]:
        """The files that will not be as the release has them, but for course.yml."""
        names = sorted((self.result.keys() | self.new.keys()) - {COURSE_FILE})
        return [n for n in names if self.result.get(n) != self.new.get(n) and matches(n, patterns)]

    def leave_out(self, name: str, reason: str) -> None:
        """Take the release's file, if it has one, and list the staff's."""
        self.result.pop(name, None)
        if name in self.new:
            self.result[name] = self.new[name]
        self.carried.pop(name, None)
        self.listed[name] = [f"left out, because {reason}"]


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def write_figures(plan: Plan, figures: Any) -> None:
    """Put an assignment's figures in both releases, as regen would, so that they are no edits."""
    for name in [name for name in plan.base | plan.new if matches(name, HAS_FIGURES)]:
        short, edited = PurePosixPath(name).name, plan.is_edited(name)
        sides = [plan.base, plan.new] if edited else [plan.new]
        if _is_behind(plan, name, figures):
            sides.append(plan.staff)
        for files in sides:
            if name in files:
                files[name] = with_figures({short: files[name]}, figures)[short]


def _is_behind(plan: Plan, name: str, figures: Any) -> bool:
    """Whether staff's edited file still has the release's figures: they have not run regen."""
    short = PurePosixPath(name).name
    base, staff = (
        [(each.key, each.value) for each in mistaken(short, files.get(name, b""), figures)]
        for files in (plan.base, plan.staff)
    )
    return plan.is_edited(name) and base == staff


def merge_files(plan: Plan) -> None:
    """Fill in the result, but for what regen will do to it."""
    plan.result = plan.new | {COURSE_FILE: plan.staff[COURSE_FILE]}
    for name in sorted((plan.base.keys() | plan.staff.keys()) - {COURSE_FILE}):
        is_generated = name in plan.base and matches(name, GENERATED)
        if plan.is_edited(name) and not is_generated:
            _merge_file(plan, name)
    for folder in _folders(plan.base) - _folders(plan.staff):
        if not folder.startswith("autograder/"):  # where a release's new modules need each other
            plan.result = {n: data for n, data in plan.result.items() if not n.startswith(folder)}


def list_what_regen_undid(plan: Plan, regenerated: Files | None) -> None:
    """Take on the files that regen left, if it ran, and list the edits that they lack."""
    merged, plan.result = plan.result, regenerated or plan.result
    for name in sorted(plan.base.keys() | plan.staff.keys()):
        is_generated = name in plan.base and matches(name, GENERATED)
        was_rewritten = is_generated or merged.get(name) != plan.result.get(name)
        if not was_rewritten or not plan.is_edited(name) or _has_edit(plan, name):
            continue
        plan.carried.pop(name, None)
        if regenerated and matches(name, PLAYED_OR_DRAWN):
            plan.remade.append(name)
        else:
            plan.listed[name].append(
                "regen writes this from the reference, templates/ and `rules:`, and the result "
                "lacks an edit of yours. Make it there"
            )


def _has_edit(plan: Plan, name: str) -> bool:
    """Whether merging staff's edit into the result would change nothing."""
    if _same(plan.staff.get(name), plan.result.get(name)):
        return True
    texts = _texts(plan.base.get(name), plan.staff.get(name), plan.result.get(name))
    return texts is not None and merge_strictly(*texts) == texts[2]


def _merge_file(plan: Plan, name: str) -> None:
    if fnmatch(name, "autograder/checks/*.py") and plan.base.get(name) != plan.new.get(name):
        _move_own_checks(plan, name)
    base, staff, new = plan.base.get(name), plan.staff.get(name), plan.new.get(name)
    # A line of Python means something only among the lines that it was written for.
    merge = merge_strictly if name.endswith(".py") else merge_text
    if _same(staff, base) or (staff is not None and _same(staff, new)):
        return
    if staff is None and new is None:
        plan.listed[name].append("you deleted it, and the release may have moved what it held")
    elif staff is None:
        del plan.result[name]
        plan.carried[name].append("still deleted")
    elif base == new:
        plan.result[name] = staff
        plan.carried[name].append("added by you" if new is None else "your version")
    elif new is None:
        plan.leave_out(name, "the release has moved or removed this file")
    elif base is None:
        plan.leave_out(name, "the release now has a file of this name")
    elif (texts := _texts(base, staff, new)) and fnmatch(name, "docs/*.md"):
        _merge_page(plan, name, *texts)
    elif texts and (merged := merge(*texts)) is not None:
        plan.result[name] = merged.encode()
        plan.carried[name].append("merged with the release's")
    else:
        plan.leave_out(name, "the release has changed the same lines")


def _move_own_checks(plan: Plan, name: str) -> None:
    target = f"{name.removesuffix('.py')}_staff.py"
    texts = _texts(plan.base.get(name), plan.staff.get(name))
    if texts and target not in plan.staff | plan.new and (split := split_off_own_checks(*texts)):
        plan.staff[name], plan.result[target] = (text.encode() for text in split)
        plan.carried[target].append(f"has the checks that you added to {PurePosixPath(name).name}")


def _merge_page(plan: Plan, name: str, base: str, staff: str, new: str) -> None:
    page, clashes = merge_page(base, staff, new)
    lines = {line for line in base.splitlines() if line}
    is_rewritten = len(lines & {*staff.splitlines()}) < REWRITTEN * len(lines)
    if is_rewritten or (_is_template(new) and not _is_template(page)):
        plan.result[name] = plan.staff[name]
        plan.listed[name].append("too different to merge, so it has none of the release's changes")
        return
    plan.result[name] = page.encode()
    plan.carried[name].append("merged with the release's")
    for clash in clashes:
        plan.listed[name].append(f"the release's words stand where you {_quote(clash)}")
    before, after = _conditions(staff), _conditions(page)
    for line in before:
        if line not in lines and after.get(line, before[line]) != before[line]:
            where = " in ".join(reversed(after[line])) or "no condition"
            plan.listed[name].append(f'"{printable(line, 80)}" is now under {where}. Check that')


def _quote(clash: Clash) -> str:
    mine, released = clash.staff.splitlines(), clash.base.splitlines()
    written = " ".join(line.strip() for line in mine if line not in released).strip()
    deleted = " ".join(line.strip() for line in released if line not in mine).strip()
    return f'{"wrote" if written else "deleted"} "{printable(written or deleted, 160)}"'


def _conditions(page: str) -> dict[str, tuple[str, ...]]:
    """The {% if %} and {% for %} blocks around each line, which decide whether it is shown."""
    blocks: tuple[str, ...] = ()
    around = {}
    for line in page.splitlines():
        if line.strip() and "{%" not in line:
            around[line] = blocks
        for tag, word in re.findall(r"(\{%-? *(\w+).*?%\})", line):
            if word in ("if", "for"):
                blocks = (*blocks, tag)
            elif word in ("elif", "else"):
                blocks = (*blocks[:-1], " ".join([*blocks[-1:], "...", tag]))
            elif word in ("endif", "endfor"):
                blocks = blocks[:-1]
    return around


def _is_template(page: str) -> bool:
    """Whether each {% if %} has its {% endif %}, which a merge can part."""
    try:
        jinja2.Environment(**SYNTAX).parse(page)
    except jinja2.TemplateSyntaxError:
        return False
    return True


def _texts(*versions: bytes | None) -> list[str] | None:
    """None if one is missing, or is no text."""
    texts = [decode(data) for data in versions if data is not None]
    return texts if len(texts) == len(versions) and "\0" not in "".join(texts) else None


def _same(one: bytes | None, other: bytes | None) -> bool:
    """Line ends do not count: git and editors on Windows change them."""
    return (one and one.replace(b"\r\n", b"\n")) == (other and other.replace(b"\r\n", b"\n"))


def _folders(files: Files) -> set[str]:
    return {f"{folder}/" for name in files for folder in PurePosixPath(name).parents}
