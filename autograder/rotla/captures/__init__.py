"""Reads a captured run of RotLA, from a program in any language, and judges what it proves."""

from autograder.rotla.captures.judges import judge, judge_board, judge_multiple, judge_single
from autograder.rotla.captures.model import Board, BoardCell, Finding, PrintedRun, Transcript
from autograder.rotla.captures.parser import parse

__all__ = [
    "Board",
    "BoardCell",
    "Finding",
    "PrintedRun",
    "Transcript",
    "judge",
    "judge_board",
    "judge_multiple",
    "judge_single",
    "parse",
]
