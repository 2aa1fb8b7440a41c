"""Ordinary games as they were handed in: how they end, and how many a crash stops."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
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
MOST_GAMES, FEWEST_GAMES, MOST_TURNS = 850, 200, 13_000
SECONDS = 8  # a slow program plays fewer games, and leaves as much for the checks that follow
HOPELESS = 40  # slow games that are all stopped, after which no more are played
LEAST_WITH_CRASHES = 10  # however slow the program is


class Sample(ABC):
    """Plays games, and counts the crashes that stop them."""

    def __init__(self, games: Games) -> None:
        self.finished: list[Case] = []
        self.examples: dict[str, Crash] = {}  # by cause
        self._stopped = Counter[str]()
        self._games, self._remote = games, games.lab.remote
        self._explained: dict[str, Crash] = {}
        hangs = (crash for crash in games.sitting_out.values() if crash.kind == StopKind.TIMEOUT)
        self.hang = next(hangs, None)

    @property
    def played(self) -> int:
        return len(self.finished) + self._stopped.total()

    @property
    def share(self) -> float:
        """Of the games that finish."""
        return len(self.finished) / self.played if self.played else 1

    @property
    def counts(self) -> list[CrashCount]:
        """The commonest first."""
        commonest = self._stopped.most_common()
        return [CrashCount(self.examples[cause], n, self.played) for cause, n in commonest]

    def play(self, cases: list[Case], seconds: float, least: int = 0) -> None:
        """Play those of the cases that have not been played yet."""
        closing = min(self._remote.seconds + seconds, TOTAL_SECONDS - SECONDS)

        def goes_on() -> bool:
            # Fewer games will do if none has finished, and must do if they hang, which takes time.
            if self.hang:
                wanted = FEWEST_GAMES if self.finished else HOPELESS
            else:
                wanted = MOST_GAMES if self.finished else FEWEST_GAMES
            has_time = self._remote.seconds < closing or self.played < least
            return has_time and self.played < min(wanted, len(cases))

        while goes_on():
            rest = cases[self.played :]
            try:
                for case, (done, crash) in zip(rest, self._results(rest), strict=False):
                    self._add(case, None if done else self._explain(crash, case))
                    if not goes_on():
                        break
            except Crash as crash:  # the process was stopped, or it ended
                if crash.kind == StopKind.TOO_SLOW:
                    return
                if self._is_worth_another_try():
                    continue
                if crash.kind == StopKind.TIMEOUT:  # a hang is stopped on any line of its loop
                    crash = self.hang = self.hang or crash
                self._add(cases[self.played], crash)

    @abstractmethod
    def _results(self, cases: list[Case]) -> Iterator[Any]:
        """For each case, something true and None, or else None and its crash."""

    def _is_worth_another_try(self) -> bool:
        return False

    def _add(self, case: Case, crash: Crash | None) -> None:
        if crash:
            self.examples.setdefault(crash.cause, crash)
            self._stopped[crash.cause] += 1
        else:
            self.finished.append(case)

    def _explain(self, description: Any, case: Case) -> Crash:
        if not description:
            return garbled()
        if self.hang and description["kind"] == StopKind.TIMEOUT:
            return self.hang
        if (place := repr(description["frames"][-1:] or description)) not in self._explained:
            self._explained[place] = self._remote.explain(description)
            self._explained[place].case = case
        return self._explained[place]


class UnwatchedGames(Sample):
    """Games of the engine alone."""

    def __init__(self, games: Games, statistics: Statistics, turns: int, has_crashed: bool) -> None:
        super().__init__(games)
        self.summaries: list[GameSummary] = []
        self._turns = turns
        wanted = min(max(round(MOST_TURNS / mean(statistics.turns)), FEWEST_GAMES), MOST_GAMES)
        self.play(games.lab.cases("setups", wanted), SECONDS, LEAST_WITH_CRASHES * has_crashed)

    def _results(self, cases: list[Case]) -> Iterator[Any]:
        games, request = self._games, {"turns": self._turns, "hangs": bool(self.hang)}
        starts = games.setups_wanted - self.played
        shape = Either(None, SUMMARY), Either(None, CRASH)
        results = games.ask_each("finish", shape, cases, lambda n: request | {"start": n < starts})
        for case, (summary, crash) in zip(cases, results, strict=False):
            if summary:
                self.summaries.append(GameSummary(*summary[:3]))
                if summary[3]:
                    games.starts[case] = summary[3]
            yield summary, crash


class UnwatchedRuns(Sample):
    """Runs of `python -m rotla`, for the crashes that the engine alone never meets."""

    def __init__(
        self, games: Games, turns: int, options: str, is_the_engines: Callable[[Crash], bool]
    ) -> None:
        super().__init__(games)
        self._request: dict[str, Any] = {"turns": turns, "options": options.split()}
        self._command, self._is_the_engines = f"python -m rotla {options}".strip(), is_the_engines

    @property
    def own_counts(self) -> list[CrashCount]:
        own = (each for each in self.counts if not self._is_the_engines(each.crash))
        return [each._replace(unit="runs") for each in own]

    def _results(self, cases: list[Case]) -> Iterator[Any]:
        request = self._request | {"hangs": bool(self.hang)}
        shape = Either(None, bool), Either(None, CRASH)
        return self._games.ask_each("finish_command", shape, cases, lambda n: request)

    def _is_worth_another_try(self) -> bool:
        """What an earlier run left in the process may be to blame, unless each is imported anew."""
        was_fresh, self._request["fresh"] = self._request.get("fresh"), True
        return not was_fresh

    def _add(self, case: Case, crash: Crash | None) -> None:
        is_new = crash and crash.cause not in self.examples
        if crash and is_new and not (self._is_the_engines(crash) or crash.requests):
            crash.message, crash.case = f"in `{self._command}`: {crash.message}", None
        super()._add(case, crash)
