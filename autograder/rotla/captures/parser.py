"""Turns text into a Transcript. Each line is a row of cells, a status line or prose."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from autograder.rotla.captures.boards import BoardCollector
from autograder.rotla.captures.cells import LABEL, as_room, read_row
from autograder.rotla.captures.endings import find_closing, find_early_closing, stated_ending
from autograder.rotla.captures.headings import number_boards
from autograder.rotla.captures.model import Board, OutputLine, Transcript
from autograder.rotla.captures.runs import read_runs
from autograder.rotla.captures.status import read_status
from autograder.rotla.captures.summary import TITLE
from autograder.rotla.figures import Figures
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.text import DEBUG_LINE

# A whole board on one line fits. Longer lines are noise, which bounds the work on any one line.
LONGEST_LINE = 2000
# If more lines than this may be headings, runs or endings, those in the middle are dropped.
MOST_PROSE = 50_000
NEAR = 12  # how many lines above or below a board are searched for one that it lacks
HANDOUT = Figures()

# Consoles that don't obey an escape show it as an arrow, a picture or ^[, and students paste that.
_ESCAPES = re.compile(
    r"(?:[\x1b\u2190\u241b]|\^\[)\[[0-9;?]{0,40}[A-Za-z]"
    r"|\x1b\][^\x07\x1b\n]{0,300}(?:\x07|\x1b\\)|\x1b\(B|[\x00\u200b\ufeff]"
)
# Real dashes, then what becomes of one in the wrong code page.
_DASHES = re.compile(
    "[\u2010-\u2015\u2212\x96\x97\ufffd\xfb]|\xe2\u20ac[\u201c\u201d]|\u0393\xc7[\xf4\xf6]"
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_DEBUG = re.compile(DEBUG_LINE)
# The reply to a prompt is not captured, so the next line of output lands beside it.
_PROMPT = re.compile(r"press \W?(?:enter|return|any key).{0,60}?(?=rotla|turn\W{0,3}\d|0-1-1)")
_FIELD = re.compile("treasure|damage|remaining")
_DIGIT = re.compile(r"\d")
_OF_INTEREST = re.compile(
    r"\d|game|treasure|adventurer|party|hero|player|creature|monster|win|won|victor"
    f"|{TITLE.pattern}"
)


def parse(text: str, figures: Figures = HANDOUT) -> Transcript:
    """All that can be read in `text`. Never raises, and takes time in proportion to its length."""
    collector, prose, unread, last_line = BoardCollector(figures), [], [], 1
    for line in _lines(text):
        last_line = line.number
        if not _DIGIT.search(line.plain):
            prose.append(line)
        elif (row := read_row(line.plain)).cells:
            collector.add_row(line, row)
            if row.garbled:
                unread.append(line)
        elif reports := read_status(line.plain):
            collector.add_status(line.number, reports)
        else:
            prose.append(line)
            unread.append(line)
    transcript = Transcript(figures, collector.boards(), last_line=last_line)
    _note_garbled(transcript.boards, unread)
    transcript.first_unread = _first_unread(prose)
    prose = [line for line in prose if _OF_INTEREST.search(line.plain)]
    del prose[MOST_PROSE // 2 : -MOST_PROSE // 2]
    number_boards(transcript.boards, prose)
    _read_results(transcript, prose)
    return transcript


def _lines(text: str) -> Iterator[OutputLine]:
    text = _ESCAPES.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    for number, padded in enumerate(text.split("\n"), 1):
        if written := padded.strip():
            plain = _plain(written) if len(written) <= LONGEST_LINE else ""
            if not _DEBUG.match(f"{written}\n"):
                yield OutputLine(number, written, plain)


def _plain(text: str) -> str:
    if not text.isascii():
        text = _NOT_ASCII.sub(" ", _DASHES.sub("-", text))
    text = text.lower()
    prompt = _PROMPT.match(text)
    return text[prompt.end() :] if prompt else text


def _note_garbled(boards: list[Board], unread: list[OutputLine]) -> None:
    """Find the line that was meant to give what a board lacks, so that a message can quote it.

    `unread` are the lines with a digit that are not wholly cells or status.
    """
    numbers = [line.number for line in unread]

    def between(first: int, last: int) -> list[OutputLine]:
        return unread[bisect_left(numbers, first) : bisect_left(numbers, last + 1)][:200]

    for board in boards if unread else ():
        rows = [cell.line for cell in board.cells.values()]
        first, last = min(rows), max(rows)
        if missing := {*board.figures.map.rooms} - board.cells.keys():
            above = reversed(between(first - NEAR, first - 1))
            near = (*between(first, last), *above, *between(last + 1, last + NEAR))
            board.garbled = next((line for line in near if _shows(line, missing)), None)
        if names := [n.lower() for n in (*ADVENTURERS, *CREATURES) if n not in board.status_lines]:
            below = [x for x in between(last + 1, last + NEAR) if not LABEL.search(x.plain)]
            named = (line for line in below if any(name in line.plain for name in names))
            with_a_field = (line for line in below if _FIELD.search(line.plain))
            board.garbled_status = next(named, None) or next(with_a_field, None)


def _shows(line: OutputLine, rooms: set[str]) -> bool:
    return read_row(line.plain).garbled and any(
        as_room(x) in rooms for x in LABEL.findall(line.plain)
    )


def _read_results(transcript: Transcript, prose: list[OutputLine]) -> None:
    figures = transcript.figures
    runs, counts = read_runs(prose, figures)
    numbered = sum(run.number is not None and run.meaning is not None for run in runs)
    ended = sum(run.ending is not None for run in runs)
    # Beside boards, a line or two that name an ending belong to the single game.
    if not transcript.boards or numbered > 1 or ended > figures.runs / 2:
        transcript.runs = runs
        transcript.summary = {ending: count.games for ending, count in counts.items()}
        transcript.summary_lines = {ending: count.line for ending, count in counts.items()}
    if transcript.boards or len(runs) <= 1:
        transcript.closing = find_closing(prose, transcript.boards, figures)
        transcript.early_closing = find_early_closing(prose, transcript.boards)
        if transcript.closing:
            transcript.ending = stated_ending(transcript.closing.plain)


def _first_unread(prose: list[OutputLine]) -> OutputLine | None:
    """The first line that tries to show a room, or else the first line of all."""
    with_a_room = (line for line in prose if LABEL.search(line.plain))
    return next(with_a_room, prose[0] if prose else None)
