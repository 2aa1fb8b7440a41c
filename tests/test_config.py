"""course.yml: what it accepts, and that every mistake is named."""

import pytest

from coursepack.config.schema import load_config
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.site.warnings import course_warnings


@pytest.fixture
def load(shipped, tmp_path):
    def changed(old="", new="", encoding="utf-8"):
        text = (shipped.root / "course.yml").read_text()
        assert old in text
        (tmp_path / "course.yml").write_text(text.replace(old, new, 1), encoding=encoding)
        return load_config(tmp_path / "course.yml")

    return changed


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("status: open", "staus: open", ["assignments.guessing_game", "staus"]),
        ("status: open", "status: closed", ["guessing_game.status", "closed", "draft or open"]),
        ("visibility: visible", "visibility: shown", ["visibility", "shown"]),
        ("America/Denver", "Mars/Olympus", ["time_zone", "Mars/Olympus"]),
        ("2022-09-14 20:00", "2022-09-31 20:00", ["written.due", "2022-09-31"]),
        ("2022-09-14 20:00", "2022-09-14", ["written.due"]),
        ("points: 30", "points: 31", ["rotla.points", "31", "30"]),
        ("points: 30", "points: many", ["rotla.points", "many"]),
        ("rules: 6", "rules: 5", ["'Code'", "add up to 9"]),
        ("rules: 6", "rulez: 6", ["rotla.rubric", "rulez"]),
        ("rules: 6", "rules: six", ["rotla.rubric[0].automatic", "six"]),
        ("penalty: 15", "penalty: 150", ["late[2].penalty", "150"]),
        ("format: 1", "format: 2", ["format", "2"]),
        ("format: 1", "format: 1\nformat: 1", ["line 4", "twice"]),
        ("seed: shipped", "#", ["seed"]),
        ("contacts:", "contacts: [", ["line"]),
        ("title: Output", "title: ' code'", ["rotla.rubric[1]", "two lines have the title"]),
        ("title: Output", "title: Part #2", ["`#` starts a comment"]),
        ("title: GuessingGame", "title: #1", ["guessing_game.title", "quotes"]),
        ("2022-09-14 20:00", "09/07/2022 9:30", ["written.due", "first", "as 2030-09-18 20:00"]),
        ("2022-09-14 20:00", "22-09-14 20:00", ["written.due", "such as 2030-09-18 20:00"]),
        ("2022-09-14 20:00", "Tue 14 Sep 2022 20:00", ["written.due", "is a Wednesday"]),
        ("2022-09-14 20:00", "2022-09-14 20:00 EDT", ["written.due", "not in the course's zone"]),
        ("title: GuessingGame", "title: 'Twas", ["line 18: a quotation mark is not closed"]),
        ("title: GuessingGame", 'title: "Guess', ["line 18: a quotation mark is not closed"]),
        ("title: GuessingGame", "title: [Draft] Guess", ["line 18", "starts with [ in quotes"]),
        ("title: GuessingGame", "title: Part 1: Guess", ["line 18", "in straight quotes"]),
        ("    #   treasure_to_win", "      treasure_to_win", ["indentation"]),
        ("    # rules:  #", "     rules:  #", ["indentation"]),
        ("2022-09-14 20:00", "0202-09-14 20:00", ["written.due", "202 is not a year"]),
        ("  written:", "  faq:", ["assignments.faq", "choose another"]),
        ("  written:", "  ../Project 3:", ["as in project3"]),
        ("    status: open", "\tstatus: open", ["not tabs"]),
    ],
)
def test_a_mistake_is_named_in_one_line(load, old, new, named):
    with pytest.raises(CourseError) as error:
        load(old, new)
    assert all(word in str(error.value) for word in named), error.value
    assert "\n" not in str(error.value)


def test_due_dates_are_in_the_courses_time_zone(load):
    assert load().assignments["rotla"].due.isoformat() == "2022-09-21T20:00:00-06:00"


def test_a_seed_of_digits_stays_text(load, shipped):
    assert load(shipped.config.seed, "00123e5").seed == "00123e5"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_may_be_saved_by_any_editor(load, encoding):
    assert load("name: Object", "name: Café Object", encoding).name.startswith("Café")


@pytest.mark.parametrize(
    "due",
    [
        "2022-09-07 9:30",
        "2022-9-7 09:30:00",
        "2022/09/07  9:30 am",
        "September 7, 2022, 9:30AM",
        "7 Sep 2022 9:30",
        "2022-09-07T15:30Z",
        "2022-09-07T9:30",
        "7.9.2022 9:30",
        "Wednesday, Sept 7th, 2022 at 9:30 a.m. MDT",
        "2022-09-07 8:30 -0700",
    ],
)
def test_a_due_date_may_be_spelt_in_any_way_that_has_one_meaning(load, due):
    moment = load("2022-09-07 20:00", due).assignments["guessing_game"].due
    assert moment.isoformat() == "2022-09-07T09:30:00-06:00"


@pytest.mark.parametrize("hour", ["8pm", "8 PM", "8 p.m."])
def test_an_hour_needs_no_minutes(load, hour):
    assert load("2022-09-07 20:00", f"7 Sep 2022 {hour}") == load()


def test_a_mistake_has_its_line(load, shipped):
    line = (shipped.root / "course.yml").read_text().splitlines().index("    points: 30") + 1
    with pytest.raises(CourseError, match=f"line {line}: assignments.rotla.pionts: no such key"):
        load("points: 30", "pionts: 30")


@pytest.mark.parametrize(
    ("title", "count"),
    [
        ("Homework #1", 1),
        ("Homework # 1", 1),
        ("Homework  #1", 1),
        ('"Homework #1"', 0),
        ("C#", 0),
        ("Homework  # the first one", 0),
    ],
)
def test_a_title_that_a_comment_cuts_short_draws_a_warning(load, tmp_path, title, count):
    load("title: GuessingGame", f"title: {title}")
    warnings = [w for w in course_warnings(Course(tmp_path)) if "starts a comment" in w]
    assert len(warnings) == count
    assert all(f'title: "{title}"' in warning for warning in warnings)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("status: open", "status: Open"),
        ("penalty: 5}", "penalty: 5%}"),
        ("name: Object", "name:\xa0Object"),
        ("points: 5, staff: 5}", "points: 5}"),
    ],
)
def test_another_way_to_type_a_value_gives_the_same_course(load, old, new):
    assert load(old, new) == load()
