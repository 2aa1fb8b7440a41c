"""A finding says what was found, and what is only another way to print costs nothing."""

import re

import pytest

from tests.captures.samples import line_at, multiple, on_multiple, on_single, single


@pytest.mark.parametrize("cell", [r"\1", r"(\1)"])
def test_the_entrance_may_have_one_side(cell):
    assert on_single(re.sub(r"(?<=0-1-1: )(\S+) : -", cell, single())) == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("0-1-1: - : -", "0-1-1: nobody here", "room 0-1-1 is not followed by two sides"),
        (r"2-0-1: \S+ :", "2-0-1: X :", 'room 2-0-1 has "X" on the side of the Adventurers'),
        (r"2-0-1: \S+ : \S+", "2-0-1: - : T", '"T" on the side of the Creatures'),
        ("Thief - ", "Theif - ", "lacks a line for the Thief"),
        (r"Treasure\(s\)", "Gold", "lacks a line for the Brawler"),
    ],
)
def test_a_line_that_cannot_be_read_is_quoted_with_what_is_wrong(old, new, words):
    text = re.sub(old, new, single(), count=1)
    (finding,) = on_single(text)
    assert new in line_at(text, finding)
    assert f'"{line_at(text, finding).strip()}"' in finding.message
    assert words in finding.message


@pytest.mark.parametrize(
    ("missing", "extra"),
    [
        (r"Seekers - .*", "Total treasure: 3"),
        (r"Seekers - .*", "Creatures remaining: 9"),
        (r"Thief - .*", "Thief rolled 7"),
        (r"Thief - .*", "Thief found 1 treasure"),
        (r"Thief - .*", "Party - 4 Treasure(s) - 2 Damage"),
        (r"4-2-2: .*", "\n4-2-2 is quiet"),
    ],
)
def test_a_harmless_line_is_not_blamed_for_a_missing_one(missing, extra):
    def said(text):
        return [(f.message, f.slip) for f in on_single(re.sub(missing, text, single()))]

    assert said(extra) == said("") != []


@pytest.mark.parametrize(
    ("run", "topics"),
    [
        ("Run {number}: {ending}\nRun {number}: {ending}", []),
        ("Game {number}: {ending}\nRun {number}: {ending}", []),
        ("--- DEBUG Run {number}\nRun {number}: {ending}", []),
        ("Run {number}: game over\nRun {number}: you win", ["wording"]),
        ("Game over: {ending}\n{ending}", ["runs"]),
    ],
)
def test_a_run_of_two_lines_is_one_run(run, topics):
    findings = on_multiple(multiple(run))
    assert [finding.topic for finding in findings] == topics
    assert not any("60" in finding.message for finding in findings)


def test_runs_that_are_really_there_twice_are_counted():
    assert any("Found 60 runs" in f.message for f in on_multiple(multiple() * 2))
    assert "Run 1 follows run 1" in on_multiple(multiple("Run 1: {ending}"))[0].message


def test_one_mistake_has_one_slip_whichever_piece_it_is_about():
    def slips(old):
        return {finding.slip for finding in on_single(re.sub(old, "", single()))}

    assert slips(r"Thief - .*") == slips(r"Runner - .*") != set()
    assert slips(r"Thief - .*").isdisjoint(slips(r" - \d Damage"))
