"""A folder of release 1.0.0, edited as its manual and architecture page said, and upgraded."""

import html
import json
import re
import subprocess
import sys
import zipfile

import pytest

from coursepack.cli import make_parser
from coursepack.system.release import BUNDLED, FIRST_RECORD, RECORD, read_sources, unpack

GUESSING_CHECK = '''\
from autograder.checks import check
from autograder.checks.guessing_game.remote import OUT_OF_RANGE, says, staged
from autograder.lab import Lab


@check("G9.7", "game", task=5, share=1)
def test_far_out_of_range(lab: Lab) -> None:
    """A huge guess is out of range too"""
    for game, maximum, answer in staged(lab, "huge", 2):
        reply = game.guess(10**9)
        game.expect(says(reply, OUT_OF_RANGE), f"expected it to be refused, but got {reply!r}")
'''
ADDED_CHECK = "\n\n" + GUESSING_CHECK.partition("\n\n\n")[2].replace("G9.7", "G9.8")
ROTLA_CHECK = '''\
from autograder.checks import check, require
from autograder.checks.rotla.trials import Trials
from autograder.faults import Failure
from autograder.lab import Lab
from autograder.odds import expect_share
from autograder.referee import rules


@check("R15.7", "rules", task=6, share=1)
def test_orbiters_again(lab: Lab, trials: Trials) -> None:
    """Orbiters go either way"""
    trials.obeyed("R15", "An Orbiter's step")
    ways = [way for tally in trials.samples("games") for way in tally.clockwise.values()]
    expect_share("an Orbiter going clockwise", sum(ways), len(ways), 0.5)
    require(ways and len(rules.ROOMS) == 37 and lab.cases("mine", 2), "nothing was seen")
    if rules.TREASURE_TO_WIN != 10:
        raise Failure("the figures are not the term's")
'''
ARGUMENTS = {
    "grade": ["rotla", "reference_solution/rotla"],
    "referee": ["reference_solution/rotla/SingleGameRun.txt"],
    "batch": ["rotla", "verification/solutions/rotla", "--csv", "scores.csv"],
    "gradebook": ["rotla", "grades.csv"],
    "collect": ["rotla", "hand-ins.csv", "work"],
    "mark": ["scores.csv"],
    "merge": ["scores.csv", "marks.csv"],
    "new": ["bank"],
    "init": ["../next"],
}
COMMANDS = re.findall(r"^    (\w+) ", make_parser().format_help(), re.MULTILINE)


def words(path):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", path.read_text())).split())


def test_the_package_knows_what_that_release_wrote(released):
    assert unpack(FIRST_RECORD) == read_sources(released.root)


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "upgrade"])
def test_every_command_says_to_upgrade(released, command):
    run = released.run(command, *ARGUMENTS.get(command, []))
    [message] = run.stderr.splitlines()
    assert (run.returncode, "run `coursepack upgrade`" in message) == (2, True)


def test_plain_mkdocs_says_so_too(old):
    run = old.run("build", program="mkdocs")
    assert "run `coursepack upgrade`" in run.stderr
    assert "Traceback" not in run.stderr


def test_an_unedited_folder_becomes_the_release_once(old):
    course_file = old.files()["course.yml"]
    old.write("docs/faq.md", old.read("docs/faq.md").replace("\n", "\r\n"))  # as git may on Windows
    assert old.run("upgrade").returncode == 0
    assert read_sources(old.root) == read_sources(BUNDLED) | {"course.yml": course_file}
    assert not (old.root / "autograder/transcript").exists()
    after = old.files()
    assert "up to date" in old.run("upgrade").stdout
    assert old.files() == after
    assert len(list(old.root.glob("upgrade-backups/*/course.yml"))) == 1


