"""The ways in which people draw a right diagram, none of which may give a difference."""

import io
import zipfile
import zlib
from urllib.parse import quote

import pypdfium2
import pytest

from autograder.diagram.code import Code
from autograder.diagram.compare import compare
from autograder.diagram.model import Drawing
from autograder.diagram.read import read_diagram
from coursepack.marking.rendering import render_upload
from coursepack.uploads.contents import read_upload
from tests.marking.conftest import SOLUTIONS
from tests.marking.test_diagram import (
    LINKS,
    SETTINGS,
    SOURCE,
    cell,
    code_of,
    compared,
    drawio,
    edge,
    plantuml,
)
from tools.sample_diagrams import boxes_of

TRIANGLE, PLAIN = "endArrow=block;endFill=0", "endArrow=none"
CLASS = "swimlane;childLayout=stackLayout"
HEIC = b"\0\0\0\x18ftypheic" + bytes(99)


def line(key, style, source, target, *corners):
    """Each end is the id of a cell, or a point."""
    ends = {"source": source, "target": target}
    attached = " ".join(f'{end}="{at}"' for end, at in ends.items() if isinstance(at, str))
    free = [(end, *at) for end, at in ends.items() if not isinstance(at, str)]
    points = "".join(f'<mxPoint as="{end}Point" x="{x}" y="{y}"/>' for end, x, y in free)
    way = "".join(f'<mxPoint x="{x}" y="{y}"/>' for x, y in corners)
    return edge(key, style, attached, f"{points}<Array>{way}</Array>")


def page(**changes):
    """A right diagram, with Piece above its two subclasses."""
    cells = {
        "piece": cell("p", "Piece", CLASS),
        "seeker": cell("s", "Seeker", CLASS, y=100),
        "sneaker": cell("n", "Sneaker", CLASS, x=200, y=100),
        "engine": cell("g", "GameEngine", CLASS, x=600),
        "room": cell("r", "Room", CLASS, x=800),
        "first": line("e1", TRIANGLE, "s", "p", (50, 90)),
        "second": line("e2", TRIANGLE, "n", "p"),
    }
    body = "".join((cells | changes).values())
    return drawio(f'<mxGraphModel><root><mxCell id="1"/>{body}</root></mxGraphModel>')


def drawn(**changes):
    return compared({"d.drawio": page(**changes)})


def table(key, title, *rows, x=0):
    cells = [cell(key, title, "shape=table;childLayout=tableLayout", x=x)]
    for index, row in enumerate(rows):
        cells.append(cell(f"{key}{index}", "", "shape=tableRow", key, y=index * 10, height=10))
        cells.append(cell(f"{key}{index}c", row, "shape=partialRectangle", f"{key}{index}"))
    return "".join(cells)


@pytest.mark.parametrize(
    "title",
    [
        "Piece Abstract",
        "Pieces Interface",
        "abstract class<br>Piece",
        "«interface»<br>piece",
        "Piece (abstract)",
        "{abstract} game.Piece",
        "class Piece(ABC):",
        "Pie<br>ce",
        "Class: Piece",
    ],
)
@pytest.mark.parametrize("style", [CLASS, "html=1"])
def test_a_title_with_more_than_the_name(title, style):
    assert drawn(piece=cell("p", title, style)).agrees


def test_a_name_may_start_with_a_word_of_uml():
    source = SOURCE.replace("Piece", "AbstractPiece")
    assert compared({"d.drawio": page(piece=cell("p", "Abstract Piece", CLASS))}, source).agrees


@pytest.mark.parametrize(
    "piece",
    [
        table("p", "", "Piece", "place", "take_turn"),
        table("p", "Piece", "place", "take_turn"),
        cell("p", "Piece") + cell("a", "place<br>+ take_turn()", y=50, height=20),
        cell("p") + cell("t", "Piece", "text", height=20) + cell("a", "place", "text", y=20),
        cell("p", "", "group") + cell("t", "Piece", CLASS, "p"),
        cell("f", "Core", "swimlane", x=-30, y=-30, width=400, height=300) + cell("p", "Piece"),
    ],
    ids=["table", "titled table", "stack", "free text", "group", "frame"],
)
def test_a_class_made_of_several_shapes(piece):
    result = drawn(piece=piece)
    assert result.agrees and not result.stray_members


@pytest.mark.parametrize(
    "second",
    [
        line("e2", PLAIN, "n", "e1"),
        line("e2", PLAIN, "n", (50, 90)),
        line("e2", PLAIN, "n", (250, 90)) + line("e3", PLAIN, (250, 90), (50, 90)),
        line("e2", TRIANGLE, "n", (50, 62)),
        cell("w", "", "shape=waypoint", x=300, y=60, width=5, height=5)
        + line("e2", PLAIN, "n", "w")
        + line("e3", TRIANGLE, "w", "p"),
    ],
    ids=["attached", "touching", "with a bar", "falling short", "through a waypoint"],
)
def test_a_shared_trunk_is_followed(second):
    assert drawn(second=second).agrees


