"""The board beside a failure is left out only for a record that the submission forged."""

import pytest

from autograder.faults import Failure
from autograder.rotla import viewer
from autograder.rotla.figures import Figures
from autograder.rotla.record import Change, Record, Step, Turn
from autograder.rotla.referee.verdict import Moment


def failure_in_a_step_of(piece):
    turn = Turn([], [Step(piece, [], [], None)], [], None, None, None)
    record = Record(["Brawler"], 1, [Change(0, "0-1-1", 0, 0)], [turn], [])
    return Failure("it stayed", exhibit=Moment(record, Figures(), 1, 0))


def test_only_a_well_formed_record_gets_a_board():
    assert "R5: it stayed" in viewer.failure_markup(failure_in_a_step_of(0), "R5")
    assert viewer.failure_markup(failure_in_a_step_of(99), "R5") == ""


def test_a_bug_in_the_story_is_not_taken_for_a_forgery(monkeypatch):
    monkeypatch.setattr(viewer, "tell", lambda record, figures: {}["absent"])
    with pytest.raises(KeyError):
        viewer.failure_markup(failure_in_a_step_of(0), "R5")
