"""Reads a captured run of RotLA, from a program in any language, and judges what it proves."""

from autograder.rotla.captures.judges import judge, judge_board, judge_multiple, judge_single
from autograder.rotla.captures.model import Board, Finding, Transcript
from autograder.rotla.captures.parser import parse

__all__ = [
    "Board",
    "Finding",
    "Transcript",
    "judge",
    "judge_board",
    "judge_multiple",
    "judge_single",
    "parse",
]
