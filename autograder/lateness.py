"""The late policy. The grader announces a penalty, and `coursepack gradebook` applies it."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from itertools import accumulate
from typing import NamedTuple

from autograder.text import printable

# (hours, penalty per cent). Each window follows the one before and includes its last second.
Windows = Sequence[tuple[float, float]]


class WindowEnd(NamedTuple):
    hours: float  # after the due date
    moment: datetime
    penalty: float


def later(moment: datetime, hours: float) -> datetime:
    """Added in UTC: these are hours that pass, whatever the local clocks do meanwhile."""
    passed = timedelta(seconds=round(hours * 3600))
    return (moment.astimezone(timezone.utc) + passed).astimezone(moment.tzinfo)


def seconds_after(due: datetime, submitted: datetime) -> int:
    """Whole seconds, as in Gradescope's grades file, and 0 for work that is on time."""
    return max(0, int(submitted.timestamp()) - int(due.timestamp()))


def window_ends(due: datetime, windows: Windows) -> list[WindowEnd]:
    return [WindowEnd(hours, later(due, hours), per_cent) for hours, per_cent in _ends(windows)]


def closing_time(due: datetime, windows: Windows) -> datetime:
    """The last second at which work is accepted."""
    return window_ends(due, windows)[-1].moment if windows else due


def _ends(windows: Windows) -> Windows:
    """The windows, with their hours counted from the due date."""
    totals = accumulate(hours for hours, _ in windows)
    return [(total, per_cent) for total, (_, per_cent) in zip(totals, windows, strict=True)]


def penalty(seconds_late: int, windows: Windows) -> float | None:
    """The per cent taken off the whole grade, or None if the work is too late to be accepted."""
    if seconds_late <= 0:
        return 0
    still_open = (cost for hours, cost in _ends(windows) if seconds_late <= round(hours * 3600))
    return next(still_open, None)


def clock(seconds: int) -> str:
    """A length of time as Gradescope writes lateness, such as 52:00:01."""
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def announce(metadata: object, due: datetime, windows: Windows) -> str:
    """What lateness will cost, by Gradescope's metadata. Empty if on time or unknown."""
    submitted = _moment(_field(metadata, "created_at"))
    if submitted is None:
        return ""
    class_due = _due_date(metadata) or due
    users = _field(metadata, "users")
    team = users if isinstance(users, list) and users else [None]
    delays = [seconds_after(_due_date(user) or class_due, submitted) for user in team]
    if max(delays) <= 0:
        return ""
    if len(set(delays)) == 1:
        lines = [f"This submission is {verdict(delays[0], windows)}."]
    else:
        lines = [
            f"For {_name(user, number)}, this submission is {verdict(delay, windows)}."
            for number, (user, delay) in enumerate(zip(team, delays, strict=True), 1)
        ]
    if any(penalty(delay, windows) != 0 for delay in delays):
        lines.append(
            "The score shown here is before any penalty. Staff apply it in the gradebook, "
            "after allowing for any extension that they recorded outside Gradescope."
        )
    return "\n".join(lines)


def verdict(seconds_late: int, windows: Windows) -> str:
    if seconds_late <= 0:
        return "on time"
    per_cent = penalty(seconds_late, windows)
    if per_cent is None:
        cost = "too late to be accepted, so the grade will be 0"
    else:
        cost = f"{per_cent:g}% will be taken off the whole grade" if per_cent else "no penalty"
    return f"late by {clock(seconds_late)} (hours:minutes:seconds): {cost}"


def _field(mapping: object, key: str) -> object:
    return mapping.get(key) if isinstance(mapping, dict) else None


def _name(user: object, number: int) -> str:
    name = _field(user, "name") or _field(user, "email")
    return printable(" ".join(name.split()), 80) if isinstance(name, str) else f"member {number}"


def _due_date(holder: object) -> datetime | None:
    return _moment(_field(_field(holder, "assignment"), "due_date"))


def _moment(value: object) -> datetime | None:
    """An ISO time with an offset, to the second. Python 3.10's fromisoformat refuses some."""
    if not isinstance(value, str):
        return None
    try:
        return datetime.strptime(re.sub(r"\.\d+|[T\s]", "", value), "%Y-%m-%d%H:%M:%S%z")
    except ValueError:
        return None
