"""Hand-in times: read as forms and spreadsheets write them, shown in the course's zone."""

import re
import zoneinfo
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from statistics import median

from dateutil import parser

EXAMPLE = "2030-09-18 19:58:03 -0600"
CLEAR_LEAD = 3  # of two readings, one is taken only if it is this many times as likely
NEARBY = timedelta(hours=6)  # a zone's name is first looked for this close to the course's zone
_NUMERIC_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-]) ?(\d\d?)\2 ?\d\d")


class TimeReader:
    """Reads the times of one column, whose other cells may settle what 09/07 means.

    With `near`, a deadline, they are hand-ins for it, and may come from a form in another zone.
    """

    def __init__(
        self,
        zone: tzinfo | None,
        column: Iterable[str] = (),
        example: str = EXAMPLE,
        near: datetime | None = None,
    ) -> None:
        self.zone, self.example, self.near = zone, example, near
        self.other_zones: dict[str, timezone] = {}  # the names that were read, but for the course's
        cells = [text for text in column if _NUMERIC_DATE.search(text)]
        orders = {_day_is_first(text) for text in cells} - {None}
        self.day_first = next(iter(orders)) if len(orders) == 1 else None
        if near and not orders:
            self.day_first = _nearer_order(cells, near)

    def read(self, text: str) -> datetime:
        """The moment in the course's zone, or a ValueError that says what is wrong."""
        day_first = _day_is_first(text)
        if day_first is None and _reads_both_ways(text):
            day_first = self.day_first
            if day_first is None:
                raise ValueError(
                    f"{text!r} could have its day or its month first. Write it as {self.example}."
                )
        try:
            moment, name = _parse(text, bool(day_first))
            shown = moment.replace(tzinfo=moment.tzinfo or self.zone).astimezone(self.zone)
        except (ValueError, OverflowError):
            raise ValueError(f"{text!r} is no date and time such as {self.example}.") from None
        if not name:
            return shown
        for fold in (0, 1):
            if (ours := moment.replace(tzinfo=self.zone, fold=fold)).tzname() == name:
                return ours
        if not self.near or not (other := _offset_called(name, shown)):
            raise ValueError(
                f"{text!r} is not in the course's zone. Give an offset, as in {EXAMPLE}."
            )
        if other.utcoffset(None) != shown.utcoffset():
            self.other_zones[name] = other
        return moment.replace(tzinfo=other).astimezone(self.zone)


def show_time(moment: datetime) -> str:
    """As Gradescope writes it. With its offset, a spreadsheet leaves it alone."""
    return f"{moment:%Y-%m-%d %H:%M:%S %z}"


def has_seconds(text: str) -> bool:
    return bool(re.search(r"\d:\d\d:\d\d", text))


def _parse(text: str, day_first: bool) -> tuple[datetime, str]:
    """The time, with its offset if the text has one, and otherwise any name of a zone."""
    names = []

    def zone(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset))
        names.append(name)
        return None

    # dateutil reads GMT-6 as POSIX does, east for west.
    plain = re.sub(r"(?i)(GMT|UTC) ?(?=[+-]\d)", "", text).upper()
    plain = re.sub(r"(?<![A-Z])([AP])\. ?M\.?", r"\1M", plain)  # or it takes the M for a zone
    # It fills in what is missing, so two sets of defaults must agree.
    moment, other = (
        parser.parse(plain, default=default, dayfirst=day_first, tzinfos=zone)
        for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))
    )
    if moment != other or ":" not in text:
        raise ValueError
    return moment.replace(microsecond=0), next(filter(None, names), "")


def _day_is_first(text: str) -> bool | None:
    if not (date := _NUMERIC_DATE.search(text)):
        return None
    if int(date[3]) > 12:
        return False
    return True if int(date[1]) > 12 or date[2] == "." else None


def _reads_both_ways(text: str) -> bool:
    date = _NUMERIC_DATE.search(text)
    return bool(date and int(date[1]) != int(date[3]))


def _nearer_order(cells: list[str], near: datetime) -> bool | None:
    """Whether the day is first, if one reading puts the cells clearly closer to the deadline."""
    distances = []
    for text in filter(_reads_both_ways, cells):
        with suppress(ValueError, OverflowError):
            readings = (_parse(text, day_first)[0] for day_first in (False, True))
            distances.append([abs((each.date() - near.date()).days) for each in readings])
    if not distances:
        return None
    month_first, day_first = map(median, zip(*distances, strict=True))
    if max(month_first, day_first) <= CLEAR_LEAD * min(month_first, day_first):
        return None
    return bool(day_first < month_first)


def _offset_called(name: str, ours: datetime) -> timezone | None:
    """What the name stands for in the time zone database, unless it has rival meanings."""
    # Where the database has only a number for the course's zone, the name may be the local one.
    if not (ours.tzname() or "").isalpha():
        return None
    offsets = [offset for called, offset in _zone_names(ours.year) if called == name]
    nearby = [each for each in offsets if abs(each - (ours.utcoffset() or timedelta())) <= NEARBY]
    ranked = Counter(nearby or offsets).most_common(2)
    if not ranked or ranked[1:] and ranked[0][1] <= CLEAR_LEAD * ranked[1][1]:
        return None
    return timezone(ranked[0][0])


@cache
def _zone_names(year: int) -> list[tuple[str | None, timedelta]]:
    """Each zone's name and offset, in winter and in summer."""
    zones = map(zoneinfo.ZoneInfo, zoneinfo.available_timezones())
    moments = (datetime(year, month, 15, tzinfo=zone) for zone in zones for month in (1, 7))
    return [(moment.tzname(), moment.utcoffset() or timedelta()) for moment in moments]
