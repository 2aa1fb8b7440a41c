"""Recognises which part of a README a label names, and whether a line names people."""

import re
from typing import NamedTuple

from autograder.documents.outline import WORD, ReadmeLine
from autograder.documents.terms import is_misspelt

LONGEST_LABEL, LONGEST_HEADING = 12, 30  # words


class Topic(NamedTuple):
    """A part of a README, as patterns for the words that its label may have."""

    plain: str  # words that count in any label
    alone: str  # vaguer words, which count only if the label says nothing else
    in_heading: str = "(?!)"  # words that count only in a heading


_MADE_BY = "(?:written|made|created|developed|submitted|built|authored|coded|done|prepared) by"
_CHANGE = "(?:change|difference|update|revision|modification|deviation|adjustment|evolution)s?"
_PLAN = "(?:uml|diagram|design|plan|model|2 1)"
TEAM = Topic(
    f"(?:team|group|project) ?(?:member|mate)s?|authors?|partners?|contributors?|{_MADE_BY}$",
    "(?<!project )(?<!team )(?<!group )name|names|team(?! name$)|group(?! name$)|members?|students?"
    "|developers?|creators?|collaborators?|participants?|people|by|who|us|pair",
)
CREDITS = Topic("credits", "credits")  # apart from TEAM, since it may credit borrowed code
VERSION = Topic("(?:language|python) version", "versions?|language|python|environment")
ASSUMPTIONS = Topic(
    "assumptions?|error (?:polic(?:y|ies)|handling|cases?)|edge cases?|exception handling"
    "|(?:design|our|rule) (?:decisions|choices)|interpretations|clarifications",
    "assum\\w+|polic(?:y|ies)|errors|decisions|choices|(?:bad|invalid) inputs?|ambiguities",
    "assum\\w+|errors?|(?:bad|invalid) inputs?|interpret\\w+ (?:of )?the rules|ambigu\\w+",
)
CHANGES = Topic(
    f"what (?:\\w+ ){{0,2}}(?:changed|different)|{_PLAN} (?:\\w+ )?(?:{_CHANGE}|changed|differs)"
    f"|{_CHANGE} (?:\\w+ ){{0,5}}(?:{_PLAN}|project|part|original)"
    "|plan(?:ned)? (?:\\w+ )?(?:vs|versus) \\w+",
    f"{_CHANGE}|changed|changelog",
    "changes|(?:un)?changed|change ?(?:log|notes?)|differences",
)
DIAGRAM = Topic("uml|diagrams?", "design", "design")
OTHER = Topic("how to \\w+", "usage|run|running|description|overview|files|installation|testing")
TOPICS = (TEAM, CREDITS, VERSION, ASSUMPTIONS, CHANGES, DIAGRAM, OTHER)

_FILLER = re.compile(
    r"\b(?:\d+|s|and|the|our|of|for|in|on|to|we|are|is|made|what|since|from|about|meet|full|main|key"
    r"|project|part|game|rotla|list|info|information|details|notes?|summary|used|general|other"
    r"|roles?|e ?mails?|ids?|github|programming|handling|section|paragraph)\b"
)
_OFTEN_MISSPELT = ("assumptions", "members", "teammates", "policies", "differences", "version")
_ASIDE = re.compile(r"\([^()]{0,80}\)|\S{0,64}@\S+|https?://\S+|\d+")
_BETWEEN_NAMES = re.compile(r"(?i)[,;:|/&+\u00b7\u2022\u2013\u2014]|\s-\s|\band\b|\bby\b")
_NAME_WORD = re.compile(r"[^\W\d_]\S*")
_PARTICLES = {"de", "del", "der", "van", "von", "da", "di", "la", "bin", "al", "el"}
_BYLINE = re.compile(
    f"(?i)(?:{_MADE_BY}|^by|project by|work of|^we are|(?:members|team) (?:are|is))\\s"
)


def label_of(line: ReadmeLine) -> str:
    """Its label, if it has one, in lower case and with plain misspellings put right."""
    words = WORD.findall(line.text[: line.label_end].lower())
    if line.in_code or len(words) > (LONGEST_HEADING if line.level else LONGEST_LABEL):
        return ""
    return " ".join(
        next((right for right in _OFTEN_MISSPELT if is_misspelt(word, right, 0.85)), word)
        if len(word) > 6 and word.removesuffix("s") + "s" not in _OFTEN_MISSPELT
        else word
        for word in words
    )


def is_only_a_topic(label: str) -> bool:
    """Whether a label names a part of a README and says nothing else."""
    rest = label
    for kind in ("plain", "alone"):
        rest = re.sub(rf"\b(?:{'|'.join(getattr(topic, kind) for topic in TOPICS)})\b", "", rest)
    return rest != label and not _FILLER.sub("", rest).strip()


def certainty(line: ReadmeLine, label: str, topic: Topic) -> int:
    """How surely a line's label names the topic, from 0 for not at all."""

    def has(pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})\b", label))

    if has(topic.plain) and (line.is_marked or is_only_a_topic(label)):
        return 3
    if has(topic.alone) and is_only_a_topic(label):
        return 2
    return int(line.level > 0 and has(topic.in_heading))


def mentions(text: str, topic: Topic) -> bool:
    """Whether a sentence has words that would name the topic in a heading."""
    words = " ".join(WORD.findall(text.lower()))
    return bool(re.search(rf"\b(?:{topic.plain}|{topic.in_heading})\b", words))


def people_in(text: str) -> int:
    """How many of a line's parts are shaped like a name. "Summer Term" is, like "Summer Lee"."""
    parts = _BETWEEN_NAMES.split(_ASIDE.sub(" ", text[:300]))
    # The whole line is tried too, for "Sample, Student".
    return sum(map(_is_a_name, parts)) or int(_is_a_name(" ".join(parts)))


def is_byline(text: str) -> bool:
    """As in "This was written by Sample Student"."""
    match = _BYLINE.search(text)
    return bool(match and _is_a_name(re.split(r"[,.;(]| and | for ", text[match.end() :])[0]))


def _is_a_name(text: str) -> bool:
    """A few capitalised words, or some in a script that has no capitals."""
    words = [word for word in _NAME_WORD.findall(text) if word not in _PARTICLES]
    least = 1 if text.lower() == text.upper() else 2
    return least <= len(words) <= 6 and not any(word[0].islower() for word in words)
