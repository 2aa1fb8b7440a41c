"""R19 to R22: what is printed, against the games that are really played.

These judge the games that finish. What the others cost is in `play/held_back.py`.
"""

from dataclasses import replace

import pytest

from autograder.checks import check, fails, require
from autograder.checks.rotla.test_engine import test_one_seed_one_game as one_seed_one_game
from autograder.faults import Case, Crash, Failure
from autograder.rotla.boards import excerpt, judge_printed_board
from autograder.rotla.captures import judge_multiple, judge_single, parse
from autograder.rotla.names import ENDINGS, is_ending
from autograder.rotla.play.batches import STALEMATE
from autograder.rotla.play.blame import at
from autograder.rotla.play.games import ORDINARY, GamePlan, Games
from autograder.rotla.play.runs import QUICK_WIN, RARE_ENDINGS, Run, Runs
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.record import Record
from autograder.rotla.referee.game import referee
from autograder.rotla.referee.position import positions
from autograder.rotla.referee.verdict import Moment
from autograder.rotla.validation import reading
from autograder.text import counted

PLAIN_GAMES = 4  # among the games of a multiple run; the rest are staged to be short


@check("R20.1", "output", task=8, share=3)
@pytest.mark.usefixtures("runs")  # which holds back points for crashes
def test_renderer(games: Games, verdicts: Verdicts) -> None:
    """The rendered board and status show the real state of the game"""
    games.lab.load("BoardRenderer")
    crash, judged = None, games.lab.one_case_only
    for case in games.lab.cases("boards", 8):
        scenes = [ORDINARY, ORDINARY, ["melee", case.seed], *RARE_ENDINGS, ["runaway"]]
        scene = scenes[(case.index or 0) % len(scenes)]
        game = GamePlan(case, scene, 25 if scene is ORDINARY else 12)
        try:
            record = games.play(game, verdicts.figures, boards=True)
        except Crash as error:
            crash = verdicts.as_charged(error)
            crash.rule = "R20"
            if crash.fatal or games.lab.one_case_only or not verdicts.was_charged(crash):
                raise
            continue
        with case, reading([record]):
            require(
                record.crashes or any(turn.steps for turn in record.turns),
                "no piece took a turn to render.",
            )
            _expect_rendered(record, games, verdicts)
            judged = judged or record.turns[0].board is not None
    if not judged:
        raise crash or verdicts.first_crash() or Failure("every game crashed in its first turn.")


def _expect_rendered(record: Record, games: Games, verdicts: Verdicts) -> None:
    for number, turn, position in positions(record, verdicts.figures):
        if turn.board is None:  # the engine crashed
            return
        boards = parse(turn.board, verdicts.figures).boards
        if len(boards) != 1:
            problem = (
                f"expected one board from `render()`, but got:{excerpt(turn.board, slice(12))}"
            )
        elif breach := judge_printed_board(boards[0], number, position, games.rooms):
            if None in position.rooms and verdicts.leaves_pieces_behind:
                return
            problem = f"{breach.message}\n`render()` returned:{excerpt(turn.board, slice(32))}"
        else:
            continue
        raise at(Failure(problem), Moment(record, verdicts.figures, number))


@check("R20.2", "output", task=8, share=3)
def test_single_game(games: Games, verdicts: Verdicts, runs: Runs) -> None:
    """python -m rotla prints a board after every turn"""
    for run in runs.single_games():
        transcript, turns = parse(run.output, verdicts.figures), len(run.only_game.turns)
        with run, reading([run.only_game]):
            if not transcript.boards:
                raise Failure(judge_single(transcript)[0].message)
            boards = [board for board in transcript.boards if board.turn != 0]
            if len(boards) != turns:
                printed = counted(len(boards), "board")
                message = f"the game took {counted(turns, 'turn')}, but the output has {printed}."
                raise at(Failure(message), Moment(run.only_game, verdicts.figures, turns))
            if run.only_game.crashes:  # after which the board and the lists may rightly differ
                continue
            for (number, _, position), board in zip(
                positions(run.only_game, verdicts.figures), boards, strict=True
            ):
                if breach := judge_printed_board(board, number, position, games.rooms):
                    left_behind = None in position.rooms and verdicts.leaves_pieces_behind
                    if left_behind or fails(test_renderer, games, verdicts):
                        break
                    raise at(
                        Failure(breach.message), Moment(run.only_game, verdicts.figures, number)
                    )