@pytest.mark.parametrize(
    "second",
    [
        line("e2", "", "n", "p"),
        line("e2", "", "p", "n"),
        line("e2", PLAIN, "n", (400, 400)),
        line("e2", TRIANGLE, "n", (850, 62)),
        cell("l", "", "line", x=240, y=60, width=10, height=40),
        cell("f", x=180, y=80, width=200, height=200) + line("e2", "", "f", "p"),
    ],
    ids=["plain arrow", "from the base", "to nowhere", "near another", "a shape", "from a frame"],
)
def test_a_line_that_may_be_inheritance_is_a_doubt(second):
    result = drawn(second=second)
    assert (result.flags, result.unknown_bases, result.agrees) == ([], ["Sneaker"], False)


@pytest.mark.parametrize(
    "room",
    [
        cell("r", "Room", "ellipse", x=800),
        cell("r", "Room", "text", x=800),
        cell("r", "Room", x=600, y=50),
        cell("r", "Our Room, in 3D", CLASS, x=800),
        cell("r", "BaseRoom", CLASS, x=800),
    ],
)
def test_a_class_that_may_be_there_is_a_doubt(room):
    result = drawn(room=room)
    assert (result.flags, result.unknown_classes, result.agrees) == ([], ["Room"], False)


@pytest.mark.parametrize(
    ("changes", "flags"),
    [
        ({"room": cell("a", "+ start: Room", "text", "g")}, ["diagram lacks Room"]),
        (
            {"more": table("t", "", "Hat", "+ size", x=1000)},
            ["diagram has Hat, which the code lacks"],
        ),
        ({"more": cell("t", "Team Five<br>Week two", x=1000)}, []),
        ({"more": cell("t", "Hat", CLASS, x=1000).replace("vertex", 'visible="0" vertex')}, []),
        ({"second": ""}, ["diagram puts Sneaker under nothing (code: Piece)"]),
        (
            {"second": line("e2", TRIANGLE, "n", "r")},
            ["diagram puts Sneaker under Room (code: Piece)"],
        ),
    ],
)
def test_only_what_drawio_proves_is_a_difference(changes, flags):
    assert drawn(**changes).flags == flags


@pytest.mark.parametrize(
    "prose",
    [
        "header\nClass Diagram\nendheader",
        "center footer\nclass notes\nend footer",
        "title\nAbstract view\nend title",
        'note top of "Game Engine"\nclass Old\nend note',
        "Note left of Room #red;line:blue\nNote that\nOld --> Room\nEnd Note",
        "note left of Room {\nclass Old\n}",
        'note for Room "one\nclass Old\n"',
        "note on link\nclass Old\nend note",
        "note left of Room : one line\nnote right\nclass Old\nend note",
        "/' class Old\nclass Older '/ ",
        'package "The core" as Core {\n}\nCore --> Room',
        "class Room {\nnote\ntitle\n}\nnote left\nclass Old\nend note",
    ],
)
def test_prose_is_no_class_and_hides_none(prose):
    result = compared({"d.puml": f"@startuml Class Diagram\n{prose}\n{LINKS}class Hat\n@enduml"})
    assert (result.flags, result.doubts) == (["diagram has Hat, which the code lacks"], [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Piece <|-- Seeker", "Piece <|-- .Seeker"),
        ("Piece <|-- Seeker", "class Seeker(Piece)"),
        ("GameEngine *-- Room", "class Game Engine {\n}\nclass Room"),
        ("GameEngine *-- Room", 'class "gameEngine\\nInterface" as G\nclass Room'),
    ],
)
def test_looser_notation_is_understood(old, new):
    assert compared(plantuml(LINKS.replace(old, new))).agrees


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("GameEngine *-- Room", "class GameEngine\nMY_MACRO(Room)"),
        ("GameEngine *-- Room", "Engine *-- Room"),
        ("GameEngine *-- Room", "GameEngine *-- Room\ncloud Disk\nRoom --> Disk"),
        ("Piece <|-- Seeker", "class Seeker\nPiece <|~~ Seeker"),
        ("Piece <|-- Seeker", "Seeker --> Piece"),
        ("Piece <|-- Seeker", "class Seeker : Piece"),
        ("Piece <|-- Seeker", "package kinds {\nclass Seeker\n}\nPiece <|-- kinds"),
        ("Piece <|-- Seeker", "!include more.puml\nclass Seeker"),
        ("GameEngine *-- Room", "class GameEngine {\nclass Room"),
        ("Piece <|-- Seeker", "class Seeker {\nPiece <|-- Seeker\nclass Room {\n}"),
    ],
)
def test_notation_that_is_not_understood_is_a_doubt(old, new):
    result = compared(plantuml(LINKS.replace(old, new)))
    assert result.doubts and not result.flags and not result.agrees


def test_a_sequence_diagram_beside_it_adds_no_class():
    sequence = {"turn.puml": "entity Room\nPlayer -> Room : enter"}
    assert compared(sequence | plantuml(LINKS)).agrees


