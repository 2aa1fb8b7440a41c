"""A finding says what was found, and what is only another way to print costs nothing."""

import re

import pytest

from tests.captures.samples import line_at, multiple, on_multiple, on_single, single


@pytest.mark.parametrize("cell", [r"\1", r"(\1)"])
def test_the_entrance_may_have_one_side(cell):
    assert on_single(re.sub(r"(?<=0-1-1: )(\S+) : -", cell, single())) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0-1-1: - : -", "0-1-1: nobody here"),
        (r"2-0-1: \S+ :", "2-0-1: X :"),
        ("4-2-2: ", "4-22: "),
        ("Thief - ", "Theif - "),
        (r"Treasure\(s\)", "Gold"),
    ],
)
def test_a_line_that_cannot_be_read_is_quoted(old, new):
    text = re.sub(old, new, single(), count=1)
    (finding,) = on_single(text)
    assert new in line_at(text, finding)
    assert f'"{line_at(text, finding).strip()}" can\'t be read' in finding.message
    assert "lacks" not in finding.message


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
    assert any("There are 60 run(s)" in f.message for f in on_multiple(multiple() * 2))
    assert "Run 1 follows run 1" in on_multiple(multiple("Run 1: {ending}"))[0].message


def test_one_mistake_has_one_slip_whichever_piece_it_is_about():
    def slips(old):
        return {finding.slip for finding in on_single(re.sub(old, "", single()))}

    assert slips(r"Thief - .*") == slips(r"Runner - .*") != set()
    assert slips(r"Thief - .*").isdisjoint(slips(r" - \d Damage"))
