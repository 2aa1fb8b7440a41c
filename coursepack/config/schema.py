"""What course.yml may hold."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import msgspec

from autograder.assignments import ASSIGNMENTS
from autograder.lateness import closing_time
from coursepack.config.assignments import RESERVED
from coursepack.config.course_file import CourseFile, Mistake, Place, convert
from coursepack.config.rules import read_figures

Text = Annotated[str, msgspec.Meta(min_length=1)]
Points = Annotated[float, msgspec.Meta(ge=0, le=10_000, multiple_of=0.25)]
Url = Annotated[str, msgspec.Meta(pattern=r"^https?://\S+$")]

BARE_HOUR = r"(?i)(?<= )\d\d?(?= ?[ap]\.?m)"
WEEKDAY = r"(?i)\b(mon|tue|wed|thu|fri|sat|sun)"


class Section(msgspec.Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    """A mapping in the file, in which a misspelt key is an error."""


class Contacts(Section, frozen=True):
    email: Annotated[str, msgspec.Meta(pattern=r"^\S+@\S+$")]
    piazza: Url | None = None


class LateWindow(Section, frozen=True):
    hours: Annotated[float, msgspec.Meta(gt=0, le=10_000)]
    penalty: Annotated[float, msgspec.Meta(ge=0, le=100)]


class RubricLine(Section, frozen=True):
    title: Text
    points: Points
    automatic: dict[str, Points] = {}
    staff: Points = 0


class Assignment(Section, frozen=True):
    title: Text
    status: Literal["draft", "open", "solved"]
    due: datetime
    points: Points
    rubric: list[RubricLine]
    late: list[LateWindow] = []
    visibility: Literal["visible", "hidden", "after_due_date", "after_published"] = "visible"
    hand_in: Literal["gradescope", "repository"] = "gradescope"
    hand_in_form: Url | None = None
    rules: dict[str, int | float] = {}

    @property
    def windows(self) -> list[tuple[float, float]]:
        """The late policy as (hours, penalty) pairs."""
        return [(window.hours, window.penalty) for window in self.late]

    @property
    def has_checks(self) -> bool:
        return any(line.automatic for line in self.rubric)

    @property
    def closes(self) -> datetime:
        return closing_time(self.due, self.windows)


class Config(Section, frozen=True):
    format: Literal[1]
    name: Text
    site_url: Url
    contacts: Contacts
    time_zone: Text
    seed: Text
    assignments: dict[str, Assignment]
    python: str = ""  # without it, Gradescope's own and coursepack's own

    def assignments_called(self, text: str) -> list[str]:
        """Those with `text` as their name, their title, or one side of their title's colon."""

        def plain(words: str) -> str:
            return "".join(re.findall(r"\d+(?:\.\d+)*|[^\W\d_]", words.casefold()))

        whole = {name: [name, work.title] for name, work in self.assignments.items()}
        sides = {name: work.title.split(":") for name, work in self.assignments.items()}
        for spellings in (whole, sides):
            if found := [name for name in spellings if plain(text) in map(plain, spellings[name])]:
                return found
        return []


def load_config(path: Path, data: bytes | None = None) -> Config:
    """The file's contents, with every due date in the course's time zone."""
    file = CourseFile(path, data)
    try:
        return _read_course(file.values)
    except Mistake as mistake:
        raise file.error(mistake) from None


def _read_course(values: Any) -> Config:
    # The assignments are read one by one, since msgspec would not say which of them is wrong.
    listed = values.get("assignments") if isinstance(values, dict) else None
    config = convert(values | {"assignments": {}} if isinstance(listed, dict) else values, Config)
    if config.python and not re.fullmatch(r"3\.[1-9][0-9](\.[0-9]+)?", config.python):
        problem = f"expected a version from 3.10 on, such as 3.15 (found {config.python!r})"
        raise Mistake(("python",), problem)
    try:
        zone = ZoneInfo(config.time_zone)
    except (KeyError, ValueError, OSError):
        problem = f"{config.time_zone!r} is no zone such as America/Denver"
        raise Mistake(("time_zone",), problem) from None
    for name, details in values["assignments"].items():
        config.assignments[name] = _read_assignment(name, details, zone)
    return config


