"""Checks what a RotLA failure says about a step, with neither the recorder nor the referee.

It plays the game again under a profiler, reads the reference's own private fields around each call
of `take_turn`, and holds each statement of the message against those.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from autograder.faults import Failure
from autograder.rotla.probe.operations import play
from autograder.rotla.referee.verdict import Moment
from autograder.sandbox.probe.student import StudentCode

ROOM = r"(\d-\d-\d)"


class State(NamedTuple):
    kind: str
    room: str
    is_listed: bool
    damage: int | None  # None for a Creature
    treasure: int


@dataclass
class Act:
    """One piece's turn."""

    turn: int
    piece: int
    before: list[State]
    after: list[State] = field(default_factory=list)
    rolls: list[int] = field(default_factory=list)


def watch(folder: Path, arguments: dict[str, Any]) -> list[Act]:
    acts: list[Act] = []
    engine: Any = None
    pieces: list[Any] = []

    def states() -> list[State]:
        listed = [*engine.adventurers, *engine.creatures]
        return [
            State(
                type(p).__name__,
                p._room._label,
                p in listed,
                getattr(p, "_damage", None),
                getattr(p, "_treasure", 0),
            )
            for p in pieces
        ]

    def observe(frame: FrameType, event: str, result: Any) -> None:
        nonlocal engine, pieces
        name, this = frame.f_code.co_name, frame.f_locals.get("self", object)
        is_theirs = frame.f_code.co_filename.startswith(str(folder))
        if is_theirs and (name, event) == ("play_turn", "call") and this is not engine:
            engine, pieces = this, [*this.adventurers, *this.creatures]
            acts.clear()
        elif (name, event) == ("take_turn", "call") and is_theirs:
            if not acts or (acts[-1].turn, acts[-1].piece) != (engine._turn, pieces.index(this)):
                acts.append(Act(engine._turn, pieces.index(this), states()))
        elif (name, event) == ("take_turn", "return") and is_theirs:
            acts[-1].after = states()
        elif (name, event) == ("roll", "return") and "dice" in frame.f_locals and acts:
            acts[-1].rolls.append(result)

    student = StudentCode(str(folder))
    sys.setprofile(observe)
    try:
        play(student, **arguments)
    finally:
        sys.setprofile(None)
        student.forget("rotla")
        sys.path.remove(str(folder))
    return acts


def statements(message: str, act: Act) -> Iterator[tuple[str, bool]]:
    """Each statement that is recognised in the message, and whether it is true."""
    was, now = act.before[act.piece], act.after[act.piece]
    pairs = list(zip(act.before, act.after, strict=True))
    removed = sum(old.is_listed and not new.is_listed for old, new in pairs if old.damage is None)

    def within(room: str, creatures: bool) -> list[str]:
        here = (s for s in act.before if s.is_listed and s.room == room)
        return [s.kind for s in here if (s.damage is None) == creatures]

    def named(name: str) -> tuple[State, State]:
        return (
            (was, now) if name == "it" else next(p for p in pairs if p[0].kind == name.split()[-1])
        )

    def took(name: str) -> int:
        return (named(name)[1].damage or 0) - (named(name)[0].damage or 0)

    def initials(room: str, creatures: bool) -> str:
        return "".join(sorted(kind[0] for kind in within(room, creatures))) or "-"

    tests: dict[str, Any] = {
        r"^on turn (\d+),? (?:while )?(?:the|an?) (\w+) (?!was removed)": lambda n, kind: (
            (int(n), kind) == (act.turn, was.kind)
        ),
        rf"went from {ROOM} to {ROOM}": lambda a, b: (
            was.kind == "Runner" or (a, b) == (was.room, now.room)
        ),
        rf"stayed in {ROOM}": lambda room: was.room == now.room == room,
        rf"left {ROOM}, where": lambda room: was.room == room != now.room and within(room, False),
        rf"set out from {ROOM}": lambda room: was.room == room,
        rf"in {ROOM} with no Creature": lambda room: not within(room, True),
        rf"in {ROOM}, where no Adventurer": lambda room: not within(room, False),
        rf"met (\d+) Creatures? in {ROOM}": lambda n, room: len(within(room, True)) == int(n),
        rf"was in {ROOM} with (the .*?), and (?:the dice|nobody)": lambda room, names: (
            re.findall(r"the (\w+)", names) == within(room, False)
        ),
        r"the dice gave ([\d, and]+)": lambda rolls: (
            " ".join(re.findall(r"\d+", rolls)) in " ".join(map(str, act.rolls))
        ),
        r"(\d+)(?: \(\d+ with its bonus\))? against (\d+)": lambda a, b: (
            (int(a), int(b)) in pairwise(act.rolls)
        ),
        r"treasure and rolled (\d+)": lambda roll: int(roll) in act.rolls,
        r"but it found (\w+)": lambda n: int(n.replace("none", "0")) == now.treasure - was.treasure,
        r"but it removed (\d+)": lambda n: int(n) == removed,
        r"but it did nothing": lambda: not removed and all(a.damage == b.damage for a, b in pairs),
        r"did (\d+) damage to (the \w+)": lambda n, name: took(name) == int(n),
        r"(the \w+) took (\d+) damage": lambda name, n: took(name) == int(n),
        r"then (it|the \w+) had (\d+) damage and was (still|no longer) in": lambda name, n, where: (
            named(name)[1][2:4] == (where == "still", int(n))
        ),
        r"acted after it was removed": lambda: not was.is_listed,
        rf"{ROOM}: (\S+) : (\S+)": lambda room, *sides: (
            sides == (initials(room, False), initials(room, True))
        ),
    }
    for pattern, is_true in tests.items():
        for said in re.finditer(pattern, message):
            yield said[0], bool(is_true(*said.groups()))


def audit(folder: Path, failure: Failure) -> list[tuple[str, bool]]:
    """Nothing, if the failure is not about one step of a game that can be played again."""
    at = failure.exhibit
    if not isinstance(at, Moment) or at.step is None or not getattr(at.record, "request", None):
        return []
    acts = watch(folder, at.record.request.arguments)  # type: ignore[attr-defined]
    act = [each for each in acts if each.turn == at.turn][at.step]
    return list(
        statements(failure.message.partition("\nThere, ")[0].rpartition("For example, ")[2], act)
    )
