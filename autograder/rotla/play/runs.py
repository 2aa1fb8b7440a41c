"""Runs `python -m rotla`, once for all the checks of its output."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property

from autograder.cases import derive_seed
from autograder.faults import Case, Crash, Failure, Request
from autograder.rotla import names
from autograder.rotla.play.batches import LONG_GAME, STALEMATE
from autograder.rotla.play.games import ORDINARY, TURN_SECONDS, Games, Scene, as_one_hang
from autograder.rotla.play.statistics import mean
from autograder.rotla.play.unwatched import UnwatchedRuns
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.record import Played, Record, read_record
from autograder.rotla.referee.position import positions
from autograder.rotla.validation import OUTLINE, reading
from autograder.sandbox.explain import CRASH
from autograder.sandbox.probe import StopKind
from autograder.sandbox.shapes import Either
from autograder.text import counted

RUN = {
    "output": Either(str, None),  # None if it could not go on after one of the crashes
    "own_dice": [str],
    "games": [(str, str, bool, int, Either(str, None), bool)],
    "record": Either(None, OUTLINE),
    "crashes": [CRASH],  # of the engine, after which it was made to go on
}
QUICK_WIN: Scene = ["hoard", 5]
RARE_ENDINGS: list[Scene] = [["last_stand", 0], ["hunt", 0]]
# How often the command is run unwatched: always, and once it is known to crash outside the engine.
RUNS, RUNS_WITH_CRASHES, MULTIPLE_RUNS = 24, 300, 40
SAMPLE_SECONDS = 6
TOO_MUCH_OUTPUT = StopKind.LONG_OUTPUT, StopKind.FLOOD
GAME_OVER = re.compile(r"(?im)^\W*game\W*over\W*([^\W\d][^\d\n]{7,80}?)\W*$")


@dataclass(frozen=True)
class Run:
    """A failure inside `with run:` says which command it is about."""

    case: Case
    command: str
    output: str
    own_dice: list[str]  # the first rolls of the student's own dice, which the probe replaces
    games: list[Played]
    record: Record | None  # if it played just one game
    request: Request

    @property
    def only_game(self) -> Record:
        assert self.record
        return self.record

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Failure):
            error.case, error.requests = error.case or self.case, [self.request]
            error.message = f"{_running(self.command, self.request)}, {error.message}"


def _running(command: str, request: Request) -> str:
    """A student who types the command should know why it plays other games."""
    staged = any(scene != ORDINARY for scene in request.arguments["scenes"])
    return f"in `{command}`{' with games that the grader staged' if staged else ''}"


class Runs:
    def __init__(self, games: Games, verdicts: Verdicts) -> None:
        self._games, self._lab, self._verdicts = games, games.lab, verdicts
        self._done: dict[str, Run | Crash] = {}
        self._single: UnwatchedRuns | None = None
        # A watched run's crash outside the engine, by whether that run had `--runs`.
        self._crashes: dict[bool, Crash] = {}

    def run(self, case: Case, options: str, scenes: list[Scene]) -> Run:
        """One run. `{seed}` in the options stands for a number that follows from the case."""
        self._lab.load("GameEngine")
        seed = case.seed
        options = options.format(seed=1 + derive_seed(seed, 1) % 10**6)
        if (key := repr((seed, options, scenes))) not in self._done:
            self._done[key] = self._once(case, seed, options, scenes)
        if isinstance(run := self._done[key], Run):
            return run
        is_judged = run.kind in (StopKind.INTERFACE, StopKind.ENDLESS_GAME, *TOO_MUCH_OUTPUT)
        if not (is_judged or self._verdicts.was_charged(run)):
            self._crashes.setdefault("--runs" in options, run)
        raise run.with_traceback(None)

    def one_game(self, case: Case, options: str, scene: Scene) -> Run:
        return _with_one_game(self.run(case, options, [scene]))

    def plain_game(self) -> Run:
        """One game with fair dice, under whichever options the program manages one."""
        case = self._lab.cases.whole("single")
        try:
            return self.one_game(case, "--seed {seed}", ORDINARY)
        except Failure:  # R22 reports a broken `--seed`
            try:
                return self.one_game(case, "", ORDINARY)
            except Crash as crash:
                # Judge a game that finishes, if any does. The share that don't is charged for.
                if crash.kind == StopKind.INTERFACE or not self.single_sample().finished:
                    raise
        return self.one_game(self.single_sample().finished[0], "", ORDINARY)

    def multiple_run(self) -> Run:
        """The term's number of games, all short and with one ending."""
        count = self._verdicts.figures.runs
        return self.run(self._lab.cases.whole("runs"), f"--runs {count}", [QUICK_WIN] * count)

    def short_run(self) -> Run:
        return self.run(self._lab.cases.whole("runs"), "--runs 1", [ORDINARY])

    def require_a_game(self) -> None:
        """Fail unless the program can finish a game with fair dice, in one way or another."""
        try:
            self.plain_game()
        except Failure as failure:
            try:
                ran = self.short_run()
            except Crash:
                raise failure from None
            if not ran.games:
                raise

    def single_games(self, may_crash: bool = True) -> Iterator[Run]:
        """A plain game, one with each rare ending, and a very long one, or those that finish."""
        yield self.plain_game()
        for scene in [*RARE_ENDINGS, STALEMATE]:
            try:
                yield self.one_game(self._lab.cases.whole("single"), "", scene)
            except Crash as crash:
                # A game that the grader drags out may print more than any real one.
                too_long = scene is STALEMATE and crash.kind in TOO_MUCH_OUTPUT
                if not (may_crash or too_long or self.is_paid_for(crash)):
                    raise

    def is_paid_for(self, crash: Crash) -> bool:
        """Whether a staged game failed because of a bug that has already cost a rule its points."""
        unending = crash.kind == StopKind.ENDLESS_GAME and bool(self._verdicts.failures)
        return unending or self._verdicts.was_charged(crash)

    def single_sample(self) -> UnwatchedRuns:
        """Unwatched single games: a few, or many if a crash outside the engine has been seen."""
        self._lab.load("GameEngine")
        sample = self._single = self._single or self._sample("", 1)
        sample.play(self._lab.cases("single", RUNS), seconds=1)
        if sample.own_counts or False in self._crashes:
            sample.play(
                self._lab.cases("single", RUNS_WITH_CRASHES),
                seconds=SAMPLE_SECONDS * (sample.played <= RUNS),
                least=2,
            )
        return sample

    @cached_property
    def multiple_sample(self) -> UnwatchedRuns:
        """Unwatched multiple runs, if a watched one has crashed outside the engine."""
        count = self._verdicts.term.runs
        sample = self._sample(f"--runs {count}", count)
        if True in self._crashes:
            sample.play(self._lab.cases("runs", MULTIPLE_RUNS), seconds=SAMPLE_SECONDS, least=2)
        return sample

    @cached_property
    def wording(self) -> dict[str, str]:
        """The program's own words for the endings, where they are not R19's."""
        wording = {}
        try:
            for run in self.single_games():
                assert run.record
                with reading([run.record]):
                    *_, (_, _, position) = positions(run.record, self._verdicts.figures)
                    due = position.due_ending()
                for said in (run.games[0].ending, *GAME_OVER.findall(run.output)[-1:]):
                    if said and due and not any(names.is_ending(said, e) for e in names.ENDINGS):
                        wording[said] = due
        except Failure:
            pass
        return wording

    def reworded(self, text: str) -> str:
        """Replace the program's own words for the endings with R19's, so that only R19 fails."""
        for said, meant in self.wording.items():
            if len(said.split()) > 1:  # a single word might occur anywhere in the text
                either = "|".join(map(re.escape, sorted((said, meant), key=len, reverse=True)))
                text = re.sub(either, meant, text, flags=re.IGNORECASE)
        return text

    def _sample(self, options: str, games: int) -> UnwatchedRuns:
        statistics = self._verdicts.statistics
        turns = statistics.turn_cap + round(2 * (games - 1) * mean(statistics.turns))
        sample = UnwatchedRuns(self._games, turns, options, self._verdicts.was_charged)
        if (known := self._crashes.get(bool(options))) and known.kind == StopKind.TIMEOUT:
            sample.hang = known
        return sample

    def _once(self, case: Case, seed: int, options: str, scenes: list[Scene]) -> Run | Crash:
        verdicts, sitting_out = self._verdicts, [*self._games.sitting_out]
        lengths = {
            "ordinary": 3 * mean(verdicts.statistics.turns),
            "stalemate": LONG_GAME,
            "hoard": 5,
        }
        seconds = 1.2 + TURN_SECONDS * sum(lengths.get(scene[0], 20) for scene in scenes)
        arguments = {"seed": seed, "options": options.split(), "scenes": scenes}
        arguments |= {"figures": asdict(verdicts.figures), "sitting_out": sitting_out}
        request, command = Request("run_program", arguments), f"python -m rotla {options}".strip()
        try:
            with case:
                ran = self._lab.ask("run_program", RUN, seconds, **arguments)
                for crash in map(self._lab.remote.explain, ran["crashes"][:1]):
                    if ran["output"] is None or not verdicts.was_charged(crash):
                        raise crash
                with reading([ran["record"]]):
                    record = ran["record"] and read_record(ran["record"])
        except Crash as crash:
            # Judging the rules of play shows whether this kind of piece is to sit out.
            if (
                crash.piece not in sitting_out
                and verdicts.failures
                and crash.piece in self._games.sitting_out
            ):
                return self._once(case, seed, options, scenes)
            as_one_hang(crash)
            crash.message = f"{_running(command, request)}: {crash.message}"
            crash.requests = [request]
            return verdicts.as_charged(crash)
        games = [Played(*game) for game in ran["games"]]
        return Run(case, command, ran["output"] or "", ran["own_dice"], games, record, request)


def _with_one_game(run: Run) -> Run:
    if run.record and run.games and run.record.turns:
        return run
    with run:
        played = f"`GameEngine.play_turn` was called in {counted(len(run.games), 'game')}"
        raise Failure(f"expected one game, but {played}.", cause="not one game")
