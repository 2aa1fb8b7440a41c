"""Runs `python -m rotla` as it was handed in, and watches the games that it plays."""

import json
import os
import random
import runpy
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from autograder.rotla.figures import Figures
from autograder.rotla.probe.hooks import FINAL, TRIES, Hooks, hooks_for
from autograder.rotla.probe.recorder import PieceCrashed, Recorder, Site, ending_of
from autograder.rotla.probe.scenes import SCENES, hoard, hunt, last_stand
from autograder.rotla.probe.stage import Stage
from autograder.rotla.record import Played, Turn
from autograder.sandbox.probe import StopKind
from autograder.sandbox.probe.console import KEPT_BYTES
from autograder.sandbox.probe.crashes import InterfaceError, describe
from autograder.sandbox.probe.pauses import whole_program
from autograder.sandbox.probe.student import StudentCode, seeded_by_default

# By turn, how a long game is driven to each ending. A correct one ends within the first.
HURRIES: dict[int, Callable[[Stage], Iterator[None]]] = {
    150: lambda stage: hoard(stage, stage.figures.treasure_to_win),
    180: lambda stage: hunt(stage, 0),
    215: lambda stage: last_stand(stage, 0),
}
PROGRAM_TURNS = 250
MOST_GAMES = 200
REAL_ROLLS = 8
MOST_CRASHES = 20


@dataclass
class Directed:
    stage: Stage
    scene: Iterator[None]
    turns: list[Turn] = field(default_factory=list)

    def is_played_by(self, engine: Any) -> bool:
        """An engine that is reset and used again plays a new game."""
        ended = bool(self.turns and self.turns[-1].ending)
        return self.stage.recorder.engine is engine and not (ended and ending_of(engine) is None)

    def direct(self) -> None:
        """Stage the next turn. A game that cannot be staged gets fair dice."""
        if len(self.turns) == PROGRAM_TURNS:
            message = f"A game had not ended after {PROGRAM_TURNS} turns."
            raise InterfaceError(message, kind=StopKind.ENDLESS_GAME)
        if hurry := HURRIES.get(len(self.turns)):
            self.scene = hurry(self.stage)
        try:
            next(self.scene)
        except Exception:
            self.stage.recorder.load(None, None)

    def summary(self) -> Played:
        recorder, endings = self.stage.recorder, [turn.ending for turn in self.turns]
        opening = recorder.record(self.turns[:1])
        return Played(
            start=json.dumps(opening.start),
            opening=repr(opening.turns),
            fresh=not any(piece.damage or piece.treasure for piece in opening.start),
            turns=len(self.turns),
            ending=endings[-1] if endings else None,
            played_on=any(endings[:-1]),
        )


def run_main(hooks: Hooks, seed: int, options: list[str]) -> None:
    def press_enter() -> str:
        print()
        return "\n"

    if not os.path.isfile(f"{hooks.student.folder}/rotla/__main__.py"):  # noqa: PTH113
        raise InterfaceError("Could not find rotla/__main__.py, which `python -m rotla` runs.")
    random.seed(seed + 2)
    hooks.real_rolls_wanted = REAL_ROLLS
    hooks.student.console.keyboard.typist, sys.argv = press_enter, ["rotla", *options]
    with seeded_by_default(seed + 3), whole_program():
        runpy.run_module("rotla", run_name="__main__", alter_sys=True)


def run_program(
    student: StudentCode,
    seed: int,
    figures: dict[str, Any],
    options: list[str],
    scenes: list[list[Any]],
    sitting_out: Sequence[str] = (),
) -> dict[str, Any]:
    """What it printed, and the games that it really played. `scenes` direct the first ones.

    It goes on after a crash in the engine, as `play` does, so that whether its output can be judged
    is not left to luck. Those crashes are reported, and the grader counts how often they happen.
    """
    contained: set[Site] = set()
    while True:
        hooks = hooks_for(student, fresh=True)
        # With `--seed` the dice follow the options alone, so that two such runs can be compared.
        hooks.reseed(zlib.crc32(" ".join(options).encode()) if "--seed" in options else seed)
        careful = "--runs" not in options
        watch = partial(
            Recorder, hooks, sitting_out=sitting_out, contained=contained, careful=careful
        )
        try:
            return _run(hooks, watch, seed, Figures(**figures), options, scenes)
        except PieceCrashed as crashed:
            contained.add(crashed.site)
            student.console.reset()


