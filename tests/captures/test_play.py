"""Correct games pass, and each fault that boards can prove is named by its rule."""

import pytest

from autograder.rotla import names
from tests.captures import samples
from tests.captures.samples import capture, line_at, on_single, staged

# Three legal turns. The party stays on level 1, and meets nobody.
HORDE = {"seekers": "2-0-0 3-0-0 3-2-2 4-1-1", "blinkers": "4-0-0 4-0-1 4-0-2 4-1-0"}
TURNS = [
    {"B": "1-1-1", "S": "1-1-1", "R": "1-0-1", "T": "1-1-1", "orbiters": "2-0-0 3-0-0 4-0-0 4-2-2"},
    {"B": "1-1-0", "S": "1-1-2", "R": "1-0-1", "T": "1-2-1", "orbiters": "2-0-1 3-0-1 4-0-1 4-2-1"},
    {"B": "1-0-0", "S": "1-0-2", "R": "1-2-1", "T": "1-1-1", "orbiters": "2-0-2 3-0-2 4-0-2 4-2-0"},
]
OPENING = dict.fromkeys("BSRT", "0-1-1") | HORDE | {"orbiters": "2-1-0 3-1-0 4-1-0 4-1-2"}


def three_turns(*changes):
    """The legal turns, with changes to the last of them."""
    changes = [{}] * (3 - len(changes)) + list(changes)
    return "".join(staged(i + 1, **HORDE | TURNS[i] | changes[i]) for i in range(3))


def play_findings(text):
    return [finding for finding in on_single(text) if finding.topic == "play"]


def seeker(*rooms):
    return [{"seekers": f"{room} 3-0-0 3-2-2 4-1-1"} for room in rooms]


def orbiter(*rooms):
    pairs = zip(rooms, TURNS[-len(rooms) :], strict=True)
    return [{"orbiters": room + turn["orbiters"][5:]} for room, turn in pairs]


def blinker(*rooms):
    return [{"blinkers": f"{room} 4-0-1 4-0-2 4-1-0"} for room in rooms]


def plus(turns, last):
    return [*turns[:-1], turns[-1] | last]


@pytest.mark.parametrize(
    ("dice", "ending"), list(zip(["fair", "deadly", "harmless"], names.ENDINGS, strict=True))
)
def test_the_reference_gets_no_finding(dice, ending):
    games = samples.reference()["games"][dice]
    assert ending in {ending for _, ending in games}
    for seed, (boards, ending) in enumerate(games):
        assert on_single(capture(boards[seed % 2 :], ending)) == []


def hurt_brawler(turns):
    """Two Blinkers maul the Brawler in turn 1, and it falls in turn 3."""
    first, second, third = turns
    mauled = {"B_damage": 2}
    return [
        first | mauled | {"blinkers": "1-1-1 1-1-1 4-0-2 4-1-0"},
        second | mauled,
        third | {"B": None},
    ]


LEGAL = {
    "a Runner that ends where it began": [{"R": "1-0-1"}],
    "a Runner with two treasures": [{"R_treasure": 2}],
    "an Orbiter kept by an Adventurer who then fell": hurt_brawler(
        [
            turn | {"R": "1-0-1" if i == 0 else "1-2-1"}
            for i, turn in enumerate(orbiter("1-0-1", "1-0-0", "1-0-0"))
        ]
    ),
    "a Seeker drawn to an Adventurer who then fell": hurt_brawler(
        seeker("1-0-2", "1-0-1", "1-0-0")
    ),
    "a Blinker beaten wherever it came from": blinker(""),
    "treasure found before a Creature came": plus(
        blinker("1-0-0"), {"B_treasure": 1, "B_damage": 1}
    ),
}
FAULTS = {
    "stays": ([{"B": "1-1-0"}], "R5", "Brawler stays in 1-1-0"),
    "moves diagonally": ([{"B": "1-0-1"}], "R5", "from 1-1-0 to 1-0-1"),
    "takes stairs from an outer room": ([{"S": "2-1-2"}], "R5", "from 1-1-2 to 2-1-2"),
    "goes back to the entrance": ([{"T": "0-1-1"}], "R5", "entrance"),
    "Runner takes one step": ([{"R": "1-0-0"}], "R13", "which is one move"),
    "Runner takes three": ([{"R": "1-2-2"}], "R13", "two moves cannot"),
    "treasure falls": ([{"B_treasure": 1}, {}], "R10", "falls by 1"),
    "treasure leaps": ([{"T_treasure": 2}], "R10", "gains 2 treasures"),
    "damage falls": ([blinker("1-1-0")[0] | {"B_damage": 1}, {}], "R8", "never heals"),
    "damage without a fight": ([{"B_damage": 1}], "R8", "no fight"),
    "vanishes unhurt": ([{"B": None, "B_damage": 0}], "R9", "off the board"),
    "outlives 3 damage": (
        [{"B_damage": 3, "blinkers": "1-0-0 1-0-0 1-0-0 1-0-0"}],
        "R9",
        "is on the board",
    ),
    "searches beside a Creature": (
        plus(blinker("1-0-0", "1-0-0"), {"B_treasure": 1}),
        "R6",
        "must fight",
    ),
    "Orbiter sticks": (orbiter("2-0-1"), "R15", "next outer room"),
    "Orbiter steps twice": (orbiter("2-1-2"), "R15", "next outer room"),
    "Orbiter turns round": (orbiter("2-0-0"), "R15", "direction"),
    "Orbiter leaves its ring": (orbiter("2-1-1"), "R15", "room 2-1-1"),
    "Orbiter changes level": (orbiter("1-2-2"), "R15", "keep its level"),
    "Orbiter leaves company": (orbiter("1-1-0", "1-0-0", "1-0-1"), "R14", "leaves 1-0-0"),
    "Orbiter vanishes": (orbiter(""), "R8", "no Adventurer can have met it"),
    "Seeker wanders": (seeker("2-0-1"), "R16", "adjacent room"),
    "Seeker takes the stairs": (seeker("2-1-1", "2-1-1", "1-1-1"), "R16", "keep its level"),
    "Seeker ignores a neighbour": (seeker("1-0-0", "1-1-0", "1-1-0"), "R16", "adjacent room"),
    "Blinker leaves company": (blinker("1-0-0", "3-1-1"), "R14", "leaves 1-0-0"),
    "Blinker at the entrance": (blinker("0-1-1"), "R17", "room 0-1-1"),
    "Blinker comes back": (blinker("", "4-0-0"), "R8", "from 3 to 4"),
    "a fifth Blinker": (blinker("3-1-1 3-1-2"), "R3", "has 5 Blinkers"),
}


