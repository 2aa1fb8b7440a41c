"""Recognises R19's three endings, in its words or in the student's own."""

import re

from autograder.rotla.captures.cells import LABEL, PIECE, WORD
from autograder.rotla.captures.model import Board, OutputLine
from autograder.rotla.figures import Figures
from autograder.rotla.names import (
    ADVENTURERS_ELIMINATED,
    CREATURES_ELIMINATED,
    ENDINGS,
    TREASURE_FOUND,
)

# R19's words, in any case and with any spacing or punctuation between them.
PHRASE = re.compile(
    "|".join("(" + "[^a-z0-9]{0,8}".join(ending.lower().split()) + ")" for ending in ENDINGS)
)
_DOUBT = re.compile(r"\b(?:false|not|if|whether|until|check(?:s|ing)?)\b|\? ?(?:no|0)")
_CLAUSE_END = re.compile(r"[.,;!(]| - ")
_GAME_OVER = re.compile(r"game[^a-z0-9]{0,3}(?:is |has )?(?:over|end)|end of (?:the )?game")
_FINAL = re.compile(r"\b(?:all|every|no|wins?|won|victory|lose|lost)\b")
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_SPELT = dict(enumerate(f"five six seven eight nine ten eleven twelve {_TEENS} twenty".split(), 5))
_SIDE = re.compile(r"(all (?:of )?(?:the )?)?(?:(adventurer|party|hero|player)|creature|monster)")
_GONE = re.compile(r"eliminat|dead|die|death|kill|defeat|slain|destroy|wipe|remov|\bno\b|los[est]")
_WON = re.compile(r"\b(?:wins?|won|victor)")


def stated_ending(plain: str) -> str | None:
    """The one ending that a line states in R19's words."""
    matches = [*PHRASE.finditer(plain)]
    if len({*map(phrase_ending, matches)}) != 1:
        return None
    # What a later clause adds, as in "all treasure found. Not bad!", casts no doubt on it.
    later = _CLAUSE_END.search(plain, matches[-1].end())
    doubt = _DOUBT.search(plain[: later.start()] if later else plain)
    return None if doubt else phrase_ending(matches[0])


def phrase_ending(match: re.Match[str]) -> str:
    """The ending that a match of PHRASE names."""
    return ENDINGS[(match.lastindex or 1) - 1]


def meant_ending(plain: str) -> str | None:
    """The ending that free wording seems to name. Narration about one piece names none."""
    sides = list(_SIDE.finditer(plain))
    if not (sides or "treasure" in plain) or _is_narration(plain):
        return None
    if "treasure" in plain:
        return TREASURE_FOUND
    if _GONE.search(plain):
        losers = next((side for side in sides if side[1]), sides[-1])
        return ADVENTURERS_ELIMINATED if losers[2] else CREATURES_ELIMINATED
    # "Adventurers win" could be either of two endings.
    return ADVENTURERS_ELIMINATED if _WON.search(plain) and not sides[0][2] else None


def sounds_final(plain: str, figures: Figures) -> bool:
    """Whether a line announces an ending, in any words."""
    if _GAME_OVER.search(plain) or _WON.search(plain):
        return not _is_narration(plain)
    goal = {str(figures.treasure_to_win), _SPELT.get(figures.treasure_to_win)}
    return bool(meant_ending(plain) and (_FINAL.search(plain) or goal & {*WORD.findall(plain)}))


def find_closing(
    prose: list[OutputLine], boards: list[Board], figures: Figures
) -> OutputLine | None:
    """The line that closes a single game. It may come just before the last board."""
    last = boards[-1].line if boards else 0
    previous = boards[-2].line if len(boards) > 1 else last
    recent = [line for line in prose if line.number > previous]
    stated = [line for line in recent if stated_ending(line.plain)]
    if stated:
        return max(stated, key=lambda line: (line.number > last, _clarity(line), line.number))
    after = (line for line in reversed(recent) if line.number > last)
    return next((line for line in after if sounds_final(line.plain, figures)), None)


def find_early_closing(prose: list[OutputLine], boards: list[Board]) -> OutputLine | None:
    """The first `Game over` line that has a board before it and two or more after it."""
    if len(boards) < 3:
        return None
    within = (line for line in prose if boards[0].line < line.number < boards[-2].line)
    return next((x for x in within if _GAME_OVER.search(x.plain) and stated_ending(x.plain)), None)


def _clarity(line: OutputLine) -> tuple[bool, int]:
    return bool(_GAME_OVER.search(line.plain)), -len(WORD.findall(line.plain))


def _is_narration(plain: str) -> bool:
    return bool(PIECE.search(plain) or LABEL.search(plain) or _DOUBT.search(plain))
