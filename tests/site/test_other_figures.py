"""A term with figures of its own: one edit, `regen` and `build`, and none of the handout's stay."""

import doctest
import html
import json
import re
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from autograder.assignments import ASSIGNMENTS
from autograder.grading import grade
from coursepack.commands.init import copy_course
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.constants import files_in
from coursepack.generate.freshness import require_fresh
from coursepack.generate.reference import run_solution
from coursepack.generate.regen import other_solutions
from coursepack.generate.settings import make_settings

pytestmark = pytest.mark.slow  # new figures change the diagrams, which takes Java

ROOT = Path(__file__).parents[2]
# No figure here, and no total that follows from them, is one that STALE looks for.
GAME = "{max_guesses: 9}"
ROTLA = """
      treasure_to_win: 17
      fatal_damage: 6
      search_target: 8
      creatures_of_each_kind: 5
      levels: 6
      brawler_fight_bonus: 4
      thief_fight_bonus: 3
      thief_search_bonus: 2
      sneak_chance: 0.35
      runs: 45"""
STALE = re.compile(
    r"""(?ix) (?<![a-z0-9])(?:
      (?:37|36|32|thirty-\w+)\ (?:possible\ )?(?:rooms|for) | 37\ Room | 0\.\.12
    | (?:four|4)\ (?:levels|Orbiters|Seekers|Blinkers|of\ each|each\ of) | levels\ 1\ ?(?:to|-)\ ?4
    | of\ level\ 4 | (?:twelve|12)\ Creatures
    | (?:ten|10|tenth|eleven|11|eleventh)\ treasures? | eleventh | 10\ or\ more | need\ a\ 10
    | roll\ of\ (?:9|10) | reaches\ 3 | (?:3|three|third)\ damage | Runner\ with\ 2
    | (?:adds|plus)\ [12]\ to\ its\ roll\ in\ a\ fight | plus\ 2 | with\ [12]\ added
    | 1\ to\ its\ roll | 50%\ chance | half\ of\ its
    | (?:30|thirty)\ (?:new\ |numbered\ )?(?:games|runs|times|wins) | runs\ 30 | found:\ 29
    | (?:six|6)\ guesses | (?:sixth|seventh)\ guess | equal\ to\ 6
    | (?:ALLOWED[^=\n]*=\ 6 | WIN[^=\n]*=\ 10 | DAMAGE[^=\n]*=\ 3 | TREASURE[^=\n]*=\ 10
       | (?:KIND|COUNT)[^=\n]*=\ 4 | FIGHT_BONUS[^=\n]*=\ [12] | AVOID[^=\n]*=\ 0\.5)
    )\b"""
)


def run(root, *arguments):
    command = [Path(sys.executable).with_name("coursepack"), *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, text=True)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def words(markup):
    """What a reader meets: the text, and the descriptions of pictures."""
    markup = re.sub(r"(?s)<(script|style).*?</\1>", "", markup)
    described = re.findall(r'(?:alt|aria-label)="([^"]*)"', markup)
    markup = re.sub(r"</(p|li|tr|h\d|pre)>", " ¶ ", markup)
    return " ".join(html.unescape(" ¶ ".join([re.sub("<[^>]+>", "", markup), *described])).split())


def stale_in(text):
    """The handout's figures, outside passages that say that they are the handout's."""
    passages = (passage for passage in text.split("¶") if "handout" not in passage)
    return [found[0] for passage in passages for found in STALE.finditer(passage)]


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("term") / "course")
    copy_course(Course(ROOT), course.root)
    edit(course.root / "course.yml", "    points: 20\n", f"    points: 20\n    rules: {GAME}\n")
    edit(course.root / "course.yml", "    points: 30\n", f"    points: 30\n    rules:{ROTLA}\n")
    course.too_soon = run(course.root, "build")
    course.regen = run(course.root, "regen", "--games", "1000")
    assert course.regen.returncode == 0, course.regen.stderr
    course.build = run(course.root, "build")
    assert course.build.returncode == 0, course.build.stderr
    return course


def page(term, name):
    return (term.root / "out/site" / name / "index.html").read_text()


def test_build_refuses_until_regen_has_run(term):
    assert term.too_soon.returncode == 2
    assert "max_guesses is 6, and course.yml's is 9. Run `coursepack regen`" in term.too_soon.stderr
    assert "100% after" in term.regen.stderr
    assert "engine.py (creatures_of_each_kind was 4, and course.yml has 5)" in term.regen.stdout
    assert run(term.root, "regen", "--check", "--games", "1000").returncode == 0


def test_statistics_of_a_quick_trial_are_not_taken_for_good_ones(term):
    assert "too few games" in term.build.stderr
    assert "statistics.json" in run(term.root, "regen", "--check").stdout


@pytest.mark.parametrize(
    "name",
    [
        "autograder/rotla/statistics.json",
        "reference_solution/rotla/rotla/facility.py",
        "reference_solution/rotla/README.md",
        "starter/guessing_game/guessing_game.py",
        "uml/rotla_as_built_adventurers.puml",
        "uml/rotla_planned.puml",
    ],
)
def test_build_refuses_one_file_from_other_figures(term, tmp_path, name):
    shutil.copytree(term.root, tmp_path / "course", ignore=shutil.ignore_patterns("out"))
    shutil.copy(ROOT / name, tmp_path / "course" / name)
    with pytest.raises(CourseError, match=f"{name} is from other figures"):
        require_fresh(Course(tmp_path / "course"))


