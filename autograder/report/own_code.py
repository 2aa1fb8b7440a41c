"""Finds the lines of a student's own code to show beside a failure."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from autograder.faults import Failure, SourceLine
from autograder.text import decode

CONTEXT = 2  # lines on each side of one that crashed
LONGEST = 45  # lines of a class or a method


class CodeExcerpt(NamedTuple):
    caption: str
    first: int  # the number of its first line
    lines: list[str]
    marked: int | None = None


def excerpts(
    failure: Failure, likely: Sequence[str], program: dict[str, bytes]
) -> list[CodeExcerpt]:
    """The lines of a crash, or else one of the `likely` definitions, preferably a named one."""
    files = {
        name: decode(data).split("\n") for name, data in program.items() if name.endswith(".py")
    }
    if failure.source:
        return [_around(at, files.get(at.file, [])) for at in failure.source]
    named = re.findall(r"\w+", failure.message.partition("\n")[0])
    for name in sorted(likely, key=lambda name: name not in named):
        definition = re.compile(rf"\s*(class|def) +{name}\b")
        blocks = [
            _block(file, lines, index)
            for file, lines in files.items()
            for index, line in enumerate(lines)
            if definition.match(line)
        ]
        if blocks:  # the longest, to avoid an abstract method or one that only calls super()
            return [max(blocks, key=lambda block: len(block.lines))]
    return []


def _around(at: SourceLine, lines: list[str]) -> CodeExcerpt:
    caption = f"Your {str(at).strip().splitlines()[0]}"
    if not 0 < at.number <= len(lines):
        return CodeExcerpt(caption, at.number, [at.code], at.number)
    first = max(1, at.number - CONTEXT)
    return CodeExcerpt(caption, first, lines[first - 1 : at.number + CONTEXT], at.number)


def _block(file: str, lines: list[str], start: int) -> CodeExcerpt:
    def depth(line: str) -> int:
        return len(line) - len(line.lstrip())

    def is_inside(line: str) -> bool:
        return line.lstrip()[:1] in ("", ")") or depth(line) > depth(lines[start])

    body = takewhile(is_inside, lines[start + 1 : start + LONGEST])
    block = "\n".join([lines[start], *body]).rstrip().split("\n")
    return CodeExcerpt(f"A place to start looking: your {file}, line {start + 1}", start + 1, block)
