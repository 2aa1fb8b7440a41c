"""The flags that the grader cannot raise: those that need a picture read, or the whole class."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from autograder.report.results_json import from_results
from autograder.rotla.diagram.compare import FLAG_START
from autograder.rotla.review import games
from autograder.rotla.review.flags import DIAGRAM_HEADING, NOT_READ
from autograder.settings import Settings
from coursepack.batch.rows import ScoreRow
from coursepack.batch.workers import cores
from coursepack.marking.study import study
from coursepack.records.results import load_report
from coursepack.records.scores import GRADED
from coursepack.system.terminal import progress

SAME_GAME = "captured game is the same as that of "
MOST_NAMED = 5


def add_flags(rows: Sequence[ScoreRow], reports: Path, settings: Settings) -> Iterator[str]:
    """Adds to the rows' flags, and yields warnings."""
    owners: dict[str, list[ScoreRow]] = {}
    pictured = []
    for row in (row for row in rows if row.status == GRADED):
        evidence = from_results(load_report(reports, row.submission.report)).evidence
        for fingerprint in evidence.get(games.HEADING, ()):
            owners.setdefault(fingerprint, []).append(row)
        if any(line.startswith(NOT_READ) for line in evidence.get(DIAGRAM_HEADING, ())):
            pictured.append(row)
    for sharers in owners.values():
        _flag_shared_game(sharers)
    if pictured:
        yield from _compare_pictures(pictured, reports, settings)


def _flag_shared_game(rows: list[ScoreRow]) -> None:
    unnamed = len(rows) - 1 - MOST_NAMED
    more = f" and {unnamed} more" if unnamed > 0 else ""
    for row in rows:
        if others := [each.submission.name for each in rows[: MOST_NAMED + 1] if each is not row]:
            row.flags.append(SAME_GAME + ", ".join(others[:MOST_NAMED]) + more)


def _compare_pictures(rows: list[ScoreRow], reports: Path, settings: Settings) -> Iterator[str]:
    from coursepack.marking.reading import NO_OCR, read_picture  # slow to load

    def compare_again(row: ScoreRow) -> bool:
        """Returns whether OCR was missed."""
        found = study(reports / f"{row.submission.report}.zip", settings)
        read = {path: read_picture(path, data) for path, data in found.pictures.items()}
        if found.drawings:
            others = [flag for flag in row.flags if not flag.startswith(FLAG_START)]
            row.flags = found.compare(settings, read)[0].flags + others
        return any(NO_OCR in (drawing.unread, drawing.partial) for drawing in read.values())

    pool, missed = ThreadPoolExecutor(cores()), 0
    try:
        with progress(len(rows), "Reading diagrams") as show:
            jobs = [pool.submit(compare_again, row) for row in rows]
            for count, job in enumerate(as_completed(jobs), 1):
                missed += job.result()
                show(count)
    finally:
        pool.shutdown(cancel_futures=True)
    if missed:
        yield f"the diagrams of {missed} of the teams are pictures, and were not read: {NO_OCR}"
