"""What the pages take from the reference solutions: the interface, code and OO comments."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.text import decode
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.system.cache import cached
from coursepack.system.files import read_files
from coursepack.system.release import PACKAGE

OO_COMMENT = re.compile(r"^ *# ([A-Z]{6,}): (.*(?:\n *# .*)*)", re.MULTILINE)


@dataclass
class Comment:
    term: str
    text: str
    module: str
    lines: range


def interface(course: Course) -> Any:
    """For each class that RotLA's grader relies on, its required members and their docstrings."""
    package = course.reference("rotla") / "rotla"
    inputs = [
        package,
        *(PACKAGE / "generate" / f for f in ("uml.py", "diagrams.py")),
        Path(__file__),
    ]
    return json.loads(cached("interface", inputs, lambda: _read_interface(package)))


def _read_interface(package: Path) -> bytes:
    from coursepack.generate.diagrams import REQUIRED  # griffe is slow to load
    from coursepack.generate.uml import read_classes

    classes = read_classes(package)
    try:
        rows = {
            name: [_describe(classes[name].members[member]) for member in members]
            for name, members in REQUIRED.items()
        }
    except KeyError as missing:
        raise CourseError(f"the grader relies on {missing}, which {package} lacks") from None
    return json.dumps(rows).encode()


def _describe(member: Any) -> tuple[str, str]:
    summary = " ".join(member.docstring.value.split()) if member.docstring else ""
    if member.is_attribute:
        return f"{member.name}: {member.annotation}", summary
    parameters = ", ".join(parameter.name for parameter in list(member.parameters)[1:])
    name = member.parent.name if member.name == "__init__" else member.name
    returns = "" if str(member.returns) == "None" else f" -> {member.returns}"
    return f"{name}({parameters}){returns}", summary


def modules(folder: Path) -> dict[str, str]:
    """The text of each Python file under the folder, by its path without the suffix."""
    code = {name: decode(data) for name, data in read_files(folder).items() if name.endswith(".py")}
    return {name[:-3]: text.rstrip("\n") + "\n" for name, text in code.items()}


def oo_comments(folder: Path) -> list[Comment]:
    """The comments of the form `# COHESION: ...`, in the order of their terms."""
    found = []
    for module, text in modules(folder).items():
        for match in OO_COMMENT.finditer(text):
            first = text.count("\n", 0, match.start()) + 1
            lines = range(first, first + match[2].count("\n") + 1)
            found.append(Comment(match[1].title(), re.sub(r"\n *#", "", match[2]), module, lines))
    return sorted(found, key=lambda comment: comment.term)


def change_note(course: Course) -> str:
    """The section of the reference's README on what changed since the plan."""
    readme = course.reference("rotla") / "README.md"
    section = re.search(r"(?ims)^#+ [^\n]*change[^\n]*\n(.*?)(?=^#|\Z)", readme.read_text("utf-8"))
    if not section:
        raise CourseError(f'{readme} needs a heading with "change" in it')
    return section[1].strip()
