"""Decides which rule each breach and crash is charged to, so that one slip costs one rule."""

from collections import defaultdict
from typing import NamedTuple

from autograder.faults import Case, Crash, Failure
from autograder.rotla.figures import Figures
from autograder.rotla.record import Record
from autograder.rotla.referee.verdict import Breach, Door, Moment, Stoppage

OWN_RULE = {"Brawler": "R11", "Thief": "R11", "Sneaker": "R12", "Runner": "R13"}
OWN_RULE |= {"Orbiter": "R15", "Seeker": "R16", "Blinker": "R17"}
# The order in which doubtful breaches are believed: a cause before what it can be mistaken for.
CAUSES_FIRST = [f"R{n}" for n in (6, 12, 8, 4, 10, 11, 9, 7, 18, 13, 5, 1, 16, 19)]


class Sort(NamedTuple):
    """Breaches of one sort stand or fall together, so only the first of each is kept."""

    rule: str
    unless: tuple[str, ...]
    blurs: bool
    doors: tuple[Door, ...]


def at(failure: Failure, moment: Moment) -> Failure:
    """The failure, with the point of the game at which it happened."""
    failure.exhibit, failure.turn = moment, moment.turn
    if moment.step is not None:
        step = moment.record.turns[moment.turn - 1].steps[moment.step]
        failure.piece = moment.record.kinds[step.piece]
    return failure


def failure_of(breach: Breach, case: Case | None, record: Record, figures: Figures) -> Failure:
    failure = Failure(breach.message, case, rule=breach.rule, cause=breach.rule)
    if breach.turn is None:
        return failure
    return at(
        failure, Moment(record, figures, breach.turn, breach.step, breach.allowed, breach.board)
    )


class Blame:
    def __init__(self) -> None:
        self.odd_doors: set[Door] = set()  # that the program's map has or lacks, against R1
        self._breaches: dict[Sort, Failure] = {}
        self._crashes: dict[str, dict[tuple[str, str], Crash]] = defaultdict(dict)  # by cause

    def __bool__(self) -> bool:
        return bool(self._breaches or self._crashes)

    def add_breach(self, breach: Breach, case: Case, record: Record, figures: Figures) -> None:
        if breach.rule == "R1":
            self.odd_doors.update(breach.doors)
        doors = breach.doors if breach.rule != "R1" else ()
        sort = Sort(breach.rule, breach.unless, breach.blurs, doors)
        if sort not in self._breaches:
            self._breaches[sort] = failure_of(breach, case, record, figures)

    def add_crash(self, crash: Crash, stoppage: Stoppage) -> None:
        self._crashes[crash.cause].setdefault((stoppage.kind, stoppage.rule), crash)

    def knows(self, crash: Crash) -> bool:
        return crash.cause in self._crashes

    def charges(self, sitting_out: dict[str, Crash]) -> dict[str, Failure]:
        """The one failure that each broken rule is charged with."""
        failures: dict[str, Failure] = {OWN_RULE[kind]: f for kind, f in sitting_out.items()}
        for crashes in self._crashes.values():
            # A line that only one kind of piece crashes on is that kind's own code. Any other is
            # charged to the first thing that it was seen to stop.
            shared = len({OWN_RULE.get(kind) for kind, _ in crashes}) > 1
            (kind, rule), crash = min(crashes.items(), key=lambda each: int(each[0][1][1:]))
            failures.setdefault(rule if shared else OWN_RULE.get(kind, rule), crash)

        def doubt(sort: Sort) -> int:
            return CAUSES_FIRST.index(sort.rule) if sort.unless else -1

        proven: set[str] = set()  # a crash is no breach, and explains none
        for sort in sorted(self._breaches, key=doubt):
            by_the_map = sort.doors and self.odd_doors.issuperset(sort.doors)
            if proven.isdisjoint(sort.unless) and not by_the_map:
                failures.setdefault(sort.rule, self._breaches[sort])
                proven |= {sort.rule, f"{sort.rule} blurs"} if sort.blurs else {sort.rule}
        return failures

    def any_charge(self, rule: str) -> Failure | None:
        """For a replay, which sees too little to tell what explains what."""
        crashes = (
            c
            for sites in self._crashes.values()
            for (kind, doing), c in sites.items()
            if rule in (doing, OWN_RULE.get(kind))
        )
        breaches = (failure for sort, failure in self._breaches.items() if sort.rule == rule)
        return next(crashes, None) or next(breaches, None)
