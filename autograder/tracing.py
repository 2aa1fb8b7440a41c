"""Replays each failure with tracing, to show which of the student's own lines ran in it."""

import contextlib
import importlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from autograder.assignments import assignment_of
from autograder.faults import WHOLE_CHECK, Crash, Failure, Function, Request, Trace
from autograder.lab import Lab
from autograder.sandbox.explain import garbled
from autograder.sandbox.remote import Remote
from autograder.sandbox.shapes import Either
from autograder.text import decode, printable

SECONDS, SECONDS_A_REQUEST = 4, 2  # tracing is only a help, so a slow program gets less of it
MOST_FUNCTIONS = 8
ACCESSOR = re.compile(r"\s{0,80}(return |[\w.]{1,80} = )?[\w.()]{1,80}\s{0,80}")
DECISION = re.compile(r"\b(if|elif|for|while)\b")
TRACED = {"functions": [(str, str, int, int)], "parts": [([Either(int, str)], [(int, int)])]}
Lines = set[tuple[Function, int]]
Parts = dict[tuple[Any, ...], Lines]  # by the probe's name for each part of an operation


class Steps(NamedTuple):
    """The lines that ran in each of some steps."""

    when: str
    failing: list[Lines]  # the first is the one that the failure tells of
    right: list[Lines]


class Tracer:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote

    def run(self, request: Request) -> tuple[Any, Parts]:
        """The request's record, which has not been validated, and what ran in each of its parts."""
        if self._remote.seconds > SECONDS:
            raise TimeoutError
        reply = self._remote.ask("traced", TRACED, SECONDS_A_REQUEST, **request._asdict())
        functions = [
            Function(printable(file, 120), printable(name, 80), first, last)
            for file, name, first, last in reply["functions"]
        ]
        try:
            return reply["record"], {
                tuple(part): {(functions[index], number) for index, number in lines}
                for part, lines in reply["parts"]
            }
        except LookupError:
            raise garbled() from None


def add_traces(lab: Lab, failures: Iterable[Failure]) -> None:
    """A new process is used, and no error gets out, so that tracing cannot move a point."""
    module = assignment_of(lab.settings).tracing
    wanted = [
        f for f in failures if not (f.credit or f.is_unwritten) and (f.exhibit or not f.source)
    ]
    wanted = [f for f in wanted if module or f.requests]
    if not wanted:
        return
    steps_of = importlib.import_module(module).steps_of if module else steps_of_requests
    with (
        contextlib.suppress(Exception),
        contextlib.closing(lab.remote.another()) as remote,
    ):
        tracer = Tracer(remote)
        for failure in wanted:
            with contextlib.suppress(Crash):
                find = steps_of_requests if failure.part == WHOLE_CHECK else steps_of
                if (steps := find(failure, tracer, lab)) and steps.failing[0]:
                    failure.trace = Trace(
                        steps.when, ranked(steps, failure.piece, lab.submission.program)
                    )


def steps_of_requests(failure: Failure, tracer: Tracer, lab: Lab) -> Steps:
    """The last request, or one part of it, went wrong. All that came before it was right."""
    right: list[Lines] = []
    for request in failure.requests[:-1]:
        with contextlib.suppress(Crash):  # which the check allowed for, since it went on
            right += tracer.run(request)[1].values()
    _, parts = tracer.run(failure.requests[-1])
    if failure.part == WHOLE_CHECK:
        return Steps("in this check", [set().union(*right, *parts.values())], [])
    if failure.part is None:
        return Steps("in that step", [set().union(*parts.values())], right)
    names = [*parts]
    earlier = names[: names.index(failure.part)] if failure.part in names else []
    failing = [lines for name, lines in parts.items() if name == failure.part]
    return Steps("in that step", failing or [set()], right + [parts[name] for name in earlier])


def ranked(steps: Steps, piece: str, program: dict[str, bytes]) -> dict[Function, list[int]]:
    """The functions of the first failing step, by Ochiai's score for their most suspect line."""
    failing, right = (
        Counter(line for lines in side for line in lines) for side in (steps.failing, steps.right)
    )
    ran: dict[Function, list[int]] = defaultdict(list)
    for function, number in sorted(steps.failing[0]):
        ran[function].append(number)

    files = {each.file: decode(program.get(each.file, b"")).split("\n") for each in ran}

    def suspicion(function: Function) -> tuple[bool, float, bool, int, int]:
        counts = [(failing[function, n], right[function, n]) for n in ran[function]]
        score = max(wrong / math.sqrt(wrong + fine) for wrong, fine in counts)
        code = ["".join(files[function.file][n - 1 : n]) for n in ran[function]]
        is_the_pieces = bool(piece) and function.name.startswith(piece)
        # An accessor comes last. Among equals, code that decides more is likelier to be wrong.
        does_work = is_the_pieces or len(code) > 1 or not ACCESSOR.fullmatch(code[0])
        decisions = sum(bool(DECISION.search(line)) for line in code)
        return does_work, score, is_the_pieces, decisions, len(code)

    return {each: ran[each] for each in sorted(ran, key=suspicion, reverse=True)[:MOST_FUNCTIONS]}
