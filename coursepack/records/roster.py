"""Reads who handed in what from an export's submission_metadata.yml."""

import base64
import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any

import yaml

from autograder.text import printable
from coursepack.errors import CourseError

METADATA = "submission_metadata.yml"
WORD = re.compile(r"(?:[^\W\d_][\u0300-\u036f]*)+")  # whose accents may be apart from their letters
_BULK = re.compile(rb"""( +)['"]?:?(?:results|history)['"]?:\s""")
_KEY = re.compile(rb"""['"]?:?\w""")


@dataclass(frozen=True)
class Student:
    name: str
    sid: str = ""
    email: str = ""
    extension: str = ""  # the hours that collect allowed for


@dataclass(frozen=True)
class Team:
    students: list[Student]
    submitted: str = ""
    commit: str = ""
    note: str = ""  # collect's
    doubts: str = ""  # the part of it that may make the grade wrong
    repository: str = ""  # its owner and name


def name_parts(name: str) -> list[str]:
    return [plain_letters(word) for word in WORD.findall(name)]


def plain_letters(word: str) -> str:
    """In lower case, and without accents."""
    return word.lower() if word.isascii() else "".join(map(_plain_letter, word.casefold()))


def _plain_letter(letter: str) -> str:
    # By its name, since letters such as ø and ł do not come apart into a letter and an accent.
    name = unicodedata.name(letter, "")
    latin = re.match(r"LATIN SMALL \w+ (?:DOTLESS )?(\w\w?)\b", name)
    return latin[1].lower() if latin else "" if name.startswith("COMBINING") else letter


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    """Reads every value as text, so that an SID keeps its leading zeros."""


# Ruby's tag for text whose encoding it was not sure of.
_Loader.add_constructor(
    "!binary", lambda _, node: base64.b64decode(node.value).decode(errors="replace")
)


def read_roster(stream: IO[bytes]) -> dict[str, Team]:
    """Teams by the name of their submission's folder."""
    try:
        try:
            entries = _load(_without_bulk(stream))
        except yaml.composer.ComposerError:  # an alias of something in a part that was left out
            stream.seek(0)
            entries = _load(stream)
    except (yaml.YAMLError, ValueError) as error:
        problem = printable(getattr(error, "problem", None) or str(error).partition("\n")[0])
        raise CourseError(
            f"{METADATA} is not valid YAML ({problem}). Export the submissions again."
        ) from None
    if not isinstance(entries, dict):
        raise CourseError(f"{METADATA} lists no submissions. Export the submissions again.")
    return {name: _team(entry) for name, entry in entries.items()}


def _load(lines: Iterable[bytes]) -> object:
    # Ruby writes an end-of-document mark after some long texts, and then carries on.
    kept = (line for line in lines if line.rstrip() not in (b"...", b"---"))
    return yaml.load(b"".join(kept).removeprefix(codecs.BOM_UTF8), _Loader)


def _without_bulk(lines: Iterable[bytes]) -> Iterator[bytes]:
    """All but `:results` and `:history`, which a YAML parser would spend gigabytes on."""
    deeper = None  # while in such a part: how its own lines start
    for line in lines:
        if deeper and (line.startswith(deeper) or not _KEY.match(line.lstrip(b" "))):
            continue
        bulk = _BULK.match(line)
        deeper = bulk[1] + b" " if bulk else None
        if not bulk:
            yield line


def _team(entry: object) -> Team:
    submitters = _field(entry, "submitters")
    students = [
        Student(_text(person, "name"), _text(person, "sid"), _text(person, "email"))
        for person in (submitters if isinstance(submitters, list) else [])
    ]
    return Team(students, re.sub(r"\.\d+", "", _text(entry, "created_at")))


def _field(mapping: object, key: str) -> Any:
    return mapping.get(f":{key}", mapping.get(key)) if isinstance(mapping, dict) else None


def _text(mapping: object, key: str) -> str:
    value = _field(mapping, key)
    return value if isinstance(value, str) and value not in ("null", "~") else ""
