"""The referee, on records of one turn."""

import pytest

from autograder.rotla.figures import Figures
from autograder.rotla.names import TREASURE_FOUND
from autograder.rotla.referee import events
from autograder.rotla.referee.game import referee
from autograder.rotla.referee.verdict import Stoppage
from tests.grader.records import (
    CENTRE,
    CORNER,
    EAST,
    FAR,
    FIGURES,
    SOUTH,
    creature,
    fight,
    game,
    search,
    step,
)

CROWD = {"Brawler": CORNER, "Thief": CORNER, "Seeker": CENTRE}
WAITING = {"Brawler": CORNER, "Seeker": FAR}


def attack_on_two(*rolls, **changes):
    both_go_east = dict.fromkeys(("Brawler", "Thief"), step(EAST, 2))
    return game(CROWD, **both_go_east, Seeker=step(EAST, *rolls, **changes))


@pytest.mark.parametrize(
    ("record", "event"),
    [
        (search("Brawler", EAST, 9), events.FAILED_SEARCH),
        (search("Brawler", SOUTH, 10, found=1), events.FIND),
        (search("Thief", EAST, 9, found=1), events.BONUS_FIND["Thief"]),
        (fight("Sneaker", 8, 7, removed=True), events.WIN),
        (fight("Sneaker", 6, 7, damage=1), events.LOSS),
        (fight("Sneaker"), events.SNEAKER_MEETING),
        (fight("Brawler", 6, 7, removed=True), events.BONUS_WIN["Brawler"]),
        (creature("Orbiter", "2-0-0", step("2-0-1")), events.ORBIT),
        (creature("Seeker", CENTRE, step(EAST, 5, 7)), events.SEEKER_MOVE),
        (creature("Blinker", FAR, step("2-1-1")), events.BLINK),
        # A Creature may fight in either order. Here the Thief ties and then the Brawler does.
        (attack_on_two(5, 6, 5, 7), events.ATTACK),
        (attack_on_two(5, 7, 5, 6), events.ATTACK),
    ],
)
def test_a_correct_turn_has_no_breach_and_is_evidence(record, event):
    verdict = referee(record, FIGURES)
    assert verdict.breaches == []
    assert verdict.tally.seen[event] > 0


WRONG = {
    "R1": search("Brawler", CENTRE, 2),
    "R4": game(WAITING, Brawler=step(EAST, 2)),
    "R5": search("Brawler", CORNER, 2),
    "R6": fight("Brawler"),
    "R7": creature("Seeker", FAR, step(FAR, 7)),
    "R8": fight("Sneaker", 7, 7, damage=1),
    "R9": fight("Sneaker", 2, 7, damage=3),
    "R10": search("Brawler", EAST, 9, found=1),
    "R11": search("Thief", EAST, 9),
    "R12": fight("Sneaker", 7),
    "R13": search("Runner", EAST, 2),
    "R14": game({"Brawler": CORNER, "Blinker": EAST}, Brawler=step(EAST, 5, 7), Blinker=step(FAR)),
    "R15": creature("Orbiter", "2-0-0", step("2-0-2")),
    "R16": creature("Seeker", CENTRE, step(CENTRE)),
    "R17": creature("Blinker", FAR, step("0-1-1")),
    "R18": attack_on_two(5, 7),
    "R19": creature("Seeker", FAR, step(FAR), ending=TREASURE_FOUND),
    "R22": search("Brawler", EAST, 2)._replace(global_random=True),
}


@pytest.mark.parametrize("rule", WRONG)
def test_one_mistake_is_one_breach_of_its_rule(rule):
    assert [breach.rule for breach in referee(WRONG[rule], FIGURES).breaches] == [rule]


def test_a_breach_has_its_step_and_the_rooms_that_were_allowed():
    (breach,) = referee(WRONG["R16"], FIGURES).breaches
    assert (breach.turn, breach.step, breach.allowed) == (1, 1, (EAST,))


def test_a_record_is_judged_by_the_figures_that_are_given():
    assert referee(WRONG["R10"], Figures(search_target=9)).breaches == []


def test_a_crash_is_no_breach_and_keeps_the_game_out_of_the_statistics():
    record = creature("Seeker", FAR, step(FAR, crash=0), crashes=[{}])
    verdict = referee(record, FIGURES)
    assert (verdict.breaches, verdict.tally.summary) == ([], None)
    assert verdict.stoppages == [Stoppage(0, 1, 1, "Seeker", "R14")]
