"""Finds classes in a diagram of which only the words could be read, such as a PDF or a PNG."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from autograder.rotla.diagram.members import MARKUP
from autograder.rotla.diagram.names import NameMatcher, lookalike_key

DECORATIONS = {"abstract", "class", "interface", "enum", "abc", "dataclass", "extends", "rotla"}
MOST_OTHER_WORDS = 2  # beside a class's name; a line with more is a sentence
SAME_PICTURE = 0.88  # the share of a picture's words that survives a screenshot and OCR
MOST_OWN_WORDS = 2  # from the team's code, that a copy of the site's picture may have


class FoundClasses(NamedTuple):
    titles: set[str]  # classes whose name stands alone, as at the top of a box
    named: set[str]  # the titles, and classes whose name shares a line with a few other words


def find_classes(lines: list[str], names: NameMatcher) -> FoundClasses:
    """The classes that seem to have a box. A field's type or name does not count as a box."""
    # What follows a colon or a bracket is a type, a parameter or a base.
    heads = [re.split(r"[:(\[<=]", MARKUP.sub(" ", line), maxsplit=1)[0] for line in lines]
    wrapped = [f"{a} {b}" for a, b in pairwise(heads) if a.isalpha() and b.isalpha()]
    found: list[tuple[str, str, bool]] = []
    for head in dict.fromkeys([*heads, *wrapped]):
        words = [word for word in re.findall(r"\w+", head) if word.lower() not in DECORATIONS]
        if len(words) > 12:
            continue
        matches = list(_matches(words, names))
        others = sum(len(word) > 1 for word, name in matches if not name)
        if others <= MOST_OTHER_WORDS:
            found += [(word, name, not others) for word, name in matches if name]
    # If most titles start with a capital, then `room` and `dice` are fields or labels.
    capitals = [each for each in found if each[0][0].isupper() or not each[1][0].isupper()]
    if 2 * len({name for _, name, _ in capitals}) >= len({name for _, name, _ in found}):
        found = capitals
    return FoundClasses({name for _, name, alone in found if alone}, {name for _, name, _ in found})


def _matches(words: list[str], names: NameMatcher) -> Iterator[tuple[str, str | None]]:
    """Each run of words with the class that it names, if any. "Game Engine" is one run."""
    while words:
        for count in range(min(3, len(words)), 0, -1):
            run = "".join(words[:count])
            name = names.find(run)
            if count == 1 or (name and name != names.find("".join(words[1:count]))):
                break
        # OCR may join the letter in PlantUML's class icon to the name, as in "CRoom".
        yield run, name or (names.find(run[1:]) if re.match("[CAIE][A-Z][a-z]", run) else None)
        words = words[count:]


def vocabulary(lines: Iterable[str]) -> Counter[str]:
    text = re.sub(r"\{abstract\}|\{static\}|</?b>|\\n", " ", "\n".join(lines))
    return Counter(lookalike_key(word) for word in re.findall(r"[^\W\d_]{3,}", text))


def is_site_picture(words: Counter[str], pictures: list[Counter[str]], own: Counter[str]) -> bool:
    """Whether it shows one of the site's pictures whole, and nothing more of the team's code."""
    shown = any((words & each).total() >= SAME_PICTURE * each.total() > 0 for each in pictures)
    added = (words.keys() & own.keys()).difference(*pictures)
    return shown and len(added) <= MOST_OWN_WORDS
