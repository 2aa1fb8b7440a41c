"""Reads draw.io files, compressed or not.

Such a file has only shapes, labels and lines. Which of them are classes has to be worked out.
"""

import base64
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from autograder.diagram import model
from autograder.diagram.drawio.boxes import find_boxes
from autograder.diagram.drawio.cells import read_cells
from autograder.diagram.drawio.edges import add_edges
from autograder.diagram.markup import MAX_BYTES, inflate, parse_xml
from autograder.diagram.model import Drawing, Unreadable

MAX_CELLS = 5_000


def read_drawio(name: str, root: Element) -> Iterator[Drawing]:
    pages = root.findall("diagram") or [root]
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
        cells = read_cells(page)
        lines = [line for cell in cells for line in cell.lines]
        if (lines_left := lines_left - len(lines)) < 0:
            raise Unreadable(f"it is over the limit of {model.MAX_LINES:,} lines")
        pasted = any("image" in cell.style for cell in cells)
        if lines or pasted or len(pages) == 1:
            found = find_boxes(cells)
            add_edges(cells, found)
            # A page with no boxes may still be a class diagram, made of free text or of a
            # pasted picture. None means that only its words are compared.
            boxes = [shape.box for shape in found.shapes] or None
            partial = "it holds a pasted picture" if pasted else ""
            yield Drawing(title, model.DRAWIO, lines, boxes, found.unplaced, partial=partial)
