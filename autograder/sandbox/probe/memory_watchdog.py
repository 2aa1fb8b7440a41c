"""A thread that ends a probe which uses too much memory or has lost its grader.

On Linux the kernel does both, and this is not used.

Stacks are read by Python code, under the interpreter's lock. faulthandler's timer reads them
without it, and can crash on a frame that is changing.
"""

import _thread
import os
import sys
from collections.abc import Callable

from autograder.sandbox.probe import CHANNEL_BROKEN, MEMORY_BYTES, OUT_OF_MEMORY

TICK_SECONDS = 0.05


def start(requests: int, errors: int, printed: bytearray) -> None:
    main, leave, pause = _thread.get_ident(), os._exit, _thread.allocate_lock()
    abandoned, memory = _gauges(requests)
    pause.acquire()

    def watch() -> None:
        status = CHANNEL_BROKEN
        try:
            while not abandoned():
                if memory() > MEMORY_BYTES:
                    status = OUT_OF_MEMORY
                    break
                pause.acquire(timeout=TICK_SECONDS)
            os.write(errors, _stack(main) + b"\0" + printed)
        finally:
            leave(status)

    _thread.start_new_thread(watch, ())


def _gauges(requests: int) -> tuple[Callable[[], bool], Callable[[], int]]:
    """Whether the grader has gone or hung up, and the most memory that has been used."""
    if sys.platform == "win32":
        from autograder.sandbox.probe import windows

        return lambda: windows.is_broken(requests), windows.peak_memory
    import resource

    parent, unit = os.getppid(), 1 if sys.platform == "darwin" else 1024
    return (
        lambda: os.getppid() != parent,
        lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit,
    )


def _stack(thread: int) -> bytes:
    """In faulthandler's form: the innermost frame comes first."""
    frame, lines = sys._current_frames().get(thread), list[str]()
    while frame and len(lines) < 100:
        code = frame.f_code
        lines.append(f'  File "{code.co_filename}", line {frame.f_lineno} in {code.co_name}\n')
        frame = frame.f_back
    return "".join(lines).encode("ascii", "backslashreplace")
