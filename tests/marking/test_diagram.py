"""Diagram against code, with the standard library alone. Every diagram here is model-written."""

import ast
import base64
import html
import struct
import zlib
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.diagram.code import Code
from autograder.diagram.compare import compare
from autograder.diagram.model import Drawing
from autograder.diagram.names import NameMatcher
from autograder.diagram.read import read_diagram
from coursepack.course import Course
from coursepack.generate.settings import make_settings

ROOT = Path(__file__).parents[2]
SETTINGS = make_settings(Course(ROOT), "rotla")
SITE = SETTINGS.site_pictures
SOURCE = """
from abc import ABC, abstractmethod
from enum import Enum
from random import Random

class Ending(Enum): WON = 1
class _Cache: pass
class BadRoom(ValueError): pass
class Room:
    def __init__(self): self.exits: list["Room"] = []
class Piece(ABC):
    def __init__(self, place: Room): self._place = place
    @property
    def place(self): return self._place
    @abstractmethod
    def take_turn(self): ...
class Seeker(Piece): pass
class Sneaker(Piece): pass
class GameEngine:
    def __init__(self): self.start, self.pieces = Room(), []
"""
LINKS = "Piece <|-- Seeker\nPiece <|-- Sneaker\nGameEngine *-- Room\n"


def code_of(*sources):
    code = Code()
    for number, source in enumerate(sources):
        code.add(f"rotla/m{number}.py", ast.parse(source))
    code.finish()
    return code


def compared(files, source=SOURCE):
    encoded = {
        name: text.encode() if isinstance(text, str) else text for name, text in files.items()
    }
    drawings = [each for name, data in encoded.items() for each in read_diagram(name, data)]
    return compare(code_of(source), drawings, SETTINGS)


def plantuml(body):
    return {"d.puml": f"@startuml\n{body}\n@enduml\n"}


def test_the_code_gives_classes_bases_members_and_links():
    boxes = {box.name: box for box in code_of(SOURCE).classes}
    assert [name for name, box in boxes.items() if box.minor] == ["Ending", "_Cache", "BadRoom"]
    piece = boxes["Piece"]
    assert (piece.fields, piece.methods) == (["place"], ["__init__", "take_turn"])
    assert piece.abstract and piece.links == {"Room": "has"}
    assert boxes["Seeker"].bases == ["Piece"]
    assert boxes["GameEngine"].links == {"Room": "owns", "Piece": "has"}


def test_a_base_is_known_through_a_module_or_an_alias():
    source = "from rotla.a import Piece as P\nclass A(P): pass\nclass B(a.Piece[int]): pass"
    assert [box.bases for box in code_of(source).classes] == [["Piece"], ["Piece"]]


def test_a_file_that_does_not_parse_still_gives_its_outline():
    code = Code()
    text = (
        '"""\nclass Quoted:\n"""\nclass Bag[T](base.Piece, ABC)\n  def add(self:\n    self.n = 1\n'
    )
    code.add_outline("rotla/a.py", text + "def outside(): pass\n")
    (box,) = code.classes
    assert (box.name, box.bases, box.line) == ("Bag", ["Piece", "ABC"], 4)
    assert (box.fields, box.methods) == (["n"], ["add"])