@pytest.mark.parametrize("command", [["grade"], ["batch", "--unconfined", "--csv", "scores.csv"]])
def test_grading_before_regen_is_refused_in_one_line(term, tmp_path, command):
    root, name = tmp_path / "course", "autograder/rotla/statistics.json"
    shutil.copytree(term.root, root, ignore=shutil.ignore_patterns("out"))
    shutil.copy(ROOT / name, root / name)
    shutil.copytree(root / "reference_solution/rotla", tmp_path / "class/team")
    done = run(root, *command, "rotla", str(tmp_path / "class"))
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{name} is from other figures" in done.stderr


def test_batch_warns_of_a_quick_trials_statistics(term, tmp_path):
    (tmp_path / "class/team").mkdir(parents=True)
    places = str(tmp_path / "class"), "--csv", str(tmp_path / "scores.csv")
    assert "too few games" in run(term.root, "batch", "rotla", *places, "--unconfined").stderr


def everything_published(root):
    """The text of the pages, diagrams, solutions, rules and checks, by where each stands."""
    for path in (root / "out/staff-site").rglob("*"):
        if path.suffix in (".html", ".svg") and "staff" not in path.relative_to(root).parts:
            yield path, words(path.read_text())
    for folder in ("reference_solution", "starter", "uml", "verification/solutions"):
        for path in (root / folder).rglob("*"):
            if path.suffix in (".py", ".md", ".puml"):
                yield path, path.read_text().replace('"', "")
    for name in ASSIGNMENTS:
        settings = make_settings(Course(root), name)
        yield name, " ".join(f"{rule.title} {rule.text}" for rule in settings.rules.values())
        refused = grade(settings, root / "mkdocs.yml")  # which lists every check, and runs none
        yield f"{name}'s checks", " ".join(check.title for check in refused.checks)


def test_none_of_the_handouts_figures_is_left(term, built):
    found = {place: stale_in(text) for place, text in everything_published(term.root)}
    assert {place: phrases for place, phrases in found.items() if phrases} == {}
    # The same search does find them in a course that has no `rules:`.
    assert len({p for _, text in everything_published(built.root) for p in stale_in(text)}) > 30


def test_the_pages_word_the_terms_figures(term):
    rules = words(page(term, "rotla/rules"))
    for phrase in (
        "fifteen Creatures live there. Seventeen treasures",
        "has 55 rooms",
        "Five Orbiters, five Seekers and five Blinkers",
        "48 possible rooms for an Orbiter, 54 for a Seeker",
        "4, plus 4 by",
        "A Runner with 5 damage",
        "on a roll of 6, and the others, the Brawler included, need a roll of 8",
        "35% chance",
        "the seventeenth treasure",
        "entrance above 6 levels",
        "6-2-2:",
    ):
        assert phrase in rules
    assert "G10: Nine guesses" in words(page(term, "guessing-game"))
    assert "6-2-2" in page(term, "rotla/replay")


def test_the_worked_examples_are_true_of_the_terms_references(term):
    def blocks(name):
        found = re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", page(term, name))
        return [html.unescape(re.sub("<[^>]+>", "", block)) for block in found]

    names = runpy.run_path(term.reference("guessing_game") / "guessing_game.py")
    text = "\n".join(block for block in blocks("guessing-game") if block.startswith(">>>"))
    examples = doctest.DocTestParser().get_doctest(text, names, "examples", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 15) == (0, True)
    [staged] = [block for block in blocks("rotla/tasks") if "ScriptedDice" in block]
    run_solution(term.reference("rotla"), "-c", staged)


def test_the_zips_carry_the_figures_and_the_starter_has_no_number(term):
    with zipfile.ZipFile(term.root / "out/gradescope/rotla.zip") as archive:
        [name] = [name for name in archive.namelist() if name.endswith("settings.json")]
        settings = json.loads(archive.read(name))
    assert settings["figures"]["treasure_to_win"] == 17
    assert "at least seventeen treasures" in settings["rules"]["R19"]["text"]
    assert files_in(term.starter("rotla")) == files_in(ROOT / "starter/rotla")


# Run in the term's folder, whose own grader has the term's statistics.
GRADE = """
import sys
from pathlib import Path
from autograder.grading import grade
from coursepack.course import Course
from coursepack.generate.settings import make_settings

cheap = {"G1", "G10", "R1", "R3", "R9", "R10", "R11", "H6", "H7"}
settings = make_settings(Course(Path.cwd()), sys.argv[1])
for folder in sys.argv[2:]:
    outcome = grade(settings, Path(folder), lambda check: check.rule in cheap)
    assert not outcome.grader_fault
    print(*(check.rule for check in outcome.failed))
"""


@pytest.mark.parametrize(("assignment", "rule"), [("guessing_game", "G1"), ("rotla", "R1")])
def test_the_correct_solutions_follow_and_last_terms_does_not(term, assignment, rule):
    folders = [term.reference(assignment), *other_solutions(term, assignment)]
    last_terms = Course(ROOT).reference(assignment)
    printed = run_solution(term.root, "-c", GRADE, assignment, *folders, last_terms)
    *correct, old = printed.splitlines()
    assert correct == [""] * 4
    assert rule in old.split()
