"""Every way of writing and saving a correct run reads the same and costs nothing."""

import re

import pytest

from autograder.rotla import names
from autograder.rotla.captures import judge, parse
from autograder.text import decode
from tests.captures import samples
from tests.captures.samples import TREASURE, capture, facts, multiple, single

CELL = re.compile(r"(\d-\d-\d): (\S+) : (\S+) *")
PARTY = re.compile(r"(\w+) - (\d+) Treasure\(s\) - (\d) Damage")
HORDE = re.compile(r"(\w+)s - (\d) Remaining")
HEADING = re.compile(r"RotLA Turn (\d+):")


def cells(form, side=lambda initials, names: initials):
    def rewrite(match):
        return form.format(
            match[1], side(match[2], names.ADVENTURERS), side(match[3], names.CREATURES)
        )

    return lambda text: CELL.sub(rewrite, text)


def blank(initials, names):
    return initials.strip("-")


def listed(initials, names):
    return ", ".join(initials.strip("-"))


def named(initials, names):
    return " ".join(name for initial in initials for name in names if name[0] == initial)


def replacing(pattern, form):
    return lambda text: re.sub(pattern, form, text)


def each_board(change):
    return lambda text: capture(map(change, samples.boards_of_a_game()[1:]), TREASURE)


def reordered(*order):
    def change(board):
        lines = board.split("\n")
        return "\n".join(line for part in order for line in lines[part])

    return each_board(change)


def no_headings(text):
    return HEADING.sub("", text)


SINGLE_FORMS = {
    "tight cell": cells("{}: {}:{}  "),
    "no spaces at all": cells("{}:{}:{}"),
    "spaced cell": cells("{} : {} : {}  "),
    "no colon after the room": cells("{} {} : {}  "),
    "no colon and blank sides": cells("{} {} : {}  ", blank),
    "lists": cells("{}:[{}]:[{}] ", listed),
    "quoted lists": cells("{}: {}: {} ", lambda initials, _: list(initials.strip("-"))),
    "names": cells("({}): {} : {} ", named),
    "blank sides": cells("{}: {}: {} ", blank),
    "tabs": cells("{}: {} : {}\t"),
    "bars": cells("| {}: {} : {} |"),
    "box drawing": cells("\u2502 {}: {} : {} \u2502"),
    "a cell a line": cells("{}: {} : {}\n"),
    "a cell a line, no headings": lambda text: no_headings(cells("{}: {} : {}\n")(text)),
    "initials reversed": cells("{}: {} : {} ", lambda initials, _: initials[::-1]),
    "a board on one line": replacing(r"\n(?=[1-4]-)", "  "),
    "heading with a colon first": replacing(HEADING, r"RotLA Turn: \1"),
    "bare heading": replacing(HEADING, r"Turn : \1"),
    "ruled heading": replacing(HEADING, r"===== Turn \1 ====="),
    "no headings": no_headings,
    "turns from 0": replacing(HEADING, lambda match: f"RotLA Turn {int(match[1]) - 1}:"),
    "level headings": replacing(r"(?m)^(\d)-0-0", r"-----\nLevel \1\n\1-0-0"),
    "prompt beside the heading": replacing("RotLA", "Press Enter to continue...RotLA"),
    "status with colons": replacing(PARTY, r"\1: \2 Treasure(s) : \3 Damage"),
    "status with slashes": replacing(PARTY, r"\1 / \2 Treasures / \3 Damage"),
    "status with nothing": replacing(PARTY, r"\1 \2 Treasure \3 Damage"),
    "status with labels first": replacing(PARTY, r"\1 - Damage: \3, Treasure: \2"),
    "status marks the removed": replacing("3 Damage", "3 Damage (removed)"),
    "initials for names": replacing(r"(?m)^([BSRTO])[a-z]+ -", r"\1 -"),
    "singular": replacing(HORDE, r"\1: \2 remaining"),
    "counts on one line": replacing(r"Remaining\n(?=[SB])", "Remaining, "),
    "status lines reversed": reordered(slice(14), slice(None, 13, -1)),
    "status above the board": reordered(slice(1), slice(14, None), slice(1, 14)),
    "deepest level first": reordered(slice(1), slice(13, 0, -1), slice(14, None)),
    "upper case": str.upper,
    "lower case": str.lower,
    "en dashes": replacing("-", "\u2013"),
    "dashes in the wrong code page": replacing("-", "\u2013".encode().decode("cp437")),
    "no-break spaces": replacing(" ", "\xa0"),
    "colours": replacing(r"(\w+)", "\x1b[1;31m\\1\x1b[0m"),
    "colours with colons": replacing(r"(\w+)", "\x1b[38:5:208m\\1\x1b[m"),
    "words before a row": replacing(r"(?m)^(\d)-0-0", r"L\1 north | \1-0-0"),
    "words after a row": replacing(r"(?m)^(\d)-0-0.*", r"\g<0>   <- level \1"),
    "words before the entrance": replacing("0-1-1", "Ground floor: 0-1-1"),
    "remarks in brackets": replacing(r"(0-1-1)|([1-4]-1-1: \S+ : \S+)", r"\g<0> (stairs)"),
    "words after a status": replacing("3 Damage", "3 Damage - beaten by a Seeker in turn 4"),
    "words before a status": replacing(PARTY, r"1. Adventurer \g<0> - in 1-1-1"),
    "words within a status": replacing(PARTY, r"\1 (level 1): \2 Treasures so far, \3/3 Damage"),
    "words and labels first": replacing(PARTY, r"\1 - Treasure: \2 Damage: \3 [OK]"),
    "words with a count": replacing(HORDE, r"Creatures: \1s - \2 of 4 still remaining, 9 met"),
    "words after the ending": replacing("treasure found", "treasure found. Not bad!"),
    "no blank lines": replacing("\n+", "\n"),
    "double spacing": replacing("\n", "\r\n\r\n"),
    "bare ending": replacing("Game over: ", ""),
    "ending on the next line": replacing("Game over: ", "GAME OVER!\n"),
    "shell and IDE lines": lambda text: (
        "PS C:\\ooad> python -m rotla --seed 4\n/usr/bin/java -Dfile.encoding=UTF-8 Main\n"
        f"{text}\nProcess finished with exit code 0\n"
    ),
}
MULTIPLE_FORMS = {
    "from 0": {"start": 0},
    "game": {"run": "Game #{number} - {ending}!"},
    "out of 30": {"run": "Run {number} of 30: {ending}", "count": "{ending}: {count}/30"},
    "a dash lost in saving": {"run": "Run {number} ? {ending}"},
    "list": {"run": "{number}. {ending}"},
    "list under the summary": {"run": "{number}: {ending}", "summary_first": True},
    "ending on the next line": {"run": "Run {number}:\nGame over: {ending}\n-----"},
    "narrated": {"run": "Starting game {number}\nThief found a treasure\n{ending}"},
    "with turns": {"run": "Run {number}: {ending} after 14 turns"},
    "number last": {"run": "{ending} (run {number})"},
    "announced twice": {"run": "Run {number} starting\n{ending}\nRun {number}: {ending}"},
    "summary first": {"summary_first": True},
    "summary without a title": {"title": ""},
    "count first": {"count": "{count} {ending}"},
    "count first, as the runs are": {"run": "{number} {ending}", "count": "{count} {ending}"},
    "count in a sentence": {"count": "{count} games ended with {ending}"},
    "count with a share": {"count": "{ending}: {count} (33.3%)"},
    "words after a run": {"run": "Run {number}: {ending}, not bad"},
    "table": {"run": "| {number} | {ending} | 14 |"},
    "figures after a count": {"count": "{ending}: {count} (0.90, mean length 14.2)"},
    "a run named in a count": {"count": "{ending}: {count}, last in run 7"},
    "constants": {"words": {e: e.upper().replace(" ", "_") for e in names.ENDINGS}},
}


