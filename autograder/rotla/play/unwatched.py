"""Ordinary games as they were handed in: how they end, and how many a crash stops."""

from collections import Counter
from typing import Any

from autograder.faults import Case, Crash, CrashCount
from autograder.rotla.play.games import SETUP, Games
from autograder.rotla.play.statistics import Statistics, mean
from autograder.rotla.referee.verdict import GameSummary
from autograder.sandbox.explain import CRASH, garbled
from autograder.sandbox.probe import StopKind
from autograder.sandbox.remote import TOTAL_SECONDS
from autograder.sandbox.shapes import Either

SUMMARY = (Either(str, None), int, int, Either(None, SETUP))
RESULT = (Either(None, SUMMARY), Either(None, CRASH))
MOST_GAMES, FEWEST_GAMES, MOST_TURNS = 850, 200, 13_000
SECONDS = 8  # a slow program plays fewer games, and leaves as much for the checks that follow
HOPELESS = 40  # slow games that are all stopped, after which no more are played
LEAST_WITH_CRASHES = 10  # however slow the program is


class Sample:
    """Counts games, and the crashes that stop them."""

    def __init__(self) -> None:
        self.finished = 0
        self.examples: dict[str, Crash] = {}  # by cause
        self._stopped = Counter[str]()

    def add(self, crash: Crash | None) -> None:
        if crash:
            self.examples.setdefault(crash.cause, crash)
            self._stopped[crash.cause] += 1
        else:
            self.finished += 1

    @property
    def played(self) -> int:
        return self.finished + self._stopped.total()

    @property
    def share(self) -> float:
        """Of the games that finish."""
        return self.finished / self.played if self.played else 1

    @property
    def counts(self) -> list[CrashCount]:
        """The commonest first."""
        commonest = self._stopped.most_common()
        return [CrashCount(self.examples[cause], n, self.played) for cause, n in commonest]


class UnwatchedGames(Sample):
    def __init__(self, games: Games, statistics: Statistics, has_crashed: bool) -> None:
        super().__init__()
        self.summaries: list[GameSummary] = []
        self._games, self._remote = games, games.lab.remote
        self._explained: dict[str, Crash] = {}
        self._hang = next(
            (c for c in games.sitting_out.values() if c.kind == StopKind.TIMEOUT), None
        )
        self._turns, self._least = statistics.turn_cap, LEAST_WITH_CRASHES * has_crashed
        self._closing = min(self._remote.seconds + SECONDS, TOTAL_SECONDS - SECONDS)
        wanted = min(max(round(MOST_TURNS / mean(statistics.turns)), FEWEST_GAMES), MOST_GAMES)
        cases = games.lab.cases("setups", wanted)
        while self._goes_on(cases):
            try:
                self._play(cases)
            except Crash as crash:  # the process was stopped, or it ended
                if crash.kind == StopKind.TOO_SLOW:
                    break
                if crash.kind == StopKind.TIMEOUT:  # a hang is stopped on any line of its loop
                    crash = self._hang = self._hang or crash
                self.add(crash)

    def _goes_on(self, cases: list[Case]) -> bool:
        has_time = self._remote.seconds < self._closing or self.played < self._least
        # Fewer games will do if none has finished, and must do if they hang, which takes time.
        if self._hang:
            wanted = FEWEST_GAMES if self.finished else HOPELESS
        else:
            wanted = MOST_GAMES if self.finished else FEWEST_GAMES
        return has_time and self.played < min(wanted, len(cases))

    def _play(self, cases: list[Case]) -> None:
        first, games = self.played, self._games
        request = {"turns": self._turns, "hangs": bool(self._hang)}
        results = games.ask_each(
            "finish",
            RESULT,
            cases[first:],
            lambda n: request | {"start": first + n < games.setups_wanted},
        )
        for case, (summary, crash) in zip(cases[first:], results, strict=False):
            if summary:
                self.summaries.append(GameSummary(*summary[:3]))
                if summary[3]:
                    games.starts[case] = summary[3]
            self.add(None if summary else self._explain(crash, case))
            if not self._goes_on(cases):
                return

    def _explain(self, description: Any, case: Case) -> Crash:
        if not description:
            return garbled()
        if self._hang and description["kind"] == StopKind.TIMEOUT:
            return self._hang
        if (place := repr(description["frames"][-1:] or description)) not in self._explained:
            self._explained[place] = self._remote.explain(description)
            self._explained[place].case = case
        return self._explained[place]
