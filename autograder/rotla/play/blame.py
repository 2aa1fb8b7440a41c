"""Decides which rule each breach and crash is charged to, so that one slip costs one rule."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from autograder.faults import Case, Crash, Failure
from autograder.rotla.figures import Figures
from autograder.rotla.record import Record
from autograder.rotla.referee import events
from autograder.rotla.referee.verdict import Breach, Door, Moment, Verdict
from autograder.rotla.rules import OWN_RULE

# Breaches that other rules could explain are weighed in this order, causes before their effects.
CAUSES_FIRST = [f"R{n}" for n in (6, 12, 8, 4, 10, 11, 9, 7, 18, 13, 5, 1, 16, 19)]
LEFT_BEHIND = "left behind"  # the cause of what removed pieces do from the rooms that hold them


class BreachKind(NamedTuple):
    """Breaches that agree in these fields are charged or excused together."""

    rule: str
    unless: tuple[str, ...]
    unless_miscount: tuple[str, ...]
    miscount: bool
    doors: tuple[Door, ...]
    instead_of: str


def at(failure: Failure, moment: Moment) -> Failure:
    """The failure, with the point of the game at which it happened."""
    failure.exhibit, failure.turn = moment, moment.turn
    if moment.step is not None:
        step = moment.record.turns[moment.turn - 1].steps[moment.step]
        failure.piece = moment.record.kinds[step.piece]
    return failure


def failure_of(breach: Breach, case: Case | None, record: Record, figures: Figures) -> Failure:
    cause = LEFT_BEHIND if breach.instead_of else breach.rule
    failure = Failure(breach.message, case, rule=breach.rule, cause=cause)
    if breach.turn is None:
        return failure
    return at(
        failure, Moment(record, figures, breach.turn, breach.step, breach.allowed, breach.board)
    )


def unseen(event: str, failures: dict[str, Failure]) -> Failure:
    """The failure for an event that no game showed. It names the broken rule that prevented it."""
    absence, what = events.ABSENCES.get(event, events.ANY_ABSENCE), event[0].lower() + event[1:]
    for rule in absence.blockers:
        if blocker := failures.get(rule):
            message = f"{what} could not be checked, because of {rule}: {blocker.message}"
            blocked = Failure(message, cause=blocker.cause, turn=blocker.turn, piece=blocker.piece)
            blocked.exhibit, blocked.source = blocker.exhibit, blocker.source
            blocked.kind, blocked.rule = blocker.kind, rule
            return blocked
    others = ", ".join(sorted(failures, key=_number))
    advice = f" Fix {others} first." if others else ""
    return Failure(f"expected to see {what} in some game, but {absence.otherwise}{advice}")


def _number(rule: str) -> int:
    return int(rule[1:])


class Blame:
    """Collects the verdicts on a program's games. It keeps the first example of each problem."""

    def __init__(self, explain: Callable[[Any], Crash], all_games: Case) -> None:
        """`explain` puts one of a record's crashes into words. `all_games` replays every game."""
        self._explain, self._all_games = explain, all_games
        self.odd_doors: set[Door] = set()  # that the program's map has or lacks, against R1
        self._breaches: dict[BreachKind, Failure] = {}
        # By cause, and then by the kind of piece that crashed and the rule that it was following.
        self._crashes: dict[str, dict[tuple[str, str], Crash]] = defaultdict(dict)

    def __bool__(self) -> bool:
        return bool(self._breaches or self._crashes)

    def add(self, case: Case, record: Record, figures: Figures, verdict: Verdict) -> None:
        if verdict.sat_out:  # replayed alone, the game would have that piece in it
            case = self._all_games
        for breach in verdict.breaches:
            if breach.rule == "R1":
                self.odd_doors.update(breach.doors)
            doors = breach.doors if breach.rule != "R1" else ()
            excuses = breach.unless, breach.unless_miscount
            kind = BreachKind(breach.rule, *excuses, breach.miscount, doors, breach.instead_of)
            if kind not in self._breaches:
                # A breach with no turn may come from what an earlier game left behind.
                replay = case if breach.turn else self._all_games
                self._breaches[kind] = failure_of(breach, replay, record, figures)
        for stop in {(s.crash, s.kind, s.rule): s for s in reversed(verdict.stoppages)}.values():
            crash = self._explain(record.crashes[stop.crash])
            actor = stop.kind and f", while the {stop.kind} was acting"
            crash.message, crash.case = f"on turn {stop.turn}{actor}: {crash}", case
            at(crash, Moment(record, figures, stop.turn, stop.step))
            self._crashes[crash.cause].setdefault((stop.kind, stop.rule), crash)

    def knows(self, crash: Crash) -> bool:
        return crash.cause in self._crashes

    def is_down_to_the_map(self, doors: tuple[Door, ...]) -> bool:
        return bool(doors) and self.odd_doors.issuperset(doors)

    def charges(self, sitting_out: dict[str, Crash]) -> dict[str, Failure]:
        """The one failure that each broken rule is charged with."""
        failures: dict[str, Failure] = {OWN_RULE[kind]: f for kind, f in sitting_out.items()}
        for crashes in self._crashes.values():
            # A line on which only one kind of piece crashes is charged to that kind's rule. A line
            # that several share is charged to the lowest-numbered rule that it interrupted, and
            # to the order of turns only if there is no other.
            shared = len({OWN_RULE.get(piece) for piece, _ in crashes}) > 1
            piece, rule = min(crashes, key=lambda each: (each[1] == "R4", _number(each[1])))
            failures.setdefault(rule if shared else OWN_RULE.get(piece, rule), crashes[piece, rule])

        def doubt(kind: BreachKind) -> int:
            return CAUSES_FIRST.index(kind.rule) if kind.unless or kind.unless_miscount else -1

        broken: set[str] = set()  # by breaches alone, since a crash explains no breach
        miscounted: set[str] = set()
        # A room may rightly hold removed pieces, and pass them over. So they are to blame only for
        # what never goes wrong away from them.
        elsewhere = {kind.rule for kind in self._breaches if not kind.instead_of}
        for kind in sorted((k for k in self._breaches if k.instead_of not in elsewhere), key=doubt):
            unexplained = broken.isdisjoint(kind.unless) and miscounted.isdisjoint(
                kind.unless_miscount
            )
            if unexplained and not self.is_down_to_the_map(kind.doors):
                failures.setdefault(kind.rule, self._breaches[kind])
                broken.add(kind.rule)
                if kind.miscount:
                    miscounted.add(kind.rule)
        return failures

    def any_charge(self, rule: str) -> Failure | None:
        """Any problem under this rule. One replayed game cannot tell cause from effect."""
        for crashes in self._crashes.values():
            for (piece, interrupted), crash in crashes.items():
                if rule in (interrupted, OWN_RULE.get(piece)):
                    return crash
        return next((each for kind, each in self._breaches.items() if kind.rule == rule), None)
