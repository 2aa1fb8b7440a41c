"""Judges a transcript, topic by topic. A lack in one topic never hides another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from autograder.rotla.captures.cells import read_row
from autograder.rotla.captures.model import Board, Finding, OutputLine, PrintedRun, Transcript
from autograder.rotla.captures.play import PrintedGame, judge_play
from autograder.rotla.names import ADVENTURERS, CREATURES, ENDINGS, TREASURE_FOUND
from autograder.text import counted, listed

MOST_OF_A_KIND = 5  # findings with one topic and one rule

_CELL = 'a cell for each room, such as "1-0-0: B : OS" (room: adventurers : creatures)'
_RUN = f'a line for each game, such as "Run 1: {TREASURE_FOUND}"'
_ENDINGS = listed((f'"{ending}"' for ending in ENDINGS), "or")


def judge(transcript: Transcript) -> list[Finding]:
    """Judge a transcript as a single game or a multiple run, whichever it looks like."""
    runs = transcript.runs
    several = len(runs) > 1 or any(run.number is not None and run.meaning for run in runs)
    # The rows and headings of boards that can't be read may look like a list of runs.
    if transcript.has_status and not transcript.boards:
        several = sum(run.ending is not None for run in runs) > 1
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
    if boards := transcript.boards:
        seen, number = f"It shows {counted(len(boards), 'board')} instead.", boards[0].line
    elif line and what == "board" and (unread := read_row(line.plain).unread):
        seen, number = _amiss(line, *unread[0]), line.number
    elif line:
        seen, number = f"It has lines such as {line.quoted}.", line.number
    else:
        seen, number = "There is nothing else to read.", 1
    message = f"No {what} was found. {seen} Expected {form}."
    return Finding(rule, number, message, "unreadable", "unreadable")


def _amiss(line: OutputLine, room: str, problem: str) -> str:
    return f"In {line.quoted}, room {room} {problem}."


def _room_list(rooms: list[str]) -> str:
    return f"{'room' if len(rooms) == 1 else 'rooms'} {listed(rooms)}"


def _how_many(rooms: list[str]) -> str:
    """A program that leaves out one room does not explain a file that lacks a whole level."""
    return f"{len(rooms)} rooms" if len(rooms) < 3 else "many rooms"


def _rooms(board: Board) -> Iterator[Finding]:
    if row := board.swapped:
        message = (
            f"The two sides of the cells are swapped: {row.quoted} has the Creatures before the "
            f"Adventurers. Expected {_CELL}."
        )
        yield Finding("R20", row.number, message, "boards", "sides swapped")
    if missing := [room for room in board.figures.map.rooms if room not in board.cells]:
        lack, line = f"The board lacks {_room_list(missing)}.", board.line
        slip = f"{_how_many(missing)} missing"
        if room := next((room for room in missing if room in board.near_misses), None):
            near = board.near_misses[room]
            problem = dict(read_row(near.plain, bool(board.swapped)).unread)[room]
            lack, line, slip = _amiss(near, room, problem), near.number, "unreadable row"
        yield Finding("R20", line, f"{lack} Expected {_CELL}.", "boards", slip)
    if extra := [label for label in board.cells if label not in board.figures.map.level]:
        message = f"The board shows {_room_list(extra)}, which the map does not have."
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
    present = [name for name in ADVENTURERS if name in board.status_lines]
    lacks = {
        "a line": [name for name in ADVENTURERS if name not in present],
        "the treasure": [name for name in present if name not in board.treasure],
        "the damage": [name for name in present if name not in board.damage],
        "counts": [kind for kind in CREATURES if kind not in board.remaining],
    }
    for what, names in lacks.items():
        if not names:
            continue
        if what == "counts":
            lack = f"The status does not count the {listed(f'{kind}s' for kind in names)}."
            form = f"Each kind of Creature needs a line such as {creature}."
        else:
            note = " (it gives health)" if what == "the damage" and names[0] in board.health else ""
            lack = f"The status lacks {what} for the {listed(names)}{note}."
            form = f"Each Adventurer, removed or not, needs a line such as {adventurer}."
        line = board.line_of(names[0])
        if near := board.near_misses.get(names[0]):
            lack, line = f"{lack} {near.quoted} is not in the form of one.", near.number
        yield Finding("R20", line, f"{lack} {form}", "status", f"status lacks {what}")


def _ending(transcript: Transcript) -> Iterator[Finding]:
    if transcript.ending:
        return
    form = f'Close with "Game over: " and {_ENDINGS}.'
    if line := transcript.closing:
        message = f"No ending is in the required words. The nearest is {line.quoted}. {form}"
        yield Finding("R19", line.number, message, "ending", "ending's words")
    else:
        message = f"No ending was found after the last board. {form}"
        yield Finding("R19", transcript.last_line, message, "ending", "no ending")


def _runs(transcript: Transcript) -> Iterator[Finding]:
    runs, required = transcript.runs, transcript.figures.runs
    if transcript.boards:
        message = f"A multiple run prints no boards, but this one has {len(transcript.boards)}."
        yield Finding("R21", transcript.boards[0].line, message, "runs", "boards among runs")
    if len(runs) != required:
        message = (
            f"Found {counted(len(runs), 'run')}, and {required} are required. Expected {_RUN}."
        )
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
            f"No ending in the required words was found for {counted(len(wrong), 'run')}"
            f"{f', such as {source.quoted}' if source else ''}. Use {_ENDINGS}."
        )
        line = source.number if source else wrong[0].line
        yield Finding("R19", line, message, "wording", "runs' words")


def _summary(transcript: Transcript) -> Iterator[Finding]:
    summary, lines = transcript.summary, transcript.summary_lines
    if not summary:
        form = f'"Summary:" and a count of each ending, such as "{TREASURE_FOUND}: 29"'
        message = f"No summary that counts the endings was found. Expected {form}."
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
        message = f"The summary adds up to {counted(total, 'game')}, not {games}."
        yield Finding("R21", end, message, "summary", "wrong total")


def _miscounts(summary: dict[str, int], runs: list[PrintedRun]) -> Iterator[tuple[str, str]]:
    """Each count that the runs contradict. A run whose ending is unclear may have had any."""
    tally = Counter(run.meaning for run in runs)
    for ending, count in summary.items():
        least, most = tally[ending], tally[ending] + tally[None]
        if runs and count < least:
            yield ending, f"{'at least ' if least < most else ''}{least}"
        elif runs and count > most:
            yield ending, f"{'at most ' if least < most else ''}{most}"
