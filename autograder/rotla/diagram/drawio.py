"""Reads draw.io files, compressed or not. A class is recognised by its shape and its label."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from autograder.rotla.diagram import model
from autograder.rotla.diagram.markup import MAX_BYTES, html_lines, inflate, parse_xml
from autograder.rotla.diagram.members import ABSTRACT, MARKUP, add_row
from autograder.rotla.diagram.model import Box, Drawing, Unreadable

MAX_PAGES = 10
MAX_CELLS = 5_000
SNAP_DISTANCE = 15  # how far from a box, in pixels, a line may end and still be meant for it
TITLE = re.compile(r"(?:(?i:abstract|interface|class|enum) )*(\w+(?: \w+){0,2}) ?(?:\((.+)\))?:?")
NOT_CLASSES = {"text", "edgeLabel", "line", "group", "note", "note2", "folder", "umlFrame"}
NOT_CLASSES |= {"umlLifeline", "umlActor", "rhombus", "ellipse", "callout"}
SAYS_INHERITS = re.compile(r"(?i)\b(extends|inherit\w*|implements|is[- ]an?)\b")


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def distance(self, x: float, y: float) -> float:
        return max(self.x - x, x - self.x - self.width, self.y - y, y - self.y - self.height, 0)


@dataclass
class DrawioCell:
    element: Element
    lines: list[str]
    style: dict[str, str]

    @property
    def shapes(self) -> set[str]:
        return {self.style.get("shape", ""), *(key for key, on in self.style.items() if not on)}


def read_drawio(name: str, root: Element) -> Iterator[Drawing]:
    pages = root.findall("diagram")[:MAX_PAGES] or [root]
    allowance, cells_left, lines_left = MAX_BYTES, MAX_CELLS, model.MAX_LINES
    for page in pages:
        title = f"{name} ({page.get('name', '')[:60]})" if len(pages) > 1 else name
        if not len(page) and (packed := (page.text or "").strip()):
            try:
                data = inflate(base64.b64decode(packed), allowance)
            except ValueError:
                raise Unreadable("its compressed data is damaged") from None
            allowance -= len(data)
            page = parse_xml(unquote(data.decode(errors="replace")))
        if (cells_left := cells_left - len(page.findall(".//mxCell"))) < 0:
            raise Unreadable(f"it is over the limit of {MAX_CELLS:,} shapes")
        cells = dict(_cells(page))
        lines = [line for cell in cells.values() for line in cell.lines]
        if (lines_left := lines_left - len(lines)) < 0:
            raise Unreadable(f"it is over the limit of {model.MAX_LINES:,} lines")
        if lines or len(pages) == 1:
            # A page with no boxes may still be a class diagram, made of free text over empty
            # shapes or of a pasted picture. None means that only its words are compared.
            boxes = _Page(cells).read() or None
            pasted = any("image" in cell.shapes for cell in cells.values())
            partial = "it holds a pasted picture" if pasted else ""
            yield Drawing(title, model.DRAWIO, lines, boxes, partial=partial)


def _cells(page: Element) -> Iterator[tuple[str, DrawioCell]]:
    for holder in (holder for root in page.iter("root") for holder in root):
        element = holder if holder.tag == "mxCell" else holder.find("mxCell")
        if element is not None:
            parts = (part.partition("=") for part in element.get("style", "")[:2000].split(";"))
            style = {key: value for key, _, value in parts}
            label = holder.get("value") or holder.get("label") or ""
            yield holder.get("id", ""), DrawioCell(element, html_lines(label), style)


class _Page:
    def __init__(self, cells: dict[str, DrawioCell]) -> None:
        self.cells = cells
        self.boxes: dict[str, Box] = {}  # by the id of the cell with the title
        self.areas: dict[str, Rectangle] = {}
        self.owners: dict[str, str] = {}  # the box that each of its rows and parts belongs to
        self.linked: set[str] = set()

    def read(self) -> list[Box]:
        vertices = {key: cell for key, cell in self.cells.items() if cell.element.get("vertex")}
        packages = {c.element.get("parent") for c in vertices.values() if "swimlane" in c.shapes}
        for key, cell in vertices.items():
            in_a_class = any(above in self.boxes for above in self._above(key))
            if key not in packages and not in_a_class and not cell.shapes & NOT_CLASSES:
                self._add_box(key, cell)
        for key in sorted(vertices.keys() - self.boxes.keys(), key=lambda key: self._area(key).y):
            self._add_part(key)
        edges = {key: cell for key, cell in self.cells.items() if cell.element.get("edge")}
        if len(edges) > 2 * model.MAX_CLASSES:
            raise Unreadable(f"it is over the limit of {2 * model.MAX_CLASSES} links")
        for cell in vertices.values():
            if edge := edges.get(cell.element.get("parent", "")):
                edge.lines += cell.lines
        for edge in edges.values():
            self._add_edge(edge)
        for key, box in self.boxes.items():
            box.minor |= self._may_be_a_heading(key)
        return list(self.boxes.values())

    def _may_be_a_heading(self, key: str) -> bool:
        """A frame around other boxes, or a lone word in a plain rectangle."""
        box, area = self.boxes[key], self.areas[key]
        if box.fields or box.methods:
            return False
        is_frame = any(k != key and not area.distance(x, y) for k, (x, y, *_) in self.areas.items())
        return is_frame or not (key in self.linked or "swimlane" in self.cells[key].shapes)

    def _above(self, key: str) -> Iterator[str]:
        """The cells that contain this one, innermost first. Bounded, in case of a cycle."""
        for _ in range(10):
            key = self.cells[key].element.get("parent", "")
            if key not in self.cells:
                return
            yield key

    def _area(self, key: str) -> Rectangle:
        """A shape's place on the page. The file gives it relative to the shape's parent."""
        places = [self.cells[k].element.find("mxGeometry") for k in (key, *self._above(key))]
        x, y = (sum(_number(place, axis) for place in places) for axis in "xy")
        return Rectangle(x, y, _number(places[0], "width"), _number(places[0], "height"))

    def _add_box(self, key: str, cell: DrawioCell) -> None:
        bare = [" ".join(MARKUP.sub(" ", line[:200]).split()) for line in cell.lines]
        first = next((i for i, line in enumerate(bare) if line and not ABSTRACT.fullmatch(line)), 0)
        title = TITLE.fullmatch(bare[first]) if bare else None
        if not title or (title[2] and not title[2][0].isupper()):
            return
        if len(self.boxes) == model.MAX_CLASSES:
            raise Unreadable(f"it is over the limit of {model.MAX_CLASSES} classes")
        heading = " ".join(cell.lines[: first + 1])
        box = Box(title[1], re.findall(r"\w+", title[2] or ""))
        box.abstract = bool(ABSTRACT.search(heading)) or cell.style.get("fontStyle") in ("2", "3")
        box.minor = bool(re.search(r"(?i)\b(enum\w*|module|legend|key|notes?)\b", heading))
        for row in cell.lines[first + 1 :]:
            add_row(box, row[: model.MAX_LINE_LENGTH])
        self.boxes[key], self.areas[key], self.owners[key] = box, self._area(key), key

    def _add_part(self, key: str) -> None:
        """Adds a shape's text to the class that contains it, or that it is stuck under."""
        owner = next((above for above in self._above(key) if above in self.boxes), None)
        if not owner and self.cells[key].lines and len(self.boxes) * len(self.cells) < 200_000:
            part = self._area(key)
            for other, area in self.areas.items():
                if abs(area.x - part.x) < 5 and abs(area.y + area.height - part.y) < 5:
                    owner = other
                    self.areas[other] = area._replace(height=area.height + part.height)
                    break
        if owner:
            self.owners[key] = owner
            for row in self.cells[key].lines:
                add_row(self.boxes[owner], row[: model.MAX_LINE_LENGTH])

    def _end(self, edge: DrawioCell, end: str) -> str | None:
        """The box that a line is attached to, or else that it touches."""
        if attached := edge.element.get(end):
            return self.owners.get(attached)
        point = edge.element.find(f"mxGeometry/mxPoint[@as='{end}Point']")
        if point is None:
            return None
        group = edge.element.get("parent", "")
        corner = self._area(group) if group in self.cells else Rectangle(0, 0, 0, 0)
        x, y = corner.x + _number(point, "x"), corner.y + _number(point, "y")
        near = min(self.areas, key=lambda key: self.areas[key].distance(x, y), default=None)
        return near if near and self.areas[near].distance(x, y) <= SNAP_DISTANCE else None

    def _add_edge(self, edge: DrawioCell) -> None:
        ends = [self._end(edge, "source"), self._end(edge, "target")]
        self.linked.update(end for end in ends if end)
        boxes = [self.boxes[end] for end in ends if end]
        if len(boxes) < 2:  # the free end may join another line that leads to a base class
            for box in boxes:
                box.loose = True
            return
        source, target = boxes
        tail, head = _tip(edge, "start", "none"), _tip(edge, "end", "classic")
        points_back = "block" in tail or (head == "none" and tail in ("classic", "open"))
        if points_back or "diamond" in head:
            source, target, tail, head = target, source, head, tail
        if head == "hollow block" or SAYS_INHERITS.search(" ".join(edge.lines)):
            source.bases.append(target.name)
        elif "diamond" in tail:
            source.link(target.name, model.GATHERS if "hollow" in tail else model.OWNS)
        else:
            source.loose |= head == "block"  # a filled triangle may be meant as inheritance
            directed = model.USES if edge.style.get("dashed") == "1" else model.HAS
            source.link(target.name, model.PLAIN if head == "none" else directed)


def _tip(edge: DrawioCell, end: str, default: str) -> str:
    shape = edge.style.get(f"{end}Arrow", default).removesuffix("Thin") or "none"
    hollow = shape in ("block", "diamond") and edge.style.get(f"{end}Fill") == "0"
    return f"hollow {shape}" if hollow else shape


def _number(element: Element | None, attribute: str) -> float:
    text = "" if element is None else element.get(attribute, "")
    return float(text) if re.fullmatch(r"-?\d{1,9}(\.\d{0,30})?", text) else 0.0