@pytest.mark.parametrize("form", SINGLE_FORMS)
def test_a_single_game_reads_the_same_in_any_form(form):
    text = SINGLE_FORMS[form](single())
    assert text != single()
    assert facts(text) == facts(single())
    assert judge(parse(text)) == []


@pytest.mark.parametrize("form", MULTIPLE_FORMS)
def test_a_multiple_run_reads_the_same_in_any_form(form):
    text = multiple(**MULTIPLE_FORMS[form])
    assert facts(text) == (
        [],
        None,
        samples.MIXED,
        dict(zip(names.ENDINGS, (27, 2, 1), strict=True)),
    )
    assert judge(parse(text)) == []


@pytest.mark.parametrize(
    "heading",
    [
        r"RotLA Turn \1: 3 treasures so far",
        r"Game 1 | Turn \1 of 99",
        r"Turn \1:\nLast find: turn 1",
    ],
)
def test_a_heading_keeps_its_number_among_other_words(heading):
    turns = [board.turn for board in parse(HEADING.sub(heading, single())).boards]
    assert turns == [*range(1, len(samples.boards_of_a_game()))]


def test_a_remark_on_a_run_under_the_summary_is_no_run():
    assert facts(multiple() + f"Fastest was run 7: {TREASURE} in 6 turns\n") == facts(multiple())


def test_a_flood_of_narration_hides_no_run():
    flood = "Brawler rolls\n" * 2000
    assert facts(multiple(run="Run {number}:\n" + flood + "{ending}")) == facts(multiple())


def test_a_summary_may_be_a_printed_dict():
    text = multiple().split("Summary")[0] + str(parse(multiple()).summary)
    assert facts(text) == facts(multiple())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_change_nothing(encoding):
    saved = single().replace(" - ", " \u2013 ").replace("\n", "\r\n").encode(encoding)
    assert facts(decode(saved)) == facts(single())


def test_a_board_is_read_with_its_lines():
    board = samples.staged(6, R="2-1-1", T="2-1-1", T_treasure=2, T_damage=1, seekers="2-1-1")
    (board,) = parse("$ python -m rotla\nDEBUG 1-0-0: B : O\n" + board).boards
    assert (board.line, board.turn, len(board.cells)) == (3, 6, 37)
    assert board.cells["2-1-1"] == ("RT", "S", 18)
    assert board.cells["1-0-0"] == ("", "", 5)
    assert board.treasure == {"Brawler": 0, "Sneaker": 0, "Runner": 0, "Thief": 2}
    assert board.damage == {"Brawler": 3, "Sneaker": 3, "Runner": 0, "Thief": 1}
    assert board.remaining == {"Orbiter": 0, "Seeker": 1, "Blinker": 0}


@pytest.mark.parametrize("first_turn", [0, 1])
def test_an_opening_board_may_have_either_number_and_no_status(first_turn):
    opening, *boards = samples.boards_of_a_game()
    text = capture([opening.split("\n\n")[0], *boards], TREASURE)
    text = HEADING.sub(lambda match: f"Turn {int(match[1]) + first_turn}", text)
    assert judge(parse(text)) == []


def test_the_last_board_may_follow_the_ending_or_be_shown_again():
    *boards, last = samples.boards_of_a_game()
    assert judge(parse(capture(boards, TREASURE) + last)) == []
    assert judge(parse(capture([*boards, last], TREASURE) + last)) == []
