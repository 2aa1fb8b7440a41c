"""Finds the differences between a team's diagram and its code, and omits any that is in doubt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.rotla.diagram.code import Code
from autograder.rotla.diagram.model import DRAWIO, MAX_CHARACTERS, Box, Drawing, ancestors
from autograder.rotla.diagram.names import NameMatcher, normalised
from autograder.rotla.diagram.notation import read_source
from autograder.rotla.diagram.words import find_classes, is_site_picture, vocabulary
from autograder.rotla.names import ADVENTURERS, CREATURES

MOST_NAMED = 12
FEWEST_CLASSES = 3  # whose names a file must have, to be taken for a class diagram
REQUIRED = (*ADVENTURERS, *CREATURES, "Adventurer", "Creature", "GameEngine", "Room")
# A diagram may show these without the code defining them.
LIBRARY = """ABC ABCMeta Protocol Generic Enum IntEnum StrEnum NamedTuple Exception Random object
list dict set tuple str int float bool deque ArgumentParser main rotla""".split()  # noqa: SIM905
# A file with such a name holds the design from before the code was written.
NAMES_A_PLAN = re.compile(
    r"(?i)plann|(?<![a-z])(plan|old|initial|original|before|draft)(?![a-z])|(?<!\d)2[\W_]1(?!\d)"
)

# The verdicts on what a drawing is.
CLASS_DIAGRAM, SITE_PICTURE, SOMETHING_ELSE, UNREAD = "class diagram", "site's", "other", "unread"


class Inheritance(NamedTuple):
    """A class whose bases in the diagram are not its bases in the code."""

    child: str
    drawn: list[str]
    written: list[str]

    def __str__(self) -> str:
        drawn, written = (" and ".join(bases) or "nothing" for bases in (self.drawn, self.written))
        return f"{self.child} under {drawn} (code: {written})"


@dataclass
class DiagramComparison:
    verdicts: list[str] = field(default_factory=list)  # one for each drawing
    compared: list[str] = field(default_factory=list)  # the names of the drawings that counted
    lacking: list[str] = field(default_factory=list)  # in the code only
    extra: list[str] = field(default_factory=list)  # in the diagram only
    inheritance: list[Inheritance] = field(default_factory=list)
    stray_members: list[str] = field(default_factory=list)  # drawn, and nowhere in the code
    knows_boxes: bool = False  # False if only words were read, which can show only `lacking`
    rejected: str = ""  # why none of the files is the team's class diagram

    @property
    def differences(self) -> list[str]:
        """Phrases such as "lacks Room", each of which completes "The diagram ..."."""
        parts = [
            ("lacks {}", self.lacking),
            ("has {}, which the code lacks", self.extra),
            ("puts {}", [str(each) for each in self.inheritance]),
        ]
        found = [form.format(_listed(names)) for form, names in parts if names]
        return [self.rejected] if self.rejected else found

    @property
    def flags(self) -> list[str]:
        return [f"diagram {difference}" for difference in self.differences]


def compare(
    code: Code, drawings: Sequence[Drawing], site_pictures: Iterable[str]
) -> DiagramComparison:
    """`site_pictures` are the PlantUML sources of the site's pictures of the starter."""
    written = [box.name for box in code.classes]
    in_code = NameMatcher(written)
    # The required names let a class diagram be recognised even if the code has no classes.
    names = NameMatcher([*written, *(name for name in REQUIRED if not in_code.find(name))])
    pictures = [vocabulary(read_source("", "PlantUML", text).lines) for text in site_pictures]
    own = vocabulary(word for box in code.classes for word in (box.name, *box.fields, *box.methods))
    result, size = DiagramComparison(), 0
    for drawing in drawings:
        # The limit is on all the drawings together, so that many files cannot stall the grader.
        within_limit = size < MAX_CHARACTERS
        result.verdicts.append(_verdict(drawing, names, pictures, own) if within_limit else UNREAD)
        size += sum(len(line) + 1 for line in drawing.lines)
    judged = list(zip(drawings, result.verdicts, strict=True))
    diagrams = [drawing for drawing, verdict in judged if verdict == CLASS_DIAGRAM]
    unread = [drawing for drawing, verdict in judged if verdict == UNREAD]
    current = [drawing for drawing in diagrams if not NAMES_A_PLAN.search(_file_name(drawing))]
    if not current and any(not NAMES_A_PLAN.search(_file_name(drawing)) for drawing in unread):
        return result  # the final diagram may be the file that could not be read
    if not diagrams:
        if not unread:
            result.rejected = _rejection(judged)
        return result
    diagrams = current or diagrams
    result.compared = list(dict.fromkeys(drawing.name for drawing in diagrams))
    shown = set().union(*(_shown(drawing, names) for drawing in diagrams))
    # An unread picture may hold the classes that seem to be lacking. One that is named like a
    # compared file (uml.png beside uml.puml) is taken to be an export of that file.
    stems = {_file_name(drawing).partition(".")[0] for drawing in diagrams}
    more = any(_file_name(drawing).partition(".")[0] not in stems for drawing in unread)
    wanted = list(dict.fromkeys(box.name for box in code.classes if not box.minor))
    if not any(drawing.partial for drawing in diagrams) and not more:
        result.lacking = [name for name in wanted if name not in shown]
    if boxed := [drawing.boxes for drawing in diagrams if drawing.boxes]:
        # Several files may be parts of one diagram or versions of it. Both readings are tried,
        # and the one with fewer differences counts.
        merged = [box for boxes in boxed for box in boxes]
        covered = _matched(merged, names).intersection(wanted)
        views = [merged, *(boxes for boxes in boxed if _matched(boxes, names) >= covered)]
        best = min(
            (_compare_boxes(code, view) for view in views),
            key=lambda each: len(each.extra) + len(each.inheritance),
        )
        result.extra, result.inheritance = best.extra, best.inheritance
        result.stray_members, result.knows_boxes = best.stray_members, True
    return result


