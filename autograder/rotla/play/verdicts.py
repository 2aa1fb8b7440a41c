"""Answers the checks' questions about the rules of play, from games that are played on demand."""

import contextlib
from collections.abc import Collection
from functools import cached_property

from autograder.faults import Crash, Failure
from autograder.rotla.figures import Figures
from autograder.rotla.play import batches, samples
from autograder.rotla.play.blame import LEFT_BEHIND, unseen
from autograder.rotla.play.games import Games
from autograder.rotla.play.own_figures import wrong_figures
from autograder.rotla.play.refereed import BATCHES, GENERAL_BATCHES, RefereedGames
from autograder.rotla.play.statistics import Statistics
from autograder.rotla.play.unwatched import UnwatchedGames
from autograder.rotla.referee import events
from autograder.rotla.referee.game import referee
from autograder.rotla.referee.story import narrate
from autograder.rotla.referee.verdict import Breach, Moment, Tally
from autograder.rotla.rules import RULES
from autograder.rotla.validation import reading
from autograder.sandbox.probe import StopKind

PATIENCE = 8


class Verdicts:
    def __init__(self, games: Games, rules: Collection[str]) -> None:
        """`rules` are those being checked. Games that only others need are not played."""
        self._games, self._lab, self._played = games, games.lab, RefereedGames(games)
        self._needed = {*GENERAL_BATCHES, *(RULES[rule].batch for rule in RULES.keys() & rules)}
        self._charges: dict[int, dict[str, Failure]] = {}  # by the number of batches played
        self.term = games.term
        # Replays a failed frequency test: the seeds of all the games that it counts follow from it.
        self.replay = games.lab.cases.whole("games")

    @property
    def figures(self) -> Figures:
        """Those that the program plays by."""
        return self._played.measurement.figures

    @property
    def measured(self) -> dict[str, int]:
        return self._played.measurement.measured

    @property
    def statistics(self) -> Statistics:
        return self._played.statistics

    @property
    def moves(self) -> samples.Moves:
        return self._played.moves

    @property
    def thinned(self) -> set[str]:
        """Kinds whose choices a crash or a breach has kept out of the samples, which skews them."""
        return self._played.thinned

    @cached_property
    def unwatched(self) -> UnwatchedGames:
        # With a wrong ending, a game is given much longer to show that it never ends.
        turns = self.statistics.turn_cap * (PATIENCE if self.broke("R19") else 1)
        return UnwatchedGames(self._games, self.statistics, turns, bool(self.first_crash()))

    @property
    def failures(self) -> dict[str, Failure]:
        """The one failure that each broken rule is charged with."""
        self._lab.load("GameEngine")
        played, sitting_out = self._played, self._games.sitting_out
        if len(played.tallies) not in self._charges:
            for batch in filter(self._needed.__contains__, BATCHES):
                played.play(batch)
            if played.blame or sitting_out:  # telling cause from effect takes all the evidence
                for batch in BATCHES:
                    played.play(batch)
            figures = wrong_figures(self._lab, played.measurement, self.term)
            self._charges[len(played.tallies)] = played.blame.charges(sitting_out) | figures
        return self._charges[len(played.tallies)]

    @property
    def flawless(self) -> bool:
        return not (self.failures or self._played.halts)

    def obeyed(self, rule: str, *evidence: str, batch: str = "") -> None:
        """Fail if `rule` was broken, if `batch` gave up, or if any of `evidence` was not seen."""
        failure = self.failures.get(rule)
        if self._lab.one_case_only:
            failure = failure or self._played.blame.any_charge(rule)
        if failure and isinstance(failure.exhibit, Moment):
            self._lab.story.add(narrate(failure.exhibit))
        if batch and not failure:
            self._played.play(batch)
            failure = self._played.halts.get(batch)
        if failure:
            raise failure.with_traceback(None)
        self.witnessed(*evidence)

    def witnessed(self, *evidence: str) -> None:
        """Fail if any of these events was not seen."""
        failures = self.failures
        for event in evidence:
            if not self._played.seen[event] and not self._lab.one_case_only:
                failure = self._played.halts.get("games") or unseen(event, failures)
                raise failure.with_traceback(None)

    def samples(self, batch: str, *evidence: str) -> list[Tally]:
        """What each game of a batch showed, for a frequency test."""
        self._played.play(batch)
        if batch != "games" and batch in self._played.halts:  # R4 reports a halt of the games
            raise self._played.halts[batch].with_traceback(None)
        self.witnessed(*evidence)
        return self._played.tallies[batch]

    def require_play(self) -> None:
        """Fail unless an Adventurer can move. One game usually shows that, so try one first."""
        if not self._played.seen[events.MOVE]:
            game = batches.ordinary(self._lab.cases, self.statistics)[:1]
            with contextlib.suppress(Crash):
                for _, record in self._games.play_each(game, self.term):
                    with reading([record]):
                        if referee(record, self.term).tally.moves:
                            return
            self.witnessed(events.MOVE)

    def broke(self, *rules: str) -> bool:
        return any(rule in self.failures for rule in rules)

    @property
    def leaves_pieces_behind(self) -> bool:
        """Whether R9 has lost its points for removed pieces that stay in their rooms."""
        return any(failure.cause == LEFT_BEHIND for failure in self.failures.values())

    @property
    def has_wrong_doors(self) -> bool:
        self._played.play("tours")
        return bool(self._played.blame.odd_doors)

    def first_crash(self) -> Failure | None:
        crashes = (failure for failure in self.failures.values() if isinstance(failure, Crash))
        return self._played.halts.get("games") or next(crashes, None)

    def explains(self, breach: Breach) -> bool:
        """Whether a rule of play has lost its points for this, or for what can cause it."""
        if self.broke(breach.rule, *breach.unless, *breach.unless_miscount):
            return True
        self._played.play("tours")
        return self._played.blame.is_down_to_the_map(breach.doors)

    def was_charged(self, crash: Crash) -> bool:
        """Whether the engine alone crashes there too, so that a rule of play answers for it."""
        blame = self._played.blame
        if self.failures and (blame.knows(crash) or crash.piece in self._games.sitting_out):
            return True
        return not self._lab.one_case_only and crash.cause in self.unwatched.examples

    def as_charged(self, crash: Crash) -> Crash:
        """Give a hang the cause of its piece's first hang, and an endless game that of R19."""
        if crash.fatal and (known := self._games.sitting_out.get(crash.piece)):
            crash.cause = known.cause
        elif crash.kind == StopKind.ENDLESS_GAME and "R19" in self.failures:
            crash.cause = self.failures["R19"].cause
        return crash