@check("R19.2", "output", task=8, share=1)
def test_game_over(games: Games, verdicts: Verdicts, runs: Runs) -> None:
    """python -m rotla stops when the game ends, and says why"""
    # A crash outside the engine is charged here, unless it may be the renderer's.
    crashes = runs.single_sample().own_counts
    may_crash = bool(crashes or fails(list, runs.single_games(may_crash=False))) and fails(
        test_renderer, games, verdicts
    )
    if crashes and not may_crash:
        raise crashes[0].crash
    if may_crash and not runs.single_sample().finished:
        test_renderer(games, verdicts)  # which explains it better
    for run in runs.single_games(may_crash):
        game = run.games[0]
        with run, reading([run.only_game]):
            *_, (_, _, position) = positions(run.only_game, verdicts.figures)
            tail, due = run.output[-3000:], position.due_ending()
            printed = parse(tail, verdicts.figures).ending
            # R19.1 is charged for a wrong word from `ending()`, so here it need only be printed.
            own_words = game.ending and not any(is_ending(game.ending, each) for each in ENDINGS)
            passed_on = own_words and (
                is_ending(printed, due) or str(game.ending).lower() in tail.lower()
            )
            if game.played_on:
                problem = "the program played on after `ending()` had named an ending."
            elif not game.ending:
                problem = f"the program stopped after turn {game.turns}, before any ending."
            elif not (is_ending(printed, game.ending) or passed_on):
                ends = excerpt(tail, slice(-3, None))
                problem = f"expected 'Game over: {game.ending}', but the output ends:{ends}"
            else:
                continue
            raise at(Failure(problem), Moment(run.only_game, verdicts.figures, game.turns))


@check("R21", "output", task=8, share=3)
def test_multiple_run(games: Games, verdicts: Verdicts, runs: Runs) -> None:
    """python -m rotla --runs N lists and counts the endings of the games that it played"""
    count, case = games.term.runs, games.lab.cases.whole("runs")
    runs.require_a_game()
    if varied := _varied_run(runs, case, count + 1):  # to catch a fixed number of games
        # If a single game is cut off at the same number of turns, R19.2 reports that.
        limits = {game.turns for game in varied.games if not game.ending}
        if not limits or limits != _limits_of_a_single_game(runs):
            _expect_summarised(varied, count + 1, verdicts, runs)
    _expect_summarised(runs.multiple_run(), count, verdicts, runs)
    just_one = runs.short_run()
    with just_one:
        _expect_played(just_one, 1)
        transcript = parse(just_one.output, replace(verdicts.figures, runs=1))
        require(
            not transcript.boards,
            "boards were printed. A multiple run prints none, however short.",
        )
        printed = excerpt(just_one.output, slice(-7, None))
        problem = f"expected a summary too, but the output is:{printed}"
        require(len(just_one.output.strip().splitlines()) > 1, problem)


def _varied_run(runs: Runs, case: Case, count: int) -> Run | None:
    """A run with every ending and a very long game, or as much of that as other bugs allow."""
    every_ending = [*RARE_ENDINGS, STALEMATE, *[ORDINARY] * PLAIN_GAMES, *RARE_ENDINGS[:1]]
    for seed, scenes in ((" --seed {seed}", every_ending), ("", every_ending), ("", [STALEMATE])):
        try:
            return runs.run(case, f"--runs {count}{seed}", (scenes + [QUICK_WIN] * count)[:count])
        except Crash as crash:
            if not (runs.is_paid_for(crash) or (seed and not crash.fatal)):  # R22 tests --seed
                raise
    return None


