"""Follows the lines of a draw.io page from class to class.

A line may be attached to a class, only end near one, or join other lines in a shared trunk. What
is read from the last two is a guess.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from autograder.diagram import model
from autograder.diagram.drawio.boxes import Page, Shape
from autograder.diagram.drawio.cells import TOUCHING, Cell, Rectangle
from autograder.diagram.model import Unreadable, ancestors

NEAR = 20  # how far from a box, in pixels, a line may end and still be meant for it
MAX_PAIRS = 100_000  # of loose ends and stretches of line, to look for trunks among
TRIANGLE = "hollow block"
SAYS_INHERITS = re.compile(r"(?i)\b(extends|inherit\w*|implements|is[- ]an?)\b")


@dataclass
class End:
    tip: str
    place: Rectangle | None = None
    shape: Shape | None = None
    certain: bool = False  # that it is meant for the shape
    joint: str = ""  # the key of the line, or of the shape that is no class, that it is attached to


def add_edges(cells: list[Cell], page: Page) -> None:
    edges = [cell for cell in cells if cell.is_edge]
    if len(edges) > 2 * model.MAX_CLASSES:
        raise Unreadable(f"it is over the limit of {2 * model.MAX_CLASSES} links")
    by_key = {cell.key: cell for cell in cells}
    owners = {cell: shape for shape in page.shapes for cell in shape.cells}
    for other in page.others:
        near = [each for each in page.shapes if other.area.distance(each.area) <= TOUCHING]
        if len(near) == 1 and other.area.holds(near[0].area):  # a group, or a second outline
            owners[other] = near[0]
        elif not other.lines:  # it may be a line or an arrowhead that was drawn as a shape
            for shape in near:
                shape.box.loose |= not other.area.holds(shape.area)
    for cell in cells:
        if cell.parent and cell.parent.is_edge:
            cell.parent.lines += cell.lines
    ends = {e: [_end(e, end, by_key, owners, page) for end in ("source", "target")] for e in edges}
    for edge, (source, target) in ends.items():
        _add_edge(edge, source, target)
    _add_trunks(ends)


def _end(
    edge: Cell, which: str, cells: dict[str, Cell], owners: dict[Cell, Shape], page: Page
) -> End:
    end = End(_tip(edge, "start", "none") if which == "source" else _tip(edge, "end", "classic"))
    if attached := cells.get(edge.element.get(which, "not attached")):
        end.place, end.shape, end.certain = attached.area.middle, owners.get(attached), True
        end.joint = next((above for above in attached.above() if above.is_edge), attached).key
    elif (point := edge.element.find(f"mxGeometry/mxPoint[@as='{which}Point']")) is not None:
        end.place = place = edge.place(point)
        near = [shape for shape in page.shapes if shape.area.distance(place) <= NEAR]
        touched = [shape for shape in near if shape.area.distance(place) <= TOUCHING]
        end.certain = len(touched) == 1
        # A trunk often runs close to the boxes, so only an arrowhead may stop short of one.
        if touched or end.tip != "none":
            end.shape = min(near, key=lambda shape: shape.area.distance(place), default=None)
    return end


def _tip(edge: Cell, end: str, default: str) -> str:
    shape = edge.style.get(f"{end}Arrow", default).removesuffix("Thin") or "none"
    hollow = shape in ("block", "diamond") and edge.style.get(f"{end}Fill") == "0"
    return f"hollow {shape}" if hollow else shape


def _add_edge(edge: Cell, tail: End, head: End) -> None:
    certain = tail.certain and head.certain
    if head.tip != TRIANGLE and "diamond" not in tail.tip:
        points_back = "block" in tail.tip or (head.tip == "none" and tail.tip != "none")
        if points_back or "diamond" in head.tip:
            tail, head = head, tail
    for end in (tail, head):
        if end.shape:
            end.shape.box.loose |= not (certain and tail.shape and head.shape)
    if not (tail.shape and head.shape) or tail.shape is head.shape:
        return
    source, target = tail.shape.box, head.shape.box
    if head.tip == TRIANGLE or "diamond" in tail.tip:  # only UML has these
        source.plain = target.plain = False
    if head.tip == TRIANGLE:
        (source.bases if certain else source.guessed_bases).append(target.name)
    elif head.tip != "none" and SAYS_INHERITS.search(" ".join(edge.lines)):
        source.guessed_bases.append(target.name)
    elif "diamond" in tail.tip:
        source.link(target.name, model.GATHERS if "hollow" in tail.tip else model.OWNS)
    else:
        directed = model.USES if edge.style.get("dashed") == "1" else model.HAS
        source.link(target.name, model.PLAIN if head.tip == "none" else directed)


def _add_trunks(ends: dict[Cell, list[End]]) -> None:
    """Where joined lines have one triangle at a class, that is the base of their other classes."""
    loose = [(edge, end) for edge, pair in ends.items() for end in pair if not end.shape]
    stretches = [(edge, each) for edge, pair in ends.items() for each in _stretches(edge, *pair)]
    if len(loose) * len(stretches) > MAX_PAIRS:
        return
    joined: dict[str, list[str]] = defaultdict(list)
    for edge, end in loose:
        met = [e.key for e, each in stretches if end.place and each.distance(end.place) <= TOUCHING]
        for key in [end.joint] if end.joint else met:
            joined[edge.key].append(key)
            joined[key].append(edge.key)
    waiting = set(joined)
    while waiting:
        trunk = ancestors(waiting.pop(), joined)
        waiting -= trunk
        tips = [end for edge, pair in ends.items() if edge.key in trunk for end in pair]
        bases = {end.shape for end in tips if end.shape and end.tip == TRIANGLE}
        for shape in (end.shape for end in tips if end.shape and end.tip == "none"):
            if len(bases) == 1 and shape not in bases:
                shape.box.guessed_bases += [base.box.name for base in bases]


def _stretches(edge: Cell, source: End, target: End) -> list[Rectangle]:
    """The areas that the line runs through. The file has only some of its corners."""
    corners = [edge.place(point) for point in edge.element.findall("mxGeometry/Array/mxPoint")]
    points = [point for point in (source.place, *corners[:20], target.place) if point]
    return [start.joined(stop) for start, stop in pairwise(points)]
