"""Finds the six OO terms in a line of text, in any form and however they are misspelt."""

import re
from difflib import get_close_matches
from functools import lru_cache

TERMS = {
    "Inheritance": r"\binherit",
    "Polymorphism": r"\bpolymorph",
    "Cohesion": r"\bcohesi",
    "Identity": r"\bidentit",
    "Encapsulation": r"\bencapsulat",
    "Abstraction": r"\babstract(?!method)",
}
_OTHER_FORMS = {"polymorphic": "Polymorphism", "encapsulated": "Encapsulation"}
_SPELLINGS = {term.lower(): term for term in TERMS} | _OTHER_FORMS
_MAY_BE_A_TERM = re.compile(r"\b(?:[ei][mn]|ab|as|po|pl|co|ch|id|ih|ec)[a-z]{5,13}\b")
# Real words that would otherwise be taken for a misspelt term.
_OTHER_WORDS = {"identify", "indemnity", "abstractmethod", "abstention", "escalation", "abreaction"}


def terms_in(line: str) -> set[str]:
    line = line.lower()
    spelt = {term for term, stem in TERMS.items() if re.search(stem, line)}
    return spelt.union(filter(None, map(_meant, _MAY_BE_A_TERM.findall(line))))


def is_misspelt(word: str, right: str, likeness: float = 0.8) -> bool:
    return bool(get_close_matches(word, [right], cutoff=likeness))


@lru_cache(maxsize=4096)
def _meant(word: str) -> str | None:
    near = [] if word in _OTHER_WORDS else get_close_matches(word, _SPELLINGS, 1, cutoff=0.8)
    return _SPELLINGS[near[0]] if near else None
