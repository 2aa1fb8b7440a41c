"""A mixed class of twelve model-written teams: python -m tools.sample_class DIR"""

import random
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from autograder.diagram.model import Box
from tools import sample_diagrams as samples
from tools.diagrams import SITE, SOLUTIONS, planted

ASKS_KIND = '''

class Banner:
    """Cheers for an Adventurer."""

    def cheer(self):
        return "Hush!" if self.kind == "Thief" else "Hurrah!"
'''


def make_class(folder: Path) -> None:
    def team(number: int, name: str, data: bytes, solution: Path = SOLUTIONS[0]) -> Path:
        copy = folder / f"sample-team-{number:02}"
        shutil.copytree(solution, copy, ignore=shutil.ignore_patterns("__pycache__", "*.puml"))
        game = [sys.executable, "-B", "-m", "rotla", "--seed", str(500 + number)]
        captured = subprocess.run(game, cwd=copy, capture_output=True, check=True).stdout
        next(copy.rglob("SingleGameRun.txt")).write_bytes(captured)
        if name:
            (copy / name).write_bytes(data)
        return copy

    def picture(style: str, boxes: list[Box]) -> tuple[str, bytes]:
        suffix, make = (samples.SOURCES | samples.WORDS | samples.PICTURES)[style]
        return f"class_diagram{suffix}", make(boxes)

    by_name = {solution.name: solution for solution in SOLUTIONS}
    other = by_name["from_the_site"]
    true, others = samples.boxes_of(SOLUTIONS[0]), samples.boxes_of(other)
    stale = [box for box in others if box.name not in ("Facility", "Simulation")]
    stale = [
        replace(box, links={n: k for n, k in box.links.items() if n != "Facility"}) for box in stale
    ]
    first = team(1, *picture("PNG from PlantUML", stale), other)
    team(2, *picture("PDF with text", true))
    team(3, *picture("draw.io, compressed", planted(true, random.Random(3))[0]))
    team(4, "", b"", by_name["engine_referees"])
    team(5, *picture("JPEG, photographed sideways", others), other)
    procedural = team(6, "diagram.png", samples.typeset(samples.BIBLIOGRAPHY, "png"))
    with (procedural / "rotla" / "adventurers.py").open("a") as file:
        file.write(ASKS_KIND)
    team(7, "class_diagram.png", samples.plantuml_png(SITE[0].encode()))
    copier = team(8, *picture("SVG", others), other)
    shutil.copy(first / "SingleGameRun.txt", copier)
    broken = team(9, *picture("PlantUML", true)) / "rotla" / "room.py"
    broken.write_text(broken.read_text().replace("class Room:", "class Room"))
    twice = team(10, *picture("Mermaid", true))
    shutil.copytree(other / "rotla", twice / "older" / "rotla")
    team(11, "", b"", other)
    team(12, *picture("PDF, scanned", true))


if __name__ == "__main__":
    make_class(Path(sys.argv[1]))
