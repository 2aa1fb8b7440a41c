"""Reads an assignment's guide, docs/staff/marking-NAME.md, and the deductions in its tables."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from autograder.text import decode
from coursepack.course import Course
from coursepack.marking.safe_html import from_markdown

# What the rows of an `Element` table cost.
FAULTS = {"weak": 1, "missing": 2}


class Deduction(NamedTuple):
    points: float
    words: str  # a line for the comment


class Reason(NamedTuple):
    """A row of a guide's table. A marker may choose one of its deductions."""

    label: str
    deductions: list[Deduction]


class GuideSection(NamedTuple):
    share: str  # the title of the rubric line that it is about, if any
    html: str


@dataclass(frozen=True)
class Guide:
    sections: list[GuideSection]
    reasons: dict[str, list[Reason]]  # by rubric line


def read_guide(course: Course, assignment: str) -> Guide:
    path = course.root / "docs" / "staff" / f"marking-{assignment}.md"
    markdown = decode(path.read_bytes()) if path.is_file() else ""
    titles = [line.title for line in course.config.assignments[assignment].rubric]
    guide = Guide([], {title: [] for title in titles})
    for part in filter(str.strip, re.split(r"(?m)^(?=## )", markdown)):
        heading = part.partition("\n")[0].casefold()
        named = [title for title in titles if title.casefold() in heading]
        share = max(named, key=len, default="") if heading.startswith("## ") else ""
        guide.sections.append(GuideSection(share, from_markdown(part)))
        for table in re.findall(r"(?m)(?:^\|.*\n?){3,}", part) if share else ():
            header, _, *rows = (
                [c.strip() for c in row.split("|")[1:]] for row in table.splitlines()
            )
            guide.reasons[share] += filter(None, (_reason(share, header[0], row) for row in rows))
    return guide


def _reason(share: str, kind: str, row: list[str]) -> Reason | None:
    label = row[0].replace("`", "")
    choices: list[tuple[float, str]]
    if kind == "Element":
        choices = [(points, f"{label}: {fault}") for fault, points in FAULTS.items()]
    elif kind == "Deduction" and len(row) > 1:
        choices = [(float(points), label) for points in re.findall(r"\d+(?:\.\d+)?", row[1])]
    else:
        return None
    return Reason(label, [Deduction(n, f"{share}, minus {n:g}: {words}.") for n, words in choices])
