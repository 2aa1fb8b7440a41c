"""The cells of a draw.io page: its shapes and its edges, each with its place on the page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from autograder.diagram.markup import html_lines

TOUCHING = 5  # pixels


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> "Rectangle":
        x, y = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        return Rectangle(x, y, x, y)

    @property
    def size(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def distance(self, other: "Rectangle") -> float:
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.top - other.bottom, other.top - self.bottom, 0)

    def joined(self, other: "Rectangle") -> "Rectangle":
        return Rectangle(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def holds(self, other: "Rectangle") -> bool:
        return self.joined(other) == self


@dataclass(eq=False)
class Cell:
    key: str
    element: Element
    lines: list[str]  # of its label
    style: dict[str, str]
    kind: str  # such as "swimlane", "text" or "ellipse"
    parent: "Cell | None" = None

    def above(self) -> Iterator["Cell"]:
        """The cells that contain this one, innermost first. Bounded, in case of a cycle."""
        cell = self
        for _ in range(10):
            if not cell.parent:
                return
            yield (cell := cell.parent)

    @property
    def is_edge(self) -> bool:
        return bool(self.element.get("edge"))

    @cached_property
    def area(self) -> Rectangle:
        return self.place(self.element.find("mxGeometry"))

    def place(self, geometry: Element | None) -> Rectangle:
        """Where a shape or a point is. The file gives that relative to the cell's parent."""
        steps = [geometry, *(cell.element.find("mxGeometry") for cell in self.above())]
        x, y = (sum(_number(step, axis) for step in steps) for axis in "xy")
        return Rectangle(x, y, x + _number(geometry, "width"), y + _number(geometry, "height"))


def read_cells(page: Element) -> list[Cell]:
    """Without those on a hidden layer."""
    cells = {}
    for holder in (holder for root in page.iter("root") for holder in root):
        element = holder if holder.tag == "mxCell" else holder.find("mxCell")
        if element is not None:
            parts = [part.partition("=") for part in element.get("style", "")[:2000].split(";")]
            style = {key: value for key, _, value in parts}
            named = next((key for key, equals, _ in parts if key and not equals), "rectangle")
            lines = html_lines(holder.get("value") or holder.get("label") or "")
            key = holder.get("id", "")
            cells[key] = Cell(key, element, lines, style, style.get("shape", named))
    for cell in cells.values():
        cell.parent = cells.get(cell.element.get("parent", "no parent"))
    hidden = {cell for cell in cells.values() if cell.element.get("visible") == "0"}
    return [cell for cell in cells.values() if hidden.isdisjoint([cell, *cell.above()])]


def _number(element: Element | None, attribute: str) -> float:
    text = "" if element is None else element.get(attribute, "")
    return float(text) if re.fullmatch(r"-?\d{1,9}(\.\d{0,30})?", text) else 0.0
