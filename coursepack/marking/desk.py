"""The class that is being marked. Its files are read again whenever they have changed."""

import hashlib
import threading
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from autograder.rotla.diagram.model import Drawing
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.settings import make_settings
from coursepack.marking.dossier import Dossier, make_dossier
from coursepack.marking.guide import read_guide
from coursepack.marking.reading import read_picture
from coursepack.records.marks import COMMENT, Mark, MarksFile
from coursepack.records.results import INDEX, Entry, Results, read_results, reports_folder

DOSSIERS_KEPT = 12
PHRASES_OFFERED = 100
OVERRULED = "Check overruled"  # starts the comment that goes with an adjustment

Stamp = tuple[tuple[int, int, int] | None, ...]


@dataclass(frozen=True)
class Team:
    key: str  # for its address. It tells no name, and outlives a regrade.
    number: int
    entry: Entry

    @property
    def names(self) -> str:
        return ", ".join(filter(None, (one.name for one in self.entry.students))) or self.entry.name


@dataclass(frozen=True)
class Roll:
    results: Results
    file: MarksFile
    teams: dict[str, Team]  # by key, in order


@dataclass(frozen=True)
class Standing:
    """How far the marking has come. All are by the submission's name."""

    marks: dict[str, Mark]
    unmarked: set[str]
    changed: set[str]  # handed in anew since they were marked
    undone: dict[str, dict[str, str]]
    phrases: list[str]  # the lines of earlier comments, most used first


class Desk:
    def __init__(self, course: Course, csv: Path) -> None:
        self.csv = csv
        name = read_results(csv).assignment
        if name is None:
            raise CourseError(f"{reports_folder(csv)} is missing. Run batch again.")
        if name not in course.config.assignments:
            raise CourseError(f"{csv} is for {name}, which course.yml does not have.")
        self.name, self.assignment = name, course.config.assignments[name]
        self.settings = make_settings(course, name) if name in course.programs else None
        self.guide = read_guide(course, name)
        self._roll = lru_cache(1)(self._read_roll)
        self._standing = lru_cache(1)(self._read_standing)
        self._dossier = lru_cache(DOSSIERS_KEPT)(self._start_dossier)
        self._picture = lru_cache(DOSSIERS_KEPT * 2)(self._start_picture)
        self._lock = threading.Lock()
        # Two pools, so that no page waits behind OCR.
        self._preparing, self._reading = ThreadPoolExecutor(3), ThreadPoolExecutor(2)

    def roll(self) -> Roll:
        return self._roll(self._roll_stamp())

    def standing(self) -> Standing:
        file = self.roll().file
        return self._standing(self._roll_stamp() + _stamp(file.path, file.history))

    def dossier(self, team: Team) -> Future[Dossier]:
        upload = self.roll().results.files(team.entry)
        with self._lock:
            return self._dossier(upload, _stamp(upload) if upload else ())

    def picture(self, path: str, data: bytes) -> Future[Drawing]:
        with self._lock:
            return self._picture(path, data)

    def prepare(self, team: Team) -> None:
        """Start on a team that is likely to be opened next."""

        def read_pictures(made: Future[Dossier]) -> None:
            if not made.cancelled():
                for path, data in made.result().study.pictures.items():
                    self.picture(path, data)

        self.dossier(team).add_done_callback(read_pictures)

    def close(self) -> None:
        self._preparing.shutdown(cancel_futures=True)
        self._reading.shutdown(wait=False, cancel_futures=True)

    def _roll_stamp(self) -> Stamp:
        return _stamp(self.csv, reports_folder(self.csv) / INDEX)

    def _read_roll(self, stamp: Stamp) -> Roll:
        results = read_results(self.csv)
        if results.assignment != self.name:
            raise CourseError(f"{self.csv} is being replaced, or is now another assignment's.")
        place = str(self.csv.resolve())
        teams = [
            Team(hashlib.sha256(ascii((place, name)).encode()).hexdigest()[:12], number, entry)
            for number, (name, entry) in enumerate(results.entries.items(), 1)
        ]
        file = MarksFile(self.csv, self.assignment, results.entries)
        return Roll(results, file, {team.key: team for team in teams})

    def _read_standing(self, stamp: Stamp) -> Standing:
        roll = self.roll()
        marks = roll.file.read()
        changed = roll.results.changed_since_marked(roll.file, marks)
        unmarked = {name for name, mark in marks.items() if not roll.file.is_complete(mark)}
        reasons = (reason for reasons in self.guide.reasons.values() for reason in reasons)
        offered = {"", *(each.words for reason in reasons for each in reason.deductions)}
        lines = (
            line.strip() for mark in marks.values() for line in mark.cells[COMMENT].split("\n")
        )
        used = Counter(
            line for line in lines if line not in offered and not line.startswith(OVERRULED)
        )
        phrases = [line for line, _ in used.most_common(PHRASES_OFFERED)]
        return Standing(marks, unmarked | changed, changed, roll.file.undone(marks), phrases)

    def _start_dossier(self, upload: Path | None, stamp: Stamp) -> Future[Dossier]:
        return self._preparing.submit(make_dossier, upload, self.settings)

    def _start_picture(self, path: str, data: bytes) -> Future[Drawing]:
        return self._reading.submit(read_picture, path, data)


def _stamp(*paths: Path) -> Stamp:
    stats = (path.stat() if path.exists() else None for path in paths)
    return tuple(stat and (stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in stats)