def name_problem(name: str) -> str:
    """Why an assignment cannot have this name, if it cannot."""
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        return "name it in small letters, digits, - and _, as in project3"
    return "the site uses that name already: choose another" if name in RESERVED else ""


def _read_assignment(name: str, values: Any, zone: ZoneInfo) -> Assignment:
    place = "assignments", name
    if problem := name_problem(name):
        raise Mistake(place, problem)
    readers: dict[str, Callable[[Any], Any]] = {
        "due": lambda text: _read_moment(str(text), zone, (*place, "due")),
        "rules": lambda figures: read_figures(name, figures, (*place, "rules")),
        "status": lambda text: str(text).lower(),
        "visibility": lambda text: str(text).lower(),
        "late": lambda windows: _each(windows or [], _without_per_cent_sign),
        "rubric": lambda lines: _each(lines, _with_staff_share),
    }
    if isinstance(values, dict):
        values = values | {key: read(values[key]) for key, read in readers.items() if key in values}
    assignment = convert(values, Assignment, place)
    if not 2000 <= assignment.due.year <= 2999:
        raise Mistake((*place, "due"), f"{assignment.due.year} is not a year from 2000 to 2999")
    _check_parts(name, assignment, (*place, "rubric"))
    _check_rubric(assignment, place)
    return assignment


def _each(items: Any, read: Callable[[dict[str, Any]], dict[str, Any]]) -> Any:
    """Anything but a list of mappings is left for `convert` to explain."""
    if not isinstance(items, list):
        return items
    return [read(item) if isinstance(item, dict) else item for item in items]


def _without_per_cent_sign(window: dict[str, Any]) -> dict[str, Any]:
    return {
        key: str(text).rstrip("% ") if key == "penalty" else text for key, text in window.items()
    }


def _with_staff_share(line: dict[str, Any]) -> dict[str, Any]:
    """A line that names no share is all the staff's."""
    if "points" in line and not {"automatic", "staff"} & line.keys():
        return line | {"staff": line["points"]}
    return line


def _read_moment(text: str, zone: ZoneInfo, place: Place) -> datetime:
    if ":" in text:  # a bare date would mean the midnight that starts the day
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    from coursepack.config.times import TimeReader  # dateutil is slow to load, and seldom needed

    example = "2030-09-18 20:00"
    if not re.search(r"\d{4}", text):
        raise Mistake(place, f"{text!r} is no date and time such as {example}")
    try:
        moment = TimeReader(zone, example=example).read(re.sub(BARE_HOUR, r"\g<0>:00", text))
    except ValueError as error:
        raise Mistake(place, str(error)) from None
    if (day := re.search(WEEKDAY, text)) and day[0].title() != f"{moment:%a}":
        raise Mistake(place, f"{text!r} names the wrong day: that date is a {moment:%A}")
    return moment


def _check_parts(name: str, assignment: Assignment, place: Place) -> None:
    parts = sorted(part for line in assignment.rubric for part in line.automatic)
    expected = sorted(ASSIGNMENTS[name].parts if name in ASSIGNMENTS else set(parts))
    if parts != expected:
        raise Mistake(place, f"the automatic parts must be {expected}, each once (found {parts})")


def _check_rubric(assignment: Assignment, place: Place) -> None:
    for index, line in enumerate(assignment.rubric):
        if any(same_title(line.title, above.title) for above in assignment.rubric[:index]):
            raise Mistake(
                (*place, "rubric", index),
                f"two lines have the title {line.title!r}. Each needs its own, because the "
                "titles head the columns of the scores and the marks",
            )
        shares = sum(line.automatic.values()) + line.staff
        if not math.isclose(shares, line.points):
            raise Mistake(
                (*place, "rubric", index),
                f"{line.title!r} has {line.points:g} points, "
                f"but its automatic and staff shares add up to {shares:g}",
            )
    total = sum(line.points for line in assignment.rubric)
    if not math.isclose(total, assignment.points):
        raise Mistake(
            (*place, "points"),
            f"it is {assignment.points:g}, but the rubric's lines add up to {total:g}",
        )


def same_title(one: str, other: str) -> bool:
    """Spreadsheets' headers are read without regard to case or spacing."""
    return one.casefold().split() == other.casefold().split()
