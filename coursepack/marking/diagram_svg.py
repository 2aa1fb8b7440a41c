"""Works out the boxes and arrows of a class diagram, for templates/diagram_svg.html to draw."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from autograder.diagram.model import PLAIN, USES, Box, ancestors
from coursepack.marking.layout import BoxLayout, Frame, Point

STEP = 10  # pixels
ROW, HEADING = 15, 24
SMALL_LETTER, CAPITAL, BOLD = 6.4, 9.2, 1.2  # mean widths, in the fonts that page.css asks for
LONGEST_ROW = 24
FEW_ROWS, MOST_ROWS = 6, 25  # in a compartment
MOST_BOXES, MOST_LINKS = 60, 80
INHERITS = "inherits"


@dataclass(frozen=True)
class Shape:
    box: Box
    frame: Frame  # in pixels
    title: str
    compartments: list[list[str]]


@dataclass(frozen=True)
class Arrow:
    source: str
    target: str
    kind: str
    points: str


@dataclass(frozen=True)
class SvgDiagram:
    area: Frame
    shapes: list[Shape]
    arrows: list[Arrow]
    left_out: int  # boxes and links


def draw_classes(all_boxes: Sequence[Box], all_members: bool) -> SvgDiagram:
    """Unless `all_members`, each box shows only a few members, public ones first."""
    with_guesses = (replace(box, bases=box.bases + box.guessed_bases) for box in all_boxes)
    distinct = list({box.name: box for box in with_guesses}.values())
    boxes = {box.name: box for box in distinct[:MOST_BOXES]}
    parents: dict[str, str] = {}
    for name, box in boxes.items():
        for base in box.bases:
            above = ancestors(base, {child: [parent] for child, parent in parents.items()})
            if base in boxes and name not in {base, *above}:
                parents.setdefault(name, base)
    links = list(_links(boxes, parents))
    shapes = {name: _shape(box, boxes, all_members) for name, box in boxes.items()}
    sizes = {name: shape.frame[2:] for name, shape in shapes.items()}
    layout = BoxLayout(sizes, parents, [link[:2] for link in links[:MOST_LINKS]])
    ways = [(name, parents[name], INHERITS, way) for name, way in layout.to_parent.items()]
    ways += [(*link, way) for link in links[:MOST_LINKS] if (way := layout.route(*link[:2]))]
    return SvgDiagram(
        _in_pixels(layout.area),
        [replace(shapes[name], frame=_in_pixels(layout.frames[name])) for name in boxes],
        [Arrow(source, target, kind, _points(way)) for source, target, kind, way in ways],
        len(distinct) - len(boxes) + len(links) + len(parents) - len(ways),
    )


def _links(boxes: dict[str, Box], parents: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """The links to draw besides the inheritance trees. One to a base stands for its subclasses."""
    bases = {name: box.bases for name, box in boxes.items()}
    for name, box in boxes.items():
        for base in box.bases:
            if base in boxes and base not in (name, parents.get(name)):
                yield name, base, INHERITS
        links = {target: kind for target, kind in box.links.items() if target in boxes}
        for target, kind in links.items():
            covered = kind == USES and not ancestors(target, bases).isdisjoint(links)
            mirrored = kind == PLAIN and boxes[target].links.get(name) == PLAIN and target < name
            if target != name and not covered and not mirrored:
                yield name, target, kind


def _shape(box: Box, boxes: dict[str, Box], all_members: bool) -> Shape:
    """The text of a box. Its frame holds only its size, in grid steps, until it is placed."""
    outside = [base for base in box.bases if base not in boxes and base not in ("ABC", "object")]
    title = _cut(f"{box.name}({outside[0]})" if outside else box.name)
    methods = [f"{name}()" for name in box.methods if not name.startswith("__")]
    fields = [name for name in box.fields if not (name.startswith("_") and name.isupper())]
    shown = (box.fields if all_members else fields or box.fields, methods)
    compartments = [
        _rows(members, MOST_ROWS if all_members else FEW_ROWS) for members in shown if members
    ]
    width = 12 + max(60, BOLD * _width(title), *(_width(row) for c in compartments for row in c))
    height = HEADING + sum(len(rows) * ROW + 5 for rows in compartments)
    size = Frame(0, 0, math.ceil(width / STEP), math.ceil(height / STEP))
    return Shape(box, size, title, compartments)


def _rows(members: list[str], most: int) -> list[str]:
    """Public ones first."""
    rows = [_cut(name) for name in sorted(members, key=lambda name: name.startswith("_"))]
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], f"… {len(rows) - most + 1} more"]


def _width(text: str) -> float:
    return sum(CAPITAL if letter.isupper() or letter in "mw" else SMALL_LETTER for letter in text)


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_ROW else text[: LONGEST_ROW - 1] + "…"


def _in_pixels(frame: Frame) -> Frame:
    return Frame(*(length * STEP for length in frame))


def _points(way: list[Point]) -> str:
    return " ".join(f"{x * STEP},{y * STEP}" for x, y in way)
