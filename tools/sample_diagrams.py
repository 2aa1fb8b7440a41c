"""Model-made class diagrams of a solution, in the styles and formats that teams hand in."""

import base64
import html
import io
import os
import random
import subprocess
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import typst
from PIL import Image, ImageChops, ImageFilter

from autograder.diagram.model import Box
from autograder.documents.source import Source
from coursepack.generate import plantuml

Boxes = list[Box]
BIBLIOGRAPHY = """= References
Sample Author. _A Sample Book on Objects and Classes._ Sample Press, second edition.

Sample Author. "Room for design: inheritance in a sample game engine." _Sample Journal_ 12(3).

Lecture slides, weeks 2 to 4: abstraction, cohesion and encapsulation.
"""


def boxes_of(solution: Path) -> Boxes:
    source = Source()
    for path in sorted((solution / "rotla").rglob("*.py")):
        source.add(path.name, path.read_bytes())
    source.finish()
    boxes = [box for box in source.code.classes if not box.minor]
    names = {box.name for box in boxes}
    for box in boxes:
        box.bases = [base for base in box.bases if base in names]
        box.links = {name: kind for name, kind in box.links.items() if name in names}
    return boxes


def _rows(box: Box) -> list[str]:
    """With a typed field for each link, so that a missing class is still named somewhere."""
    typed = [f"+{target.lower()} : {target}" for target in box.links]
    methods = [f"+{name}()" for name in box.methods if name != "__init__"]
    return [*typed, *(f"+{name}" for name in box.fields[:4]), *methods[:5]]


def _links(boxes: Boxes) -> list[tuple[str, str]]:
    names = {box.name for box in boxes}
    return [(box.name, target) for box in boxes for target in box.links if target in names]


def _notation(boxes: Boxes) -> str:
    lines = ["\n".join([f"class {box.name} {{", *_rows(box), "}"]) for box in boxes]
    lines += [f"{base} <|-- {box.name}" for box in boxes for base in box.bases]
    lines += [f"{source} --> {target} : {target.lower()}" for source, target in _links(boxes)]
    return "\n".join(lines)


def plantuml_source(boxes: Boxes, style: str = "") -> bytes:
    return f"@startuml\n{style}\n{_notation(boxes)}\n@enduml\n".encode()


def mermaid_source(boxes: Boxes) -> bytes:
    return f"classDiagram\n{_notation(boxes)}\n".encode()


def drawio_file(boxes: Boxes) -> bytes:
    """Compressed, with the shapes of draw.io's UML palette."""
    cells = ['<mxCell id="0"/><mxCell id="1" parent="0"/>']
    for index, box in enumerate(boxes):
        place = f'x="{index % 5 * 220}" y="{index // 5 * 320}" width="180" height="280"'
        cells.append(
            f'<mxCell id="{box.name}" value="{box.name}" style="swimlane;html=1" parent="1" '
            f'vertex="1"><mxGeometry {place} as="geometry"/></mxCell>'
            f'<mxCell id="rows{index}" value="{html.escape("<br>".join(_rows(box)))}" style="text" '
            f'parent="{box.name}" vertex="1"/>'
        )
    edges = [(box.name, base, "block;endFill=0") for box in boxes for base in box.bases]
    for index, (source, target, tip) in enumerate([*edges, *((*e, "open") for e in _links(boxes))]):
        cells.append(
            f'<mxCell id="e{index}" style="endArrow={tip}" source="{source}" target="{target}" '
            'parent="1" edge="1"/>'
        )
    model = quote(f"<mxGraphModel><root>{''.join(cells)}</root></mxGraphModel>").encode()
    packed = base64.b64encode(zlib.compress(model, wbits=-15)).decode()
    return f'<mxfile><diagram name="Page-1">{packed}</diagram></mxfile>'.encode()


def _tool(data: bytes, *command: str) -> bytes:
    environment = os.environ | {
        "PATH": plantuml.tool_path(),
        "JAVA_TOOL_OPTIONS": "-Djava.awt.headless=true -XX:TieredStopAtLevel=1",
    }
    run = subprocess.run(command, input=data, capture_output=True, env=environment, check=True)
    return run.stdout


