"""`coursepack referee` as staff run it."""

import json
import re
from unittest.mock import ANY

import pytest

from coursepack.cli import main
from tests.captures import samples
from tests.captures.test_lacks import FREE


@pytest.fixture
def referee(tmp_path, capsys):
    def run(data, *options):
        path = tmp_path / "run.txt"
        if data is not None:
            path.write_bytes(data)
        return main(["referee", str(path), *options]), capsys.readouterr()

    return run


def test_correct_runs_pass_with_their_counts(referee):
    boards = len(samples.boards_of_a_game()) - 1
    status, output = referee(samples.single().encode("utf-16"), "--json")
    assert (status, json.loads(output.out)) == (0, {"boards": boards, "runs": 0, "violations": []})
    status, output = referee(samples.reference()["multiple"].encode())
    assert (status, output.out) == (0, "0 boards, 30 runs, 0 violations\n")


@pytest.mark.parametrize(
    "heading",
    [
        r"Round \1 - Treasure so far 0",
        r"\1. Treasure so far 0 of 10",
        r"Turn \1\nRound \1: no Adventurer has died",
    ],
)
def test_a_single_games_headings_are_no_runs(referee, heading):
    text = re.sub(r"RotLA Turn (\d+):", heading, samples.single())
    status, output = referee(f"{text}Treasure: 10\nCreatures eliminated: 5\n".encode())
    assert (status, output.out.partition(", ")[2]) == (0, "0 runs, 0 violations\n")
    assert "boards instead" in samples.on_multiple(text)[0].message


def test_boards_that_cannot_be_read_are_no_runs(referee):
    text = re.sub(r"(\d)-(\d)-(\d)", r"(\1,\2,\3)", samples.single())
    assert "No board was found" in referee(text.encode())[1].out


def test_runs_in_other_words_beside_boards_are_still_runs(referee):
    text = samples.staged(1) + samples.multiple(words=FREE)
    assert "1 board, 30 runs" in referee(text.encode())[1].out


def test_a_violation_has_a_rule_a_line_and_a_message(referee):
    data = samples.multiple().replace(": 27", ": 28").encode()
    status, output = referee(data, "--json")
    (violation,) = json.loads(output.out)["violations"]
    assert status == 1
    assert violation == {"rule": "R21", "line": 32, "message": ANY}
    assert "counts 28" in violation["message"]
    assert f"run.txt:32: R21: {violation['message']}\n" in referee(data)[1].out


def test_a_binary_file_is_a_finding(referee):
    status, output = referee(bytes(range(256)))
    assert status == 1
    assert "No board was found" in output.out


@pytest.mark.parametrize(("size", "words"), [(None, "No such file"), (9 * 2**20, "too large")])
def test_a_missing_or_huge_file_is_an_error(referee, size, words):
    status, output = referee(size and b"x" * size)
    assert (status, output.out) == (2, "")
    assert words in output.err
