"""What the server holds in memory: the class's results, its marks, and recent teams' files.

A regrade or a spreadsheet can change the files at any time, so every cache is keyed on a `Stamp`.
"""

import hashlib
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from autograder.assignments import assignment_of
from autograder.diagram.model import Drawing
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.settings import make_settings
from coursepack.marking.anonymise import Anonymiser
from coursepack.marking.guide import read_guide
from coursepack.marking.rendering import RenderedUpload, render_upload
from coursepack.records.deductions import COMMENT
from coursepack.records.mark_history import Replaced
from coursepack.records.marks import Mark, MarksFile
from coursepack.records.results import INDEX, Entry, Results, read_results, reports_folder
from coursepack.uploads.ocr import read_picture

TEAMS_KEPT = 12
PHRASES_OFFERED = 100

Stamp = tuple[tuple[int, int, int] | None, ...]  # the inode, size and time of some files


@dataclass(frozen=True)
class ListedTeam:
    key: str  # for the team's URL: it reveals no name, and stays the same after a regrade
    number: int  # in the whole class
    entry: Entry

    @cached_property
    def hide(self) -> Callable[[str], str]:
        """Hides the roster's names in a text."""
        return Anonymiser(self.entry).text

    @property
    def names(self) -> str:
        return ", ".join(filter(None, (one.name for one in self.entry.students))) or self.entry.name


@dataclass(frozen=True)
class ClassList:
    results: Results
    marks_file: MarksFile
    everyone: dict[str, ListedTeam]  # by name
    teams: dict[str, ListedTeam]  # this marker's, by key, in order


@dataclass(frozen=True)
class Progress:
    """How far the marking has come. Teams are given by the name of their submission."""

    marks: dict[str, Mark]
    unmarked: set[str]
    changed: set[str]  # their files have changed since they were marked
    replaced: list[Replaced]
    phrases: list[str]  # the lines of earlier comments, most used first


class MarkingSession:
    def __init__(self, course: Course, csv: Path, part: tuple[int, int] = (1, 1)) -> None:
        """With a `part` of (K, N), it has only the teams of the Kth of N markers."""
        self.csv = csv
        results = read_results(csv)
        name, self.assignment = results.find_assignment(course.config)
        self.name, self.part = name, part
        self.settings = make_settings(course, name) if name in course.programs else None
        self.has_diagram = bool(self.settings and assignment_of(self.settings).has_diagram)
        self.guide = read_guide(course, name)
        self._class_list = lru_cache(1)(self._read_class_list)
        self._progress = lru_cache(1)(self._read_progress)
        self._rendered = lru_cache(TEAMS_KEPT)(self._start_rendering)
        self._picture = lru_cache(TEAMS_KEPT * 2)(self._start_picture)
        self._lock = threading.Lock()
        # Two pools, so that no page waits behind OCR.
        self._preparing, self._reading = ThreadPoolExecutor(3), ThreadPoolExecutor(2)
        results.move_reasons_out_of_comments(self.class_list().marks_file)

    def class_list(self) -> ClassList:
        return self._class_list(self._class_list_stamp())

    def progress(self) -> Progress:
        file = self.class_list().marks_file
        return self._progress(self._class_list_stamp() + _stamp(file.path, file.history.path))

    def next_unmarked(self, after: ListedTeam | None) -> ListedTeam | None:
        teams, unmarked = list(self.class_list().teams.values()), self.progress().unmarked
        start = teams.index(after) if after in teams else 0
        ahead = (team for team in teams[start:] + teams[:start] if team != after)
        return next((team for team in ahead if team.entry.name in unmarked), None)

    def rendered(self, team: ListedTeam) -> Future[RenderedUpload]:
        copy = self.class_list().results.files(team.entry)
        with self._lock:
            return self._rendered(copy, _stamp(copy) if copy else ())

    def picture(self, path: str, data: bytes) -> Future[Drawing]:
        with self._lock:
            return self._picture(path, data)

    def prepare(self, team: ListedTeam) -> None:
        """Starts to render a team's files and read its pictures, so that its page opens at once."""

        def read_pictures(made: Future[RenderedUpload]) -> None:
            if not made.cancelled():
                for path, data in made.result().upload.pictures.items():
                    self.picture(path, data)

        self.rendered(team).add_done_callback(read_pictures)

    def close(self) -> None:
        self._preparing.shutdown(cancel_futures=True)
        self._reading.shutdown(wait=False, cancel_futures=True)

    def _class_list_stamp(self) -> Stamp:
        return _stamp(self.csv, reports_folder(self.csv) / INDEX)

    def _read_class_list(self, stamp: Stamp) -> ClassList:
        results = read_results(self.csv)
        if results.assignment != self.name:
            raise CourseError(f"{self.csv} is being replaced, or is now another assignment's.")
        place = str(self.csv.resolve())
        teams = [
            ListedTeam(
                hashlib.sha256(ascii((place, name)).encode()).hexdigest()[:12], number, entry
            )
            for number, (name, entry) in enumerate(results.entries.items(), 1)
        ]
        file = MarksFile(self.csv, self.assignment, results.entries)
        marker, markers = self.part
        ours = {t.key: t for t in teams if _marker_of(t.entry.name, markers) == marker}
        return ClassList(results, file, {team.entry.name: team for team in teams}, ours)

    def _read_progress(self, stamp: Stamp) -> Progress:
        class_list = self.class_list()
        file = class_list.marks_file
        marks = file.read()
        changed = class_list.results.changed_since_marked(file, marks)
        unmarked = {name for name, mark in marks.items() if not file.is_complete(mark)}
        used: Counter[str] = Counter()
        for name, mark in marks.items():
            lines = filter(None, map(str.strip, mark.cells[COMMENT].split("\n")))
            # A line with one team's name in it is no use for another team.
            used.update(line for line in lines if class_list.everyone[name].hide(line) == line)
        phrases = [line for line, _ in used.most_common(PHRASES_OFFERED)]
        return Progress(marks, unmarked | changed, changed, file.replaced(marks), phrases)

    def _start_rendering(self, copy: Path | None, stamp: Stamp) -> Future[RenderedUpload]:
        return self._preparing.submit(render_upload, copy, self.settings)

    def _start_picture(self, path: str, data: bytes) -> Future[Drawing]:
        return self._reading.submit(read_picture, path, data)


def _marker_of(submission: str, markers: int) -> int:
    """By its name alone, so that no machine and no other submission changes it."""
    return int(hashlib.sha256(ascii(submission).encode()).hexdigest(), 16) % markers + 1


def _stamp(*paths: Path) -> Stamp:
    stats = (path.stat() if path.exists() else None for path in paths)
    return tuple(stat and (stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in stats)
