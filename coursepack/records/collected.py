"""collected.csv: what `collect` took for each student. `batch` reads it as the class's roster."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import IO

from coursepack.errors import CourseError
from coursepack.records.roster import Student, Team
from coursepack.records.tables import check_width, read_table

COLLECTED_CSV = "collected.csv"
KEPT = ".collect"  # the folder with collect's copies of the repositories
COLLECTED, NOT_COLLECTED = "Collected", "Not collected"
COLUMNS = [
    *("Name", "SID", "Email", "Extension (hours)", "Assignment", "Submission", "Status"),
    *("Repository", "Folder", "Commit", "Commit Time", "Submission Time", "Note", "Doubts"),
]
# Release 1.1.0 kept its doubts only in the note. These are its words, and must stay as they are.
_DOUBT_OF_1_1_0 = re.compile(
    "an earlier run fetched|was not merged|(Later commits|closed|submodules) were left out|"
    "LFS was not used|from another row|dated (after it was submitted|before its parent)"
)


@dataclass(frozen=True)
class Collected:
    """A team's cells, in the order of COLUMNS."""

    assignment: str
    submission: str
    status: str
    repository: str
    folder: str = ""
    commit: str = ""
    commit_time: str = ""
    submitted: str = ""
    note: str = ""
    doubts: str = ""  # the part of the note that may make the grade wrong


def doubts_of_1_1_0(note: str) -> str:
    return note if _DOUBT_OF_1_1_0.search(note) else ""


def collected_rows(teams: Iterable[tuple[list[Student], Collected]]) -> Iterator[list[str]]:
    yield COLUMNS
    for students, collected in teams:
        for one in students:
            yield [one.name, one.sid, one.email, one.extension, *astuple(collected)]


def read_collected(stream: IO[bytes], assignment: str) -> dict[str, Team]:
    """Teams by the name of their folder."""
    names, remedy = dict.fromkeys(COLUMNS, ""), "Run `coursepack collect` again."
    table = read_table(Path(COLLECTED_CSV), names, COLUMNS[:-1], remedy, stream.read())
    check_width(table)
    teams: dict[str, Team] = {}
    for row in table.records:
        if row["Assignment"].casefold() != assignment:
            raise CourseError(
                f"{COLLECTED_CSV} says that these were collected for {row['Assignment']}, by its "
                f"dates. Collect {assignment} into another folder."
            )
        note = row.text("Note")
        doubts = row.text("Doubts") if "Doubts" in table.columns else doubts_of_1_1_0(note)
        # The end of its address, which is the same for https and ssh, and on every machine.
        steps = re.split("[/:]", row["Repository"].casefold().removesuffix(".git"))
        team = Team([], row["Submission Time"], row["Commit"], note, doubts, "/".join(steps[-2:]))
        student = Student(row.text("Name"), row["SID"], row["Email"], row["Extension (hours)"])
        teams.setdefault(row.text("Submission"), team).students.append(student)
    return teams
