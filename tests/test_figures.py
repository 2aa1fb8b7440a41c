"""`rules:` in course.yml: what it accepts, and how it is written into a solution."""

import json
import shutil
from argparse import Namespace
from dataclasses import replace

import pytest
import yaml

from autograder.assignments import ASSIGNMENTS
from autograder.rotla.figures import Figures
from coursepack.commands import regen
from coursepack.config.schema import load_config
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate import statistics
from coursepack.generate.constants import files_in, missing_constants, with_figures
from coursepack.generate.regen import draft_of, other_solutions, regenerate

LAST_KEY = {"guessing_game": "    points: 20\n", "rotla": "    points: 30\n"}


def set_rules(source, target, text, assignment="rotla"):
    """Writes course.yml with `text` after `rules:`, and gives the number of that line."""
    before, key, after = (source / "course.yml").read_text().partition(LAST_KEY[assignment])
    (target / "course.yml").write_text(f"{before}{key}    rules:{text}\n{after}")
    return before.count("\n") + 2


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("", {}),
        (" {}", {}),
        ("\n      levels: 5  # deeper\n      runs: '12'", {"levels": 5, "runs": 12}),
        (" {brawler_fight_bonus: +3, levels: 6.0}", {"brawler_fight_bonus": 3, "levels": 6}),
        (" {sneak_chance: .35}", {"sneak_chance": 0.35}),
        (" {sneak_chance: 60%}", {"sneak_chance": 0.6}),
    ],
)
def test_figures_are_read_as_people_type_them(shipped, tmp_path, text, figures):
    set_rules(shipped.root, tmp_path, text)
    found = load_config(tmp_path / "course.yml").assignments["rotla"].rules
    assert repr(found) == repr(figures)


@pytest.mark.parametrize(
    ("assignment", "key"), [(name, key) for name, a in ASSIGNMENTS.items() for key in a.ranges]
)
def test_both_ends_of_a_range_are_accepted_and_no_more(shipped, tmp_path, assignment, key):
    least, most = ASSIGNMENTS[assignment].ranges[key]
    step = 0.05 if key == "sneak_chance" else 1
    for inside, outside in (least, least - step), (most, most + step):
        set_rules(shipped.root, tmp_path, f"\n      {key}: {inside}", assignment)
        assert getattr(Course(tmp_path).figures(assignment), key) == inside
        line = set_rules(shipped.root, tmp_path, f"\n      {key}: {outside:g}", assignment) + 1
        with pytest.raises(CourseError, match=f"line {line}: .*{key}: .* from {least} to {most}"):
            load_config(tmp_path / "course.yml")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("treasures_to_win: 12", r"Did you mean treasure_to_win\? .*runs \(10 to 100\)"),
        ("Fatal-Damage: 4", r"Did you mean fatal_damage\?"),
        ("max_guesses: 7", "max_guesses, which goes under guessing_game"),
        ("zzz: 1", r"no such key. Here go: treasure_to_win \(5 to 20\)"),
        *(
            (f"levels: {x}", "a whole number from 3 to 6")
            for x in ("4.5", "five", "", "[4]", "nan")
        ),
        ("runs: 5000%", "a whole number from 10 to 100"),
        (f"runs: {'9' * 5000}", "a whole number from 10 to 100"),
        *((f"sneak_chance: {x}", "0.25 to 0.75, in steps of 0.05") for x in ("50", "0.33", "0,5")),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_key_or_figure_is_refused_with_its_line(shipped, tmp_path, entry, message):
    line = set_rules(shipped.root, tmp_path, f"\n      thief_fight_bonus: 2\n      {entry}") + 2
    with pytest.raises(CourseError, match=f"line {line}: .*{message}"):
        load_config(tmp_path / "course.yml")


@pytest.mark.parametrize("text", [" 12", " [levels]", "\n      - levels: 5", "\n      levels:5"])
def test_rules_of_another_shape_are_refused(shipped, tmp_path, text):
    line = set_rules(shipped.root, tmp_path, text)
    with pytest.raises(CourseError, match=f"line {line}: .*`key: figure`. Here go"):
        load_config(tmp_path / "course.yml")


def test_only_a_constants_number_is_rewritten():
    source = """FATAL_DAMAGE: int = {}  # FATAL_DAMAGE = 3\r
class Brawler:
# a remark
    _FIGHT_BONUS = {}
class Runner:
    FIGHT_BONUS = 0
class Thief:
    FIGHT_BONUS = 1
    CHANCE_TO_AVOID = {}
    LEVEL_COUNT = 2 + 2
def other():
    SEARCH_BONUS = 0
"""
    files = {"a.py": source.format(3, 2, ".5").encode(), "notes.txt": b"FATAL_DAMAGE = 3"}
    figures = Figures(fatal_damage=5, brawler_fight_bonus=4, sneak_chance=0.25, levels=6)
    assert with_figures(files, figures) == files | {"a.py": source.format(5, 4, 0.25).encode()}
    assert with_figures(files, Figures()) == files


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_every_correct_solution_has_each_figure_in_one_place(shipped, assignment):
    handout = ASSIGNMENTS[assignment].figures()
    for folder in [shipped.reference(assignment), *other_solutions(shipped, assignment)]:
        files = {name: data for name, data in files_in(folder).items() if name.endswith(".py")}
        assert missing_constants(files, handout) == {}
        for key, (_, most) in ASSIGNMENTS[assignment].ranges.items():
            edited = with_figures(files, replace(handout, **{key: most}))
            lines = [b"".join(each.values()).splitlines() for each in (files, edited)]
            changed = sum(old != new for old, new in zip(*lines, strict=True))
            assert changed == (0 if key == "runs" else 1), (folder.name, key)
            assert with_figures(edited, handout) == files