@pytest.mark.parametrize(
    "source",
    ["def make():\n  class Hat: pass", "import hats\nx = hats.Hat()", "import hat"],
)
def test_a_class_that_the_code_has_anywhere_is_not_extra(source):
    assert compared(plantuml(LINKS + "class Hat"), SOURCE + source).agrees


def test_bases_that_a_syntax_error_hides_are_a_doubt():
    code = Code()
    code.add_outline("a.py", "class Piece:\n  def (\nclass Seeker(\n  Piece):\n  pass")
    code.finish()
    result = compare(code, read_diagram("d.puml", b"Piece <|-- Seeker"), SETTINGS)
    assert (result.flags, result.unknown_bases) == ([], ["Seeker"])


def test_a_member_is_found_whichever_word_is_its_type():
    rows = "class Piece {\nRoom place\nplace Room\nvoid takeTurn()\nint size\n}\n"
    assert compared(plantuml(rows + LINKS)).stray_members == ["Piece.int size"]


@pytest.mark.parametrize("title", ["gameEngine", "Game Engine Abstract", "the GameEngine class"])
def test_words_alone_never_agree_and_prove_nothing(title):
    drawing = Drawing("d.png", "OCR", ["Piece", "Seeker", "Sneaker", "Room", title])
    result = compare(code_of(SOURCE), [drawing], SETTINGS)
    assert not result.flags and not result.agrees
    assert "The arrows of d.png were not checked" in result.doubts[0]


def test_pages_past_the_limit_may_hold_a_class():
    blocks = "@startuml\nPiece <|-- Seeker\n@enduml\n" * 10 + f"@startuml\n{LINKS}@enduml"
    result = compared({"d.puml": blocks})
    assert not result.flags and "only 10 diagrams in one file" in result.doubts[0]


@pytest.mark.slow
@pytest.mark.parametrize("left_out", [[], ["Dice"]])
def test_the_page_is_green_only_if_the_arrows_were_read(site, no_ocr, monkeypatch, left_out):
    names = [box.name for box in boxes_of(SOLUTIONS / "from_the_site") if box.name not in left_out]
    monkeypatch.setattr(
        "coursepack.marking.session.read_picture", lambda path, _: Drawing(path, "OCR", names)
    )
    client = site.test_client()
    checked, picture = (client.get(site.paths[team]).text for team in ("honest", "copier"))
    assert '<li class="agrees">' in checked and '<li class="agrees">' not in picture
    assert '<li class="unread">The arrows of diagram.png were not checked' in picture
    assert ('data-phrase="Dice was not found in the diagram."' in picture) == bool(left_out)


def pdf_with_attachment(text):
    pdf, buffer = pypdfium2.PdfDocument.new(), io.BytesIO()
    pdf.new_page(100, 100)
    pdf.new_attachment("diagram.xml").set_data(text.encode())
    pdf.save(buffer)
    return buffer.getvalue()


def stream(heading, data):
    return b"%%PDF-1.7\n1 0 obj\n<< %s >>\nstream\n%s\nendstream" % (heading, zlib.compress(data))


def hexadecimal(text):
    return (
        b"/Subject <%s>" % ("\ufeff" + quote(text, "")).encode("utf-16-be").hex().upper().encode()
    )


@pytest.mark.parametrize(
    "pdf",
    [
        pdf_with_attachment,
        lambda text: stream(b"/Type /EmbeddedFile", text.encode()),
        lambda text: b"%%PDF-1.4\n<< /Subject (%s) >>" % quote(text, "").encode(),
        lambda text: stream(b"/Type /ObjStm", hexadecimal(text)),
    ],
    ids=["attached by PDFium", "compressed", "subject", "subject in a stream"],
)
def test_a_pdf_gives_its_drawio_source(pdf):
    result = compared({"d.pdf": pdf(page(second=""))})
    assert result.flags == ["diagram puts Sneaker under nothing (code: Piece)"]


@pytest.mark.parametrize(
    "source",
    [b"<mxfile><diagram></mxfile>", b"<mxfile>" + bytes(40 * 2**20)],
    ids=["damaged", "huge"],
)
def test_a_pdf_with_a_bad_source_is_left_to_be_read_as_a_picture(source):
    (drawing,) = read_diagram("d.pdf", stream(b"", source))
    assert drawing.format == "picture"


def upload_of(folder, files):
    with zipfile.ZipFile(folder / "copy.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return folder / "copy.zip"


def test_written_answers_open_on_their_pdf(tmp_path):
    files = {"a.png": b"", "class_diagram.png": b"", "written.PDF": b""}
    assert next(iter(read_upload(upload_of(tmp_path, files), None).viewer_files)) == "written.PDF"


def test_the_viewer_says_that_it_cannot_show_a_heic_photo(tmp_path):
    (shown,) = render_upload(upload_of(tmp_path, {"photo.jpg": HEIC}), None).viewer_files
    assert "HEIC photo, which the marking page cannot show" in shown.problem
