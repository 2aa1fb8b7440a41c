"""A failure shows the student's own lines that ran, and says nothing that its game disproves."""

import pytest

from autograder.faults import Function
from autograder.sandbox.remote import Remote
from autograder.tracing import Steps, ranked
from coursepack.verification.specimens import planted_faults
from tools.audit import audit


@pytest.fixture
def first_failure(shipped, graded, edited):
    def find(assignment, name):
        fault = next(each for each in planted_faults(shipped, assignment) if each.name == name)
        folder = edited(assignment, *fault.edits)
        return folder, graded(assignment, folder, fault.rule).outcome.causes[0].failure

    return find


def names(failure):
    return [function.name.rpartition(".")[2] for function in failure.trace.lines]


def test_what_seldom_runs_in_right_steps_comes_first():
    common, rare, other = (Function("a.py", name, 1, 9) for name in ("common", "rare", "other"))
    failing = [{(common, 2), (common, 3), (rare, 5)}, {(common, 2), (rare, 5), (other, 7)}]
    steps = Steps("", failing, [{(common, 2), (common, 3)}] * 3)
    assert list(ranked(steps, "", {}).items()) == [(rare, [5]), (common, [2, 3])]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "function"),
    [
        ("a Seeker takes the stairs", "next_room"),
        ("the removed stay in their rooms", "remove"),
        ("a Blinker avoids Adventurers", "next_room"),
        ("Seekers never start in one column", "start_rooms"),
    ],
)
def test_the_edited_function_is_among_the_first_three(first_failure, fault, function):
    assert function in names(first_failure("rotla", fault)[1])[:3]


@pytest.mark.slow
def test_a_wrong_print_does_not_point_at_a_right_ending(first_failure):
    _, failure = first_failure("rotla", "one word of an ending is printed wrong")
    assert "show_one_game" in names(failure)[:3] and "ending" not in names(failure)
    assert failure.message.startswith("in `python -m rotla")


def test_nothing_is_traced_for_a_correct_program_or_a_document(graded, edited, monkeypatch):
    folder = edited("rotla")
    (folder / "README.md").unlink()
    failures = [check.failure for check in graded("rotla", folder, "H4").outcome.failed]
    assert failures and not any(failure.trace for failure in failures)
    monkeypatch.delattr(Remote, "another")
    assert not graded("rotla", folder, "R16").failed


@pytest.mark.slow
def test_a_removed_piece_that_stays_in_its_room_is_named_and_costs_one_rule(graded, edited):
    stays = (
        "rotla/piece.py",
        "            self.leave(self._room)\n        self._is_active",
        "            pass\n        self._is_active",
    )
    results = graded("rotla", edited("rotla", stays))
    assert [*results.failed] == ["R9"]
    assert "still held it" in results.text and "still in `engine" not in results.text


@pytest.mark.slow
def test_a_room_that_passes_over_its_removed_pieces_is_not_blamed_for_another_bug(graded, edited):
    edits = [
        (
            "rotla/piece.py",
            "            self.leave(self._room)\n        self._is_active",
            "            pass\n        self._is_active",
        ),
        (
            "rotla/room.py",
            "tuple(self._creatures)",
            "tuple(c for c in self._creatures if c.is_active)",
        ),
        (
            "rotla/room.py",
            "tuple(self._adventurers)",
            "tuple(a for a in self._adventurers if a.is_active)",
        ),
        ("rotla/creatures.py", " and room.level == self.room.level", ""),
    ]
    assert [*graded("rotla", edited("rotla", *edits), "R9", "R16").failed] == ["R16"]


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["a tie does harm", "only one Creature is fought"])
def test_an_independent_watch_bears_a_message_out_and_would_catch_a_lie(first_failure, fault):
    folder, failure = first_failure("rotla", fault)
    said = audit(folder, failure)
    assert len(said) > 9 and all(is_true for _, is_true in said)
    failure.message = failure.message.replace("on turn ", "on turn 9")
    assert not all(is_true for _, is_true in audit(folder, failure))
