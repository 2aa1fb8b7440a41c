"""Seeded properties: noise changes nothing, and no text breaks the parser or a judge."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.rotla.captures import judge, judge_board, judge_multiple, judge_single, parse
from autograder.text import printable
from tests.captures.samples import facts, multiple, single

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

NOISE = [
    "",
    "----------",
    "Level 2",
    "Press Enter to continue",
    "Process finished with exit code 0",
    "$ python -m rotla --runs 30 --seed 7",
    "DEBUG RotLA Turn 99:",
    "DEBUG Run 31: all treasure found",
    "[debug] 1-1-1: B : O",
    "turn 7",
    "Turn 2 begins",
    "starting turn 40",
    "1-1-1",
    "2-0-1 -> 2-0-2",
    "2-0-1: Brawler",
    "1-1-1: B : O",
    "1-0-2: T : -",
    "5-0-0: - : B",
    "['1-0-1', '1-1-0']",
    "1-1-1: Thief fights: Seeker",
    "Brawler moves from 1-1-1 to 1-0-1",
    "Thief found 1 treasure",
    "Sneaker takes 1 damage",
    "Runner damage 2",
    "Runner wins",
    "Thief moves 1-1-1: - : -   1-0-1: T : -",
    "Thief beats a Seeker: 9 remaining",
    "Thief now has 9 treasure and 9 damage",
    "1-0-2: O : T",
    "Orbiter 2",
    "Seeker eliminated",
    "treasure: 10",
    "Adventurers eliminated: 2",
    "creatures left: 5",
    "all treasure found: False",
    "checking whether all Creatures eliminated",
    "game over? None",
    "game 3 seed 1234",
    "Run 0 starting",
    "7",
    "3 4",
    "<rotla.room.Room object at 0x7f3a2c1b9d90>",
    "x" * 3000,
]
FORMS = [
    single,
    lambda: "\n".join(line for line in single().split("\n") if "Turn" not in line),
    multiple,
    lambda: multiple(run="Game {number}\n{ending}", summary_first=True, start=0),
]
PIECES = ["0-1-1", "9-9-9", ": ", " - ", "\n", "B", "O", "3", "9" * 5000, "\x1b[", "Turn ", "Run "]


@pytest.mark.slow
@seeded
@given(
    st.sampled_from(FORMS),
    st.lists(st.tuples(st.integers(0, 400), st.sampled_from(NOISE)), min_size=5, max_size=40),
)
def test_noise_anywhere_costs_nothing(form, insertions):
    lines = form().split("\n")
    for place, noise in insertions:
        lines.insert(place % (len(lines) + 1), noise)
    assert facts("\n".join(lines)) == facts(form())
    assert judge(parse("\n".join(lines))) == []


@seeded
@given(
    st.sampled_from(FORMS),
    st.lists(
        st.tuples(st.integers(0, 9999), st.integers(0, 60), st.sampled_from(PIECES) | st.text()),
        max_size=12,
    ),
)
def test_a_damaged_file_gets_harmless_findings_on_its_own_lines(form, edits):
    text = form()
    for place, length, replacement in edits:
        start = place % (len(text) + 1)
        text = text[:start] + replacement + text[start + length :]
    transcript = parse(text)
    findings = judge_single(transcript) + judge_multiple(transcript)
    for finding in findings + [f for board in transcript.boards for f in judge_board(board)]:
        assert 1 <= finding.line <= text.count("\n") + text.count("\r") + 1
        assert finding.message == printable(finding.message, 600)


@seeded
@given(st.lists(st.sampled_from(NOISE) | st.text()))
def test_noise_alone_never_passes(lines):
    transcript = parse("\n".join(lines))
    assert judge_single(transcript) and judge_multiple(transcript)
