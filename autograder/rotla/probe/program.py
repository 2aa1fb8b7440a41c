"""Runs `python -m rotla` as it was handed in, and watches the games that it plays."""

import json
import random
import runpy
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from autograder.rotla.figures import Figures
from autograder.rotla.probe.hooks import hooks_for
from autograder.rotla.probe.recorder import Recorder, ending_of
from autograder.rotla.probe.scenes import SCENES, hoard
from autograder.rotla.probe.stage import Stage
from autograder.rotla.record import Played, Turn
from autograder.sandbox.probe import StopKind
from autograder.sandbox.probe.console import KEPT_BYTES
from autograder.sandbox.probe.crashes import InterfaceError
from autograder.sandbox.probe.pauses import whole_program
from autograder.sandbox.probe.student import StudentCode, seeded_by_default

HURRIED_AFTER = 150  # turns; a correct game then ends within a few more
PROGRAM_TURNS = 250
MOST_GAMES = 200
REAL_ROLLS = 8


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
        if len(self.turns) == HURRIED_AFTER:
            self.scene = hoard(self.stage, self.stage.figures.treasure_to_win)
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


def run_program(
    student: StudentCode,
    seed: int,
    figures: dict[str, Any],
    options: list[str],
    scenes: list[list[Any]],
) -> dict[str, Any]:
    """What it printed, and the games that it really played. `scenes` direct the first ones."""
    if "rotla/__main__.py" not in student.sources("rotla"):
        raise InterfaceError("Could not find rotla/__main__.py, which `python -m rotla` runs.")
    hooks, screen = hooks_for(student, fresh=True), student.console.output
    # The dice follow the options alone, so that two runs with one `--seed` can be compared.
    hooks.reseed(zlib.crc32(" ".join(options).encode()))
    hooks.watch_known_kinds()
    hooks.real_rolls_wanted = REAL_ROLLS
    random.seed(seed + 2)
    original, staged_for = hooks.engine_class.play_turn, Figures(**figures)
    games: list[Directed] = []

    def play_turn(engine: Any, *arguments: Any, **keywords: Any) -> Any:
        if not (games and games[-1].is_played_by(engine)):
            if len(games) == MOST_GAMES:
                raise InterfaceError(f"The program was still playing after {MOST_GAMES} games.")
            name, *settings = scenes[len(games)] if len(games) < len(scenes) else ["ordinary"]
            stage = Stage(Recorder(hooks, engine), staged_for)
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
        return results[0]

    def press_enter() -> str:
        print()
        return "\n"

    hooks.engine_class.play_turn = play_turn
    student.console.keyboard.typist, sys.argv = press_enter, ["rotla", *options]
    try:
        with seeded_by_default(seed + 3), whole_program():
            runpy.run_module("rotla", run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        if stop.code:
            complaint = student.console.errors.text()[-300:].strip()
            # The program may have caught the error with which `direct` stops an endless game.
            endless = games and len(games[-1].turns) == PROGRAM_TURNS
            raise InterfaceError(
                f"The program exited with {stop.code!r:.200}. {complaint}",
                kind=StopKind.ENDLESS_GAME if endless else StopKind.INTERFACE,
            ) from None
    finally:
        hooks.engine_class.play_turn = original
    if len(screen.kept) == KEPT_BYTES:
        message = "The program printed more than 1 MB. Start debug lines with DEBUG."
        raise InterfaceError(message, kind=StopKind.LONG_OUTPUT)
    return {
        "output": student.import_output + student.console.printed(),
        "own_dice": hooks.real_rolls,
        "games": [game.summary() for game in games],
        "record": games[0].stage.recorder.record(games[0].turns) if len(games) == 1 else None,
    }
