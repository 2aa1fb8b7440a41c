"""Finds the submissions in collect's folder, a Gradescope export, or a folder or zip of them."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from autograder.assignments import ASSIGNMENTS
from autograder.layout import Layout
from autograder.submission.clutter import Place, is_clutter
from autograder.submission.listing import Kind
from coursepack.batch.trees import FolderTree, Tree, ZipTree
from coursepack.errors import CourseError
from coursepack.records.collected import COLLECTED_CSV, KEPT, read_collected
from coursepack.records.roster import METADATA, Student, Team, read_roster
from coursepack.records.scores import report_names

MOST_WRAPPERS = 3
# A loose file of these kinds is somebody's work, so it gets a row. Others are the staff's.
WORK = (".zip", ".py", ".java", ".ipynb", ".7z", ".rar", ".tar", ".gz", ".tgz")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".png", ".jpg", ".jpeg")


@dataclass(frozen=True)
class Submission:
    name: str
    place: Place
    team: Team
    report: str  # its report's file name, without the suffix
    problem: str  # why it cannot be graded, if that is plain from the listing
    is_document: bool = False  # a single file, handed in for an assignment without checks


@contextmanager
def open_tree(path: Path) -> Iterator[Tree]:
    above = path.resolve().parent
    if (above / KEPT).is_dir() or (
        path.name.startswith("submission_") and (above / METADATA).is_file()
    ):
        raise CourseError(f"this is one team's work. Give the folder of all the teams', {above}")
    if path.is_dir():
        yield FolderTree(path)
    else:
        with path.open("rb", buffering=0) as stream:
            yield ZipTree(path, stream)


def find_submissions(
    tree: Tree, ours: Collection[Place], assignment: str, layout: Layout | None
) -> tuple[list[Submission], list[str]]:
    """The submissions in order, and warnings. `ours` is batch's own output.

    An assignment without checks has no layout.
    """
    if {KEPT, COLLECTED_CSV} & tree.entries(()).keys() == {KEPT}:
        raise CourseError(f"there is no {COLLECTED_CSV}: run `coursepack collect` to its end")
    place, kinds = _find_level(tree, ours, layout.packages if layout else ())
    roster = next((name for name in (METADATA, COLLECTED_CSV) if kinds.get(name) == "file"), "")
    if layout and not roster:
        _require_a_class(tree, place, kinds, assignment, layout)
    teams = _read_teams(tree, (*place, roster), assignment) if roster else {}
    kinds = {name: kind for name, kind in kinds.items() if name not in (METADATA, roster)}
    files = {name for name, kind in kinds.items() if kind == "file"}
    documents = set()
    if not layout:
        documents = {name for name in files if name in teams or name.lower().endswith(DOCUMENTS)}
        documents = {name for name in documents if not name.lower().endswith(".zip")}
    work = {name for name in kinds if name not in files or name.lower().endswith(WORK)}
    names = sorted(work | documents | teams.keys(), key=_natural_order)
    submissions = []
    for name, report in zip(names, report_names(names), strict=True):
        team, single = _team(name, teams), name in documents
        problem = "" if single else _problem(kinds.get(name), name, team)
        submissions.append(Submission(name, (*place, name), team, report, problem, single))
    warnings = [
        f"{name} was passed over: it is no folder or zip"
        for name in sorted(kinds.keys() - set(names))
    ]
    if roster:
        warnings += _roster_warnings(roster, names, teams)
    elif any(re.fullmatch(r"submission_\d+", name) for name in names):
        warnings.append(f"there is no {METADATA}, so folders' names stand in for students'")
    return submissions, warnings


def _require_a_class(
    tree: Tree, place: Place, kinds: dict[str, Kind], assignment: str, layout: Layout
) -> None:
    """Stop if the solution's own files are at the top, so that the folder is one team's."""

    layouts = [layout, *(each.layout for each in ASSIGNMENTS.values())]
    marks = {name for each in layouts for name in each.marks}
    marks |= {name.lower() for each in ASSIGNMENTS.values() for name in each.captures}

    def marks_in(names: Collection[str]) -> list[str]:
        return sorted(name for name in names if name.lower() in marks)

    folders = [name for name, kind in kinds.items() if kind == "folder"]
    signs = marks_in(kinds)
    # Beside other teams' folders, such a file is only a stray.
    if signs and any(signs[0] in tree.entries((*place, name)) for name in folders[:5]):
        signs = []
    for package in {name for each in layouts for name in each.packages} & set(folders):
        if any(name.endswith(".py") for name in tree.entries((*place, package))):
            signs = [f"{package}/"]
    tree.entries(place)  # a zip is read at the level that was listed last
    if signs:
        raise CourseError(
            f"this is one team's work, with {signs[0]} at its top. Give the folder that holds "
            f"all the teams', or use `coursepack grade {assignment}` for this one."
        )


def _find_level(
    tree: Tree, ours: Collection[Place], packages: Collection[str]
) -> tuple[Place, dict[str, Kind]]:
    """The level that holds the submissions, below any folders that only wrap it."""

    def entries(place: Place) -> dict[str, Kind]:
        return {
            name: kind
            for name, kind in tree.entries(place).items()
            if not (name[0] == "." or is_clutter(name, kind == "folder") or (*place, name) in ours)
        }

    place: Place = ()
    kinds = entries(place)
    while METADATA not in kinds and list(kinds.values()) == ["folder"]:
        inner = (*place, *kinds)
        kinds = entries(inner)
        if len(inner) > MOST_WRAPPERS or not _holds_a_class(kinds, packages):
            return (), entries(())  # a class of one
        place = inner
    return place, kinds


def _holds_a_class(kinds: dict[str, Kind], packages: Collection[str]) -> bool:
    """Whether a level is more than one student's files."""
    own = any(name.endswith(".py") or name in packages for name in kinds)
    own = own or list(kinds.values()) == ["file"] and min(kinds).lower().endswith(DOCUMENTS)
    return METADATA in kinds or COLLECTED_CSV in kinds or (bool(kinds) and not own)


def _read_teams(tree: Tree, place: Place, assignment: str) -> dict[str, Team]:
    try:
        with tree.open(place) as stream:
            if place[-1] == COLLECTED_CSV:
                return read_collected(stream, assignment)
            return read_roster(stream)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise CourseError(f"the zip is damaged ({error}). Download it again.") from None


def _team(name: str, teams: dict[str, Team]) -> Team:
    team = teams.get(name, Team([]))
    stand_in = Student(re.sub(r"(?i)\.zip$", "", name))
    return team if team.students else Team([stand_in], team.submitted)


def _problem(kind: Kind | None, name: str, team: Team) -> str:
    match kind:
        case None if team.note and not team.commit:
            return team.note
        case None:
            return "It is listed, but there is no folder for it."
        case "link":
            return "It is a link or a special file, and batch follows none."
        case "file" if not name.lower().endswith(".zip"):
            return "It is no folder and no zip. Unpack it or move it into a folder of its own."
    return ""


def _roster_warnings(roster: str, names: list[str], teams: dict[str, Team]) -> Iterator[str]:
    for name in names:
        if name not in teams or not teams[name].students:
            yield f"{roster} names no student for {name}"
    emails = Counter(one.email.casefold() for team in teams.values() for one in team.students)
    for email, count in emails.items():
        if email and count > 1:
            yield f"{email} is in {count} submissions, and has a row for each"


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name
