"""What a file lacks is named, costs its own topic only, and hides nothing else."""

import re

import pytest

from autograder.rotla.captures import judge, judge_board, parse
from tests.captures import samples
from tests.captures.samples import (
    ADVENTURERS,
    CREATURES,
    TREASURE,
    capture,
    line_at,
    multiple,
    on_multiple,
    on_single,
    single,
    topics,
)

FREE = {
    TREASURE: "Found 10 treasures",
    ADVENTURERS: "Creatures win",
    CREATURES: "All monsters died",
}
SINGLE_LACKS = {
    "a room": (r"3-0-1: \S+ : \S+", "", "boards", "lacks room 3-0-1"),
    "the entrance": (r"0-1-1.*\n", "", "boards", "lacks room 0-1-1"),
    "a level": (r"(?m)^1-.*\n", "", "boards", "1-0-0, 1-0-1"),
    "the empty rooms": (r"\d-\d-\d: - : -", "", "boards", "lacks room"),
    "a readable cell": (r"3-0-1: \S+", "3-0-1: X", "boards", "3-0-1: X"),
    "a map of 37 rooms": (r"(0-1-1.*)", r"\1  0-1-2: - : -", "boards", "room 0-1-2"),
    "sides in order": (
        r"(-\d: )(\S+) : (\S+)",
        r"\1\3 : \2",
        "boards",
        "sides of the cells are swapped",
    ),
    "a turn": (r"(?s)RotLA Turn 4:.*?(?=RotLA)", "", "boards", "Turn 4 is missing"),
    "the first turns": (r"(?s)^.*(?=RotLA Turn 4:)", "", "boards", "Turns 1 to 3 are missing"),
    "a turn counter": (r"Turn \d+", "Turn 1", "boards", "Turn 1 follows turn 1"),
    "damage": (r"(\d) Damage", lambda m: f"{3 - int(m[1])} Health", "status", "gives health"),
    "treasure": (r"\d+ Treasure\(s\) - ", "", "status", "lacks the treasure"),
    "the removed": (r".*3 Damage\n", "", "status", "removed or not"),
    "a count": (r"Seekers.*\n", "", "status", "count the Seekers"),
    "any status": (r".*(Damage|Remaining)\n", "", "status", "lacks a line"),
    "an ending": (r"Game over.*", "", "ending", "No ending"),
    "a reason": (r": all treasure found", "", "ending", 'nearest is "Game over"'),
    "R19's words": (r"Game over.*", "We found ten treasures!", "ending", "We found ten treasures!"),
}
MULTIPLE_LACKS = {
    "numbers": (multiple(run="{ending}"), {"runs"}, "no numbers"),
    "thirty runs": (multiple(endings=samples.MIXED[1:]), {"runs"}, "29 runs"),
    "only thirty": (multiple(endings=[*samples.MIXED, TREASURE]), {"runs"}, "31 runs"),
    "a counter": (multiple(run="Run 1: {ending}"), {"runs"}, "Run 1 follows run 1"),
    "a start": (multiple(start=5), {"runs"}, "number 5"),
    "silence": (samples.staged(1) + multiple(), {"runs"}, "prints no boards"),
    "R19's words": (multiple(words=FREE), {"wording"}, "Found 10 treasures"),
    "one ending's words": (
        multiple(words={CREATURES: "Creatures dead"}),
        {"wording"},
        "for 1 run,",
    ),
    "any clear words": (multiple(run="Run {number}: finished"), {"wording"}, "finished"),
    "words, below": (multiple(run="Run {number}\n{ending}", words=FREE), {"wording"}, "30 runs"),
    "endings": (multiple(run="Run {number}"), {"wording"}, "30 runs"),
    "words and numbers": (multiple(run="{ending}", words=FREE), {"runs", "wording"}, "no numbers"),
    "a summary": (multiple().split("Summary")[0], {"summary"}, "No summary"),
    "a zero": (
        multiple(endings=[TREASURE] * 30).replace(f"{CREATURES}: 0", ""),
        {"summary"},
        "zeros too",
    ),
    "true counts": (multiple().replace(": 27", ": 28"), {"summary"}, "the runs show 27"),
    "words and true counts": (
        multiple(words=FREE).replace(": 27", ": 28"),
        {"wording", "summary"},
        "the runs show 27",
    ),
    "words and a true total": (
        multiple(run="Run {number}: done").replace(": 27", ": 20"),
        {"wording", "summary"},
        "adds up to 23",
    ),
    "words, and a count that no reading allows": (
        multiple(words={CREATURES: "done"}).replace(": 27", ": 29"),
        {"wording", "summary"},
        "the runs show at most 28",
    ),
    "runs": ("Summary" + multiple().split("Summary")[1], {"runs", "wording"}, "0 runs"),
}


