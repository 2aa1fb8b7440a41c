"""Turns text into a Transcript. Each line is a row of cells, a status line or prose."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from difflib import get_close_matches

from autograder.rotla.captures.boards import BoardCollector
from autograder.rotla.captures.cells import LABEL, WORD, read_row
from autograder.rotla.captures.endings import find_closing, find_early_closing, stated_ending
from autograder.rotla.captures.headings import number_boards
from autograder.rotla.captures.model import Board, OutputLine, PrintedRun, Transcript
from autograder.rotla.captures.runs import read_runs
from autograder.rotla.captures.status import fields_of, find_status, read_status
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
    r"(?:[\x1b\u2190\u241b]|\^\[)\[[0-9:;?]{0,40}[A-Za-z]"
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
_NUMBER = re.compile(r"\d+")
_OF_INTEREST = re.compile(
    r"\d|game|treasure|adventurer|party|hero|player|creature|monster|win|won|victor"
    f"|{TITLE.pattern}"
)


def parse(text: str, figures: Figures = HANDOUT) -> Transcript:
    """All that can be read in `text`. Never raises, and takes time in proportion to its length."""
    lines = [*_lines(text)]
    swapped = _swapped_row(lines)
    collector, prose, unread = BoardCollector(figures), [], []
    for line in lines:
        if not _NUMBER.search(line.plain):
            prose.append(line)
        elif (row := read_row(line.plain, bool(swapped))).cells:
            collector.add_row(line, row)
            if row.unread:
                unread.append(line)
        elif reports := read_status(line.plain):
            collector.add_status(line.number, reports)
        else:
            collector.add_status(line.number, find_status(line.plain))
            prose.append(line)
            unread.append(line)
    transcript = Transcript(figures, collector.boards(), last_line=lines[-1].number if lines else 1)
    transcript.has_status = collector.starts_with_status
    for board in transcript.boards:
        board.swapped = swapped
    _note_near_misses(transcript.boards, unread)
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


def _swapped_row(lines: list[OutputLine]) -> OutputLine | None:
    """If more cells can be read with their sides swapped, the first row that shows it.

    One cell cannot decide this, since B and S are initials on both sides.
    """
    if not any(read_row(line.plain, False).unread for line in lines):
        return None
    gains = [
        len(read_row(x.plain, True).cells) - len(read_row(x.plain, False).cells) for x in lines
    ]
    if sum(gains) <= 0:
        return None
    return next(line for line, gain in zip(lines, gains, strict=True) if gain > 0)


def _note_near_misses(boards: list[Board], unread: list[OutputLine]) -> None:
    """Find the lines that come close to what a board lacks, so that a message can quote one.

    `unread` are the lines with a digit that are not wholly cells or status.
    """
    numbers = [line.number for line in unread]

    def between(first: int, last: int) -> list[OutputLine]:
        return unread[bisect_left(numbers, first) : bisect_left(numbers, last + 1)][:200]

    for board in boards if unread else ():
        rows = [cell.line for cell in board.cells.values()]
        first, last = min(rows), max(rows)
        below = between(last + 1, last + NEAR)
        if missing := {*board.figures.map.rooms} - board.cells.keys():
            above = reversed(between(first - NEAR, first - 1))
            for line in (*between(first, last), *above, *below):
                for room, _ in read_row(line.plain, bool(board.swapped)).unread:
                    if room in missing and _has_a_colon(line.plain):
                        board.near_misses.setdefault(room, line)
        for name in (*ADVENTURERS, *CREATURES):
            for line in () if name in board.status_lines else below:
                if _is_like_status(line.plain, name):
                    board.near_misses.setdefault(name, line)


def _has_a_colon(plain: str) -> bool:
    """Whether a line has a colon after a label, as a sentence about a room seldom has."""
    return any(":" in text for text in LABEL.split(plain)[2::2])


def _is_like_status(plain: str, name: str) -> bool:
    """Whether a line starts with the name, roughly, and has enough numbers and a word of R20's."""
    fields, numbers = fields_of(name), _NUMBER.findall(LABEL.sub("", plain))
    if len(numbers) < len(fields) or not any(word in plain for word in fields):
        return False
    return bool(get_close_matches(name.lower(), WORD.findall(plain)[:1], cutoff=0.8))


def _read_results(transcript: Transcript, prose: list[OutputLine]) -> None:
    figures = transcript.figures
    runs, counts = read_runs(prose, figures)
    if not transcript.boards or _are_several_games(runs, len(counts), figures):
        transcript.runs = runs
        transcript.summary = {ending: count.games for ending, count in counts.items()}
        transcript.summary_lines = {ending: count.line for ending, count in counts.items()}
    if transcript.boards or len(runs) <= 1:
        transcript.closing = find_closing(prose, transcript.boards, figures)
        transcript.early_closing = find_early_closing(prose, transcript.boards)
        if transcript.closing:
            transcript.ending = stated_ending(transcript.closing.plain)


def _are_several_games(runs: list[PrintedRun], counts: int, figures: Figures) -> bool:
    """Whether what looks like runs, beside boards, is more than one game's headings and ending.

    "Round 3 - Treasure so far 0" could be a run in other words, so that takes a summary too.
    """
    ended = [run for run in runs if run.ending]
    if not ended:
        return counts > 1 and sum(run.number is not None and bool(run.meaning) for run in runs) > 1
    return sum(run.number is not None for run in ended) > 1 or len(ended) > figures.runs / 2


def _first_unread(prose: list[OutputLine]) -> OutputLine | None:
    """The first line that names a room, or else the first line of all."""
    with_a_room = (line for line in prose if LABEL.search(line.plain))
    return next(with_a_room, prose[0] if prose else None)
