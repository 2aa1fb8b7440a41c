"""Matches class names, allowing for letter case, plurals, typing errors and OCR's misreadings."""

import re
from collections.abc import Iterable

LOOKALIKES = str.maketrans("i1|05cv", "llloseu")
# Shorter names must be spelt right: one letter turns Room into Roam, and Dice into Nice.
SHORTEST_TO_MISREAD = 5
LONGEST_NAME = 60


def normalised(name: str) -> str:
    """Lower case without separators, so that GameEngine matches game_engine and "Game Engine"."""
    return re.sub(r"[\W_]", "", name[:LONGEST_NAME]).lower()


def singular(name: str) -> str:
    word = re.sub(r"(?<=..)ies$", "y", normalised(name))
    word = re.sub(r"(?<=ss|sh|ch)es$|(?<=[^s])s$", "", word)
    return {"die": "dice", "dy": "dice", "thieve": "thief"}.get(word, word)


def lookalike_key(name: str) -> str:
    """Equal for names that OCR confuses, such as Room and R00m."""
    return singular(name).replace("rn", "m").translate(LOOKALIKES)


def _with_a_letter_dropped(name: str) -> list[str]:
    """The name and its variants. Two names that are one typing error apart share one of these."""
    word = singular(name)
    if len(word) < SHORTEST_TO_MISREAD:
        return [word]
    return [word, *(word[:index] + word[index + 1 :] for index in range(len(word)))]


class NameMatcher:
    """Finds which of some names a word stands for. A look-up is as fast for many as for few."""

    def __init__(self, names: Iterable[str]) -> None:
        names = [name for name in names if normalised(name)]
        self._alike = [
            (key, {key(name): name for name in reversed(names)})
            for key in (str, normalised, singular, lookalike_key)
        ]
        self._by_variant: dict[str, list[str]] = {}
        for name in names:
            for variant in _with_a_letter_dropped(name):
                self._by_variant.setdefault(variant, []).append(name)

    def find(self, word: str) -> str | None:
        for key, names in self._alike:
            if name := names.get(key(word)):
                return name
        variants = _with_a_letter_dropped(word)
        near = [name for variant in variants for name in self._by_variant.get(variant, [])[:3]]
        # "Sneeker" is one letter from both Sneaker and Seeker. A changed letter is more likely than
        # an added one, so the name of the same length wins.
        return min(near, key=lambda name: abs(len(name) - len(word)), default=None)
