"""Finds the steps in which a RotLA failure shows, and right steps to compare them with."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache

from autograder.cases import derive_seed
from autograder.faults import Crash, Failure, Frequency, Request
from autograder.lab import Lab
from autograder.rotla.figures import Figures
from autograder.rotla.names import ADVENTURERS
from autograder.rotla.record import Record, read_record
from autograder.rotla.referee.game import referee
from autograder.rotla.referee.position import one
from autograder.rotla.referee.verdict import Moment
from autograder.rotla.rules import RULES
from autograder.rotla.validation import reading
from autograder.text import listed
from autograder.tracing import Lines, Parts, Steps, Tracer

SET_UP, OUTSIDE = ("setup",), ("program",)
OTHER_GAMES, TURNS = 30, 6
Game = tuple[Record, Parts]


def steps_of(failure: Failure, tracer: Tracer, lab: Lab) -> Steps | None:
    moment = failure.exhibit if isinstance(failure.exhibit, Moment) else None
    figures = moment.figures if moment else Figures(**lab.settings.figures)  # type: ignore[arg-type]
    request = moment and getattr(moment.record, "request", None)
    if isinstance(failure, Crash) and not moment:
        return None
    if failure.requests:
        return _of_a_command(failure.requests[-1], tracer, figures)
    is_counted = isinstance(failure.exhibit, Frequency)
    # Rooms are connected, pieces placed and an Orbiter's direction picked before the first turn.
    if failure.rule in ("R1", "R2", "R3") or (failure.rule == "R15" and is_counted):
        games = _others(tracer, figures)
        right = [lines for _, each in games for part, lines in each.items() if part != SET_UP]
        return Steps("while a game was set up", [games[0][1].get(SET_UP, set())], right)
    if moment and request:
        return _around(moment, failure.rule, [_traced(tracer, request), *_others(tracer, figures)])
    if failure.rule == "R7" and failure.case and failure.case.batch == "dice":
        _, parts = tracer.run(Request("roll", {"seed": failure.case.seed, "count": 50}))
        return Steps("in those rolls", [parts.get((), set())], [])
    kinds = RULES[failure.rule].pieces if failure.rule in RULES else ()
    if kinds or (is_counted and failure.rule == "R5"):
        named = [failure.piece] if failure.piece else kinds
        return _sampled(named, bool(kinds), _others(tracer, figures))
    return None


def _of_a_command(request: Request, tracer: Tracer, figures: Figures) -> Steps:
    """Its own code is what neither an engine nor a renderer runs. Other checks judge those."""
    _, parts = tracer.run(request)
    games = [*_others(tracer, figures)]
    with contextlib.suppress(Crash):
        games.append(_traced(tracer, _game(0, figures, boards=True)))
    shared = {function for _, each in games for lines in each.values() for function, _ in lines}
    own = {line for line in parts.get(OUTSIDE, ()) if line[0] not in shared}
    return Steps("in that command, outside the engine and the renderer", [own], [])


def _around(moment: Moment, rule: str, games: list[Game]) -> Steps | None:
    """The step at `moment` comes first, and then the others that break the same rule."""
    with reading([games[0][0], moment.record]):
        if _rolls(games[0][0], moment.turn) != _rolls(moment.record, moment.turn):
            return None  # it played another game this time, so the step is not the same
    own = games[0][1]
    failing = [_lines(own, rule, moment.turn, moment.step)]
    right = [_lines(own, rule, turn, None) for turn in range(1, moment.turn) if moment.step is None]
    for record, parts in games:
        with reading([record]):
            verdict = referee(record, moment.figures)
            wrong = {(each.turn, each.step) for each in verdict.breaches}
            wrong |= {(each.turn, each.step) for each in verdict.stoppages}
            same = (each for each in verdict.breaches if each.rule == rule)
            failing += [_lines(parts, rule, each.turn, each.step) for each in same]
            right += [_lines(parts, "", *at) for at in _steps(record) if at not in wrong]
    when = "in that step" if moment.step is not None else "at that point"
    return Steps(when, failing, right)


def _sampled(kinds: Sequence[str], is_their_rule: bool, games: list[Game]) -> Steps:
    """A frequency has no wrong step, so the turns of the pieces that it counts stand for one."""
    steps: list[tuple[str, Lines]] = []
    for record, parts in games:
        with reading([record]):
            for turn, index in _steps(record):
                kind = record.kinds[record.turns[turn - 1].steps[index].piece]
                steps.append((kind, _lines(parts, "", turn, index)))
    # A kind's own rule is at work where its own class is, as when a Creature attacks the Sneaker.
    chosen = [any(each.name.startswith((*kinds,)) for each, _ in lines) for _, lines in steps]
    if not (is_their_rule and any(chosen)):
        chosen = [kind in (kinds or ADVENTURERS) for kind, _ in steps]
    counted = [lines for (_, lines), is_in in zip(steps, chosen, strict=True) if is_in]
    others = [lines for (_, lines), is_in in zip(steps, chosen, strict=True) if not is_in]
    who = listed(map(one, kinds), "or") or "an Adventurer"
    return Steps(f"in steps with {who}", [set().union(*counted), *counted], others)


def _rolls(record: Record, turns: int) -> list[object]:
    return [record.start, *(step.rolls for turn in record.turns[:turns] for step in turn.steps)]


def _steps(record: Record) -> Iterator[tuple[int, int]]:
    for number, turn in enumerate(record.turns, 1):
        yield from ((number, index) for index in range(len(turn.steps)))


def _lines(parts: Parts, rule: str, turn: int | None, step: int | None) -> Lines:
    if step is not None:
        return parts.get(("piece", turn, step), set()) | parts.get(("engine", turn, step), set())
    names = {"R19": ("ending", "engine"), "R20": ("board",)}.get(rule, ("engine",))
    wanted = [(name, turn) for name in names]
    return set().union(*(lines for part, lines in parts.items() if part[:2] in wanted))


@lru_cache(maxsize=1)
def _others(tracer: Tracer, figures: Figures) -> list[Game]:
    """Ordinary games and crowded ones, so that each kind of step is seen a few times."""
    return [_traced(tracer, _game(number, figures)) for number in range(OTHER_GAMES)]


def _game(number: int, figures: Figures, **options: bool) -> Request:
    seed = derive_seed("tracing", number)
    scene = ["melee", seed] if number % 3 else ["ordinary"]
    game = {"seed": seed, "figures": asdict(figures), "scene": scene, "turns": TURNS}
    return Request("play", game | {"fresh": False, "careful": True} | options)


def _traced(tracer: Tracer, request: Request) -> Game:
    wire, parts = tracer.run(request)
    with reading([wire]):
        return read_record(wire), parts