@pytest.mark.parametrize("case", LEGAL)
def test_what_only_looks_wrong_is_no_finding(case):
    assert play_findings(three_turns(*LEGAL[case])) == []


@pytest.mark.parametrize("case", FAULTS)
def test_a_fault_is_named_by_its_rule_on_its_board(case):
    changes, rule, words = FAULTS[case]
    text = three_turns(*changes)
    findings = play_findings(text)
    assert {finding.rule for finding in findings} == {rule}
    (finding,) = (finding for finding in findings if words in finding.message)
    assert finding.line > text.split("\n").index("RotLA Turn 3:")


@pytest.mark.parametrize(
    ("change", "rule"),
    [({}, None), ({"blinkers": "3-0-0 4-0-0 4-0-0 4-0-0"}, "R3"), ({"B_treasure": 1}, "R2")],
)
def test_an_opening_board_is_held_to_the_start_position(change, rule):
    findings = play_findings(staged(0, **OPENING | change) + three_turns())
    assert [finding.rule for finding in findings] == ([rule] if rule else [])


def test_a_removed_adventurer_finds_nothing():
    turns = hurt_brawler(seeker("1-0-2", "1-0-1", "1-0-0"))
    text = three_turns(*turns) + staged(4, **HORDE | TURNS[1] | {"B": None, "B_treasure": 1})
    assert "R9" in {finding.rule for finding in play_findings(text)}


def test_a_count_that_contradicts_the_board_is_found_on_its_line():
    text = three_turns().replace("Seekers - 4", "Seekers - 3", 1)
    (finding,) = play_findings(text)
    assert (finding.rule, line_at(text, finding)) == ("R20", "Seekers - 3 Remaining")


def test_a_piece_in_two_rooms_is_found():
    (finding,) = play_findings(three_turns().replace("4-1-2: -", "4-1-2: T", 1))
    assert "Thief is shown 2 times" in finding.message


@pytest.mark.parametrize("ending", names.ENDINGS)
def test_an_ending_that_comes_too_soon_is_found(ending):
    (finding,) = on_single(three_turns() + f"Game over: {ending}")
    assert (finding.rule, finding.topic) == ("R19", "play")
    assert "0 treasures, 4 Adventurers left and 12 Creatures left" in finding.message


def test_the_wrong_ending_is_told_the_right_one():
    (finding,) = on_single(capture(samples.boards_of_a_game(), samples.CREATURES))
    assert f'calls for "{samples.TREASURE}"' in finding.message


def test_treasure_wins_a_tie():
    last = {"B_treasure": 5, "R_treasure": 5, "seekers": "1-1-1"}
    found = [play_findings(staged(9, **last) + ending) for ending in names.ENDINGS[:2]]
    assert [any(f.rule == "R19" for f in findings) for findings in found] == [False, True]


def test_play_after_an_ending_is_found():
    second_game = on_single(samples.single() * 2)
    assert {finding.rule for finding in second_game if finding.topic == "play"} == {"R19"}
    early = samples.single().replace(
        "RotLA Turn 3:", "Game over: all treasure found\nRotLA Turn 3:"
    )
    (finding,) = on_single(early)
    assert (finding.rule, line_at(early, finding)) == ("R19", "Game over: all treasure found")


FORGERIES = {
    "the last board alone": lambda: capture(samples.boards_of_a_game()[-1:], samples.TREASURE),
    "the opening alone": lambda: staged(0, **OPENING) + samples.TREASURE,
    "ten treasures at once": lambda: (
        staged(1, **HORDE | TURNS[0], B_treasure=10) + samples.TREASURE
    ),
    "ten treasures unseen": lambda: three_turns().split("Brawler")[0] + samples.TREASURE,
    "no Adventurers at once": lambda: (
        staged(1, **HORDE, orbiters=TURNS[0]["orbiters"]) + samples.ADVENTURERS
    ),
    "no Creatures at once": lambda: staged(1, **TURNS[0] | {"orbiters": ""}) + samples.CREATURES,
}


@pytest.mark.parametrize("case", FORGERIES)
def test_one_board_with_a_final_status_does_not_pass(case):
    assert play_findings(FORGERIES[case]())
