"""collected.csv: what `collect` took for each student. `batch` reads it as the class's roster."""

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
    *("Repository", "Folder", "Commit", "Commit Time", "Submission Time", "Note"),
]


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


def collected_rows(teams: Iterable[tuple[list[Student], Collected]]) -> Iterator[list[str]]:
    yield COLUMNS
    for students, collected in teams:
        for one in students:
            yield [one.name, one.sid, one.email, one.extension, *astuple(collected)]


def read_collected(stream: IO[bytes], assignment: str) -> dict[str, Team]:
    """Teams by the name of their folder."""
    names, remedy = dict.fromkeys(COLUMNS, ""), "Run `coursepack collect` again."
    table = read_table(Path(COLLECTED_CSV), names, COLUMNS, remedy, stream.read())
    check_width(table)
    teams: dict[str, Team] = {}
    for row in table.records:
        if row["Assignment"].casefold() != assignment:
            raise CourseError(
                f"{COLLECTED_CSV} says that these were collected for {row['Assignment']}, by its "
                f"dates. Collect {assignment} into another folder."
            )
        team = Team([], row["Submission Time"], row["Commit"], row.text("Note"))
        student = Student(row.text("Name"), row["SID"], row["Email"], row["Extension (hours)"])
        teams.setdefault(row.text("Submission"), team).students.append(student)
    return teams
