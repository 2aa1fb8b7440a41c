"""Plays the RotLA reference many times, for the outcomes that the grader and the site expect."""

import hashlib
import json
import math
import os
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path

from autograder.faults import GraderError
from autograder.rotla.figures import Figures
from autograder.rotla.names import ENDINGS
from autograder.rotla.play.statistics import Statistics, mean, read_statistics
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.code_digest import code_digest
from coursepack.generate.reference import run_solution

ASSIGNMENT = "rotla"  # the one that has statistics
FILE = Path("autograder/rotla/statistics.json")
# Long games are played fewer times, so that `regen` takes about as long under any figures.
MOST_GAMES, FEWEST_GAMES, TURNS_TO_PLAY = 100_000, 20_000, 1_500_000
CHUNKS = 20
TRIAL_GAMES, TRIAL_CAP = 500, 1_000
# The cap bounds the time that a game which never ends can take from the grader.
CAP_IN_MEAN_GAMES = 4

PLAY_IMPORTS = ("rotla.dice", "rotla.engine")
PLAY = """
import random, sys
from rotla.dice import Dice
from rotla.engine import GameEngine

first, last, cap = map(int, sys.argv[1:])
for seed in range(first, last):
    generator = random.Random(seed)
    engine = GameEngine(generator, Dice(generator))
    party, turns = list(engine.adventurers), 0
    while engine.ending() is None and turns < cap:
        engine.play_turn()
        turns += 1
    damage = sum(member.damage for member in party)
    print(engine.ending() or "unfinished", turns, damage, len(engine.creatures), sep=",")
"""


def compute(course: Course, games: int | None = None, turn_cap: int | None = None) -> str:
    """The text of statistics.json: how often each ending, length and total came up."""
    trial = _play(course, range(TRIAL_GAMES), TRIAL_CAP)
    length = sum(int(turns) for _, turns, _, _ in trial) / TRIAL_GAMES
    enough = min(max(int(round(TURNS_TO_PLAY / length, -4)), FEWEST_GAMES), MOST_GAMES)
    games, turn_cap = games or enough, turn_cap or 10 * math.ceil(CAP_IN_MEAN_GAMES * length / 10)
    rows = _play_with_progress(course, games, turn_cap)
    endings, turns, damage, creatures = (Counter(column) for column in zip(*rows, strict=True))
    found = Statistics(
        games=games,
        games_wanted=enough,
        turn_cap=turn_cap,
        endings={name: endings[name] for name in (*ENDINGS, "unfinished")},
        turns=_in_order(turns),
        damage=_in_order(damage),
        creatures_left=_in_order(creatures),
        figures=_figures_of_play(course.figures("rotla")),
    )
    return json.dumps(asdict(replace(found, stamp=_stamp(course, found))), indent=1) + "\n"


def stored(course: Course) -> Statistics:
    try:
        return read_statistics(course.root / FILE)
    except GraderError as error:
        raise CourseError(str(error)) from None


def endings_report(course: Course) -> list[str]:
    """How the stored games ended, so that staff see what their figures have done to the game."""
    found = stored(course)
    games, endings = found.games, found.endings
    lines = [f"In {games:,} games of the reference, {mean(found.turns):.1f} turns on average:"]
    lines += [f"  {endings[name] / games:8.2%}  {name}" for name in ENDINGS]
    lines.append(f"  {endings['unfinished'] / games:8.2%}  cut off after {found.turn_cap} turns")
    if never := [f'"{name}"' for name in ENDINGS if not endings[name]]:
        lines.append(f"Warning: none of them ended with {' or '.join(never)}.")
    return lines


def are_current(course: Course, draft: Course | None = None) -> bool:
    """Whether the stored outcomes came, unedited, from the course's reference or its draft's."""
    try:
        found = stored(course)
    except CourseError:
        return False
    return found.stamp == _stamp(draft or course, found)


def are_too_few(course: Course, games: int | None = None) -> bool:
    """Whether fewer were played than `games`, or than grading needs."""
    found = stored(course)
    return found.games < (games or found.games_wanted)


def recorded_figures(course: Course) -> dict[str, float]:
    """The figures that the games were played by. A file that names none is the handout's."""
    recorded = stored(course).figures
    return {key: recorded.get(key, value) for key, value in _figures_of_play(Figures()).items()}


def _figures_of_play(figures: Figures) -> dict[str, float]:
    # How many games a run has makes no difference to any one of them.
    return {key: value for key, value in asdict(figures).items() if key != "runs"}


def _in_order(counts: Counter[str]) -> dict[str, int]:
    return {value: counts[value] for value in sorted(counts, key=int)}


def _play(course: Course, seeds: range, turn_cap: int) -> list[list[str]]:
    bounds = map(str, (seeds.start, seeds.stop, turn_cap))
    printed = run_solution(course.reference("rotla"), "-c", PLAY, *bounds)
    return [line.split(",") for line in printed.splitlines()]


def _play_with_progress(course: Course, games: int, turn_cap: int) -> list[list[str]]:
    print(f"Playing {games:,} games of the reference...", file=sys.stderr)
    size, started = max(games // CHUNKS, TRIAL_GAMES), time.monotonic()
    chunks = [range(first, min(first + size, games)) for first in range(0, games, size)]
    rows: list[list[str]] = []
    end = "\r" if sys.stderr.isatty() else "\n"
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for played in pool.map(lambda seeds: _play(course, seeds, turn_cap), chunks):
            rows += played
            line = f"  {len(rows) / games:4.0%} after {time.monotonic() - started:.0f} s"
            print(line, end=end if len(rows) < games else "\n", file=sys.stderr, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return rows


def _stamp(course: Course, found: Statistics) -> str:
    reference = course.reference("rotla")
    try:
        code = code_digest(reference, PLAY_IMPORTS)
    except (ImportError, SyntaxError) as error:
        raise CourseError(f"cannot read {reference}: {error}") from None
    outcomes = {key: value for key, value in asdict(found).items() if key != "stamp"}
    return hashlib.sha256((code + json.dumps(outcomes)).encode()).hexdigest()
