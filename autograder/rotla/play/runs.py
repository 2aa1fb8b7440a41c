"""Runs `python -m rotla` as it was handed in, once for all the checks of its output."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property

from autograder.cases import derive_seed
from autograder.faults import Case, Crash, Failure
from autograder.rotla import names
from autograder.rotla.play.batches import LONG_GAME, STALEMATE
from autograder.rotla.play.games import ORDINARY, TURN_SECONDS, Games, Scene
from autograder.rotla.play.statistics import mean
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.record import Played, Record, read_record
from autograder.rotla.referee.position import positions
from autograder.rotla.validation import OUTLINE, reading
from autograder.sandbox.probe import StopKind
from autograder.sandbox.shapes import Either

RUN = {
    "output": str,
    "own_dice": [str],
    "games": [(str, str, bool, int, Either(str, None), bool)],
    "record": Either(None, OUTLINE),
}
QUICK_WIN: Scene = ["hoard", 5]
RARE_ENDINGS: list[Scene] = [["last_stand", 0], ["hunt", 0]]
TRIES = 8  # how many seeds are tried, to avoid a crash that has already cost a rule its points
TOO_MUCH_OUTPUT = StopKind.LONG_OUTPUT, StopKind.FLOOD
GAME_OVER = re.compile(r"(?im)^\W*game\W*over\W*([^\W\d][^\d\n]{7,80}?)\W*$")


@dataclass(frozen=True)
class Run:
    case: Case
    command: str
    output: str
    own_dice: list[str]  # the first rolls of the student's own dice, which the probe replaces
    games: list[Played]
    record: Record | None  # if it played just one game


class Runs:
    def __init__(self, games: Games, verdicts: Verdicts) -> None:
        self._lab, self._verdicts = games.lab, verdicts
        self._done: dict[str, Run | Crash] = {}

    def run(self, case: Case, options: str, scenes: list[Scene], tries: int = TRIES) -> Run:
        """One run. `{seed}` in the options stands for a number that follows from the case."""
        self._lab.load("GameEngine")
        hangs = 0
        for attempt in range(1, tries + 1):
            seed = derive_seed(case.seed, attempt)
            run = self._once(case, seed, options.format(seed=1 + seed % 10**6), scenes)
            if isinstance(run, Run):
                return run
            hangs += run.fatal
            if hangs > 1 or not self._verdicts.was_charged(run):
                break
        assert isinstance(run, Crash)
        raise run.with_traceback(None)

    def one_game(self, case: Case, options: str, scene: Scene) -> Run:
        run = self.run(case, options, [scene])
        if not (run.record and run.games and run.record.turns):
            played = f"{len(run.games)} games through `GameEngine.play_turn`"
            message = f"expected `{run.command}` to play one game, but it played {played}."
            raise Failure(message, case, cause="not one game")
        return run

    def plain_game(self) -> Run:
        """One game with fair dice, under whichever options the program manages one."""
        case = self._lab.cases.whole("single")
        try:
            return self.one_game(case, "--seed {seed}", ORDINARY)
        except Failure as failure:
            if isinstance(failure, Crash) and (
                failure.fatal or self._verdicts.was_charged(failure)
            ):
                raise
            return self.one_game(case, "", ORDINARY)  # R22 reports a broken `--seed`

    def multiple_run(self) -> Run:
        """The term's number of games, all short and with one ending."""
        count = self._verdicts.figures.runs
        return self.run(
            self._lab.cases.whole("runs"), f"--runs {count}", [QUICK_WIN] * count, tries=3
        )

    def short_run(self) -> Run:
        return self.run(self._lab.cases.whole("runs"), "--runs 1", [ORDINARY])

    def require_a_game(self) -> None:
        """Fail unless the program can finish a game with fair dice, in one way or another."""
        try:
            self.plain_game()
        except Failure as failure:
            if isinstance(failure, Crash) and self._verdicts.was_charged(failure):
                raise
            try:
                ran = self.short_run()
            except Crash:
                raise failure from None
            if not ran.games:
                raise

    def single_games(self) -> Iterator[Run]:
        """A plain game, one with each rare ending, and a very long one."""
        yield self.plain_game()
        for scene in [*RARE_ENDINGS, STALEMATE]:
            try:
                yield self.one_game(self._lab.cases.whole("single"), "", scene)
            except Crash as crash:
                # A game that the grader drags out may print more than any real one.
                too_long = scene is STALEMATE and crash.kind in TOO_MUCH_OUTPUT
                if not (too_long or self.is_paid_for(crash)):
                    raise

    def is_paid_for(self, crash: Crash) -> bool:
        """Whether a staged game failed because of a bug that has already cost a rule its points."""
        unending = crash.kind == StopKind.ENDLESS_GAME and bool(self._verdicts.failures)
        return unending or self._verdicts.was_charged(crash)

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

    def _once(self, case: Case, seed: int, options: str, scenes: list[Scene]) -> Run | Crash:
        key = repr((seed, options, scenes))
        if key not in self._done:
            plain = 3 * mean(self._verdicts.statistics.turns)
            lengths = {"ordinary": plain, "stalemate": LONG_GAME, "hoard": 5}
            turns = sum(lengths.get(scene[0], 20) for scene in scenes)
            request = {"figures": asdict(self._verdicts.figures), "options": options.split()}
            command = f"python -m rotla {options}".strip()
            try:
                with case:
                    seconds = 1.2 + turns * TURN_SECONDS
                    ran = self._lab.ask(
                        "run_program", RUN, seconds, seed=seed, scenes=scenes, **request
                    )
                    with reading([ran["record"]]):
                        record = ran["record"] and read_record(ran["record"])
                games = [Played(*game) for game in ran["games"]]
                self._done[key] = Run(case, command, ran["output"], ran["own_dice"], games, record)
            except Crash as crash:
                crash.message = f"`{command}` did not finish. {crash.message}"
                self._done[key] = self._verdicts.as_charged(crash)
        return self._done[key]
