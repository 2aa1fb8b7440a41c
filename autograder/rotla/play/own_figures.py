"""Measures the figures that a program plays by.

Its games are then refereed by those, so a wrong figure costs its own rule and hides no other bug.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from autograder.cases import Cases
from autograder.faults import Case, Crash, Failure
from autograder.lab import Lab
from autograder.rotla.figures import Figures
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.rotla.play.blame import failure_of
from autograder.rotla.play.games import GamePlan, Games, plans
from autograder.rotla.record import Record, Replayable, Step
from autograder.rotla.referee.game import referee
from autograder.rotla.referee.position import Position, positions
from autograder.rotla.validation import reading

ROLLS = range(2, 13)
DUEL_ROLL = 10  # the Creature's roll: high enough that even a doubled bonus can tie with it
LIMIT_TURNS = 40
UNSEEN = 0.01  # the chance that no fall of the Sneaker has another fight to come
Table = dict[int, tuple[int, int]]  # from an Adventurer's roll to Creatures removed, and damage


class Figure(NamedTuple):
    rule: str
    says: str  # what a program with this value does


FIGURES = {
    "levels": Figure("R1", "has {} levels"),
    "creatures_of_each_kind": Figure("R3", "starts with {} Creatures of each kind"),
    "fatal_damage": Figure("R9", "removes an Adventurer at {} damage"),
    "search_target": Figure("R10", "finds treasure on a total of {} or more"),
    "brawler_fight_bonus": Figure("R11", "adds {} to the Brawler's roll in a fight"),
    "thief_fight_bonus": Figure("R11", "adds {} to the Thief's roll in a fight"),
    "thief_search_bonus": Figure("R11", "adds {} to the Thief's roll in a search"),
    "sneak_chance": Figure("R12", "has the Sneaker avoid a fight with a chance of about {}"),
    "treasure_to_win": Figure("R19", "ends the game at {} treasures"),
}


class Measurement(NamedTuple):
    figures: Figures  # the term's, but for those that were measured
    measured: dict[str, int]  # the figures that the games showed clearly
    games: list[tuple[Case, Replayable]]
    crash: Crash | None  # what cut the measuring short


def duels(cases: Cases) -> list[GamePlan]:
    kinds = ("Runner", "Brawler", "Thief")
    scenes = [["duel", kind, roll, DUEL_ROLL] for kind in kinds for roll in ROLLS]
    # Totals at both ends of the range, and past its top.
    low, high = ROLLS[0], ROLLS[-1]
    ends = ((low, low), (low, low + 1), (high - 1, high), (high, high))
    scenes += [["duel", kind, *rolls] for kind in kinds for rolls in ends]
    return plans(cases, "duels", scenes, 1)


def gauntlets(cases: Cases, term: Figures) -> list[GamePlan]:
    scenes = [["gauntlet", kind, attacking] for kind in ADVENTURERS for attacking in (True, False)]
    # A Sneaker that wrongly fights on after it falls may avoid all those fights by chance. So it
    # falls as often as it takes for that to be unlikely. Its foes are the Seekers and Blinkers,
    # and `one_fight` is the chance that it fights just one of them, given that it fights any.
    foes, avoids = 2 * term.creatures_of_each_kind, term.sneak_chance
    one_fight = foes * (1 - avoids) * avoids ** (foes - 1) / (1 - avoids**foes)
    scenes += [["gauntlet", "Sneaker", True]] * int(math.log(UNSEEN, one_fight))
    return plans(cases, "gauntlets", scenes, LIMIT_TURNS)


def hoards(cases: Cases) -> list[GamePlan]:
    return plans(cases, "hoards", [["hoard", 1], ["runaway"]], LIMIT_TURNS)


def measure(games: Games) -> Measurement:
    """The duels come first, since the other scenes are staged with the bonuses that they show."""
    figures, cases = replace(games.term, levels=games.levels), replace(games.lab.cases, replay=None)
    measured: dict[str, int] = {}
    played: list[tuple[Case, Replayable]] = []

    def play(batch: list[GamePlan]) -> list[Record]:
        new = list(games.play_each(batch, replace(figures, **measured)))
        played.extend(new)
        return [record for _, record in new]

    halt = None
    try:
        with games.lab.story.paused():
            fights = play(duels(cases))
            with reading(fights):
                measured |= from_duels(figures, fights)
            falls, finds = play(gauntlets(cases, games.term)), play(hoards(cases))
            with reading(falls + finds):
                measured |= from_limits(figures, falls, finds)
    except Crash as crash:
        halt = crash
    return Measurement(replace(figures, **measured), measured, played, halt)


def wrong_figures(lab: Lab, measurement: Measurement, term: Figures) -> dict[str, Failure]:
    """By rule, the failure for each figure that is not the term's, with an example if possible."""
    failures = {}
    for name, value in measurement.measured.items():
        # The checks of the set-up report the number of Creatures.
        if value != getattr(term, name) and name != "creatures_of_each_kind":
            failure = wrong_figure(lab, name, value, term)
            corrected = replace(measurement.figures, **{name: getattr(term, name)})
            if example := _first_breach(failure.rule, measurement.games, corrected):
                example.message = f"{failure.message}\nFor example, {example.message}"
            failures[failure.rule] = example or failure
    return failures


