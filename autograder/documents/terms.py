"""Finds OO terms in a line of text, in any form and however they are misspelt."""

import re
from collections.abc import Collection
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


def terms_in(line: str, terms: Collection[str] = TERMS) -> set[str]:
    """The six in TERMS are known best. Any other is found by its stem, or with a slip in it."""
    line = line.lower()
    found = {term for term in terms if re.search(TERMS.get(term) or _stem(term), line)}
    found.update(filter(None, map(_meant, _MAY_BE_A_TERM.findall(line))))
    for term in (term for term in terms if term not in TERMS and term not in found):
        alike = re.findall(rf"\b{re.escape(term[:2].lower())}[a-z]{{4,20}}\b", line[:2000])
        if any(
            is_misspelt(word, term.lower(), 0.86) and word not in term.lower() for word in alike
        ):
            found.add(term)
    return found.intersection(terms)


def _stem(term: str) -> str:
    return r"(?<![a-z])" + r"[\W_]?".join(map(re.escape, term.lower().removesuffix("y").split()))


def is_misspelt(word: str, right: str, likeness: float = 0.8) -> bool:
    return bool(get_close_matches(word, [right], cutoff=likeness))


@lru_cache(maxsize=4096)
def _meant(word: str) -> str | None:
    near = [] if word in _OTHER_WORDS else get_close_matches(word, _SPELLINGS, 1, cutoff=0.8)
    return _SPELLINGS[near[0]] if near else None