@pytest.mark.parametrize(
    "body",
    [
        LINKS,
        "Seeker --|> Piece\nSneaker -up-|> Piece\nRoom --o GameEngine",
        'Piece<|--Seeker\nPiece ^-- Sneaker\nGameEngine "1" *-[#red]-> "37" Room : has >',
        "abstract Piece\nclass Seeker extends Piece\nclass Sneaker implements Piece {\n}\n"
        "class GameEngine { }\nclass Room\n{\n +label\n}",
        'class "Game Engine" as GE\nclass R as "Rooms"\nGE --> R\n'
        "piece <|.. SEEKER\npiece <|-- Sneeker",
        'class "Piece" as rotla.a.Piece\nrotla.b.Seeker --|> rotla.a.Piece\n'
        "rotla.b.Sneaker --|> rotla.a.Piece\nGameEngine::start --> Room",
        f'title Mine: final\n{LINKS}note "x" as N1\nN1 .. Room\nnote left of Room\nA <|-- B\n'
        "end note\n' class Old\n/'\nclass Older\n'/\nlegend\nBase <|-- Child\nendlegend",
        f"skinparam class {{\nBackgroundColor White\n}}\npackage rotla {{\n{LINKS}}}\n"
        "ABC <|-- Piece\nPiece --> Random\nclass __main__\nenum Direction",
    ],
)
def test_a_true_plantuml_diagram_has_no_differences(body):
    result = compared(plantuml(body))
    assert result.compared and result.flags == []


@pytest.mark.parametrize(
    ("body", "flags"),
    [
        (LINKS.replace("Piece <|-- Sneaker", "Piece --> Room"), ["diagram lacks Sneaker"]),
        (LINKS + "class Treasure", ["diagram has Treasure, which the code lacks"]),
        (
            LINKS.replace("Piece <|-- Seeker", "Room <|-- Seeker"),
            ["diagram puts Seeker under Room (code: Piece)"],
        ),
        (
            LINKS.replace("Piece <|-- Seeker", "Seeker --> Room"),
            ["diagram puts Seeker under nothing (code: Piece)"],
        ),
        ("class Seeker\nclass Sneaker\nGameEngine *-- Room", ["diagram lacks Piece"]),
        (
            LINKS.replace("Piece <|-- Seeker", "Piece <|-- Monster\nMonster <|-- Seeker"),
            ["diagram has Monster, which the code lacks"],
        ),
        (
            "GameEngine -> Piece : take_turn()",
            ["diagram was not recognised as a class diagram (d.puml)"],
        ),
    ],
)
def test_one_slip_is_one_difference(body, flags):
    assert compared(plantuml(body)).flags == flags


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_mermaid_in_a_readme(encoding):
    text = (
        "# Team\n```mermaid\nclassDiagram\n direction TB\n %% class Old\n class Piece{\n"
        "  <<abstract>>\n  +Room place\n  +fly() bool\n }\n <<interface>> Piece\n"
        ' class G["Game Engine"]\n G "1" --> "*" Room\n Room : +List~Room~ exits\n'
        ' Piece <|-- Seeker\n note for Room "a: b"\n style Room fill:#f9f\n```\nclass Sneaker\n'
    )
    result = compared({"README.md": text.replace("\n", "\r\n").encode(encoding)})
    assert (result.flags, result.stray_members) == (["diagram lacks Sneaker"], ["Piece.fly"])


def cell(key, value="", style="", parent="1", x=0, y=0, width=100, height=50):
    return (
        f'<mxCell id="{key}" value="{html.escape(value)}" style="{style}" parent="{parent}" '
        f'vertex="1"><mxGeometry x="{x}" y="{y}" width="{width}" height="{height}"/>'
        "</mxCell>"
    )


def edge(key, style, ends, inside=""):
    return (
        f'<mxCell id="{key}" style="{style}" parent="1" edge="1" {ends}>'
        f"<mxGeometry>{inside}</mxGeometry></mxCell>"
    )


def graph(*more):
    cells = [
        cell("p", "&lt;&lt;abstract&gt;&gt;<br><i>Piece</i>", "swimlane"),
        cell("row", "+ take_turn()", "text", "p"),
        cell("s", "<p><b>Seeker</b></p><hr>+ take_turn()", "html=1", x=200),
        f'<object id="n" label="Sneaker">{cell("", x=400)}</object>',
        cell("pack", "core", "swimlane", y=300),
        cell("g", "GameEngine", "swimlane", "pack"),
        cell("r", "Room", "text", x=600),
        cell("note", "Drawn in week five", "shape=note", x=800),
        edge("e1", "endArrow=block;endFill=0", 'source="s" target="row"'),
    ]
    body = "".join([*cells, *more])
    return f'<mxGraphModel><root><mxCell id="0"/><mxCell id="1"/>{body}</root></mxGraphModel>'


