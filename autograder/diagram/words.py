"""Finds the names of classes in text: in a title, or in a diagram that gave only its words."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from itertools import pairwise

from autograder.diagram.members import MARKUP
from autograder.diagram.names import NameMatcher, lookalike_key

DECORATIONS = {"abstract", "class", "interface", "enum", "abc", "dataclass"}
MOST_PARTS = 5  # of a name, as GameEngine has two
SAME_PICTURE = 0.88  # the share of a picture's words that survives a screenshot and OCR
MOST_OWN_WORDS = 2  # from the team's code, that a copy of the site's picture may have


def title_of(line: str) -> str:
    """The part of a line that may name a class, without its stereotype, bases or type."""
    parts = re.split(r"[:()\[\]<>=]|\b(?:extends|implements)\b", MARKUP.sub(" ", line))
    return next((" ".join(part.split()) for part in parts if _own_words(part)), "")


def title_words(line: str) -> list[str]:
    """The words of the title, without its package and without words such as "abstract"."""
    return _own_words(title_of(line))


def _own_words(text: str) -> list[str]:
    words = re.findall(r"\w+", re.sub(r"\b\w+\.(?=\w)", "", text))
    return [word for word in words if word.lower() not in DECORATIONS]


def find_titles(lines: list[str], names: NameMatcher) -> set[str]:
    """The classes whose name stands alone, as at the top of a box."""
    # OCR reads the letter in PlantUML's class icon, and may join it to the name, as in "CRoom".
    heads = [" ".join(word for word in title_words(line) if word[1:]) for line in lines]
    heads += [f"{a} {b}" for a, b in pairwise(heads) if a and b]
    heads += [line for line in lines if line.replace(" ", "").isalpha()]
    heads += [head[1:] for head in heads if re.match("[CAIE][A-Z][a-z]", head)]
    found = [(head, name) for head in set(heads) if (name := names.find(head))]
    # If most titles start with a capital, then `room` and `dice` may be fields or labels.
    capitals = {name for head, name in found if head[0].isupper() or not name[0].isupper()}
    every = {name for _, name in found}
    return capitals if 2 * len(capitals) >= len(every) else every


def find_mentions(
    lines: Iterable[str], names: NameMatcher, others: Container[str] = ()
) -> set[str]:
    """The names that are anywhere in the text, unless as a part of one of the `others`."""
    words = ("-" if word in others else word for word in re.findall(r"\w+", " ".join(lines)))
    parts = re.split(r"[ _]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ".join(words))
    runs = {
        "".join(parts[start : start + count])
        for start in range(len(parts))
        for count in range(1, MOST_PARTS + 1)
    }
    return {name for run in runs if "-" not in run and (name := names.find(run))}


def vocabulary(lines: Iterable[str]) -> Counter[str]:
    text = re.sub(r"\{abstract\}|\{static\}|</?b>|\\n", " ", "\n".join(lines))
    return Counter(lookalike_key(word) for word in re.findall(r"[^\W\d_]{3,}", text))


def is_site_picture(words: Counter[str], pictures: list[Counter[str]], own: Counter[str]) -> bool:
    """Whether it shows one of the site's pictures whole, and nothing more of the team's code."""
    shown = any((words & each).total() >= SAME_PICTURE * each.total() > 0 for each in pictures)
    added = (words.keys() & own.keys()).difference(*pictures)
    return shown and len(added) <= MOST_OWN_WORDS