def _run(
    hooks: Hooks,
    watch: Callable[[Any], Recorder],
    seed: int,
    staged_for: Figures,
    options: list[str],
    scenes: list[list[Any]],
) -> dict[str, Any]:
    student, screen = hooks.student, hooks.student.console.output
    hooks.watch_known_kinds()
    construct, original = hooks.engine_class.__init__, hooks.engine_class.play_turn
    games: list[Directed] = []
    setup_crashes: list[dict[str, Any]] = []

    def crashes() -> list[dict[str, Any]]:
        in_games = (each for game in games for each in game.stage.recorder.crashes.values())
        return [*setup_crashes, *in_games][:MOST_CRASHES]

    def set_up(*arguments: Any, **keywords: Any) -> Any:
        for _ in range(TRIES - 1):
            try:
                return construct(*arguments, **keywords)
            except FINAL:
                raise
            except Exception as error:
                setup_crashes.append(describe(error, student.folder))
        return construct(*arguments, **keywords)

    def play_turn(engine: Any, *arguments: Any, **keywords: Any) -> Any:
        student.part = None
        if not (games and games[-1].is_played_by(engine)):
            if len(games) == MOST_GAMES:
                raise InterfaceError(f"The program was still playing after {MOST_GAMES} games.")
            name, *settings = scenes[len(games)] if len(games) < len(scenes) else ["ordinary"]
            stage = Stage(watch(engine), staged_for)
            games.append(Directed(stage, SCENES[name](stage, *settings)))
        game = games[-1]
        game.direct()
        screen.drop_debugging()
        results, start = [], len(screen.kept)
        game.turns.append(
            game.stage.recorder.play_turn(
                lambda: results.append(original(engine, *arguments, **keywords))
            )
        )
        # Once the screen is half full, drop what this turn printed, unless that is the board.
        crowded = start > KEPT_BYTES / 2
        if crowded and not all(
            room.encode() in screen.kept[start:] for room in staged_for.map.rooms
        ):
            del screen.kept[start:]
        student.part = ("program",)
        return results[0] if results else None

    hooks.engine_class.__init__, hooks.engine_class.play_turn = set_up, play_turn
    student.part = ("program",)
    try:
        run_main(hooks, seed, options)
    except SystemExit as stop:
        if stop.code:
            complaint = student.console.errors.text()[-300:].strip()
            # The program may have caught the error with which `direct` stops an endless game.
            endless = games and len(games[-1].turns) == PROGRAM_TURNS
            raise InterfaceError(
                f"The program exited with {stop.code!r:.200}. {complaint}",
                kind=StopKind.ENDLESS_GAME if endless else StopKind.INTERFACE,
            ) from None
    except Exception:
        if not crashes():
            raise
        # What follows a crash may come from it, and at home the program would have ended there.
        return {"output": None, "own_dice": [], "games": [], "record": None, "crashes": crashes()}
    finally:
        hooks.engine_class.__init__, hooks.engine_class.play_turn = construct, original
    if len(screen.kept) == KEPT_BYTES:
        message = "The program printed more than 1 MB. Start debug lines with DEBUG."
        raise InterfaceError(message, kind=StopKind.LONG_OUTPUT)
    return {
        "output": student.import_output + student.console.printed(),
        "own_dice": hooks.real_rolls,
        "games": [game.summary() for game in games],
        "record": games[0].stage.recorder.record(games[0].turns) if len(games) == 1 else None,
        "crashes": crashes(),
    }
