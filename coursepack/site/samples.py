"""What the reference solutions do when the grader's probe plays them, for the pages to show."""

import contextlib
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from autograder.assignments import ASSIGNMENTS
from autograder.faults import Crash, GraderError
from autograder.rotla import viewer
from autograder.rotla.figures import Figures
from autograder.rotla.record import Record, read_record
from autograder.rotla.referee.story import tell
from autograder.rotla.validation import OUTLINE
from autograder.sandbox.remote import Remote
from autograder.submission import Refused, read_submission
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.reference import run_solution
from coursepack.system.cache import cached

# The handout's two games: each one's answer, and what the player types.
SAMPLE_GAMES = [(8, "100 50 25 12 6 8 y"), (36, "50 60 25 48 37 36 n")]
MOST_SEEDS = 3000  # that are tried for such an answer
SEEDS = range(1000, 1100)
IDEAL_TURNS, MOST_TURNS = 15, 400
PLAY_SECONDS = 10


def recording(course: Course, assignment: str) -> Any:
    """The samples of one assignment, by name."""
    folder, figures = course.reference(assignment), course.figures(assignment)

    def record() -> bytes:
        try:
            program = read_submission(folder, ASSIGNMENTS[assignment].layout).program
            remote = Remote(ASSIGNMENTS[assignment].operations, assignment, program)
            with contextlib.closing(remote):
                if assignment == "rotla":
                    return json.dumps(_rotla(course, remote, figures)).encode()
                limit = figures.max_guesses
                session = "".join(_session(remote, limit, *game) for game in SAMPLE_GAMES)
                return json.dumps({"session": session}).encode()
        except (Crash, GraderError, Refused) as error:
            raise CourseError(f"{folder} could not play the site's sample games: {error}") from None

    inputs = [folder, course.root / "autograder", course.root / "course.yml", Path(__file__)]
    return json.loads(cached("samples", [sys.version, *inputs], record))


def _session(remote: Remote, limit: int, answer: int, keys: str) -> str:
    """One game at the console, with a tab before each line that the player typed."""
    script = keys.split()
    for seed in range(MOST_SEEDS):
        played = remote.ask(
            "play_console", dict, PLAY_SECONDS, script=script, seed=seed, limit=limit
        )
        exchanges = played["exchanges"][: len(script)]
        if exchanges[1:] and exchanges[1]["answer"] == answer:
            return "".join(f"{each['shown']}\t{each['typed']}\n" for each in exchanges)
    raise Crash(f"no game had the answer {answer}")


def _rotla(course: Course, remote: Remote, figures: Figures) -> dict[str, str]:
    """A game to watch. Only one board is kept: all of them would be a run to hand in."""

    def play(seed: int, boards: bool = False) -> Record:
        game = {"figures": asdict(figures), "scene": ["ordinary"], "turns": MOST_TURNS}
        options = game | {"seed": seed, "fresh": False, "boards": boards}
        record = read_record(remote.ask("play", OUTLINE, PLAY_SECONDS, **options))
        if record.crashes:
            raise remote.explain(record.crashes[0])
        return record

    remote.load("GameEngine")
    game = play(max(SEEDS, key=lambda seed: _appeal(play(seed), figures)), boards=True)
    three_runs = run_solution(
        course.reference("rotla"), "-m", "rotla", "--runs", "3", "--seed", str(SEEDS[0])
    )
    board = viewer.game_markup(game, figures)
    return {
        "replay": f"<style>{viewer.STYLE}</style>\n{board}\n<script>{viewer.SCRIPT}</script>",
        "board": str(game.turns[len(game.turns) // 2].board).rstrip(),
        "ending": str(game.turns[-1].ending),
        "three_runs": three_runs.rstrip(),
    }


def _appeal(game: Record, figures: Figures) -> tuple[int, ...]:
    """Best is a game that ends, leaves no doubt of who fought whom, visits every level, loses one
    Adventurer and has a usual length."""
    passages = list(tell(game, figures))
    moves = [change for each in passages for change in each.changes if change.piece < game.party]
    levels = {figures.map.level.get(change.room) for change in moves if change.room}
    lost = sum(change.room is None for change in moves)
    return (
        game.turns[-1].ending is not None,
        -sum(not passage.certain for passage in passages),
        len(levels),
        -abs(lost - 1),
        -abs(len(game.turns) - IDEAL_TURNS),
    )