def deflated(data):
    return zlib.compress(data)[2:-4]


def drawio(model, compressed=False):
    packed = base64.b64encode(deflated(quote(model).encode())).decode()
    return f'<mxfile><diagram name="Page-1">{packed if compressed else model}</diagram></mxfile>'


def png_with(kind, body):
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I4s", len(body), kind) + body + bytes(4)


@pytest.mark.parametrize(
    "files",
    [
        {"d.drawio": drawio(graph())},
        {"d.drawio": drawio(graph(), compressed=True)},
        {"d.xml": graph()},
        {"d.svg": f'<svg content="{html.escape(drawio(graph(), compressed=True))}"/>'},
        {"d.png": png_with(b"tEXt", b"mxfile\0" + quote(drawio(graph())).encode())},
    ],
)
def test_drawio_however_it_was_saved(files):
    assert compared(files).flags == ["diagram puts Sneaker under nothing (code: Piece)"]


@pytest.mark.parametrize(
    "line",
    [
        edge("e", "startArrow=block;startFill=0;endArrow=none", 'source="p" target="n"'),
        edge(
            "e",
            "endArrow=block;endFill=0",
            'source="n"',
            '<mxPoint x="50" y="55" as="targetPoint"/>',
        ),
        edge("e", "endArrow=none", 'source="n" target="e1"'),
        edge("e", "", 'source="n" target="p"') + cell("label", "Extends", "edgeLabel", "e"),
    ],
)
def test_drawio_inheritance_however_it_was_drawn(line):
    assert compared({"d.drawio": drawio(graph(line))}).flags == []


def test_a_plantuml_png_gives_its_source():
    source = zlib.compress(f"@startuml\n{LINKS}class Treasure\n@enduml".encode())
    assert compared({"d.png": png_with(b"iTXt", b"plantuml\0\1\0\0\0" + source)}).extra == [
        "Treasure"
    ]


def test_svg_gives_words_and_a_type_is_no_box():
    svg = (
        '<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
        "<svg><title>Room</title><text>Game<tspan>Engine</tspan></text><text>+start : Room</text>"
        "<text>rooms</text><text>«abstract» Piece</text><text>Seekers</text>"
        "<foreignObject><div><b>Sneaker</b>(Piece)</div></foreignObject></svg>"
    )
    result = compared({"d.svg": svg})
    assert (result.flags, result.unknown_classes) == ([], ["Room"])
    result = compared({"d.svg": svg.replace(" : Room", "").replace("rooms", "")})
    assert result.flags == ["diagram was read as words only, and Room was not found in it"]
    assert not result.differences


@pytest.mark.parametrize(
    ("word", "name"),
    [
        *[(word, "GameEngine") for word in ("game_engine", "GAME ENGINE", "GameEnglne")],
        *[("R00m", "Room"), ("Rooms", "Room"), ("Roam", None), ("Theif", "Thief")],
        *[("Die", "Dice"), ("Facilities", "Facility"), ("Sneaker", None), ("Seekr", "Seeker")],
    ],
)
def test_names_allow_for_case_plurals_and_misreadings(word, name):
    assert (
        NameMatcher(["GameEngine", "Room", "Thief", "Dice", "Facility", "Seeker"]).find(word)
        == name
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["References", "Meyer, B. Object-Oriented Software Construction.", "Room for Design, 1997"],
        ["Our Seeker and the Sneaker both extend Piece and live in a Room of the GameEngine"],
        ["Brawler - 1 Treasure(s) - 0 Damage", "Sneaker - 2 Treasure(s)", "Seekers - 1 Remaining"],
        [],
    ],
)
def test_words_that_are_no_class_diagram(lines):
    flags = compare(code_of(SOURCE), [Drawing("d.png", "OCR", lines)], SETTINGS).flags
    assert flags == ["diagram was not recognised as a class diagram (d.png)"]


