"""Runs one check for each of its cases, and turns what goes wrong into a failure to replay."""

import traceback
from collections.abc import Callable

from autograder.faults import WHOLE_CHECK, Dialogue, Failure
from autograder.lab import Lab
from autograder.proxies.asserts import NOTE, explain
from autograder.proxies.proxy import Proxy
from autograder.proxies.session import Session


def run_cases(
    test: Callable[[], object], lab: Lab, number: str, count: int, seconds: float
) -> None:
    deadline = 0.0
    # In the replay of a batch that the check names itself, there is no case of this name.
    for case in lab.cases(number, count) or [lab.cases.whole(number)]:
        session = Session(lab, case, seconds, Proxy)
        session.deadline = deadline = deadline or session.deadline
        with session.running():
            try:
                test()
            except Exception as error:
                for frame, _ in traceback.walk_tb(error.__traceback__):
                    if NOTE in frame.f_globals:
                        session.transcript.adopt_names(frame.f_locals)
                if isinstance(error, Failure):
                    raise _with_transcript(error, session) from None
                if words := explain(error, session):
                    raise _with_transcript(Failure(words), session) from None
                raise


def _with_transcript(failure: Failure, session: Session) -> Failure:
    if not session.requests:
        return failure
    lines = session.transcript.lines()
    failure.message = session.transcript.named(failure.message)
    failure.case = failure.case or session.case
    failure.requests, failure.part = session.requests, WHOLE_CHECK
    vars(failure).pop("error", None)
    if lines and not failure.is_unwritten:
        apart = " " if "\n" not in failure.message and failure.message.endswith(".") else "\n"
        failure.message = "\n    ".join([f"{failure.message}{apart}The check ran:", *lines])
        failure.exhibit = Dialogue(lines, max(n for n, line in enumerate(lines) if line[0] != "#"))
    return failure
