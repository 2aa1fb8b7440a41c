"""Runs `python -m rotla`, once for all the checks of its output."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property

from autograder.cases import derive_seed
from autograder.faults import Case, Crash, Failure, Request
from autograder.rotla import names
from autograder.rotla.play.batches import LONG_GAME, STALEMATE
from autograder.rotla.play.games import ORDINARY, TURN_SECONDS, Games, Scene
from autograder.rotla.play.statistics import mean
from autograder.rotla.play.unwatched import HOPELESS, Sample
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
SINGLE, MULTIPLE = "", "--runs 1"  # the options with which each kind of run is sampled
SAMPLE, SAMPLE_SECONDS, MOST_HANGS = 150, 6, 2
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
        self._samples: dict[str, tuple[Sample, Run | None]] = {}
        self._crashing: set[str] = set()  # the kinds of run that have crashed outside the engine

    def run(self, case: Case, options: str, scenes: list[Scene]) -> Run:
        """One run. `{seed}` in the options stands for a number that follows from the case."""
        self._lab.load("GameEngine")
        seed = derive_seed(case.seed, 1)
        options = options.format(seed=1 + seed % 10**6)
        if (key := repr((seed, options, scenes))) not in self._done:
            self._done[key] = self._once(case, seed, options, scenes)
        if isinstance(run := self._done[key], Run):
            return run
        if run.kind not in (
            StopKind.INTERFACE,
            StopKind.ENDLESS_GAME,
            *TOO_MUCH_OUTPUT,
        ) and not self._verdicts.was_charged(run):
            self._crashing.add(MULTIPLE if "--runs" in options else SINGLE)
        raise run.with_traceback(None)

    def one_game(self, case: Case, options: str, scene: Scene) -> Run:
        return _with_one_game(self.run(case, options, [scene]))

    def plain_game(self) -> Run:
        """One game with fair dice, under whichever options the program manages one."""
        case = self._lab.cases.whole("single")
        try:
            return self.one_game(case, "--seed {seed}", ORDINARY)
        except Failure:  # R22 reports a broken `--seed`
            return _with_one_game(self._ordinary(case, SINGLE))

    def multiple_run(self) -> Run:
        """The term's number of games, all short and with one ending."""
        count = self._verdicts.figures.runs
        return self.run(self._lab.cases.whole("runs"), f"--runs {count}", [QUICK_WIN] * count)

    def short_run(self) -> Run:
        return self._ordinary(self._lab.cases.whole("runs"), MULTIPLE)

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

    def crashes_outside_the_engine(self, options: str) -> Sample:
        """How many ordinary runs those stop. They are counted only once one has been seen."""
        return self._sample(options)[0] if options in self._crashing else Sample()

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

    def _ordinary(self, case: Case, options: str) -> Run:
        """A run that finishes, if any does. The share that don't is charged for afterwards."""
        try:
            return self.run(case, options, [ORDINARY])
        except Crash as crash:
            if crash.kind == StopKind.INTERFACE or not (run := self._sample(options)[1]):
                raise
            return run

    def _sample(self, options: str) -> tuple[Sample, Run | None]:
        if options not in self._samples:
            sample, finished, hangs = Sample(), None, 0
            case = self._lab.cases.whole("runs" if options else "single")
            for number in self._games.while_time_lasts(iter(range(SAMPLE)), SAMPLE_SECONDS, 1):
                run = self._once(
                    case, derive_seed(case.seed, options, number), options, [ORDINARY], number
                )
                crash = run if isinstance(run, Crash) else None
                finished = finished or (run if isinstance(run, Run) else None)
                sample.add(None if not crash or self.is_paid_for(crash) else crash)
                hangs += bool(crash and crash.fatal)
                if hangs == MOST_HANGS or (sample.played >= HOPELESS and not finished):
                    break
            self._samples[options] = sample, finished
        return self._samples[options]

    def _once(
        self, case: Case, seed: int, options: str, scenes: list[Scene], dice: int = 0
    ) -> Run | Crash:
        verdicts, sitting_out = self._verdicts, [*self._games.sitting_out]
        lengths = {
            "ordinary": 3 * mean(verdicts.statistics.turns),
            "stalemate": LONG_GAME,
            "hoard": 5,
        }
        seconds = 1.2 + TURN_SECONDS * sum(lengths.get(scene[0], 20) for scene in scenes)
        arguments = {"seed": seed, "dice": dice, "options": options.split(), "scenes": scenes}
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
                return self._once(case, seed, options, scenes, dice)
            crash.message = f"{_running(command, request)}: {crash.message}"
            return verdicts.as_charged(crash)
        games = [Played(*game) for game in ran["games"]]
        return Run(case, command, ran["output"] or "", ran["own_dice"], games, record, request)


def _with_one_game(run: Run) -> Run:
    if run.record and run.games and run.record.turns:
        return run
    with run:
        played = f"`GameEngine.play_turn` was called in {counted(len(run.games), 'game')}"
        raise Failure(f"expected one game, but {played}.", cause="not one game")
