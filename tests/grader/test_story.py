"""A step in words names who fought whom, and claims nothing that the record does not show."""

import contextlib
import re

import pytest

from autograder.assignments import ASSIGNMENTS
from autograder.faults import Case
from autograder.rotla.figures import Figures
from autograder.rotla.record import Change, Record, Roll, Step, Turn, read_record
from autograder.rotla.referee.story import tell
from autograder.sandbox.remote import Remote
from autograder.submission import read_submission
from coursepack.verification.specimens import insert_before

CRASH = {"kind": "TypeError", "exception": "TypeError"}
KINDS = ["Brawler", "Sneaker", "Runner", "Thief", "Orbiter", "Seeker"]
HERE, NEXT, FAR = "1-0-0", "1-0-1", "3-2-2"


def told(actor, company, rolls, changes, crash=None, **figures):
    """`actor` goes from NEXT to HERE, where `company` is. Changes are (room, damage, treasure)."""
    rooms = {actor: NEXT} | dict.fromkeys(company, HERE)
    start = [Change(piece, rooms.get(kind, FAR), 0, 0) for piece, kind in enumerate(KINDS)]
    after = {actor: (HERE, 0, 0)} | changes
    step = Step(
        KINDS.index(actor),
        [Roll(value, HERE) for value in rolls],
        [Change(KINDS.index(kind), *state) for kind, state in after.items()],
        crash,
    )
    record = Record(KINDS, 4, start, [Turn([], [step], [], None, None, None)], [CRASH])
    return " ".join(list(tell(record, Figures(**figures)))[1].lines[1:])


GONE, HURT = (None, 0, 0), (HERE, 1, 0)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (
            ("Orbiter", ["Runner"], [11, 3], {"Orbiter": GONE}),
            "Fight: the Runner rolls 11, and the Orbiter rolls 3. The Orbiter is removed.",
        ),
        (  # only the Brawler's bonus makes the second fight a tie
            ("Seeker", ["Brawler", "Runner"], [2, 9, 5, 7], {"Runner": HURT}),
            "Fight: the Runner rolls 2, and the Seeker rolls 9. The Runner takes 1 damage. "
            "Fight: the Brawler rolls 5 + 2 = 7, and the Seeker rolls 7. It is a tie.",
        ),
        (
            ("Seeker", ["Runner", "Thief"], [12, 2], {"Seeker": GONE}),
            "Fight: the Runner or the Thief rolls 12 before any bonus, and the Seeker rolls 2. "
            "The Seeker is removed.",
        ),
        (  # the Runner would have lost this one
            ("Seeker", ["Brawler", "Runner", "Thief"], [7, 7], {"Seeker": GONE}),
            "Fight: the Brawler or the Thief rolls 7 before any bonus, and the Seeker rolls 7. "
            "The Seeker is removed.",
        ),
        (  # the first fight is known, though the second is not
            (
                "Seeker",
                ["Sneaker", "Runner", "Thief"],
                [4, 9, 11, 3],
                {"Thief": HURT, "Seeker": GONE},
            ),
            "Fight: the Thief rolls 4 + 1 = 5, and the Seeker rolls 9. The Thief takes 1 damage. "
            "Fight: the Sneaker or the Runner rolls 11, and the Seeker rolls 3. "
            "The Seeker is removed.",
        ),
        (
            ("Thief", ["Orbiter", "Seeker"], [9, 4, 2, 8], {"Seeker": GONE, "Thief": HURT}),
            "Fight: the Thief rolls 9 + 1 = 10, and a Seeker rolls 4. The Seeker is removed. "
            "Fight: the Thief rolls 2 + 1 = 3, and an Orbiter rolls 8. The Thief takes 1 damage.",
        ),
        (("Sneaker", ["Orbiter"], [], {}), "The Sneaker avoids a fight with an Orbiter."),
        (
            ("Thief", [], [9], {"Thief": (HERE, 0, 1)}),
            "It searches, rolls 9 + 1 = 10 and finds a treasure.",
        ),
        # Wrong programs.
        (
            ("Seeker", ["Sneaker", "Runner", "Thief"], [4, 9], {"Runner": HURT}),
            "Fight: the Runner rolls 4, and the Seeker rolls 9. The Runner takes 1 damage. "
            "The Sneaker avoids a fight with the Seeker. The Thief has no fight with the Seeker.",
        ),
        (
            ("Brawler", ["Seeker"], [9, 4], {}),
            "Fight: the Brawler rolls 9 + 2 = 11, and a Seeker rolls 4. "
            "The Creature is not removed.",
        ),
        (
            ("Runner", ["Seeker"], [7, 7], {"Runner": HURT}),
            "Fight: the Runner rolls 7, and a Seeker rolls 7. It is a tie. "
            "The Runner takes 1 damage.",
        ),
        (("Brawler", [], [12], {}), "It searches, rolls 12 and finds nothing."),
        (("Orbiter", [], [5, 6, 7], {}), "The dice give 5, 6, 7."),
    ],
)
def test_a_step_in_words(step, words):
    assert told(*step) == words


