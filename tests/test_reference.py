"""The references, and the starters that are made from them."""

import ast
import re
import runpy
import subprocess
import sys

import pytest

from autograder.assignments import ASSIGNMENTS
from autograder.documents.terms import terms_in
from coursepack.generate.reference import run_solution
from coursepack.generate.starter import strip

HIGH, LOW, WARMER, COLDER = "Too High\n", "Too Low\n", "Getting Warmer", "Getting Colder"
OUT_OF_RANGE = "Guess out of range, The guess must be between 0 and 50"


@pytest.mark.parametrize(
    ("maximum", "answer", "replies"),
    [
        (100, 8, {50: HIGH + WARMER, 25: HIGH + WARMER, 12: HIGH + WARMER, 6: LOW + WARMER}),
        (50, 36, {60: OUT_OF_RANGE, 25: LOW + WARMER, 48: HIGH + COLDER, 37: HIGH + WARMER}),
    ],
)
def test_the_reference_replays_the_handouts_sample_games(shipped, maximum, answer, replies):
    module = runpy.run_path(shipped.reference("guessing_game") / "guessing_game.py")
    game = module["GuessingGame"](maximum)
    game.new_game()
    game.answer = answer
    assert {guess: game.guess(guess) for guess in replies} == replies
    assert game.guess(answer) == "Congratulation"
    assert game.is_game_over()


def test_no_class_of_the_reference_asks_which_kind_it_is(graded, shipped):
    flags = graded("rotla", shipped.reference("rotla"), "H5.1", "H6.1").outcome.flags
    assert flags == ["captured game is the same as the site's"]


NEW_GAME = """
import random
from rotla.dice import Dice
from rotla.engine import GameEngine
from rotla.renderer import BoardRenderer
engine = GameEngine(random.Random(1), Dice(random.Random(2)))
"""


def test_rooms_list_just_the_active_pieces_that_are_in_them(shipped):
    game = """
for piece in (engine.party[0], engine.creatures[0]):
    piece.remove()
    piece.remove()
    piece.move_to(engine.rooms["1-0-0"])
for _ in range(10):
    engine.play_turn()
    print(all(
        {*room.adventurers} == {each for each in engine.adventurers if each.room is room}
        and {*room.creatures} == {each for each in engine.creatures if each.room is room}
        for room in engine.rooms.values()
    ))
"""
    assert run_solution(shipped.reference("rotla"), "-c", NEW_GAME + game) == "True\n" * 10


def test_the_board_does_not_depend_on_the_order_of_the_rooms(shipped):
    reordering = """
board = BoardRenderer(engine).render()
GameEngine.rooms = dict(reversed(engine.rooms.items()))
print(BoardRenderer(engine).render() == board)
"""
    assert run_solution(shipped.reference("rotla"), "-c", NEW_GAME + reordering) == "True\n"


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_starter_imports_and_has_only_blank_public_bodies(shipped, assignment):
    folder = shipped.starter(assignment)
    paths = sorted(folder.rglob("*.py"))
    modules = ", ".join(".".join(path.relative_to(folder).with_suffix("").parts) for path in paths)
    subprocess.run([sys.executable, "-B", "-c", f"import {modules}"], cwd=folder, check=True)
    for path in paths:
        source = path.read_text()
        assert not terms_in(source)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.FunctionDef):
                assert node.name == "__init__" or not node.name.startswith("_")
                body = node.body[bool(ast.get_docstring(node)) :]
                blank = r"|raise NotImplementedError|return|(return )?super\(\)\.\w+\([\w, ]*\)"
                assert re.fullmatch(blank, "\n".join(map(ast.unparse, body)))


def test_stripping_keeps_the_outline_and_drops_the_rest():
    source = '''import math
import random
LIMIT = 3
TABLE = sorted([2, 1])
# SECRET: a comment
class Public:
    _hidden = 1
    SIZES: list[int] = sorted([2, 1])
    def go(self, by: random.Random) -> int:  # a hint
        """Kept."""
        return math.floor(1.5)
    def _helper(self): ...
'''
    assert (
        strip(source)
        == '''import random
LIMIT = 3
class Public:
    SIZES: list[int]  # TODO: give this its value
    def go(self, by: random.Random) -> int:
        """Kept."""
        raise NotImplementedError
'''
    )
