"""Reads students' files in a separate process, since a file can crash or hang its parser."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

SECONDS = 10  # of processor time, which is ample for anything but pictures
MAX_MEMORY = 3 * 2**30
CLOCK_FACTOR = 10  # the limit by the clock is this many times longer, for a busy machine
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class ReadFailed(Exception):
    """The reader gave no result. The message says why, as in "it is damaged"."""


def isolated(seconds: int, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """What the function returns, within `seconds` of processor time."""
    request = pickle.dumps(sys.path) + pickle.dumps((function, args, kwargs))
    # -P, because the working folder may hold students' modules.
    start = f"import {__name__} as isolation; isolation.run_request({seconds})"
    try:
        process = subprocess.run(
            [sys.executable, "-P", "-c", start],
            input=request,
            capture_output=True,
            env=os.environ | ONE_THREAD,
            timeout=seconds * CLOCK_FACTOR,
            check=True,
        )
    except subprocess.SubprocessError:
        raise ReadFailed(f"reading it crashed, or passed the limit of {seconds} seconds") from None
    reply = pickle.loads(process.stdout)
    if isinstance(reply, ReadFailed):
        raise reply
    return cast(T, reply)


def run_request(seconds: int) -> None:
    """The child process: reads a call from stdin, and writes its result to stdout."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that what a library prints cannot corrupt the reply
    sys.path[:] = pickle.load(sys.stdin.buffer)  # so that it imports the course's own autograder
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        reply = function(*args, **kwargs)
    except ReadFailed as failure:
        reply = failure
    except Exception as error:
        reply = ReadFailed(f"reading it failed ({type(error).__name__}: {str(error)[:200]})")
    with replies:
        pickle.dump(reply, replies)