def _first_breach(
    rule: str, games: list[tuple[Case, Replayable]], figures: Figures
) -> Failure | None:
    for _, record in games:
        with reading([record]):
            for breach in referee(record, figures).breaches:
                if breach.rule == rule:
                    return failure_of(breach, None, record, figures)
    return None


def wrong_figure(lab: Lab, name: str, found: float, term: Figures) -> Failure:
    """The failure for a figure that is not the term's. Staff are told if it is the handout's."""
    if found == getattr(Figures(), name):
        lab.flags.append(f"plays by the handout's {name}, not this term's")
    rule, says = FIGURES[name]
    message = f"your program {says.format(found)}. This term asks for {getattr(term, name)}."
    return Failure(message, rule=rule, cause=rule)


def from_duels(figures: Figures, duels: list[Record]) -> dict[str, int]:
    """Measure each bonus against the pieces that have none, even if their results are wrong."""
    fights: dict[str, Table] = defaultdict(dict)
    finds: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for before, step in _adventurers_steps(figures, duels):
        kind, (roll, room) = before.kinds[step.piece], step.rolls[0]
        after, foes = before.after(step.piece, step.changes), before.within(room, before.creatures)
        if len(foes) == 1 and len(step.rolls) in (2, 3) and step.rolls[1].value == DUEL_ROLL:
            removed = before.after(foes[0], step.changes).room is None
            fights[kind][roll] = removed, after.damage
        elif not foes and len(step.rolls) == 1:
            finds["Thief" if kind == "Thief" else "plain"].add((roll, after.treasure))
    found = {
        "brawler_fight_bonus": _shift(
            fights["Brawler"], fights["Runner"], figures.brawler_fight_bonus
        ),
        "thief_fight_bonus": _shift(fights["Thief"], fights["Runner"], figures.thief_fight_bonus),
    }
    if (target := _threshold(finds["plain"], figures.search_target)) is not None:
        thief = _threshold(finds["Thief"], target - figures.thief_search_bonus)
        found |= {
            "search_target": target,
            "thief_search_bonus": None if thief is None else target - thief,
        }
    counts = {record.kinds.count(kind) for record in duels for kind in CREATURES}
    if len(counts) == 1 and min(counts):
        found["creatures_of_each_kind"] = min(counts)
    return {name: value for name, value in found.items() if value is not None}


def from_limits(figures: Figures, gauntlets: list[Record], hoards: list[Record]) -> dict[str, int]:
    """The damage that removes an Adventurer, and the treasure that ends a game."""
    removals = {
        (position.damage[piece], position.rooms[piece] is None)
        for record in gauntlets
        for _, turn, position in positions(record, figures)
        if turn.crash is None and all(step.crash is None for step in turn.steps)
        for piece in position.party
    }
    endings = {
        (sum(position.treasure), turn.ending is not None)
        for record in hoards
        for _, turn, position in positions(record, figures)
        if turn.crash is turn.ending_crash is None
        and position.active(position.party)
        and position.active(position.creatures)
    }
    found = {
        "fatal_damage": _threshold(removals, figures.fatal_damage),
        "treasure_to_win": _threshold(endings, figures.treasure_to_win),
    }
    return {name: value for name, value in found.items() if value}


def _adventurers_steps(figures: Figures, duels: list[Record]) -> Iterator[tuple[Position, Step]]:
    for record in duels:
        position = Position(record, figures)
        for turn in record.turns[:1]:
            position.apply(turn.staged)
            for step in turn.steps:
                if step.piece in position.party and step.rolls and step.crash is None:
                    yield position, step
                position.apply(step.changes)


def _threshold(seen: set[tuple[int, int]] | set[tuple[int, bool]], asked: int) -> int | None:
    """The value from which something happens: `asked` if that fits, and None if none does."""
    below = [value for value, happened in seen if not happened]
    above = [value for value, happened in seen if happened]
    if not (below and above) or max(below) >= min(above):
        return None
    return asked if max(below) < asked <= min(above) else min(above)


def _shift(table: Table, plain: Table, asked: int) -> int | None:
    """The bonus that turns the `plain` outcomes into those of `table`, or None if unclear."""

    def fits(bonus: int) -> bool:
        pairs = [
            (outcome, plain[roll + bonus])
            for roll, outcome in table.items()
            if roll + bonus in plain
        ]
        return len(set(pairs)) > 1 and all(one == other for one, other in pairs)

    # If the two rolls are taken in the wrong order, which R8 reports, a bonus shows as a handicap.
    swapped = any(removed for roll, (removed, _) in plain.items() if roll < DUEL_ROLL - 1)
    bonuses = [
        bonus for bonus in range(-len(ROLLS), len(ROLLS)) if fits(-bonus if swapped else bonus)
    ]
    return asked if asked in bonuses else bonuses[0] if len(bonuses) == 1 else None