@pytest.mark.slow
def test_a_replay_ends_at_the_step_that_broke_the_rule_and_marks_it(graded, edited):
    folder = edited("rotla", ("rotla/creatures.py", " and room.level == self.room.level", ""))
    message = graded("rotla", folder, "R16").failed["R16"]
    _, batch, index, seed = message.rpartition(" ")[2].split(":")
    story = graded("rotla", folder, "R16", replay=Case(batch, int(index), int(seed)))["output"]
    start, end = re.search(r"went from (\S+) to (\S+)\.", message).groups()
    assert story.count("\n> ") == 1
    marked, *after = story.partition("\n> ")[2].partition("\nThe replay stops")[0].splitlines()
    assert re.fullmatch(f".*Seeker moves from {start} to {end}.", marked)
    assert all(line.startswith("    ") for line in after)


def test_the_bonuses_are_the_terms():
    fight = told("Brawler", ["Seeker"], [4, 7], {"Seeker": GONE}, brawler_fight_bonus=4)
    assert "rolls 4 + 4 = 8, and a Seeker rolls 7. The Seeker is removed." in fight
    assert "rolls 3 + 2 = 5" in told("Thief", [], [3], {}, thief_search_bonus=2)


@pytest.mark.slow
def test_each_fight_is_told_of_those_who_really_fought_it(edited):
    confession = "print(type(self).__name__, type(opponent).__name__, own_roll, creature_roll)"
    edit = insert_before("        if own_roll > creature_roll:", confession)
    program = read_submission(
        edited("rotla", ("rotla/adventurers.py", *edit)), ASSIGNMENTS["rotla"].layout
    ).program
    printed, lines = [], []
    remote = Remote(ASSIGNMENTS["rotla"].operations, "rotla", program, echo=printed.append)
    with contextlib.closing(remote):
        for seed in range(200):
            game = {"figures": {}, "scene": ["ordinary"], "turns": 60, "fresh": False}
            record = read_record(remote.ask("play", list, seed=seed, **game))
            lines += [line for passage in tell(record, Figures()) for line in passage.lines]
    fights = [line for line in lines if line.startswith("Fight")]
    open_to_doubt = sum(" or " in fight for fight in fights)
    assert 0 < open_to_doubt < len(fights) / 6
    for fight, truth in zip(fights, "".join(printed).splitlines(), strict=True):
        adventurer, creature, own, other = truth.split()
        total = r"\d+ before any bonus" if "before" in fight else rf"(\d+ \+ \d = )?{own}"
        assert re.search(f"{adventurer}.* rolls {total}, and .*{creature}.* rolls {other}", fight)


def test_a_fight_that_crashed_is_neither_avoided_nor_given_a_result():
    assert told("Seeker", ["Sneaker"], [], {}, crash=0) == "It is stopped by TypeError."
    assert told("Seeker", ["Runner"], [9, 4], {}, crash=0) == (
        "Fight: the Runner rolls 9, and the Seeker rolls 4. It is stopped by TypeError."
    )