def plantuml_png(source: bytes) -> bytes:
    """Without its source inside, as a screenshot is."""
    return _tool(source, "plantuml", "-pipe", "-tpng", "-nometadata")


def graphviz(boxes: Boxes, format: str, font: str, *options: str) -> bytes:
    """As pyreverse draws them."""
    lines = [f'node [shape=record, fontname="{font}"]; rankdir=BT']
    for box in boxes:
        rows = "".join(f"{row}\\l" for row in _rows(box))
        lines.append(f'{box.name} [label="{{{box.name}|{rows}}}"]')
        lines += [f"{box.name} -> {base} [arrowhead=empty]" for base in box.bases]
    lines += [f'{a} -> {b} [label="{b.lower()}", fontname="{font}"]' for a, b in _links(boxes)]
    return _tool(f"digraph {{{';'.join(lines)}}}".encode(), "dot", f"-T{format}", *options)


def typeset(text: str, format: str = "pdf", svg: bytes = b"") -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.svg").write_bytes(svg)
        Path(folder, "a.typ").write_text(text, "utf-8")
        return typst.compile(Path(folder, "a.typ"), format="png" if format == "png" else "pdf")


def _saved(picture: Image.Image, format: str, quality: int = 75) -> bytes:
    buffer = io.BytesIO()
    # With no dates, so that a second run finds its OCR in the cache.
    picture.save(buffer, format, quality=quality, creationDate=None, modDate=None)
    return buffer.getvalue()


def photographed(png: bytes, format: str, angle: float) -> bytes:
    """Askew, unevenly lit, blurred and grainy."""
    picture = Image.open(io.BytesIO(png)).convert("L")
    picture = picture.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    light = Image.linear_gradient("L").resize(picture.size).point(lambda value: 240 - value // 4)
    grain = Image.frombytes("L", picture.size, random.Random(1).randbytes(len(light.tobytes())))
    lit = ImageChops.multiply(picture.filter(ImageFilter.GaussianBlur(0.7)), light)
    return _saved(Image.blend(lit, grain, 0.08), format, 50)


def shrunk(png: bytes, scale: float) -> bytes:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    return _saved(picture.resize((int(picture.width * scale), int(picture.height * scale))), "PNG")


def _pdf_with_text(boxes: Boxes) -> bytes:
    svg = graphviz(boxes, "svg", "Libertinus Serif")
    return typeset(
        '#set page(flipped: true)\n= Class diagram\n#image("a.svg", height: 90%)', svg=svg
    )


DARK = ("-Gbgcolor=transparent", "-Ncolor=white", "-Nfontcolor=white", "-Ecolor=white")
Style = tuple[str, Callable[[Boxes], bytes]]  # a suffix, and what makes the file

SOURCES: dict[str, Style] = {
    "PlantUML": (".puml", plantuml_source),
    "Mermaid": (".mmd", mermaid_source),
    "draw.io, compressed": (".drawio", drawio_file),
}
WORDS: dict[str, Style] = {
    "SVG": (".svg", lambda boxes: graphviz(boxes, "svg", "DejaVu Sans")),
    "PDF with text": (".pdf", _pdf_with_text),
}
PICTURES: dict[str, Style] = {
    "PNG from PlantUML": (".png", lambda boxes: plantuml_png(plantuml_source(boxes))),
    "PNG, light on transparent": (
        ".png",
        lambda boxes: graphviz(boxes, "png", "DejaVu Sans Mono", "-Efontcolor=white", *DARK),
    ),
    "PNG, letters 7 pixels high": (
        ".png",
        lambda boxes: shrunk(graphviz(boxes, "png", "DejaVu Sans", "-Gdpi=72"), 0.5),
    ),
    "JPEG, photographed sideways": (
        ".jpg",
        lambda boxes: photographed(graphviz(boxes, "png", "DejaVu Serif Italic"), "JPEG", 87),
    ),
    "PDF, scanned": (
        ".pdf",
        lambda boxes: photographed(graphviz(boxes, "png", "DejaVu Serif"), "PDF", 2),
    ),
}
