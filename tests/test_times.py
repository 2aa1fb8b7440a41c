from datetime import datetime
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


def hand_in(text, due="2022-09-07 20:00", zone="America/New_York", column=()):
    near = datetime.fromisoformat(due).replace(tzinfo=ZoneInfo(zone))
    return show_time(TimeReader(near.tzinfo, [text, *column], near=near).read(text))


@pytest.mark.parametrize(
    "text",
    [
        "2022/09/07 7:58:01 PM AST",
        "2022/09/07 6:58:01 PM CDT",
        "2022/09/07 5:58:01 PM CST",
        "2022/09/08 1:58:01 AM CEST",
        "9/7/2022 19:58:01",
        "7/9/2022 19:58:01",
        "9/7/22 7:58:01 PM AST",
    ],
)
def test_a_hand_in_is_read_by_its_zones_offset_and_its_nearness_to_the_deadline(text):
    assert hand_in(text) == "2022-09-07 19:58:01 -0400"


def test_a_column_is_read_one_way_though_one_cell_is_far_from_the_deadline():
    assert hand_in("7/9/2022 10:00", column=["9/6/2022 10:00", "9/7/2022 10:00"])[:7] == "2022-07"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("9/10/2022 19:58", {"due": "2022-09-22 20:00"}, "its day or its month first"),
        ("9/7/2022 19:58", {"column": ["9/13/2022 10:00", "13/9/2022 10:00"]}, "month first"),
        ("2022/09/07 7:58 PM IST", {"zone": "Europe/Berlin"}, "Give an offset"),
        ("2022/09/07 7:58 PM AST", {"zone": "Asia/Riyadh"}, "Give an offset"),
        ("2022/09/07 7:58 PM XYZ", {}, "Give an offset"),
    ],
)
def test_a_hand_in_with_two_likely_readings_is_not_guessed(text, options, cause):
    with pytest.raises(ValueError, match=cause):
        hand_in(text, **options)
