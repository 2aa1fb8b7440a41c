"""The lines of a student's own code to show beside a failure."""

from typing import NamedTuple

from autograder.faults import Failure, Function, SourceLine
from autograder.text import decode

CONTEXT = 2  # lines on each side of a marked one, where not all of a function is shown
LONGEST = 45  # lines of a function that is shown whole


class CodeExcerpt(NamedTuple):
    caption: str
    lines: dict[int, str]  # by their numbers
    marked: list[int]
    file: str


def excerpts(
    failure: Failure, program: dict[str, bytes]
) -> tuple[list[CodeExcerpt], list[CodeExcerpt]]:
    """The lines that the failure names, innermost first, and the functions that ran in its step."""
    ran = failure.trace.lines if failure.trace else {}
    wanted = ({at.file for at in failure.source} | {each.file for each in ran}) & program.keys()
    files = {name: decode(program[name]).split("\n") for name in wanted}
    return (
        [_around(at, files.get(at.file, [])) for at in reversed(failure.source)],
        [_function(each, ran[each], files[each.file]) for each in ran if each.file in files],
    )


def _around(at: SourceLine, lines: list[str]) -> CodeExcerpt:
    shown = _numbered(lines, at.number - CONTEXT, at.number + CONTEXT) or {at.number: at.code}
    return CodeExcerpt(str(at).strip().splitlines()[0], shown, [at.number], at.file)


def _function(function: Function, ran: list[int], lines: list[str]) -> CodeExcerpt:
    """A long function loses only lines that did not run."""
    shown = _numbered(lines, function.first, function.last)
    if len(shown) > LONGEST:
        near = {n + step for n in (function.first, *ran) for step in range(-CONTEXT, CONTEXT + 1)}
        shown = {number: line for number, line in shown.items() if number in near}
    caption = f"{function.file}, line {function.first}, in {function.name}"
    return CodeExcerpt(caption, shown, ran, function.file)


def _numbered(lines: list[str], first: int, last: int) -> dict[int, str]:
    return {number: lines[number - 1] for number in range(max(first, 1), min(last, len(lines)) + 1)}
