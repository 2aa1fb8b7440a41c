"""Progress and lists of findings, in the terminal."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from autograder.lateness import clock
from autograder.text import printable


@contextmanager
def progress(total: int, doing: str) -> Iterator[Callable[[int], None]]:
    """A function to call with the number done: a live bar, or in a log a line for each tenth."""
    console = Console(stderr=True)
    if not console.is_interactive:
        yield _logger(console, total, doing)
        return
    columns = (doing, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "left")
    # No refresh thread: forking a process that has threads can leave the child deadlocked.
    with Progress(
        *columns, console=console, auto_refresh=False, redirect_stdout=False, redirect_stderr=False
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)


def _logger(console: Console, total: int, doing: str) -> Callable[[int], None]:
    start, tenths_shown = time.monotonic(), 0

    def show(done: int) -> None:
        nonlocal tenths_shown
        if done * 10 // total > tenths_shown:
            tenths_shown = done * 10 // total
            left = (time.monotonic() - start) / done * (total - done)
            console.out(f"{doing}: {done}/{total}, {clock(round(left))} left", highlight=False)

    return show


def section(heading: str, lines: list[str]) -> None:
    if lines:
        print("", heading, *(one_line(line, "  ") for line in lines), sep="\n")


def one_line(text: str, lead: str) -> str:
    return lead + printable(" ".join(text.split()), 800)
