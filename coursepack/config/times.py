"""Hand-in times: read as forms and spreadsheets write them, shown in the course's zone."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo

from dateutil import parser

EXAMPLE = "2030-09-18 19:58:03 -0600"
_NUMERIC_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-]) ?(\d\d?)\2 ?\d\d")


class TimeReader:
    """Reads the times of one column, whose other cells may settle what 09/07 means."""

    def __init__(
        self, zone: tzinfo | None, column: Iterable[str] = (), example: str = EXAMPLE
    ) -> None:
        self.zone, self.example = zone, example
        orders = {_day_is_first(text) for text in column} - {None}
        self.day_first = orders.pop() if len(orders) == 1 else None

    def read(self, text: str) -> datetime:
        """The moment in the course's zone, or a ValueError that says what is wrong."""
        day_first = _day_is_first(text)
        if day_first is None and (date := _NUMERIC_DATE.search(text)):
            day_first = self.day_first
            if day_first is None and int(date[1]) != int(date[3]):
                raise ValueError(
                    f"{text!r} could have its day or its month first. Write it as {self.example}."
                )
        zone_names = []

        def zone(name: str | None, offset: int | None) -> tzinfo | None:
            if offset is not None:
                return timezone(timedelta(seconds=offset))
            zone_names.append(name)
            return self.zone

        # dateutil reads GMT-6 as POSIX does, east for west.
        plain = re.sub(r"(?i)(GMT|UTC) ?(?=[+-]\d)", "", text).upper()
        plain = re.sub(r"(?<![A-Z])([AP])\. ?M\.?", r"\1M", plain)  # or it takes the M for a zone
        try:
            # It fills in what is missing, so two sets of defaults must agree.
            moment, other = (
                parser.parse(plain, default=default, dayfirst=bool(day_first), tzinfos=zone)
                for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))
            )
            if moment != other or ":" not in text:
                raise ValueError
            shown = moment.astimezone(self.zone).replace(microsecond=0)
        except (ValueError, OverflowError):
            raise ValueError(f"{text!r} is no date and time such as {self.example}.") from None
        if not any(zone_names):
            return shown
        for fold in (0, 1):
            if shown.replace(fold=fold).tzname() in zone_names:
                return shown.replace(fold=fold)
        raise ValueError(f"{text!r} is not in the course's zone. Give an offset, as in {EXAMPLE}.")


def _day_is_first(text: str) -> bool | None:
    if not (date := _NUMERIC_DATE.search(text)):
        return None
    if int(date[3]) > 12:
        return False
    return True if int(date[1]) > 12 or date[2] == "." else None


def show_time(moment: datetime) -> str:
    """As Gradescope writes it. With its offset, a spreadsheet leaves it alone."""
    return f"{moment:%Y-%m-%d %H:%M:%S %z}"
