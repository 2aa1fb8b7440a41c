"""Finds the classes among the shapes of a draw.io page.

A class is an outline with text in it. The text may be the outline's label, its rows, free text
that lies over it, or more outlines that are stacked under it.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from autograder.diagram import model
from autograder.diagram.drawio.cells import TOUCHING, Cell, Rectangle
from autograder.diagram.members import ABSTRACT, add_row
from autograder.diagram.model import Box, Unreadable
from autograder.diagram.words import title_of, title_words

OUTLINES = {"rectangle", "rect", "swimlane", "table"}
MEMBER = re.compile(r"^[-+#~] ?\w+( \w+)? ?([:(]|$)|\w\((\)|[a-z])")  # as only UML writes a row
NAME = re.compile(r"[^\W\d]\w*( \w+){0,2}")
MOST_WORDS = 4  # of a title; more are a sentence
NO_CLASS = re.compile(r"(?i)\b(enum\w*|module|legend|key|notes?)\b")


@dataclass(eq=False)
class Shape:
    """The cells that make up one class."""

    cells: list[Cell]  # its outline comes first
    area: Rectangle
    box: Box = field(default_factory=lambda: Box(""))


@dataclass
class Page:
    shapes: list[Shape]
    others: list[Cell]  # the shapes that are no class and no part of one
    unplaced: list[str]


def find_boxes(cells: list[Cell]) -> Page:
    vertices = [cell for cell in cells if cell.element.get("vertex")]
    vertices = [cell for cell in vertices if not any(above.is_edge for above in cell.above())]
    parts = _with_rows(vertices)
    if len(parts) > 2 * model.MAX_CLASSES:
        raise Unreadable(f"it is over the limit of {2 * model.MAX_CLASSES} separate shapes")
    packages = {c.parent for c in parts if c.parent and "childLayout" not in c.parent.style}
    outlines = [cell for cell in parts if cell.kind in OUTLINES and cell not in packages]
    # Text that belongs to a class only by its place may be the title of another.
    certain = {row for cell in outlines for row in parts[cell]}
    for text in [cell for cell in parts if cell.kind == "text"]:
        if under := [cell for cell in outlines if cell.area.holds(text.area.middle)]:
            parts[min(under, key=lambda cell: cell.area.size)] += parts.pop(text)
    shapes: list[Shape] = []
    for cell in sorted(outlines, key=lambda cell: (cell.area.top, -cell.area.size)):
        rows = [cell, *sorted(parts[cell][1:], key=lambda row: row.area.top)]
        if shape := next((each for each in shapes if _is_compartment(cell, each.area)), None):
            shape.cells, shape.area = shape.cells + rows, shape.area.joined(cell.area)
            certain -= set(rows)
        elif any(row.lines for row in rows):
            shapes.append(Shape(rows, cell.area))
    shapes = [each for each in shapes if not _is_frame(each, shapes) and _describe(each)]
    if len(shapes) > model.MAX_CLASSES:
        raise Unreadable(f"it is over the limit of {model.MAX_CLASSES} classes")
    # Two titles may differ only in their second line, and links tell boxes apart by name.
    uses = Counter(shape.box.name for shape in shapes)
    for box in (shape.box for shape in shapes if uses[shape.box.name] > 1):
        box.name = box.title
    used = {cell for shape in shapes for cell in shape.cells}
    placed = used & certain
    unplaced = [line for cell in vertices if cell not in placed for line in cell.lines]
    return Page(shapes, [cell for cell in parts if cell not in used], unplaced)


def _with_rows(vertices: list[Cell]) -> dict[Cell, list[Cell]]:
    """Each shape that is no row of another, with itself and its rows."""

    def is_row(cell: Cell) -> bool:
        parent = cell.parent
        if not parent or not parent.element.get("vertex") or parent.kind == "group":
            return False
        is_laid_out = any("childLayout" in above.style for above in cell.above())
        return cell.kind in ("text", "line") or (is_laid_out and "childLayout" not in cell.style)

    parts = {cell: [cell] for cell in vertices if not is_row(cell)}
    for cell in vertices:
        holder = next((above for above in cell.above() if above in parts), None)
        if holder and cell not in parts:
            parts[holder].append(cell)
    return parts


def _is_compartment(cell: Cell, box: Rectangle) -> bool:
    """Whether it is as wide as the box, and in it or stuck under it."""
    area = cell.area
    # A swimlane has a title of its own, so one that only touches the box is another class.
    lowest = box.bottom + (-TOUCHING if cell.kind == "swimlane" else TOUCHING)
    misfit = max(abs(area.left - box.left), abs(area.right - box.right))
    return misfit <= TOUCHING and box.top <= area.top <= lowest


def _is_frame(shape: Shape, shapes: list[Shape]) -> bool:
    return any(other is not shape and shape.area.holds(other.area) for other in shapes)


def _describe(shape: Shape) -> bool:
    """Fills in the shape's box. Returns False if its text starts with no title."""
    outline, box = shape.cells[0], shape.box
    lines = [line[: model.MAX_LINE_LENGTH] for cell in shape.cells for line in cell.lines]
    first = next((index for index, line in enumerate(lines) if title_words(line)), None)
    if first is None or lines[first][0] in "-+#~" or title_words(lines[first])[MOST_WORDS:]:
        return False
    # The name may go on in the next line, unless that is a member or belongs to another cell.
    label = next(cell.lines for cell in shape.cells if cell.lines)
    more = [line for line in lines[first + 1 : len(label)][:1] if not MEMBER.search(line)]
    box.title = " ".join([*lines[: first + 1], *more])[-model.MAX_LINE_LENGTH :]
    box.name = title_of(lines[first])
    for row in lines[first + 1 + (len(more) if outline.kind == "swimlane" else 0) :]:
        add_row(box, row)
    box.abstract = bool(ABSTRACT.search(box.title)) or outline.style.get("fontStyle") in ("2", "3")
    box.minor = bool(NO_CLASS.search(box.title)) or not NAME.fullmatch(box.name)
    # A word in a plain rectangle may be a heading, or a step in a flow chart.
    is_uml = outline.kind == "swimlane" and ("childLayout" in outline.style or shape.cells[1:])
    box.plain = not (is_uml or first or any(map(MEMBER.search, lines[first + 1 :])))
    return True
