"""Reads an assignment's guide, docs/staff/marking-NAME.md, and the deductions in its tables."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from autograder.text import decode
from coursepack.course import Course
from coursepack.marking.safe_html import from_markdown
from coursepack.records.deductions import Reason

# What the rows of an `Element` table cost.
FAULTS = {"weak": 1, "missing": 2}
CAP = re.compile(r"(?i)at most (\d+(?:\.\d+)?) points? in all")


class GuideRow(NamedTuple):
    """A row of a guide's table. A marker may choose one of its deductions."""

    label: str
    deductions: list[Reason]


class GuideSection(NamedTuple):
    share: str  # the title of the rubric line that it is about, if any
    html: str


@dataclass(frozen=True)
class Guide:
    sections: list[GuideSection]
    rows: dict[str, list[GuideRow]]  # by rubric line
    caps: dict[str, float]  # the most that a rubric line's deductions may cost together


def read_guide(course: Course, assignment: str) -> Guide:
    path = course.root / "docs" / "staff" / f"marking-{assignment}.md"
    markdown = decode(path.read_bytes()) if path.is_file() else ""
    titles = [line.title for line in course.config.assignments[assignment].rubric]
    guide = Guide([], {title: [] for title in titles}, {})
    for part in filter(str.strip, re.split(r"(?m)^(?=## )", markdown)):
        heading = part.partition("\n")[0].casefold()
        named = [title for title in titles if title.casefold() in heading]
        share = max(named, key=len, default="") if heading.startswith("## ") else ""
        guide.sections.append(GuideSection(share, from_markdown(part)))
        if share and (cap := CAP.search(" ".join(part.split()))):
            guide.caps[share] = float(cap[1])
        for table in re.findall(r"(?m)(?:^\|.*\n?){3,}", part) if share else ():
            header, _, *rows = (
                [c.strip() for c in row.split("|")[1:]] for row in table.splitlines()
            )
            guide.rows[share] += filter(None, (_row(header[0], row) for row in rows))
    return guide


def _row(kind: str, cells: list[str]) -> GuideRow | None:
    label = cells[0].replace("`", "")
    if kind == "Element":
        choices = [(str(points), f"{label}: {fault}") for fault, points in FAULTS.items()]
    elif kind == "Deduction" and len(cells) > 1:
        choices = [(points, label) for points in re.findall(r"\d+(?:\.\d+)?", cells[1])]
    else:
        return None
    return GuideRow(label, [Reason(-Decimal(points), f"{words}.") for points, words in choices])
