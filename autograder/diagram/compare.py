"""Compares a team's diagram with its code.

A *difference* is something that the files prove. A *doubt* is what they leave open, and is passed
to a person. A false difference is worse than a missed one.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from autograder.assignments import assignment_of
from autograder.diagram.boxes import BoxComparison, compare_boxes, with_code_names
from autograder.diagram.code import Code
from autograder.diagram.model import DRAWIO, HEIC, MAX_CHARACTERS, PICTURE, Box, Drawing
from autograder.diagram.names import NameMatcher
from autograder.diagram.notation import read_source
from autograder.diagram.words import find_mentions, find_titles, is_site_picture, vocabulary
from autograder.settings import Settings
from autograder.text import first_few

MOST_NAMED = 12
FEWEST_CLASSES = 3  # whose names a file must have, to be taken for a class diagram
# A file with such a name holds the design from before the code was written.
NAMES_A_PLAN = re.compile(
    r"(?i)plann|(?<![a-z])(plan|old|initial|original|before|draft)(?![a-z])|(?<!\d)2[\W_]1(?!\d)"
)
WORDS_ONLY = (
    "The arrows of {} were not checked, nor whether it has extra classes: it gave only words."
)

# The verdicts on what a drawing is.
CLASS_DIAGRAM, SITE_PICTURE, SOMETHING_ELSE, UNREAD = "class diagram", "site's", "other", "unread"


@dataclass
class DiagramComparison(BoxComparison):
    verdicts: list[str] = field(default_factory=list)  # one for each drawing
    compared: list[str] = field(default_factory=list)  # the names of the drawings that counted
    lacking: list[str] = field(default_factory=list)  # in the code only
    not_found: list[str] = field(default_factory=list)  # nowhere in the words that were read
    unknown_classes: list[str] = field(default_factory=list)  # with no box, but not proven lacking
    rejected: str = ""  # why none of the files was taken for the team's class diagram
    unread: list[str] = field(default_factory=list)  # a sentence on each file not read in full
    left_out: list[str] = field(default_factory=list)  # a sentence on each that did not count
    unshown: list[str] = field(default_factory=list)  # the HEIC photos

    @property
    def differences(self) -> list[str]:
        """Phrases such as "lacks Room", each of which completes "The diagram ..."."""
        return _filled(
            ("lacks {}", self.lacking),
            ("has {}, which the code lacks", self.extra),
            ("puts {}", [str(each) for each in self.inheritance]),
        )

    @property
    def names_not_found(self) -> str:
        verb = "were" if self.not_found[1:] else "was"
        return f"{_listed(self.not_found)} {verb} not found" if self.not_found else ""

    @property
    def observations(self) -> list[str]:
        """Like `differences`, for what is worth a look but is not proven."""
        words = f"was read as words only, and {self.names_not_found} in it"
        return list(filter(None, [self.rejected, words if self.not_found else ""]))

    @property
    def flags(self) -> list[str]:
        photos = _filled(("is a HEIC photo, which cannot be shown ({})", self.unshown))
        return [f"diagram {each}" for each in (*self.differences, *self.observations, *photos)]

    @property
    def doubts(self) -> list[str]:
        """Sentences on what was not checked."""
        return self.unread + _filled(
            ("Could not tell whether the diagram has a box for {}.", self.unknown_classes),
            ("Could not tell which class of the code, if any, is meant by {}.", self.unknown_boxes),
            ("Could not tell from the lines what is meant as the base of {}.", self.unknown_bases),
        )

    @property
    def agrees(self) -> bool:
        """Whether every class and its inheritance was checked, and is right."""
        return bool(self.compared) and not (self.flags or self.doubts)


def compare(code: Code, drawings: Sequence[Drawing], settings: Settings) -> DiagramComparison:
    verdicts = _verdicts(code, drawings, settings)
    judged = list(zip(drawings, verdicts, strict=True))
    # A plan counts only if nothing else is, or may be, the class diagram.
    has_later = any(v in (CLASS_DIAGRAM, UNREAD) and not _is_plan(d) for d, v in judged)
    sources = {_stem(d) for d, verdict in judged if verdict == CLASS_DIAGRAM and d.boxes}
    diagrams, others, unread, left_out = [], [], [], []
    for drawing, verdict in judged:
        name = drawing.name
        if verdict == SITE_PICTURE:
            left_out.append(f"{name} was left out, as the site's picture.")
        elif has_later and _is_plan(drawing):
            left_out.append(f"{name} was left out, as an earlier plan.")
        elif _stem(drawing) in sources and _may_be_an_export(drawing):
            left_out.append(f"{name} was left out, as a picture of the file with the same name.")
            others.append(drawing)
        elif verdict == SOMETHING_ELSE:
            left_out.append(f"{name} was not recognised as a class diagram.")
            others.append(drawing)
        else:
            if verdict == CLASS_DIAGRAM:
                diagrams.append(drawing)
            if drawing.unread:
                unread.append(f"{name} was not read: {drawing.unread}.")
            elif drawing.partial:
                unread.append(f"{name} was not read in full: {drawing.partial}.")
            elif verdict == UNREAD:
                unread.append(f"{name} was not read: the files before it had too much text.")
    result = _compare_diagrams(code, diagrams, others, all_read=not unread)
    result.verdicts = verdicts
    if not diagrams and not unread:
        result.rejected = _rejection(judged)
    else:
        result.left_out = list(dict.fromkeys(left_out))
    words_only = _filled((WORDS_ONLY, [each.name for each in diagrams if not each.boxes]))
    result.unread = [*dict.fromkeys(unread), *words_only]
    result.unshown = [drawing.name for drawing in drawings if drawing.format == HEIC]
    return result


def _compare_diagrams(
    code: Code, diagrams: list[Drawing], others: list[Drawing], all_read: bool
) -> DiagramComparison:
    """`others` do not count, but a class that has a title in one is not called lacking."""
    if not diagrams:
        return DiagramComparison()
    classes = list(dict.fromkeys(box.name for box in code.classes))
    wanted = list(dict.fromkeys(box.name for box in code.classes if not box.minor))
    names = NameMatcher(classes)
    boxed = [with_code_names(each.boxes, classes) for each in diagrams if each.boxes]
    words = [line for each in diagrams if not each.boxes for line in each.lines]
    found = _best_view(code, boxed, set(wanted), all_read and not words)
    result = DiagramComparison(**vars(found))
    result.compared = list(dict.fromkeys(drawing.name for drawing in diagrams))
    boxes = [box for each in boxed for box in each]
    shown = {box.name for box in boxes}.intersection(classes) | find_titles(words, names)
    absent = [name for name in wanted if name not in shown]
    titles = [box.title or box.name for box in boxes if box.title or box.name not in classes]
    unplaced = [line for drawing in diagrams for line in drawing.unplaced]
    named = (
        find_mentions([*words, *unplaced, *titles], NameMatcher(absent), shown) if absent else set()
    )
    # In draw.io, what seems to be a row of one class may be the title of another.
    for drawing in (*others, *(each for each in diagrams if each.format == DRAWIO)):
        named |= find_titles(drawing.lines, names)
    unknown = NameMatcher(found.unknown_boxes)
    for name in absent:
        if name in named or not all_read or find_mentions([name], unknown):
            result.unknown_classes.append(name)
        else:
            (result.not_found if words else result.lacking).append(name)
    return result


def _best_view(
    code: Code, boxed: list[list[Box]], wanted: set[str], is_whole: bool
) -> BoxComparison:
    """Several files may be parts of one diagram or versions of it. The kinder reading counts."""
    merged = [box for boxes in boxed for box in boxes]
    covered = {box.name for box in merged} & wanted
    versions = [each for each in boxed if boxed[1:] and {box.name for box in each} >= covered]
    return min(
        (compare_boxes(code, view, is_whole) for view in (merged, *versions)),
        key=lambda each: len(each.extra) + len(each.inheritance),
    )


def _verdicts(code: Code, drawings: Sequence[Drawing], settings: Settings) -> list[str]:
    assignment = assignment_of(settings)
    required = (*assignment.kinds, *assignment.classes)
    written = [box.name for box in code.classes]
    in_code = NameMatcher(written)
    # The required names let a class diagram be recognised even if the code has no classes.
    names = NameMatcher([*written, *(name for name in required if not in_code.find(name))])
    pictures = [
        vocabulary(read_source("", "PlantUML", text).lines) for text in settings.site_pictures
    ]
    own = vocabulary(word for box in code.classes for word in (box.name, *box.fields, *box.methods))
    verdicts, size = [], 0
    for drawing in drawings:
        # The limit is on all the drawings together, so that many files cannot stall the grader.
        within_limit = size < MAX_CHARACTERS
        verdicts.append(_verdict(drawing, names, pictures, own) if within_limit else UNREAD)
        size += sum(len(line) + 1 for line in (*drawing.lines, *drawing.unplaced))
    return verdicts


def _verdict(
    drawing: Drawing, names: NameMatcher, pictures: list[Counter[str]], own: Counter[str]
) -> str:
    if drawing.unread:
        return UNREAD
    boxes = drawing.boxes or []
    has_links = any(box.links for box in boxes)  # the site's pictures have none
    if not has_links and is_site_picture(vocabulary(drawing.lines), pictures, own):
        return SITE_PICTURE
    if any((box.bases and not box.plain) or names.find(box.name) for box in boxes):
        return CLASS_DIAGRAM
    if len(find_titles(drawing.lines, names)) >= FEWEST_CLASSES:
        return CLASS_DIAGRAM
    return UNREAD if drawing.partial else SOMETHING_ELSE


def _rejection(judged: list[tuple[Drawing, str]]) -> str:
    for wanted, words in (
        (SITE_PICTURE, "seems to be the site's own picture of the starter"),
        (SOMETHING_ELSE, "was not recognised as a class diagram"),
    ):
        if files := [drawing.name for drawing, verdict in judged if verdict == wanted]:
            return f"{words} ({_listed(files)})"
    return ""


def _is_plan(drawing: Drawing) -> bool:
    return bool(NAMES_A_PLAN.search(drawing.name.rpartition("/")[2]))


def _stem(drawing: Drawing) -> str:
    return drawing.name.rpartition("/")[2].partition(".")[0]


def _may_be_an_export(drawing: Drawing) -> bool:
    return drawing.boxes is None and drawing.format in (PICTURE, "OCR", "PDF", "SVG")


def _filled(*forms: tuple[str, list[str]]) -> list[str]:
    return [form.format(_listed(names)) for form, names in forms if names]


def _listed(names: list[str]) -> str:
    return first_few(list(dict.fromkeys(names)), MOST_NAMED)
