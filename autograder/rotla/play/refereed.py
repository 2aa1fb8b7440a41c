"""Plays each batch of watched games once, referees them, and keeps what they showed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from autograder.faults import Case, Crash
from autograder.rotla.play import batches, own_figures, samples
from autograder.rotla.play.blame import Blame
from autograder.rotla.play.games import GamePlan, Games
from autograder.rotla.play.statistics import Statistics, statistics_for
from autograder.rotla.record import Replayable
from autograder.rotla.referee.game import referee
from autograder.rotla.referee.verdict import Tally, Verdict
from autograder.rotla.validation import reading

GENERAL_BATCHES = ("games", "duels", "melees")  # these can show a breach of any rule of play
BATCHES = (*GENERAL_BATCHES, "tours", "ambushes", "endings")
# A slow program is judged on fewer games. A batch stops after this many seconds, but not before
# this many games.
TIME_LIMITS = {"games": (8, 20), "melees": (2, 5), "tours": (3, 2), "ambushes": (3, 40)}


class RefereedGames:
    def __init__(self, games: Games) -> None:
        self._games = games
        self.tallies: dict[str, list[Tally]] = {}  # by batch, once it has been played
        self.halts: dict[str, Crash] = {}  # by batch, the crash that made it give up
        self.seen: Counter[str] = Counter()  # each event, over all the batches
        self.thinned: set[str] = set()  # as in a Tally, over all the batches
        self.blame = Blame(games.lab.remote.explain, games.lab.cases.whole("games"))

    @cached_property
    def statistics(self) -> Statistics:
        return statistics_for(self._games.term)

    @cached_property
    def measurement(self) -> own_figures.Measurement:
        return own_figures.measure(self._games)

    @cached_property
    def moves(self) -> samples.Moves:
        """Those of the ordinary games and the tours."""
        return samples.Moves(self.measurement.figures.map)

    def play(self, batch: str) -> None:
        if batch in self.tallies:
            return
        if batch != "games":
            self.play("games")
        self.tallies[batch], figures = [], self.measurement.figures
        if "games" in self.halts and not self.tallies["games"]:  # no game can be played at all
            self.halts[batch] = self.halts["games"]
            return
        if batch == "duels" and self.measurement.crash:
            self.halts[batch] = self.measurement.crash
        try:
            for case, record in self._records(batch):
                with case:
                    record, verdict = self._referee(case, record)
                with case, reading([record]):
                    self._count(batch, verdict.tally)
                    self.blame.add(case, record, figures, verdict)
        except Crash as crash:
            self.halts[batch] = crash
        if batch == "tours":
            self.blame.odd_doors |= samples.missing_doors(self.moves.exits, figures.map)

    def _referee(self, case: Case, record: Replayable) -> tuple[Replayable, Verdict]:
        """A quick watch can put a change down to the wrong piece, so a breach is watched again."""
        with reading([record]):
            verdict = referee(record, self.measurement.figures)
        if verdict.breaches and (again := self._games.play_again_carefully(case, record)) != record:
            with reading([again]):
                second = referee(again, self.measurement.figures)
            if second.breaches:  # a program that ignores its generator may have played otherwise
                return again, second
        return record, verdict

    def _count(self, batch: str, tally: Tally) -> None:
        self.tallies[batch].append(tally)
        self.seen.update(tally.seen)
        self.thinned |= tally.thinned
        if batch in ("games", "tours"):
            self.moves.add(tally)

    def _records(self, batch: str) -> Iterator[tuple[Case, Replayable]]:
        games, figures = self._games, self.measurement.figures
        if batch == "duels" and not games.lab.one_case_only:
            return iter(self.measurement.games)
        played = (each for plans in self._rounds(batch) for each in games.play_each(plans, figures))
        # Only the ordinary games flag a program as slow: a mere bug can drag out the others.
        seconds, least = TIME_LIMITS.get(batch, (None, 0))
        return games.while_time_lasts(played, seconds, least, flag=batch == "games")

    def _rounds(self, batch: str) -> Iterable[list[GamePlan]]:
        cases, figures = self._games.lab.cases, self.measurement.figures
        match batch:
            case "games":
                return [batches.ordinary(cases, self.statistics)]
            case "duels":
                gauntlets = own_figures.gauntlets(cases, self._games.term)
                return [own_figures.duels(cases), gauntlets, own_figures.hoards(cases)]
            case "melees":
                return [batches.melees(cases)]
            case "tours":
                return batches.tours(cases, figures, self.moves)
            case "ambushes":
                return batches.ambushes(cases, figures, self.tallies[batch])
            case "endings":
                return [batches.endings(cases, figures)]
        raise ValueError(f"there is no batch {batch!r}")
