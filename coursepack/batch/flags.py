"""Adds the flags that the grader cannot raise, because they need OCR or the whole class."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from autograder.diagram.compare import compare
from autograder.documents.review import DIAGRAM_FLAGS, UNREAD_DIAGRAMS
from autograder.report.results_json import from_results
from autograder.rotla.review import games
from autograder.settings import Settings
from coursepack.batch.rows import ScoreRow
from coursepack.batch.workers import cores
from coursepack.records.flags import same_game_flag, with_diagram_flags
from coursepack.records.results import load_report
from coursepack.records.scores import GRADED
from coursepack.system.terminal import progress
from coursepack.uploads.contents import read_upload

MOST_NAMED = 5


def add_flags(rows: Sequence[ScoreRow], reports: Path, settings: Settings) -> Iterator[str]:
    """Adds to the rows' flags, and yields warnings."""
    by_game: dict[str, list[ScoreRow]] = {}
    with_pictures = []
    for row in (row for row in rows if row.status == GRADED):
        evidence = from_results(load_report(reports, row.submission.report)).evidence
        # Only the starts are compared, since the grader cuts long flags shorter than evidence.
        on_diagram = {line[:200] for line in evidence.get(DIAGRAM_FLAGS, ())}
        for flag in row.flags:
            flag.about_diagram = flag.text[:200] in on_diagram
        for fingerprint in evidence.get(games.HEADING, ()):
            by_game.setdefault(fingerprint, []).append(row)
        if UNREAD_DIAGRAMS in evidence:
            with_pictures.append(row)
    for same_game in by_game.values():
        _flag_same_game(same_game)
    if with_pictures:
        yield from _compare_pictures(with_pictures, reports, settings)


def _flag_same_game(rows: list[ScoreRow]) -> None:
    for row in rows:
        others = [each.submission.name for each in rows[: MOST_NAMED + 1] if each is not row]
        if named := others[:MOST_NAMED]:
            row.flags.append(same_game_flag(named, len(rows) - 1 - len(named)))


def _compare_pictures(rows: list[ScoreRow], reports: Path, settings: Settings) -> Iterator[str]:
    from coursepack.uploads.ocr import NO_OCR, read_picture  # slow to load

    def compare_again(row: ScoreRow) -> bool:
        """Replaces the row's diagram flags. Returns whether a picture needs the missing OCR."""
        upload = read_upload(reports / f"{row.submission.report}.zip", settings)
        read = {path: read_picture(path, data) for path, data in upload.pictures.items()}
        if upload.drawings:
            found = compare(upload.parsed.code, upload.drawings_with(read), settings)
            row.flags = with_diagram_flags(row.flags, found.flags)
        return any(drawing.needs_ocr for drawing in read.values())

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
