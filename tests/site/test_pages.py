"""The pages say what course.yml says, and their examples are true."""

import doctest
import json
import re
import runpy
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from autograder.rotla import names
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.checks import points_by_task
from coursepack.generate.page_figures import filled_in

ROOT = Path(__file__).parents[2]
TASK = r"Task (\d): [^(]+ \(([\d.]+) points?\)"


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return [filled_in(block, Course(ROOT)) for block in found]


@pytest.mark.parametrize(
    ("page", "letter", "count"),
    [("guessing-game", "G", 12), ("rotla/rules", "R", 22), ("rotla/hand-in", "H", 7)],
)
def test_every_rule_has_an_anchor_and_a_plain_paragraph(built, page, letter, count):
    source = (ROOT / "docs" / f"{page}.md").read_text()
    markup = (built.root / "out/site" / page / "index.html").read_text()
    found = re.findall(rf"^### {letter}(\d+): .*\n\n((?:.+\n)+)", source, re.MULTILINE)
    assert [int(number) for number, _ in found] == list(range(1, count + 1))
    for number, paragraph in found:
        assert f'id="{letter.lower()}{number}"' in markup
        assert not re.search(r"\{[{%]|\]\(", filled_in(paragraph, Course(ROOT)))


def test_dates_points_and_the_late_policy_come_from_the_course_file(copy):
    late = [{"hours": 4, "penalty": 0}, {"hours": 24, "penalty": 12.5}]
    rubric = [
        {"title": "Game | <b>logic</b>", "points": 30, "automatic": {"game": 27.5}, "staff": 2.5},
        {"title": "Tester", "points": 4, "automatic": {"tester": 4}},
    ]
    copy.set(name="Sample Course", time_zone="America/Denver", contacts={"email": "ta@example.edu"})
    copy.set("guessing_game", due="2030-11-02 20:00", late=late, points=34, rubric=rubric)
    copy.set("rotla", late=[], visibility="after_published")
    copy.append("docs/index.md", '{{ late_policy("guessing_game") }}')

    copy.build()

    game, grading = copy.words("built/guessing-game"), copy.words("built/grading")
    assert "Sample Course" in game
    assert "Due Saturday 2 November 2030, 8:00 PM MDT 34 points." in game
    assert "Game | <b>logic</b> 30 27.5 2.5 Tester 4 4 0 Total 34 31.5 2.5" in game
    assert (
        "Due Up to 4 hours late, no penalty Up to 28 hours late, 12.5% off GuessingGame "
        "Saturday 2 November 2030, 8:00 PM MDT "
        "Saturday 2 November 2030, end of day (midnight MDT) "
        "Sunday 3 November 2030, 11:00 PM MST Later work"  # the clocks went back
    ) in grading
    assert grading.count("Assignment Due") == 3
    assert "Up to 28 hours late, 12.5% off GuessingGame" in copy.words("built")
    assert "Task 6: The console tester (4 points)" in game
    assert sum(map(float, dict(re.findall(TASK, game)).values())) == pytest.approx(31.5)
    assert "once grades are published" in grading
    assert "ta@example.edu" in grading
    assert "Piazza" not in grading
    assert "Late work is not accepted." in copy.words("built/rotla/tasks")


def test_assignments_with_one_late_policy_share_a_table(built):
    assert built.words("out/site/grading").count("Up to 52 hours late, 5% off") == 1


@pytest.mark.parametrize(
    ("name", "page"), [("guessing_game", "guessing-game"), ("rotla", "rotla/tasks")]
)
def test_each_task_shows_the_points_that_its_checks_give(built, shipped, graded, name, page):
    given = Counter()
    for check in graded(name, shipped.starter(name)).outcome.checks:
        given[str(check.task)] += check.max_score
    shown = dict(re.findall(TASK, built.words(f"out/site/{page}")))
    assert {task: float(points) for task, points in shown.items()} == pytest.approx(given)


def test_a_tasks_points_follow_an_edit_to_the_checks(copy):
    course = Course(copy.root)
    before = points_by_task(course, "rotla")
    copy.replace(
        "autograder/checks/rotla/test_documents.py", '"readme", task=9', '"readme", task=10'
    )
    assert points_by_task(course, "rotla") == before | {9: round(before[9] - 3, 2), 10: 3}
    copy.append("autograder/checks/rotla/test_documents.py", "import no_such_module")
    with pytest.raises(CourseError, match="no_such_module"):
        points_by_task(course, "rotla")


