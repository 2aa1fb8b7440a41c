"""Which rule is charged, given a few records of one turn."""

import pytest

from autograder.faults import Case, Crash, Failure
from autograder.rotla.play.blame import Blame, unseen
from autograder.rotla.record import SAT_OUT
from autograder.rotla.referee import events
from autograder.rotla.referee.game import referee
from tests.grader.records import (
    CENTRE,
    CORNER,
    EAST,
    FAR,
    FIGURES,
    creature,
    fight,
    game,
    search,
    step,
)

ALL_GAMES = Case("games", None, 1)


def explain(line):
    crash = Crash(f"at {line}")
    crash.cause = line
    return crash


def charges(*records, sitting_out=None):
    blame = Blame(explain, ALL_GAMES)
    for index, record in enumerate(records):
        blame.add(Case("games", index, index), record, FIGURES, referee(record, FIGURES))
    return blame.charges(sitting_out or {})


def crash_of(kind, line):
    return creature(kind, FAR, step(FAR, crash=0), crashes=[line])


def test_the_first_example_of_a_breach_is_the_one_to_replay():
    right, wrong = search("Brawler", EAST, 9), search("Brawler", EAST, 9, found=1)
    assert charges(right) == {}
    failure = charges(right, wrong, wrong)["R10"]
    assert (failure.case.index, failure.turn, failure.piece) == (1, 1, "Brawler")


def test_a_bonus_is_blamed_only_if_searches_without_one_are_right():
    thief, brawler = search("Thief", EAST, 12), search("Brawler", EAST, 12)
    assert [*charges(thief)] == ["R11"]
    assert [*charges(thief, brawler)] == [*charges(brawler, thief)] == ["R10"]


@pytest.mark.parametrize(
    ("other", "rules"),
    [
        (game({"Brawler": CORNER, "Seeker": FAR}, Brawler=step(EAST), Seeker=step(FAR)), {"R10"}),
        (search("Brawler", EAST, 12), {"R10", "R13"}),
    ],
    ids=["a search with no roll", "a search with the wrong result"],
)
def test_only_a_miscount_explains_a_runner_that_seems_to_act_once(other, rules):
    assert {*charges(search("Runner", EAST, 2), other)} == rules


def test_a_seekers_diagonal_step_is_the_maps_fault_only_if_adventurers_use_that_door():
    seeker = creature("Seeker", "1-1-2", step(EAST, 5, 7))

    def adventurer(start, end):
        return game({"Thief": start, "Seeker": FAR}, Thief=step(end, 2), Seeker=step(FAR))

    assert {*charges(seeker, adventurer("1-1-2", EAST))} == {"R1"}
    assert {*charges(seeker, adventurer(CORNER, CENTRE))} == {"R1", "R16"}


def test_a_crash_is_its_pieces_unless_other_kinds_crash_on_that_line():
    seeker = crash_of("Seeker", "line 5")
    assert {*charges(seeker, crash_of("Blinker", "line 9"))} == {"R16", "R17"}
    assert {*charges(seeker, crash_of("Blinker", "line 5"))} == {"R14"}


def test_a_crash_explains_no_breach():
    crashing = dict.fromkeys(("Brawler", "Sneaker"), step(EAST, crash=0))
    rooms = dict.fromkeys(crashing, CORNER) | {"Seeker": FAR}
    in_searches = game(rooms, crashes=["line 5"], **crashing, Seeker=step(FAR))
    assert {*charges(in_searches, search("Thief", EAST, 12))} == {"R10", "R11"}


def test_a_kind_that_sits_out_is_charged_and_its_games_replay_together():
    hang = Crash("it hung")
    steps = {"Brawler": step(CORNER, 2), "Seeker": step(FAR, crash=SAT_OUT)}
    found = charges(game({"Brawler": CORNER, "Seeker": FAR}, **steps), sitting_out={"Seeker": hang})
    assert (found["R16"], found["R5"].case) == (hang, ALL_GAMES)


def test_an_event_that_was_never_seen_shares_the_cause_of_the_rule_that_prevents_it():
    no_fights = charges(fight("Brawler"))
    assert unseen(events.TIE, no_fights).cause == no_fights["R6"].cause
    assert unseen(events.BLINK, no_fights).cause == ""


def test_an_event_that_staff_added_is_not_explained_by_words_in_its_name():
    failures = {"R17": Failure("it stayed", cause="R17")}
    assert unseen(events.BLINK, failures).cause == "R17"
    assert unseen("A Thief robbing a Blinker", failures).cause == ""