@pytest.mark.parametrize("source", SITE)
def test_the_sites_picture_is_noticed_unless_there_is_another(source):
    flag = "diagram seems to be the site's own picture of the starter (site.puml)"
    assert compared({"site.puml": source}).flags == [flag]
    assert compared({"site.puml": source} | plantuml(LINKS)).flags == []


def test_several_files_are_parts_or_versions_of_one_diagram():
    parts = {"a.puml": "Piece <|-- Seeker\nPiece <|-- Sneaker", "b.puml": "GameEngine *-- Room"}
    assert compared(parts).flags == []
    assert compared({"v1.puml": LINKS + "class Treasure"} | plantuml(LINKS)).flags == []
    assert compared({"2022-10-01.puml": parts["a.puml"], "b.puml": parts["b.puml"]}).flags == []
    assert compared({"planned.puml": LINKS, "built.puml": parts["a.puml"]}).lacking == [
        "Room",
        "GameEngine",
    ]


def test_nothing_is_claimed_of_what_was_not_read(tmp_path):
    picture = b"\x89PNG" + bytes(100)
    assert compared({"d.png": picture}).flags == []
    assert compared({"more.png": picture} | plantuml("Piece <|-- Seeker")).flags == []
    assert compared({"d.png": picture} | plantuml("Piece <|-- Seeker")).lacking
    (tmp_path / "more.puml").write_text("class Treasure")
    assert compared(plantuml(f"!include {tmp_path}/more.puml\nPiece <|-- Seeker")).flags == []


BOMB = base64.b64encode(deflated(bytes(20 * 2**20))).decode()


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("d.svg", '<!DOCTYPE svg [<!ENTITY a "aaaa">]><svg>&a;</svg>', "declares XML entities"),
        ("d.svg", "<g>" * 5000, "nested more than 100 deep"),
        ("d.svg", "<svg>" + "<g/>" * 60_000, "limit of 50,000 elements"),
        ("d.svg", "<svg><text></svg>", "not well-formed"),
        ("d.drawio", f"<mxfile><diagram>{BOMB}</diagram></mxfile>", "limit of 8 MB"),
        ("d.drawio", "<mxfile><diagram>abcde</diagram></mxfile>", "damaged"),
        ("d.puml", "".join(f"class C{n}\n" for n in range(400)), "limit of 300 classes"),
        ("d.puml", "A --> B\n" * 6000, "limit of 5,000 lines"),
    ],
    ids=lambda value: value[:24],
)
def test_a_file_past_a_limit_is_refused_by_name(name, text, reason):
    (drawing,) = read_diagram(name, text.encode())
    assert reason in drawing.unread


WORDS = ["class ", "Piece", "Room", " <|-- ", "--|>", " --> ", " as ", " extends ", "<<", ">>"]
PIECES = st.sampled_from([*WORDS, *"{}\n\":()_.~'[]0é"])


@pytest.mark.slow
@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(PIECES, max_size=30).map("".join))
def test_any_text_can_be_compared(text):
    files = {"a.puml": text, "b.dot": text, "c.drawio": drawio(graph(cell("x", text)))}
    assert len(compared(files).verdicts) == 3


@pytest.mark.parametrize(
    "ornament",
    [
        "note as N1\nA --> B\nend note\nN1 .. Room",
        "note right of Room::name\nA -- B\nend note",
        'actor "The player" as Player\nPlayer --> GameEngine',
        "rectangle Core {\nclass Room\n}\nCore --> Piece",
        "rectangle Room",
        "accDescr {\nshows: all\n}",
    ],
)
def test_notes_and_other_shapes_are_no_classes(ornament):
    assert compared(plantuml(f"{ornament}\n{LINKS}class Extra")).flags == [
        "diagram has Extra, which the code lacks"
    ]