def test_the_guessing_game_examples_are_what_the_reference_does():
    names = runpy.run_path(ROOT / "reference_solution/guessing_game/guessing_game.py")
    text = "\n".join(blocks("guessing-game.md", "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, names, "examples", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 15) == (0, True)


def test_the_staged_test_passes_on_the_reference():
    example = blocks("rotla/tasks.md", "python")[-1]
    command = [sys.executable, "-B", "-c", example]
    assert subprocess.run(command, cwd=ROOT / "reference_solution/rotla").returncode == 0


def test_the_home_page_leads_to_a_first_passing_check(built, tmp_path):
    with zipfile.ZipFile(built.root / "out/site/downloads/guessing_game-starter.zip") as archive:
        archive.extractall(tmp_path)
    folder = tmp_path / "guessing_game-starter"
    [line] = blocks("index.md", "python")
    for page, name in (
        ("", "guessing_game"),
        ("guessing-game", "guessing_game"),
        ("rotla/tasks", "rotla"),
    ):
        html = (built.root / "out/site" / page / "index.html").read_text()
        steps = f"unzip -n {name}-starter.zip\ncd {name}-starter\npython3 check.py --task 1"
        assert steps in re.sub("<[^>]*>", "", html)

    def check():
        arguments = [sys.executable, "-S", "check.py", "--task", "1"]  # -S hides every package
        environment = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
        return subprocess.run(arguments, cwd=folder, env=environment, capture_output=True)

    assert b"is not written yet" in check().stdout
    file = folder / "guessing_game.py"
    file.write_text(file.read_text().replace("raise NotImplementedError", line.strip(), 1))
    assert check().returncode == 0


def test_the_sample_session_is_the_handouts_two_games(built):
    session = re.sub(
        r"Enter your guess, \D+\d+ and \d+ ", "", built.words("out/site/guessing-game")
    )
    assert "100 50 Too High Getting Warmer 25 Too High Getting Warmer 12 Too High" in session
    assert "6 Too Low Getting Warmer 8 Congratulation" in session
    assert "between 0 and 50 25 Too Low Getting Warmer 48 Too High Getting Colder" in session
    assert "36 Congratulation Would you like to play again" in session


def test_the_replay_tells_what_its_positions_show(built):
    markup = (built.root / "out/site/rotla/replay/index.html").read_text()
    game = json.loads(re.search(r'class="viewer".*?<script[^>]*>(.*?)</script>', markup)[1])
    lines = [line for passage in game["passages"] for line in passage["lines"]]
    story = " ".join(lines)
    final = {piece: state for each in game["passages"] for piece, *state in each["changes"]}
    rooms, damage, treasure = zip(*final.values(), strict=True)
    assert story.count("finds a treasure") == sum(treasure)
    assert story.count("takes 1 damage") == sum(damage)
    assert story.count("is removed") == rooms.count(None)
    assert re.fullmatch(r"Game over: all \w+ \w+\.", lines[-1])
    adventurer = r"Brawler rolls \d+ \+ 2 =|Thief rolls \d+ \+ 1 =|Runner rolls|Sneaker rolls"
    fight = rf"Fight: the ({adventurer}) \d+, and \w+ \w+er rolls \d+\. .*(removed|damage|tie)\."
    fights = [line for line in lines if line.startswith("Fight")]
    assert len(fights) > 3
    assert [line for line in fights if not re.fullmatch(fight, line)] == []


def test_the_chart_and_the_examples_follow_their_sources(copy):
    figures = {
        "games": 20,
        "turn_cap": 60,
        "endings": {names.TREASURE_FOUND: 7, names.CREATURES_ELIMINATED: 3, "unfinished": 10},
        "turns": {"5": 12, "45": 2, "50": 6},
    }
    (copy.root / "autograder/rotla/statistics.json").write_text(json.dumps(figures))
    copy.replace("reference_solution/rotla/rotla/renderer.py", "RotLA Turn", "RotLA Round")
    copy.replace("reference_solution/rotla/rotla/dice.py", "sum of two dice", "total of both")

    copy.build()

    replay = copy.words("built/rotla/replay")
    for words in ("found 70.0%", "eliminated 0.0%", "5 to 6 turns: 60.0%", "79+ turns: 0.0%"):
        assert words in replay
    assert "over by turn 5," in replay
    assert "The 50.0% that were still going after 60 turns" in replay
    assert "RotLA Round" in copy.words("built/rotla/rules")
    assert "roll() -> int The total of both" in copy.words("built/rotla/interface")


def test_the_index_of_oo_comments_points_at_each_comment(built):
    markup = (built.root / "out/staff-site/solutions/rotla-code/index.html").read_text()
    rows = re.findall(r'<td>(\w+)</td>\s*<td><a class="place" href="#([^"]+)"', markup)
    assert len(rows) == 6
    for term, anchor in rows:
        assert f"# {term.upper()}:" in re.search(f'id="{anchor}".*', markup)[0]


def test_the_staff_edition_labels_a_draft_as_one(copy):
    copy.set("rotla", status="draft")
    copy.build(staff=True)
    home = copy.words("built")
    assert "30 Nothing: it is a draft" in home
    assert "(solution)" not in home
