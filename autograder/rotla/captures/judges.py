"""Judges a transcript, topic by topic. A lack in one topic never hides another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from autograder.rotla.captures.model import Board, Finding, PrintedRun, Transcript
from autograder.rotla.captures.play import PrintedGame, judge_play
from autograder.rotla.names import ADVENTURERS, CREATURES, ENDINGS, TREASURE_FOUND

MOST_OF_A_KIND = 5  # findings with one topic and one rule

_CELL = 'a cell for each room, such as "1-0-0: B : OS" (room: adventurers : creatures)'
_RUN = f'a line for each game, such as "Run 1: {TREASURE_FOUND}"'
_ENDINGS = "one of " + ", ".join(f'"{ending}"' for ending in ENDINGS)


def judge(transcript: Transcript) -> list[Finding]:
    """Judge a transcript as a single game or a multiple run, whichever it looks like."""
    runs = transcript.runs
    several = len(runs) > 1 or any(run.number is not None and run.meaning for run in runs)
    if several or len(transcript.summary) > 1:
        return judge_multiple(transcript)
    return judge_single(transcript)


def judge_single(transcript: Transcript) -> list[Finding]:
    """Judge every turn of one game. An "unreadable" finding comes alone, and fails every topic."""
    if not transcript.boards:
        return [_unreadable(transcript, "R20", "board", _CELL)]
    game = PrintedGame(transcript)
    return _digest(
        chain(
            chain.from_iterable(map(_rooms, transcript.boards)),
            _turns(game, transcript),
            chain.from_iterable(_status(step.after.board) for step in game.steps),
            () if game.steps else _status(transcript.boards[0]),
            _ending(transcript),
            judge_play(game, transcript),
        )
    )


def judge_board(board: Board) -> list[Finding]:
    """Judge only whether one board and its status report are complete."""
    return [*_rooms(board), *_status(board)]


def judge_multiple(transcript: Transcript) -> list[Finding]:
    """Judge R21's run of many games. An "unreadable" finding comes alone, and fails every topic."""
    if not transcript.runs and not transcript.summary:
        return [_unreadable(transcript, "R21", "run", _RUN)]
    return _digest(chain(_runs(transcript), _wording(transcript), _summary(transcript)))


def _digest(findings: Iterable[Finding]) -> list[Finding]:
    """The first few different findings of each kind, in the file's order."""
    kept: dict[str, Finding] = {}
    repeats: Counter[str] = Counter()
    kinds: Counter[tuple[str, str]] = Counter()
    for finding in findings:
        if finding.message in kept:
            repeats[finding.message] += 1
        elif kinds[finding.topic, finding.rule] < MOST_OF_A_KIND:
            kinds[finding.topic, finding.rule] += 1
            kept[finding.message] = finding
    for message, count in repeats.items():
        kept[message] = kept[message]._replace(message=f"{message} ({count} more like this.)")
    return sorted(kept.values(), key=lambda finding: finding.line)


def _unreadable(transcript: Transcript, rule: str, what: str, form: str) -> Finding:
    line = transcript.first_unread
    if transcript.boards:
        seen, number = "It shows the boards of a single game.", transcript.boards[0].line
    elif line:
        seen, number = f"The first line that failed is {line.quoted}.", line.number
    else:
        seen, number = "There is nothing else to read.", 1
    message = f"No {what} was found. {seen} Expected {form}."
    return Finding(rule, number, message, "unreadable", "unreadable")


def _some(items: Iterable[object]) -> str:
    names = [str(item) for item in items]
    return ", ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")


def _how_many(rooms: list[str]) -> str:
    """A program that leaves out one room does not explain a file that lacks a whole level."""
    return f"{len(rooms)} rooms" if len(rooms) < 3 else "many rooms"


def _rooms(board: Board) -> Iterator[Finding]:
    if missing := [room for room in board.figures.map.rooms if room not in board.cells]:
        lack, line = f"The board lacks room {_some(missing)}.", board.line
        slip = f"{_how_many(missing)} missing"
        if board.garbled:
            slip = "unreadable row"
            lack, line = f"The row {board.garbled.quoted} can't be read.", board.garbled.number
        yield Finding("R20", line, f"{lack} Expected {_CELL}.", "boards", slip)
    if extra := [label for label in board.cells if label not in board.figures.map.level]:
        message = f"The board shows room {_some(extra)}, which the map does not have."
        slip = f"{_how_many(extra)} too many"
        yield Finding("R1", board.cells[extra[0]].line, message, "boards", slip)


def _turns(game: PrintedGame, transcript: Transcript) -> Iterator[Finding]:
    advice = "Show the board after every turn."
    for before, after, turns, first in game.steps:
        earlier, later, line = before.board.turn, after.board.turn, after.board.line
        if earlier is None or later is None:
            continue
        if turns > 1:
            gap = f"Turns {earlier + 1} to {later - 1} are" if turns > 2 else f"Turn {later - 1} is"
            slip = "turns missing" if turns > 2 else "turn missing"
            yield Finding("R20", line, f"{gap} missing. {advice}", "boards", slip)
        elif later <= earlier and not first:
            message = f"Turn {later} follows turn {earlier}. Show one game's turns, in order."
            yield Finding("R20", line, message, "boards", "turns out of order")
    if not game.steps or (game.stops_early and not transcript.closing):
        message = f"The boards stop before the game is over. {advice}"
        yield Finding("R20", transcript.last_line, message, "boards", "stops early")


