"""Pauses take no time, breakpoints are skipped, and a background thread stays in the background.

The main thread's sleep only moves a pretended clock. Another thread's pause ends when that clock
says so, or when the main thread is waiting for it. So how fast the machine is changes nothing.
"""

import _thread
import atexit
import contextlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

# Starting a thread in each game is harmless at home, but the probe plays thousands of games in one
# process. So the oldest sleeping threads are ended.
MOST_PAUSED = 8
STACK_BYTES = 2**20
LAST_PAUSES = 2_000  # how many more pauses other threads get after the main thread has ended
POLL_SECONDS = 0.001


class Clock:
    def __init__(self) -> None:
        self._now = 0.0
        self._main, self._rest = _thread.get_ident(), time.sleep
        self._paused: list[object] = []  # oldest first
        self.last_pauses: int | None = None  # counts down once the main thread has ended

    def sleep(self, seconds: float) -> None:
        if _thread.get_ident() == self._main:
            self._now += seconds
        else:
            self._pause(seconds, self._rest, patience=0)

    def wait(self, wait: Callable[[float | None], bool], seconds: float | None) -> bool:
        """Stand in for `Event.wait`. A timeout is real if another thread might set the event."""
        if seconds is None:
            return wait(None)
        if _thread.get_ident() != self._main:
            return self._pause(seconds, wait, patience=seconds)
        return wait(seconds if sys.modules["threading"].active_count() > 1 else 0)

    def _pause(self, seconds: float, rest: Callable[[float], Any], patience: float) -> bool:
        """Pause a background thread, and return whether `rest` saw its event being set.

        The pause also ends once the main thread has been waiting for `patience` seconds.
        """
        due, ticket, step = self._now + seconds, object(), POLL_SECONDS
        self._paused.append(ticket)
        try:
            while self.last_pauses is None:
                if rest(step):
                    return True
                if self._main_is_waiting():
                    patience -= step
                if patience < 0 or self._now >= due:
                    return False
                if ticket not in self._paused[-MOST_PAUSED:]:
                    raise SystemExit
                step = min(2 * step, 10 * POLL_SECONDS)
        finally:
            self._paused.remove(ticket)
        self.last_pauses -= 1
        if self.last_pauses < 0:
            raise SystemExit
        return bool(rest(0))

    def _main_is_waiting(self) -> bool:
        frame, names = sys._current_frames().get(self._main), set()
        while frame and frame.f_globals.get("__name__") in ("threading", "selectors", __name__):
            names.add(frame.f_code.co_name)
            frame = frame.f_back
        return bool(names & {"join", "wait", "select"}) and "start" not in names


CLOCK = Clock()
BREAKPOINTS: dict[tuple[str, int], None] = {}  # the file and line of each one that was reached


def _skip_breakpoint(*_: object, **__: object) -> None:
    """The debugger would read the program's input, and each Python ends it in another way."""
    frame = sys._getframe(1)
    BREAKPOINTS[frame.f_code.co_filename, frame.f_lineno] = None


def _adapt_pdb(pdb: Any) -> None:
    pdb.set_trace = _skip_breakpoint


def _adapt_threading(threading: Any) -> None:
    wait = threading.Event.wait
    threading.stack_size(STACK_BYTES)
    threading.Event.wait = lambda event, timeout=None: CLOCK.wait(wait.__get__(event), timeout)


def _adapt_asyncio(asyncio: Any) -> None:
    give_way = asyncio.sleep

    async def sleep(delay: float, result: Any = None) -> Any:
        CLOCK.sleep(delay)
        return await give_way(0, result)

    asyncio.sleep = sleep


ADAPTERS = {"threading": _adapt_threading, "asyncio": _adapt_asyncio, "pdb": _adapt_pdb}


class AdaptOnImport:
    """Few programs use these modules, and importing them would slow the grading of all."""

    def find_spec(self, name: str, path: Sequence[str] | None, _: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in ADAPTERS else None
        if not (spec and spec.loader and str(spec.origin).startswith(sys.base_prefix)):
            return None
        execute = spec.loader.exec_module

        def execute_and_adapt(module: Any) -> None:
            execute(module)
            ADAPTERS[name](module)

        spec.loader.exec_module = execute_and_adapt  # type: ignore[method-assign]
        return spec


def skip_pauses() -> None:
    time.sleep = CLOCK.sleep  # type: ignore[assignment]
    sys.breakpointhook = _skip_breakpoint
    for name in ADAPTERS.keys() & sys.modules.keys():
        ADAPTERS[name](sys.modules[name])
    sys.meta_path.insert(0, AdaptOnImport())


@contextlib.contextmanager
def whole_program() -> Iterator[None]:
    """End a script as Python would: its threads finish, and then its `atexit` functions run."""
    earlier = _threads()
    try:
        yield
    except SystemExit:
        _finish(earlier)
        raise
    _finish(earlier)


def _finish(earlier: set[Any]) -> None:
    try:
        while started := _threads() - earlier:
            CLOCK.last_pauses = LAST_PAUSES if CLOCK.last_pauses is None else CLOCK.last_pauses
            started.pop().join()
    finally:
        CLOCK.last_pauses = None
    atexit._run_exitfuncs()


def _threads() -> set[Any]:
    """Those that Python would wait for. A pool's idle workers are not among them."""
    threading, pools = sys.modules.get("threading"), sys.modules.get("concurrent.futures.thread")
    if threading is None or not hasattr(threading, "main_thread"):
        return set()
    idle = {threading.main_thread(), *getattr(pools, "_threads_queues", ())}
    return {each for each in threading.enumerate() if not each.daemon} - idle