def test_a_reference_without_the_constant_is_refused_by_its_own_path(course_copy):
    engine = course_copy / "reference_solution/rotla/rotla/engine.py"
    engine.write_text(engine.read_text().replace("_TREASURE_TO_WIN", "_GOAL"))
    set_rules(course_copy, course_copy, " {treasure_to_win: 12}")
    with pytest.raises(CourseError) as refusal, draft_of(Course(course_copy)) as draft:
        regenerate(draft)
    assert str(refusal.value).startswith(str(course_copy / "reference_solution/rotla"))
    assert "TREASURE_TO_WIN for treasure_to_win" in str(refusal.value)


@pytest.mark.slow
def test_ctrl_c_while_the_games_are_played_changes_nothing(course_copy, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(statistics, "compute", interrupt)
    set_rules(course_copy, course_copy, " {levels: 5}")
    before = {path: path.read_bytes() for path in course_copy.rglob("*") if path.is_file()}
    with pytest.raises(KeyboardInterrupt):
        regen.run(Course(course_copy), Namespace(check=False, games=None))
    assert {path: path.read_bytes() for path in course_copy.rglob("*") if path.is_file()} == before


@pytest.mark.slow
def test_a_solution_without_the_constants_is_left_alone_with_a_warning(course_copy, capsys):
    added = course_copy / "verification/solutions/guessing_game/added/guessing_game.py"
    added.parent.mkdir()
    added.write_text("LIMIT = 6\n")
    set_rules(course_copy, course_copy, " {max_guesses: 7}", "guessing_game")
    assert regen.run(Course(course_copy), Namespace(check=True, games=None)) == 1
    printed = capsys.readouterr()
    assert "added cannot follow `rules:`" in printed.err
    assert "slots/guessing_game.py" in printed.out
    assert "added" not in printed.out and "statistics" not in printed.out


@pytest.mark.slow
@pytest.mark.parametrize("deleted", [["guessing_game"], ["written", "rotla"]])
def test_regen_does_without_the_folders_of_a_deleted_assignment(course_copy, deleted):
    values = yaml.load((course_copy / "course.yml").read_text(), yaml.BaseLoader)
    for name in deleted:
        del values["assignments"][name]
    (course_copy / "course.yml").write_text(yaml.safe_dump(values))
    for folder in ("reference_solution", "starter", "verification/solutions"):
        shutil.rmtree(course_copy / folder / deleted[-1])
    assert regen.run(Course(course_copy), Namespace(check=True, games=None)) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        " {treasure_to_win: 5, search_target: 8, thief_search_bonus: 2}",
        " {treasure_to_win: 20, search_target: 11, fatal_damage: 6, levels: 6}",
        " {treasure_to_win: 20, search_target: 11, fatal_damage: 2, creatures_of_each_kind: 6}",
    ],
)
def test_nearly_all_games_end_within_the_cap_however_long_they_are(course_copy, text):
    set_rules(course_copy, course_copy, text)
    course = Course(course_copy)
    folder = course.reference("rotla")
    for name, data in with_figures(files_in(folder), course.figures("rotla")).items():
        (folder / name).write_bytes(data)
    found = json.loads(statistics.compute(course, games=200))
    assert found["endings"]["unfinished"] <= 4
    assert found["turn_cap"] <= 10 + 4 * max(map(int, found["turns"]))


@pytest.mark.parametrize(
    ("module", "old", "new", "can_change_play"),
    [
        ("engine", "One game. It", "A single game. It", False),
        ("piece", "        self._dice = dice\n", "\n        self._dice = (dice)  # kept\n", False),
        ("dice", "def roll(self) -> int:", "def roll(self: object) -> float:", False),
        ("renderer", "_CELL_WIDTH = 17", "_CELL_WIDTH = 20", False),
        ("facility", "if row > 0:", "if row > 1:", True),
        ("dice", "(1, 2,", "(0, 2,", True),
        ("engine", '"all treasure found"', '"rich"', True),
        ("creatures", "(1, -1)", "(1, 1)", True),
    ],
)
def test_games_are_played_again_only_after_an_edit_that_can_change_them(
    course_copy, module, old, new, can_change_play
):
    path = course_copy / f"reference_solution/rotla/rotla/{module}.py"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    assert statistics.are_current(Course(course_copy)) != can_change_play


@pytest.mark.slow
def test_regen_says_how_the_games_end_under_new_figures(course_copy, monkeypatch, capsys):
    monkeypatch.setattr(regen, "stale_pictures", lambda root: [])  # which would need Java
    set_rules(course_copy, course_copy, " {treasure_to_win: 5, search_target: 8, fatal_damage: 6}")
    assert regen.run(Course(course_copy), Namespace(check=False, games=200)) == 0
    printed = capsys.readouterr().out
    assert "100.00%  all treasure found" in printed
    assert 'none of them ended with "all Adventurers eliminated" or' in printed
