"""Validates records, to tell one that a submission forged from a bug in the grader."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

from autograder.rotla.record import SAT_OUT, read_record
from autograder.sandbox.explain import CRASH, garbled
from autograder.sandbox.shapes import Either, conforms

_INDEX, _TEXT = Either(int, None), Either(str, None)
_CHANGE = (int, _TEXT, int, int)
_STEP = (int, [(int, str)], [_CHANGE], _INDEX)
_TURN = ([_CHANGE], [_STEP], [int], _TEXT, _INDEX, _INDEX, _TEXT)
# Every record is checked against this outline. Checking the whole form is slow, so that is done
# only after reading a record has raised.
OUTLINE = ([str], int, list, list, [CRASH], bool, bool, int, [(int, str)])
_WHOLE = ([str], int, [_CHANGE], [_TURN], [CRASH], bool, bool, int, [(int, str)])


@contextlib.contextmanager
def reading(records: Sequence[Any]) -> Iterator[None]:
    """Wrap all code that reads these records. If it raises, a malformed one is the student's."""
    try:
        yield
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        if all(map(is_well_formed, records)):
            raise
        raise garbled() from None


def is_well_formed(record: Any) -> bool:
    wire = json.loads(json.dumps(record))
    if not conforms(wire, _WHOLE):
        return False
    record = read_record(wire)
    pieces, crashes = range(len(record.kinds)), [None, *range(len(record.crashes))]
    steps = [step for turn in record.turns for step in turn.steps]
    changes = [*record.start, *(change for step in steps for change in step.changes)]
    changes += [change for turn in record.turns for change in turn.staged]
    return (
        0 <= record.party <= len(pieces) == len(record.start)
        and all(step.piece in pieces and step.crash in [SAT_OUT, *crashes] for step in steps)
        and all(change.piece in pieces for change in changes)
        and all(piece in pieces for piece, _ in record.left_behind)
        and all(piece in pieces for turn in record.turns for piece in turn.order)
        and all(turn.crash in crashes and turn.ending_crash in crashes for turn in record.turns)
    )