def _file_name(drawing: Drawing) -> str:
    return drawing.name.rpartition("/")[2]


def _verdict(
    drawing: Drawing, names: NameMatcher, pictures: list[Counter[str]], own: Counter[str]
) -> str:
    if drawing.unread:
        return UNREAD
    has_links = any(box.links for box in drawing.boxes or ())  # the site's pictures have none
    if not has_links and is_site_picture(vocabulary(drawing.lines), pictures, own):
        return SITE_PICTURE
    if drawing.boxes and (_matched(drawing.boxes, names) or any(b.bases for b in drawing.boxes)):
        return CLASS_DIAGRAM
    if len(find_classes(drawing.lines, names).titles) >= FEWEST_CLASSES:
        return CLASS_DIAGRAM
    return UNREAD if drawing.partial else SOMETHING_ELSE


def _rejection(judged: list[tuple[Drawing, str]]) -> str:
    for wanted, words in (
        (SITE_PICTURE, "is the site's own picture of the starter"),
        (SOMETHING_ELSE, "seems to be no class diagram"),
    ):
        if files := [drawing.name for drawing, verdict in judged if verdict == wanted]:
            return f"{words} ({_listed(list(dict.fromkeys(files)))})"
    return ""


def _matched(boxes: Iterable[Box], names: NameMatcher) -> set[str]:
    return {name for box in boxes if (name := names.find(box.name))}


def _shown(drawing: Drawing, names: NameMatcher) -> set[str]:
    """The classes that a drawing has."""
    shown = _matched(drawing.boxes or (), names)
    # In draw.io a class's name may be free text that lies over a shape, so its words count too.
    if drawing.boxes and drawing.format != DRAWIO:
        return shown
    found = find_classes(drawing.lines, names)
    return shown | (found.titles if drawing.boxes else found.named)


def _compare_boxes(code: Code, boxes: list[Box]) -> DiagramComparison:
    names = NameMatcher(box.name for box in code.classes)
    written: dict[str, list[str]] = {}
    for box in code.classes:
        written.setdefault(box.name, []).extend(box.bases)
    drawn: dict[str, list[str]] = {}
    for box in boxes:
        bases = [names.find(base) or base for base in box.bases]
        drawn.setdefault(names.find(box.name) or box.name, []).extend(bases)
    known = {normalised(name) for name in (*LIBRARY, *code.other_names)}
    extra = [
        box.name
        for box in boxes
        if not (box.minor or names.find(box.name) or normalised(box.name) in known)
    ]
    loose = _matched((box for box in boxes if box.loose), names)
    return DiagramComparison(
        extra=list(dict.fromkeys(extra)),
        inheritance=list(_inheritance(drawn, written, loose)),
        stray_members=list(_stray_members(code, boxes, names)),
    )


def _inheritance(
    drawn: dict[str, list[str]], written: dict[str, list[str]], loose: set[str]
) -> Iterator[Inheritance]:
    """Compares only classes that both sides have, so a missing base is not reported per child."""
    shared = [name for name in written if name in drawn]
    # A class can implement a Protocol without listing it as a base.
    protocols = {name for name in shared if "Protocol" in written[name]}
    for name in shared:
        in_diagram, in_code = (_nearest(name, side, set(shared)) for side in (drawn, written))
        invented = in_diagram - protocols - ancestors(name, written)
        missing = set() if name in loose else in_code - ancestors(name, drawn)
        if invented or missing:
            yield Inheritance(name, sorted(in_diagram), sorted(in_code))


def _nearest(name: str, bases: dict[str, list[str]], shared: set[str]) -> set[str]:
    """The class's bases, with each one that only one side has replaced by its own bases."""
    unshared = {each: above for each, above in bases.items() if each == name or each not in shared}
    return ancestors(name, unshared) & shared


def _stray_members(code: Code, boxes: list[Box], names: NameMatcher) -> Iterator[str]:
    members = NameMatcher({name for box in code.classes for name in (*box.fields, *box.methods)})
    for box in boxes:
        if owner := names.find(box.name):
            for member in (*box.fields, *box.methods):
                if not (members.find(member) or names.find(member) or member == "__init__"):
                    yield f"{owner}.{member}"


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