def _status(board: Board) -> Iterator[Finding]:
    adventurer, creature = '"Thief - 2 Treasure(s) - 1 Damage"', '"Seekers - 3 Remaining"'
    listed = [name for name in ADVENTURERS if name in board.status_lines]
    if line := board.garbled_status:
        message = f"The status line {line.quoted} can't be read. Expected {adventurer} or"
        yield Finding("R20", line.number, f"{message} {creature}.", "status", "unreadable status")
        return
    lacks = {
        "a line": [name for name in ADVENTURERS if name not in listed],
        "the treasure": [name for name in listed if name not in board.treasure],
        "the damage": [name for name in listed if name not in board.damage],
    }
    for what, names in lacks.items():
        if names:
            note = " (it gives health)" if what == "the damage" and board.health else ""
            message = (
                f"The status lacks {what} for the {_some(names)}{note}. "
                f"Each Adventurer, removed or not, needs a line such as {adventurer}."
            )
            yield Finding("R20", board.line_of(names[0]), message, "status", f"status lacks {what}")
    if kinds := [f"{kind}s" for kind in CREATURES if kind not in board.remaining]:
        message = f"The status does not count the {_some(kinds)}. Expected lines like {creature}."
        yield Finding("R20", board.line, message, "status", "status lacks counts")


def _ending(transcript: Transcript) -> Iterator[Finding]:
    if transcript.ending:
        return
    form = f'Close with "Game over: " and {_ENDINGS}.'
    if line := transcript.closing:
        message = f"The ending {line.quoted} is not in the required words. {form}"
        yield Finding("R19", line.number, message, "ending", "ending's words")
    else:
        message = f"No ending follows the game. {form}"
        yield Finding("R19", transcript.last_line, message, "ending", "no ending")


def _runs(transcript: Transcript) -> Iterator[Finding]:
    runs, required = transcript.runs, transcript.figures.runs
    if transcript.boards:
        message = f"A multiple run prints no boards, but this one has {len(transcript.boards)}."
        yield Finding("R21", transcript.boards[0].line, message, "runs", "boards among runs")
    if len(runs) != required:
        message = f"There are {len(runs)} run(s), and {required} are required. Expected {_RUN}."
        yield Finding("R21", runs[-1].line if runs else 1, message, "runs", "number of runs")
    if runs and runs[0].number is None:
        message = f"The runs have no numbers. Expected {_RUN}."
        yield Finding("R21", runs[0].line, message, "runs", "unnumbered runs")
    elif runs and runs[0].number not in (0, 1):
        message = f"The first run has the number {runs[0].number}. Start at 1."
        yield Finding("R21", runs[0].line, message, "runs", "first number")
    for earlier, later in pairwise(runs):
        if earlier.number is not None and later.number != earlier.number + 1:
            message = f"Run {later.number} follows run {earlier.number}. Number the runs in order."
            yield Finding("R21", later.line, message, "runs", "runs out of order")


def _wording(transcript: Transcript) -> Iterator[Finding]:
    wrong = [run for run in transcript.runs if run.ending is None]
    if not transcript.runs:
        message = f"No game's ending is shown. Expected {_RUN}."
        yield Finding("R19", 1, message, "wording", "no runs")
    elif wrong:
        source = wrong[0].source
        message = (
            f"{len(wrong)} run(s) lack an ending in the required words"
            f"{f', such as {source.quoted}' if source else ''}. Use {_ENDINGS}."
        )
        line = source.number if source else wrong[0].line
        yield Finding("R19", line, message, "wording", "runs' words")


def _summary(transcript: Transcript) -> Iterator[Finding]:
    summary, lines = transcript.summary, transcript.summary_lines
    if not summary:
        form = f'"Summary:" and a count of each ending, such as "{TREASURE_FOUND}: 29"'
        message = f"The summary is missing. Add {form}."
        yield Finding("R21", transcript.last_line, message, "summary", "no summary")
        return
    end = max(lines.values(), default=transcript.last_line)
    for ending in ENDINGS:
        if ending not in summary:
            message = f'The summary does not count "{ending}". Print all three counts, zeros too.'
            yield Finding("R21", end, message, "summary", "ending not counted")
    wrong = list(_miscounts(summary, transcript.runs))
    for ending, tally in wrong:
        message = f'The summary counts {summary[ending]} of "{ending}", but the runs show {tally}.'
        yield Finding("R21", lines.get(ending, end), message, "summary", "wrong count")
    total, games = sum(summary.values()), len(transcript.runs) or transcript.figures.runs
    if not wrong and len(summary) == len(ENDINGS) and total != games:
        message = f"The summary adds up to {total} games, not {games}."
        yield Finding("R21", end, message, "summary", "wrong total")


def _miscounts(summary: dict[str, int], runs: list[PrintedRun]) -> Iterator[tuple[str, int]]:
    """Each count that the runs contradict. A run whose ending is unclear may have had any."""
    tally = Counter(run.meaning for run in runs)
    for ending, count in summary.items():
        if runs and not tally[ending] <= count <= tally[ending] + tally[None]:
            yield ending, tally[ending]
