from zoneinfo import ZoneInfo

import pytest

from coursepack.config.times import TimeReader, show_time

ZONE = ZoneInfo("America/Denver")


@pytest.mark.parametrize(
    "text",
    [
        "2030-09-07 19:58:00",
        "2030-09-08T01:58:00.123Z",
        "2030-09-07 21:58:00 -04:00",
        "2030/09/07 7:58:00 PM MDT",
        "2030/09/07 7:58:00 pm GMT-6",
        "Sat, 7 Sep 2030 19:58:00 -0600",
        "September 7, 2030 at 7:58pm",
        "07.09.2030 19:58",
        "9/7/30 19:58",
    ],
)
def test_every_spelling_is_one_moment(text):
    reader = TimeReader(ZONE, ["9/13/30 10:00", ""])
    assert show_time(reader.read(text)) == "2030-09-07 19:58:00 -0600"


def test_the_column_settles_the_order_of_day_and_month():
    assert TimeReader(ZONE, ["13/09/2030 10:00"]).read("07/09/2030 19:58").month == 9
    assert TimeReader(ZONE, ["13/09/2030 10:00"]).read("2030-09-07 19:58").month == 9


def test_a_zones_name_settles_the_hour_that_comes_twice():
    assert show_time(TimeReader(ZONE).read("2030-11-03 01:30 MST")).endswith("01:30:00 -0700")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9/7/2030 19:58", "its day or its month first"),
        ("2030-09-07", "no date and time"),
        ("19:58", "no date and time"),
        ("Sep 7 19:58", "no date and time"),
        ("47733.83", "no date and time"),
        ("2030-09-07 19:58 EDT", "not in the course's zone"),
    ],
)
def test_a_doubtful_time_is_not_guessed(text, cause):
    with pytest.raises(ValueError, match=cause):
        TimeReader(ZONE).read(text)
