"""Writes a term's figures into the named constants of a solution, and wherever they are quoted."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from coursepack.config.rules import all_figures
from coursepack.system.files import read_files

# The constant that holds each figure, with or without a leading underscore. Inside class Thief,
# FIGHT_BONUS is THIEF_FIGHT_BONUS. `runs` has none: a program is told it on its command line.
CONSTANTS = {
    "MAX_GUESSES_ALLOWED": "max_guesses",
    "TREASURE_TO_WIN": "treasure_to_win",
    "FATAL_DAMAGE": "fatal_damage",
    "ROLL_TO_FIND_TREASURE": "search_target",
    "CREATURES_OF_EACH_KIND": "creatures_of_each_kind",
    "LEVEL_COUNT": "levels",
    "BRAWLER_FIGHT_BONUS": "brawler_fight_bonus",
    "THIEF_FIGHT_BONUS": "thief_fight_bonus",
    "THIEF_SEARCH_BONUS": "thief_search_bonus",
    "CHANCE_TO_AVOID": "sneak_chance",
}
# A line that is not indented, which may open a class, or else a constant in Python or PlantUML.
LINE = re.compile(
    rb"^[ \t]*(?:\{static\} [-+#])?_?(?P<name>[A-Z_]+) *(?::[^=\n]*)?= *"
    rb"(?P<value>\d+(?:\.\d+)?|\.\d+)(?=[ \t]*(?:#.*)?\r?$)"
    rb"|^(?:(?:abstract )?class (?P<owner>\w+)|[^\s#])",
    re.MULTILINE,
)
# Where staff's own text quotes a figure: how the file's name starts, and the words around it.
QUOTED = (
    ("README", "runs", re.compile(rb"--runs (\d+) --seed")),
    ("rotla_planned.puml", "rooms", re.compile(rb'"\s*(\d+)\s*" Room\b')),
    ("rotla_planned.puml", "creatures", re.compile(rb'"\s*0\.\.(\d+)\s*" Creature')),
)


@dataclass(frozen=True)
class Mention:
    """One place where a file states a figure."""

    key: str
    value: float
    start: int
    end: int


def files_in(folder: Path) -> dict[str, bytes]:
    """The files under `folder` that may state a figure, by their paths from there."""
    return {
        name: data
        for name, data in read_files(folder).items()
        if name.endswith((".py", ".puml")) or Path(name).name.startswith("README")
    }


def with_figures(files: Mapping[str, bytes], figures: Any) -> dict[str, bytes]:
    """A solution's files, by their paths, as they are under an assignment's `Figures`."""
    result = dict(files)
    for name, data in files.items():
        for mention in sorted(mistaken(name, data, figures), key=lambda each: -each.start):
            right = repr(all_figures(figures)[mention.key]).encode()
            result[name] = result[name][: mention.start] + right + result[name][mention.end :]
    return result


def mistaken(name: str, data: bytes, figures: Any) -> list[Mention]:
    """Where a file states another value than `figures` has."""
    wanted = all_figures(figures)
    return [
        each for each in _mentions(name, data) if each.value != wanted.get(each.key, each.value)
    ]


def missing_constants(files: Mapping[str, bytes], figures: Any) -> dict[str, str]:
    """The figures that a solution's code has no constant for, each with the name it should have."""
    code = {name: data for name, data in files.items() if name.endswith(".py")}
    named = {mention.key for name, data in code.items() for mention in _mentions(name, data)}
    return {key: name for name, key in CONSTANTS.items() if key in asdict(figures).keys() - named}


def _mentions(name: str, data: bytes) -> Iterator[Mention]:
    for start, quoted, words in QUOTED:
        for match in words.finditer(data) if name.startswith(start) else ():
            yield Mention(quoted, float(match[1]), *match.span(1))
    if name.endswith((".py", ".puml")):
        owner = ""
        for match in LINE.finditer(data):
            if not match["name"]:
                owner = (match["owner"] or b"").decode().upper()
                continue
            constant = match["name"].decode()
            if key := CONSTANTS.get(constant) or CONSTANTS.get(f"{owner}_{constant}"):
                yield Mention(key, float(match["value"]), *match.span("value"))
