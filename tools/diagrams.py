"""`make diagrams`: what the comparison misses and invents, on model-made diagrams."""

import random
import resource
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from autograder.diagram.compare import DiagramComparison, compare
from autograder.diagram.model import PICTURE, Box
from autograder.diagram.read import read_diagram
from autograder.documents.source import Source
from coursepack.course import Course
from coursepack.generate.settings import make_settings
from coursepack.uploads.ocr import read_picture
from tools import sample_diagrams as samples

COURSE = Course(Path(__file__).parent.parent)
SETTINGS = make_settings(COURSE, "rotla")
SITE = SETTINGS.site_pictures
SOLUTIONS = [COURSE.reference("rotla"), *sorted(COURSE.root.glob("verification/solutions/rotla/*"))]
KINDS = ("lacking", "extra", "inheritance")
Differences = set[tuple[str, str]]  # a kind, and a class


def planted(boxes: list[Box], generator: random.Random) -> tuple[list[Box], Differences]:
    """Without a leaf and a class that others name, with a class too many and one re-parented."""
    parents = {base for box in boxes for base in box.bases}
    leaf, moved = generator.sample([b for b in boxes if b.bases and b.name not in parents], 2)
    named = sorted({target for box in boxes for target in box.links} - parents - {leaf.name})
    gone = {leaf.name, generator.choice([name for name in named if name != moved.name])}
    wrong = generator.choice(sorted(parents - set(moved.bases)))
    extra = Box(generator.choice(["Treasure", "Logger", "Weapon"]), fields=["value"])
    kept = [replace(b, bases=[wrong]) if b is moved else b for b in boxes if b.name not in gone]
    expected = {("extra", extra.name), ("inheritance", moved.name)}
    return [*kept, extra], expected | {("lacking", name) for name in gone}


def compared(solution: Path, name: str, data: bytes) -> DiagramComparison:
    source = Source()
    for path in sorted((solution / "rotla").rglob("*.py")):
        source.add(path.name, path.read_bytes())
    source.finish()
    drawings = read_diagram(name, data)
    if drawings[0].format == PICTURE:
        drawings = [read_picture(name, data)]
    if drawings[0].unread:
        sys.exit(f"{name} was not read: {drawings[0].unread}")
    return compare(source.code, drawings, SETTINGS)


def reported(result: DiagramComparison) -> Differences:
    found = {("lacking", name) for name in result.lacking + result.not_found}
    found |= {("extra", name) for name in result.extra}
    found |= {("inheritance", each.child) for each in result.inheritance}
    return found | ({("rejected", result.rejected)} if result.rejected else set())


def cases(style: str, count: int) -> Iterator[tuple[Path, list[Box], Differences]]:
    """Half are true to the code, and a third have names only."""
    generator = random.Random(style)
    start = generator.randrange(len(SOLUTIONS))
    for index in range(count):
        solution = SOLUTIONS[(start + index + index // len(SOLUTIONS)) % len(SOLUTIONS)]
        boxes = samples.boxes_of(solution)
        boxes, expected = planted(boxes, generator) if index % 2 else (boxes, set())
        if index % 3 == 2:
            boxes = [replace(box, fields=[], methods=[]) for box in boxes]
        yield solution, boxes, expected


def measure(style: str, maker: samples.Style, count: int) -> None:
    tally: Counter[str] = Counter()
    slips = []
    for solution, boxes, expected in cases(style, count):
        data = maker[1](boxes)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        result = compared(solution, f"diagram{maker[0]}", data)
        found, doubted = reported(result), {("lacking", name) for name in result.unknown_classes}
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        tally["seconds"] += round(sum(after[:2]) - sum(before[:2]))
        tally.update(f"planted {kind}" for kind, _ in expected)
        tally.update(kind for kind, _ in expected & found)
        tally.update(
            invented=len(found - expected), doubted=len(doubted & expected), boxes=len(boxes)
        )
        slips += [f"invented {each}" for each in found - expected]
        slips += [f"missed {each}" for each in expected - found - doubted if each[0] == "lacking"]
    shares = " | ".join(f"{tally[kind]} of {tally[f'planted {kind}']}" for kind in KINDS)
    others = f"{tally['doubted']} | {tally['invented']}"
    row = f"{style} | {count} | {tally['boxes']} | {shares} | {others}"
    print(f"| {row} | {tally['seconds'] / count:.0f} |", *slips, sep="\n    ", flush=True)


def rejections() -> None:
    game = (SOLUTIONS[0] / "SingleGameRun.txt").read_text("utf-8").splitlines()[:30]
    board = "\n".join(["```", *game, "```"])
    files = {
        "a bibliography.png": samples.typeset(samples.BIBLIOGRAPHY, "png"),
        "a bibliography.pdf": samples.typeset(samples.BIBLIOGRAPHY),
        "a board.png": samples.typeset(board, "png"),
        **{f"site {n}.png": samples.plantuml_png(text.encode()) for n, text in enumerate(SITE, 1)},
    }
    for name, data in files.items():
        print(f"{name}: {compared(SOLUTIONS[0], name, data).flags}", flush=True)


def main() -> None:
    print("Style | Diagrams | Classes | Lacking | Extra | Base | In doubt | Invented | Seconds")
    for styles, count in ((samples.SOURCES, 24), (samples.WORDS, 24), (samples.PICTURES, 6)):
        for style, maker in styles.items():
            measure(style, maker, count)
    rejections()


if __name__ == "__main__":
    main()
