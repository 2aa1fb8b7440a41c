"""Raises the flags that need only one submission, and tells its team of those on the diagram."""

import textwrap
from collections.abc import Iterable
from typing import Any

from autograder.diagram.code import Code
from autograder.diagram.compare import compare
from autograder.diagram.model import Box, Drawing
from autograder.diagram.read import MAX_FILES, past_the_limit, read_diagram
from autograder.documents.comments import Comment
from autograder.lab import Lab
from autograder.text import printable

COMMENTS_A_TERM = 8
DIAGRAM_HEADING = "Diagram against code"
# The keys in the evidence that batch reads, to compare pictures and then replace these flags.
DIAGRAM_FLAGS, UNREAD_DIAGRAMS = "Diagram flags", "Diagrams not read here"


def review_comments(lab: Lab, heading: str, comments: dict[str, list[Comment]]) -> None:
    lab.evidence.setdefault(heading, []).extend(
        f"{term}: {comment.file}, line {comment.line}: {' '.join(comment.text.split())}"
        for term, group in comments.items()
        for comment in group[:COMMENTS_A_TERM]
    )


def review_diagram(lab: Lab, survey: dict[str, Any], paths: Iterable[str]) -> None:
    paths = list(paths)
    try:
        code = Code([Box(**box) for box in survey["boxes"]], survey["other_names"])
        drawings = [each for path in paths[:MAX_FILES] for each in _read(lab, path)]
        drawings += map(past_the_limit, paths[MAX_FILES : MAX_FILES + 1])
        comparison = compare(code, drawings, lab.settings)
    except Exception as error:  # it gives no points, so a bug in it must not stop the grading
        lab.evidence[DIAGRAM_HEADING] = [f"The comparison failed: {error!r}"]
        return
    lab.flags.extend(comparison.flags)
    evidence = {
        DIAGRAM_HEADING: [
            *(f"Compared with the code: {name}" for name in comparison.compared),
            *comparison.doubts,
        ],
        DIAGRAM_FLAGS: comparison.flags,
        UNREAD_DIAGRAMS: [f"{each.name}, since {each.unread}" for each in drawings if each.unread],
    }
    lab.evidence.update({heading: lines for heading, lines in evidence.items() if lines})
    lines = [f"Your diagram {each}." for each in comparison.differences + comparison.observations]
    lines += comparison.doubts
    if comparison.unshown:
        lines.append("Hand in a JPEG or a PNG in place of a HEIC photo.")
    if lines:
        lab.notices.append(
            "The staff will compare your class diagram with your code. This costs no automatic "
            "points:\n" + textwrap.indent("\n".join(printable(line, 1000) for line in lines), "  ")
        )


def _read(lab: Lab, path: str) -> list[Drawing]:
    drawings = read_diagram(path, lab.submission.documents[path])
    if limit := lab.submission.cut.get(path):
        for drawing in drawings:
            drawing.partial = f"it is over the limit of {limit}"
    return drawings
