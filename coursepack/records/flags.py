"""A flag tells staff what to look at in a submission. `batch` stores it, and `mark` shows it."""

import re
from collections.abc import Iterable

import msgspec

SEPARATOR = "; "  # between the flags in a cell of scores.csv


class Flag(msgspec.Struct, omit_defaults=True):
    text: str
    about_diagram: bool = False  # the marking page replaces these with its own comparison
    same_game_as: list[str] = []  # the submissions that the text names, which the page can hide
    unnamed: int = 0  # how many more submissions have that game


def same_game_flag(names: list[str], unnamed: int) -> Flag:
    more = f" and {unnamed} more" if unnamed else ""
    text = f"captured game is the same as that of {', '.join(names)}{more}"
    return Flag(text, same_game_as=names, unnamed=unnamed)


def with_diagram_flags(flags: Iterable[Flag], texts: Iterable[str]) -> list[Flag]:
    """The flags, with those of a newer comparison of diagram and code in place of the old."""
    others = [flag for flag in flags if not flag.about_diagram]
    return [Flag(text, about_diagram=True) for text in texts] + others


def flags_cell(flags: Iterable[Flag]) -> str:
    return SEPARATOR.join(flag.text for flag in flags)


def read_flags(cell: str, stored: Iterable[Flag]) -> list[Flag]:
    """The flags in a cell of scores.csv, each with the fields that index.json has for it."""
    by_text = {flag.text: flag for flag in stored}
    texts = filter(None, cell.split(SEPARATOR))
    return [by_text.get(text) or _from_wording_of_1_1_0(text) for text in texts]


def _from_wording_of_1_1_0(text: str) -> Flag:
    """Release 1.1.0 stored only the text. These are its words, and must not follow a rewording."""
    if found := re.fullmatch("captured game is the same as that of (.*)", text, re.DOTALL):
        return Flag(text, same_game_as=re.split(r", | and (?=\d+ more$)", found[1]))
    return Flag(text, about_diagram=text.startswith("diagram "))