@pytest.fixture(scope="module")
def upgraded(released, tmp_path_factory):
    term = released.copy(tmp_path_factory.mktemp("edited") / "fall term")
    term.replace("course.yml", "name: Object-Oriented", "name: Sample  # ours\n# Object-Oriented")
    term.replace("course.yml", "title: Java interfaces", "title: Design by contract")
    term.replace("autograder/checks/guessing_game/remote.py", "GUESSES = 6", "GUESSES = 7")
    term.replace("reference_solution/guessing_game/guessing_game.py", "int = 6", "int = 7")
    term.replace("docs/guessing-game.md", "sixth", "seventh")
    term.append("docs/faq.md", "\n## Office hours\n\nMondays in room 101.\n")
    term.replace("docs/index.md", "Open a terminal, and", "Bring a laptop. Open a terminal, and")
    term.replace("docs/written.md", "### 2.", "Cite the lecture notes.\n\n### 2.")
    term.replace("mkdocs.yml", "      - FAQ: faq.md\n", "      - FAQ: faq.md\n      - labs.md\n")
    term.write("docs/labs.md", "# Labs\n\nSee [this](faq.md).\n\nRoom 7.\n")
    term.replace("docs/submitting.md", "teams of two", "teams of three")
    term.append("autograder/checks/guessing_game/test_replies.py", ADDED_CHECK)
    term.write("autograder/checks/guessing_game/test_ours.py", GUESSING_CHECK)
    term.write("autograder/checks/rotla/test_ours.py", ROTLA_CHECK)
    term.write("autograder/probe/launch.py", "# our remark\n")
    term.append("starter/rotla/rotla/dice.py", "# a hint\n")
    term.write("grades/scores.csv", "Name,Total\n")
    term.before = term.files()
    term.result = term.run("upgrade")
    assert term.result.returncode == 1, term.result.stderr
    return term


@pytest.mark.slow
def test_the_backup_is_whole(upgraded):
    [backup] = upgraded.root.glob("upgrade-backups/2*/")
    assert type(upgraded)(backup).files() == upgraded.before


@pytest.mark.slow
def test_the_course_file_gains_only_what_it_must(upgraded):
    expected = upgraded.before["course.yml"].decode()
    expected = expected.replace("    rubric:", "    rules:\n      max_guesses: 7\n    rubric:", 1)
    start, _, rest = expected.rpartition("title: Design by contract")
    assert upgraded.read("course.yml") == f"{start}title: 'Design by contract (2)'{rest}"


@pytest.mark.slow
def test_just_the_edits_that_were_not_carried_are_listed(upgraded):
    listed = upgraded.result.stdout.partition("Not carried over")[2]
    assert set(re.findall(r"^  (\S+):", listed, re.MULTILINE)) == {
        "autograder/probe/launch.py",
        "docs/guessing-game.md",
        "docs/index.md",
        "starter/rotla/rotla/dice.py",
    }
    [listing] = upgraded.root.glob("upgrade-backups/*.txt")
    assert "+# our remark" in listing.read_text()
    assert "Bring a laptop." in listed


@pytest.mark.slow
def test_the_site_builds_with_the_staffs_text_and_check(upgraded, tmp_path):
    assert upgraded.run("build").returncode == 0
    site = upgraded.root / "out/site"
    assert "Office hours¶ Mondays in room 101." in words(site / "faq/index.html")
    assert "Cite the lecture notes. 2. Java" in words(site / "written/index.html")
    assert "See this. Room 7." in words(site / "labs/index.html")
    assert "teams of three" in words(site / "submitting/index.html")
    assert "sixth" not in words(site / "guessing-game/index.html")
    assert upgraded.read("grades/scores.csv") == "Name,Total\n"
    zipfile.ZipFile(site / "downloads/guessing_game-starter.zip").extractall(tmp_path)
    check = [sys.executable, "check.py", "G9.7"]
    run = subprocess.run(check, cwd=next(tmp_path.iterdir()), capture_output=True, text=True)
    assert "A huge guess is out of range too" in run.stdout


@pytest.mark.parametrize(
    ("assignment", "number"),
    [("guessing_game", "G9.7"), ("guessing_game", "G9.8"), ("rotla", "R15.7")],
)
@pytest.mark.slow
def test_the_reference_passes_the_staffs_own_check_too(upgraded, assignment, number, tmp_path):
    report = tmp_path / "results.json"
    run = upgraded.run("grade", assignment, f"reference_solution/{assignment}", "--json", report)
    assert run.returncode == 0, run.stdout
    tests = {test["number"]: test for test in json.loads(report.read_text())["tests"]}
    assert tests[number]["score"] == tests[number]["max_score"] > 0


@pytest.mark.slow
def test_the_carried_figure_is_the_one_that_is_graded(upgraded, released):
    run = upgraded.run("grade", "guessing_game", released.root / "reference_solution/guessing_game")
    assert run.returncode == 1
    assert "G1:" in run.stdout


@pytest.mark.slow
def test_the_record_has_the_release_and_none_of_the_edits(upgraded):
    assert unpack(upgraded.root / RECORD) == read_sources(BUNDLED)