def _limits_of_a_single_game(runs: Runs) -> set[int]:
    try:
        return {run.games[0].turns for run in runs.single_games() if not run.games[0].ending}
    except Failure:
        return set()


def _expect_played(run: Run, count: int) -> None:
    for number, game in enumerate(run.games, 1):
        problem = f"game {number} began with damage or treasure. Expected each to be a new game."
        require(game.fresh, problem)
    require(
        len(run.games) == count,
        f"expected {counted(count, 'game')}, but `GameEngine.play_turn` was called in "
        f"{len(run.games) or 'none'}. The output ends:{excerpt(run.output, slice(-7, None))}",
    )
    # Two of a hundred short games can begin alike by chance.
    repeats = count - len({game.start for game in run.games})
    require(
        repeats <= 2,
        f"{repeats} games began just as an earlier one had. Seed the generator only once.",
    )
    for number, game in enumerate(run.games, 1):
        require(
            game.ending, f"game {number} was stopped after turn {game.turns}, before any ending."
        )
        require(not game.played_on, f"game {number} went on after `ending()` had named an ending.")


def _expect_summarised(run: Run, count: int, verdicts: Verdicts, runs: Runs) -> None:
    with run:
        _expect_played(run, count)
        figures = replace(verdicts.figures, runs=count)
        transcript = parse(run.output, figures)
        endings = [str(game.ending) for game in run.games]
        if judge_multiple(transcript) or not {*endings} <= {*ENDINGS}:
            transcript = parse(runs.reworded(run.output), figures)
            endings = [runs.wording.get(ending, ending) for ending in endings]
        for finding in judge_multiple(transcript):
            tail = excerpt(run.output, slice(-7, None))
            raise Failure(
                f"on line {finding.line} of the output: {finding.message}\nThe output ends:{tail}"
            )
        for number, (printed, real) in enumerate(zip(transcript.runs, endings, strict=False), 1):
            problem = f"game {number} ended with {real!r}, but was printed as {printed.ending!r}."
            require(is_ending(printed.ending, real), problem)


@check("R22.2", "rules", task=8, share=1)
def test_options(games: Games, verdicts: Verdicts, runs: Runs) -> None:
    """--seed decides the games, which follow the engine's rules"""
    runs.require_a_game()
    case = games.lab.cases.whole("options")
    seed, other_chance = 1 + case.seed % 10**6, replace(case, seed=case.seed + 1)

    def openings(options: str, again: bool = False) -> list[str]:
        run = runs.run(other_chance if again else case, options, [["hoard", 20]] * 3)
        with run:
            require(run.games, "`GameEngine.play_turn` was never called.")
        return [*(game.start + game.opening for game in run.games), *run.own_dice]

    with case:
        options = ["--seed 0", f"--runs 3 --seed {seed}", f"--seed {seed + 1000}"]
        firsts = [openings(each) for each in options]
        problems = [
            f"`python -m rotla {each}` played differently when it was run again."
            for each, first in zip(options[:2], firsts, strict=False)
            if openings(each, again=True) != first
        ]
        if firsts[0][0] == firsts[2][0]:
            problems.append(
                f"`python -m rotla {options[0]}` and `{options[2]}` gave the same game."
            )
        # No option can decide a game that ignores its generator, which R22.1 reports.
        if problems and not fails(one_seed_one_game, games, verdicts):
            failure = Failure(problems[0])
            failure.requests = [runs.plain_game().request]
            raise failure
        run = runs.plain_game()
        record = run.only_game
        with reading([record]):
            for breach in () if record.crashes else referee(record, verdicts.figures).breaches:
                if not verdicts.explains(breach):
                    message = (
                        f"your engine keeps the rules, but not in the game that `{run.command}` "
                        f"sets up. Does it get a real `Dice`? {breach.rule}: {breach.message}"
                    )
                    raise at(
                        Failure(message, run.case),
                        Moment(
                            record,
                            verdicts.figures,
                            breach.turn or 0,
                            breach.step,
                            board=breach.board,
                        ),
                    )