@pytest.mark.parametrize("case", SINGLE_LACKS)
def test_a_lack_in_a_single_game_costs_one_topic(case):
    pattern, replacement, topic, words = SINGLE_LACKS[case]
    findings = judge(parse(re.sub(pattern, replacement, single())))
    assert topics(findings) == {topic}
    assert any(words in finding.message for finding in findings)


@pytest.mark.parametrize("case", SINGLE_LACKS)
def test_play_is_judged_despite_the_lack(case):
    pattern, replacement, _, _ = SINGLE_LACKS[case]
    off_its_ring = re.sub(r"(4-1-1: \S+ : )\S+", r"\1O", single())
    findings = on_single(re.sub(pattern, replacement, off_its_ring))
    assert any("No Orbiter can be in room 4-1-1" in finding.message for finding in findings)


@pytest.mark.parametrize("case", MULTIPLE_LACKS)
def test_a_lack_in_a_multiple_run_costs_its_topics(case):
    text, expected, words = MULTIPLE_LACKS[case]
    findings = judge(parse(text))
    assert topics(findings) == expected
    assert any(words in finding.message for finding in findings)


def test_a_file_cut_short_lacks_turns_and_an_ending():
    assert topics(on_single("\n".join(samples.boards_of_a_game()[:4]))) == {"boards", "ending"}


def test_a_missing_turn_without_headings_shows_as_impossible_moves():
    boards = [board.split("\n", 1)[1] for board in samples.boards_of_a_game()]
    assert "R5" in {
        finding.rule for finding in on_single(capture(boards[:2] + boards[3:], TREASURE))
    }


def test_one_board_is_judged_for_completeness_alone():
    impossible = samples.staged(6, B="0-1-1", orbiters="1-1-1")
    assert judge_board(parse(impossible).boards[0]) == []
    incomplete = impossible.replace("2-2-2: - : -", "").replace("Blinkers", "Ghosts")
    assert topics(judge_board(parse(incomplete).boards[0])) == {"boards", "status"}


@pytest.mark.parametrize("verdict", [on_single, on_multiple])
@pytest.mark.parametrize("text", ["", "\n\n", "DEBUG x", "Paste your run here."])
def test_nothing_usable_is_unreadable(verdict, text):
    (finding,) = verdict(text)
    assert (finding.topic, finding.line) == ("unreadable", 1)
    assert "Expected" in finding.message


def test_an_unreadable_file_is_told_its_first_bad_line_as_harmless_text():
    text = "$ java Main\nTurn 1\n1-0-0 holds \x07nobody\n1-0-1 holds a Seeker\n"
    (finding,) = on_single(text)
    assert line_at(text, finding).startswith("1-0-0")
    assert r'"1-0-0 holds \x07nobody"' in finding.message
    assert '"1-0-0: B : OS"' in finding.message


def test_swapped_files_do_not_pass():
    assert topics(on_single(multiple())) == topics(on_multiple(single())) == {"unreadable"}


def test_findings_are_bounded():
    boards = (samples.staged(turn * 2, B="1-0-0", B_treasure=turn**2) for turn in range(100))
    assert 10 <= len(on_single("".join(boards))) <= 30
