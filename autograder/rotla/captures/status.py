"""Reads one line of a status report, such as `Thief - 2 Treasure(s) - 1 Damage`."""

import re
from functools import lru_cache
from typing import NamedTuple

from autograder.rotla.captures.cells import LABEL, PIECE
from autograder.rotla.names import ADVENTURERS, CREATURES


def _spellings(names: tuple[str, ...]) -> dict[str, str]:
    return {form.lower(): name for name in names for form in (name, f"{name}s", name[0])}


_ADVENTURERS = _spellings(ADVENTURERS)
_CREATURES = _spellings(CREATURES)
_FIELDS = {
    **dict.fromkeys(("treasure", "treasures"), "treasure"),
    **dict.fromkeys(("damage", "damages", "dmg"), "damage"),
    **dict.fromkeys(("health", "hp", "lives", "life"), "health"),
    **dict.fromkeys(("remaining", "remain", "remains", "left"), "remaining"),
}
_FILLERS = {
    *("the", "has", "and", "found", "taken", "points", "count", "total"),
    *("alive", "active", "dead", "removed", "eliminated"),
}
_TOKEN = re.compile(r"[a-z]+|\d{1,9}")
_ASIDE = re.compile(r"\([a-z ]{1,20}\)")  # "(s)", "(removed)"
_NAME = re.compile(rf"\b({PIECE.pattern})s?\b")
_OUT_OF = re.compile(r"(?<=\d) ?(?:/|of|out of) ?\d+")  # as in "1/3 Damage"
_FIGURE_FORMS = (r"(?<!\d)(\d{1,9}) ?(?:[a-z]+ )?FIELD", r"FIELD\D{0,20}(\d{1,9})")


class Report(NamedTuple):
    """What a line says of one Adventurer or one kind of Creature."""

    name: str
    fields: dict[str, int]
    clarity: int = 0

    @property
    def merit(self) -> tuple[int, int]:
        """A debug print may look like a report, so the fullest and clearest one counts."""
        return len(self.fields), self.clarity


@lru_cache(maxsize=512)
def read_status(plain: str) -> tuple[Report, ...]:
    """The reports on a line, if it holds nothing else."""
    groups: list[list[str]] = []
    tokens = _TOKEN.findall(_ASIDE.sub(" ", plain))
    lead: list[str] = []  # as in "Remaining Orbiters: 3"
    for token in tokens:
        if token in _ADVENTURERS or token in _CREATURES:
            groups.append([token] if groups else [token, *lead])
        elif token.isdigit() or token in _FIELDS:
            (groups[-1] if groups else lead).append(token)
        elif token not in _FILLERS:
            return ()
    wordy = not _FILLERS.isdisjoint(tokens)
    reports = tuple(filter(None, (_report(group[0], group[1:], wordy) for group in groups)))
    return reports if len(reports) == len(groups) else ()


def find_status(plain: str) -> tuple[Report, ...]:
    """The whole reports in R20's words on a line that has other words too."""
    _, *parts = _NAME.split(_OUT_OF.sub("", LABEL.sub(" ", plain)))
    reports = []
    for name, text in zip(map(str.title, parts[::2]), parts[1::2], strict=True):
        wanted = fields_of(name)
        for form in _FIGURE_FORMS:
            found = {field: re.search(form.replace("FIELD", field), text) for field in wanted}
            if len(fields := {k: int(v[1]) for k, v in found.items() if v}) == len(wanted):
                reports.append(Report(name, fields))
                break
    return tuple(reports)


def fields_of(name: str) -> tuple[str, ...]:
    """What R20 asks of the line for an Adventurer or a kind of Creature."""
    return ("treasure", "damage") if name in ADVENTURERS else ("remaining",)


def _report(who: str, tokens: list[str], wordy: bool) -> Report | None:
    """Pair fields and numbers in order. The fields tell whether a B or an S is a Creature."""
    numbers = [int(token) for token in tokens if token.isdigit()]
    named = [_FIELDS[token] for token in tokens if token in _FIELDS]
    fields = named or (["remaining"] if len(numbers) == 1 else ["treasure", "damage"])
    if len(fields) != len(numbers) or ("remaining" in fields and len(fields) > 1):
        return None
    name = (_CREATURES if "remaining" in fields else _ADVENTURERS).get(who)
    # "Thief found 1 treasure" tells of a find, and is no status line that lacks the damage.
    if name is None or (wordy and len(fields) < len(fields_of(name))):
        return None
    return Report(name, dict(zip(fields, numbers, strict=True)), 2 * len(named) - wordy)
