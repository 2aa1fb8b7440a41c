"""Compares a diagram's boxes with the code's classes: which is which, and what each inherits."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from autograder.diagram.code import Code
from autograder.diagram.model import Box, ancestors
from autograder.diagram.names import NameMatcher, normalised
from autograder.diagram.words import find_mentions, title_words

# A diagram may show these without the code naming them.
LIBRARY = """ABC ABCMeta Protocol Generic Enum IntEnum StrEnum NamedTuple Exception Random object
list dict set tuple str int float bool deque ArgumentParser main""".split()  # noqa: SIM905

Bases = dict[str, list[str]]  # by class


class Inheritance(NamedTuple):
    """A class whose bases in the diagram are not its bases in the code."""

    child: str
    drawn: list[str]
    written: list[str]

    def __str__(self) -> str:
        drawn, written = (" and ".join(bases) or "nothing" for bases in (self.drawn, self.written))
        return f"{self.child} under {drawn} (code: {written})"


@dataclass
class BoxComparison:
    extra: list[str] = field(default_factory=list)  # in the diagram only
    inheritance: list[Inheritance] = field(default_factory=list)
    stray_members: list[str] = field(default_factory=list)  # drawn, and nowhere in the code
    unknown_boxes: list[str] = field(default_factory=list)  # not in the code, but not proven extra
    unknown_bases: list[str] = field(default_factory=list)  # the classes whose lines are unclear


def with_code_names(boxes: list[Box], classes: list[str]) -> list[Box]:
    """The boxes, each under the name of the class that it stands for, if there is one."""
    meant: dict[str, str] = {}
    # A misspelt title can stand only for a class that has no box with its exact name.
    for exactly in (True, False):
        names = NameMatcher(name for name in classes if name not in meant.values())
        for box in boxes:
            titles = (box.title, box.name)
            for title in (*titles, *(" ".join(title_words(each)) for each in titles)):
                name = names.find(title)
                if name and not (exactly and normalised(name) != normalised(title)):
                    meant.setdefault(box.name, name)

    def renamed(box: Box) -> Box:
        name = meant.get(box.name, box.name)
        # A title may name the base, as in "Seeker(Piece)".
        in_title = {meant.get(word, word) for word in _words(box.title)} & set(classes) - {name}
        guessed = [*box.guessed_bases, *(in_title - set(_words(box.name)))]
        return replace(
            box,
            name=name,
            bases=[meant.get(base, base) for base in box.bases],
            guessed_bases=[meant.get(base, base) for base in guessed],
            links={meant.get(target, target): kind for target, kind in box.links.items()},
        )

    return [renamed(box) for box in boxes]


def compare_boxes(code: Code, boxes: list[Box], is_whole: bool) -> BoxComparison:
    """`boxes` have the code's names. Unless `is_whole`, more lines may be drawn elsewhere."""
    classes = {box.name for box in code.classes}
    known = {normalised(name) for name in (*LIBRARY, *code.other_names)}
    strangers = [b for b in boxes if b.name not in classes and normalised(b.name) not in known]
    unmatched = sorted(classes - {box.name for box in boxes})
    names, absent = NameMatcher(sorted(classes)), NameMatcher(unmatched)
    shortened = find_mentions(unmatched, NameMatcher(box.name for box in strangers))
    result = BoxComparison(stray_members=list(_stray_members(code, boxes)))
    for box in strangers:
        # It may be a class of the code under a shorter, a longer or a misspelt name.
        is_like = (
            box.name in shortened
            or find_mentions([box.title or box.name], absent)
            or any(map(names.find, [box.name, *box.name.split()]))
        )
        listed = result.unknown_boxes if box.minor or box.plain or is_like else result.extra
        if box.name not in listed:
            listed.append(box.name)
    _add_inheritance(result, code, boxes, is_whole)
    return result


def _add_inheritance(result: BoxComparison, code: Code, boxes: list[Box], is_whole: bool) -> None:
    """Compares only classes that both sides have, so a missing base is not reported per child."""
    written: Bases = defaultdict(list)
    drawn: Bases = defaultdict(list)
    guessed: Bases = defaultdict(list)
    joined: dict[str, set[str]] = defaultdict(set)  # by anything but an inheritance arrow
    for box in code.classes:
        written[box.name] += box.bases
    for box in boxes:
        drawn[box.name] += box.bases
        guessed[box.name] += box.bases + box.guessed_bases
        joined[box.name].update(box.links, box.guessed_bases, _words(" ".join(box.fields)))
        for target in (*box.links, *box.guessed_bases):
            joined[target].add(box.name)
    shared = written.keys() & drawn.keys()
    strangers = drawn.keys() - shared
    loose = {box.name for box in boxes if box.loose}
    unparsed = {box.name for box in code.classes if box.loose}
    # A class can implement a Protocol without listing it as a base.
    protocols = {name for name in shared if "Protocol" in written[name]}
    for name in (name for name in written if name in shared):
        in_code, allowed = _above(name, written, shared) & shared, ancestors(name, written)
        wrong = (_above(name, guessed, shared) & shared) - protocols - allowed
        missing = in_code - ancestors(name, guessed)
        path = _above(name, drawn, shared)
        in_diagram, own = path & shared, {name, *(path - shared)}
        # An arrow is known to be missing only if no other line could be meant for it.
        could_be = any(joined[each] & (missing | strangers) for each in own)
        could_be |= bool(loose & (own | missing)) or not is_whole
        is_wrong = wrong & in_diagram and unparsed.isdisjoint({name, *allowed})
        if is_wrong or (missing and not could_be):
            result.inheritance.append(Inheritance(name, sorted(in_diagram), sorted(in_code)))
        elif wrong or missing:
            result.unknown_bases.append(name)


def _above(name: str, bases: Bases, shared: set[str]) -> set[str]:
    """The class's bases, and those of each base that only one side has."""
    return ancestors(
        name, {key: up for key, up in bases.items() if key == name or key not in shared}
    )


def _stray_members(code: Code, boxes: list[Box]) -> Iterator[str]:
    classes = {box.name for box in code.classes}
    written = [name for box in code.classes for name in (*box.fields, *box.methods)]
    members = NameMatcher({*written, *code.other_names, "__init__"})
    names = NameMatcher(classes)
    for box in (box for box in boxes if box.name in classes):
        for member in (*box.fields, *box.methods):
            words = [word for word in member.split() if word not in classes]
            if not (any(map(members.find, (member, *words))) or names.find(member)):
                yield f"{box.name}.{member}"


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
