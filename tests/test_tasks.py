"""RotLA's tasks, done in order on the starter, each keep the promise of their page."""

import ast
import re
import shutil

import pytest

from autograder.grading import grade
from coursepack.generate.reference import run_solution

# What the page says to write in each task, as patterns of `Class.member`.
# After task 8 the program is the reference.
WRITTEN = {
    1: r"Dice\..*",
    2: r"(Room|Facility)\..*|Piece\.(?!fight_roll|remove).*|Adventurer\.(__init__|damage|treasure)"
    r"|Creature\.(__init__|spawn)|.*\.(enter|leave|start_rooms)"
    r"|GameEngine\.(__init__|rooms|party|adventurers|creatures)",
    3: r"GameEngine\.(play_turn|turn)|Adventurer\.(search_roll|take_turn)",
    4: r"Piece\..*|Adventurer\..*",
    5: r"(Brawler|Sneaker|Runner|Thief)\..*",
    6: r"(Creature|Orbiter|Seeker|Blinker)\..*",
    7: r"GameEngine\.ending",
}


def methods(tree):
    for owner in tree.body:
        for index, member in enumerate(owner.body if isinstance(owner, ast.ClassDef) else []):
            if isinstance(member, ast.FunctionDef):
                yield f"{owner.name}.{member.name}", owner.body, index


def work_after(course, task, folder):
    """The reference, with the starter's own blank for each method of a later task."""
    shutil.copytree(course.starter("rotla"), folder)
    done = "|".join(WRITTEN[number] for number in range(1, task + 1))
    for path in (folder / "rotla").glob("[a-z]*.py"):
        blanks = {name: body[index] for name, body, index in methods(ast.parse(path.read_bytes()))}
        tree = ast.parse((course.reference("rotla") / "rotla" / path.name).read_bytes())
        for name, body, index in methods(tree):
            if name in blanks and not re.fullmatch(done, name):
                body[index] = blanks[name]
        code = ast.unparse(tree)
        path.write_text(code.replace("self._fight_everyone_here()", "pass") if task == 3 else code)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("task", WRITTEN)
def test_a_task_earns_its_points_and_keeps_the_earlier_ones(
    shipped, course_settings, tmp_path, task
):
    work = work_after(shipped, task, tmp_path / "work")
    outcome = grade(course_settings["rotla"], work, lambda check: check.task <= task + 1)
    failed = {check.number: check.task for check in outcome.failed}
    assert set(failed.values()) == {task + 1}, failed


def test_after_task_3_the_pages_example_shows_a_game_that_runs(shipped, tmp_path):
    page = (shipped.root / "docs/rotla/tasks.md").read_text()
    example = re.search(r"(?s)### Task 3.*?```python\n(.*?)```", page)[1]
    printed = run_solution(work_after(shipped, 3, tmp_path / "work"), "-c", example)
    turns = [ast.literal_eval(line) for line in printed.splitlines()]
    assert len(turns) == 20
    assert [room for room, _ in turns[0]] == ["1-1-1"] * 4
    assert sum(treasure for _, treasure in turns[-1]) > 0
