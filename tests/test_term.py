from datetime import datetime, timedelta, timezone
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from coursepack.config.schema import LateWindow, load_config
from coursepack.config.warnings import term_warnings

COURSE = load_config(Path(__file__).parents[1] / "course.yml")
DUE = datetime(2030, 11, 1, 20, tzinfo=ZoneInfo("America/Denver"))
CLOSES = datetime(2030, 11, 6, 6, tzinfo=timezone.utc)  # 100 hours on, past a change of the clocks
SECOND = timedelta(seconds=1)


def warnings(now=DUE, solved=(), **changes):
    late = [LateWindow(hours=4, penalty=0), LateWindow(hours=96, penalty=5)]
    assignments = {
        name: replace(assignment, due=DUE, late=late, status="solved" if name in solved else "open")
        for name, assignment in COURSE.assignments.items()
    }
    fresh = {
        "seed": "0f3c9a7e51b2d8460f3c9a7e51b2d846",
        "site_url": "https://ooad.example.org/",
        "assignments": assignments,
    }
    return term_warnings(replace(COURSE, **fresh | changes), now)


def test_a_course_set_up_for_its_term_gets_no_warning():
    assert warnings() == []


def test_past_due_dates_are_named_unless_solved():
    [warning] = warnings(CLOSES + SECOND, solved=["guessing_game"])
    assert "past for written (2030-11-01 20:00 MDT), rotla" in warning
    assert "guessing_game" not in warning


@pytest.mark.parametrize(
    ("seed", "words"),
    [("shipped-0123456789abcdef", "shipped one"), ("fall2030", "too short"), ("ab" * 20, "plain")],
)
def test_a_weak_seed_is_reported_and_never_shown(seed, words):
    [warning] = warnings(seed=seed)
    assert words in warning
    assert seed not in warning


@pytest.mark.parametrize(
    ("url", "count"),
    [("https://example.edu/x/", 1), ("https://cs.Example.edu", 1), ("https://myexample.edu/", 0)],
)
def test_only_the_placeholder_address_is_reported(url, count):
    assert len(warnings(site_url=url)) == count


def test_solutions_are_early_until_the_last_second_of_the_late_window():
    everything = ["guessing_game", "written", "rotla"]
    assert "closes only at 2030-11-05 23:00 MST" in warnings(CLOSES, everything)[0]
    assert warnings(CLOSES + SECOND, everything) == []


def test_rotlas_solutions_also_wait_for_the_written_part():
    own, written = warnings(solved=["rotla"])
    assert "rotla is `solved`" in own
    assert "question 4 of written" in written


def test_rotla_is_open_too_early_until_the_written_part_is_due():
    [warning] = warnings(DUE - SECOND)
    assert "give away most of question 4" in warning
    assert warnings(DUE) == []
