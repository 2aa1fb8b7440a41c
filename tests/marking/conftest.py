"""A small model-written class, graded once, and its marking page."""

import io
import shutil
import struct
import zlib
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from PIL import Image, ImageDraw, ImageFont

from autograder.grading import grade
from coursepack.batch import grading
from coursepack.cli import main
from coursepack.marking.app import make_app
from coursepack.marking.session import MarkingSession
from coursepack.uploads import ocr

ROOT = Path(__file__).parents[2]
SOLUTIONS = ROOT / "verification/solutions/rotla"
CHECKS = ("H5.1", "H6.1", "H7.1")
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="300" height="100"
onload="document.documentElement.id='ran'"><script>document.documentElement.id='ran'</script>
<image href="http://outside.invalid/a.png" width="9" height="9"/><text y="20">Room</text></svg>"""
README = """# Team members
Written by Sample Pseudonym
## What changed
<script>document.body.id='ran'</script> ![logo](http://outside.invalid/b.png)
<img src=http://outside.invalid/c.png onerror="document.body.id='ran'"> [go](javascript:alert(1))
"""


def picture_of(words):
    picture = Image.new("RGBA", (420, 40 * (len(words) // 2 + 2)))
    for index, word in enumerate(words):
        place = 20 + index % 2 * 220, 20 + index // 2 * 40
        ImageDraw.Draw(picture).text(place, word, "black", ImageFont.load_default(18))
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()


def huge_picture():
    data = picture_of(["Room"])
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def write_class(folder):
    """`copier` has `honest`'s game and a picture that lacks two classes."""
    for name in ("honest", "copier"):
        shutil.copytree(SOLUTIONS / "from_the_site", folder / name)
    (folder / "copier/class_diagram.puml").unlink()
    drawn = "Piece Adventurer Brawler Sneaker Runner Thief Creature Orbiter Seeker Blinker"
    words = [*drawn.split(), "Game Engine", "BoardRenderer", "Rooms", "Dice", "+home : Facility"]
    (folder / "copier/diagram.png").write_bytes(picture_of(words))

    odd = shutil.copytree(SOLUTIONS / "engine_referees", folder / "odd")
    (odd / "README.md").write_text(README)
    (odd / "class_diagram.svg").write_text(SVG)
    (odd / "huge.png").write_bytes(huge_picture())
    (odd / "MultipleGameRun.txt").unlink()
    (odd / "rotla/broken.py").write_text("# COHESION: one job,\n# </div>in full\nclass Broken(\n")
    (odd / "rotla/newer.py").write_text("class Bag[T](Token):\n    def add(self): t'{self}'\n")

    (folder / "refused").mkdir()
    (folder / "refused/Game.java").write_text("class Game { int turn; }")
    (folder / "refused/README.txt").write_text("What changed: we used Java.")
    (folder / "refused/uml.puml").write_text("@startuml\nCreature <|-- Seeker\n@enduml")
    people = {path.name: f"Sample {path.name.title()}son" for path in sorted(folder.iterdir())}
    roster = {team: {":submitters": [{":name": name}]} for team, name in people.items()}
    (folder / "submission_metadata.yml").write_text(yaml.dump(roster))


def run_batch(folder):
    """With few checks."""

    def quickly(settings, upload):
        return grade(settings, upload, lambda check: check.number in CHECKS)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grading, "grade", quickly)
        patch.chdir(ROOT)
        main(["batch", "rotla", f"{folder}/class", "--csv", f"{folder}/scores.csv", "--unconfined"])


@pytest.fixture(scope="session")
def graded_class(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    write_class(folder / "class")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ocr, "ocr_version", lambda: None)
        run_batch(folder)
    return folder


@pytest.fixture
def scores(graded_class, tmp_path):
    """The test's own copy of batch's results."""
    return shutil.copytree(graded_class, tmp_path / "term") / "scores.csv"


@pytest.fixture
def regrade(scores):
    return lambda: run_batch(scores.parent)


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "ocr_version", lambda: None)


@pytest.fixture
def site(shipped, scores, monkeypatch):
    """The page's application, with each team's address by its folder's name."""
    monkeypatch.setattr(MarkingSession, "prepare", lambda *_: None)  # to spare the processor
    with closing(MarkingSession(shipped, scores)) as session:
        app = make_app(session)
        app.paths = {
            team.entry.name: f"/team/{key}/" for key, team in session.class_list().teams.items()
        }
        yield app
