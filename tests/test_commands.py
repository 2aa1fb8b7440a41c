"""The command line, in the checkout, in a new course and installed from a wheel."""

import json
import pkgutil
import subprocess
import sys
import zipfile

import pytest

from autograder.sandbox.process import Sandbox
from coursepack import commands
from coursepack.cli import main
from coursepack.system.files import read_files

COMMANDS = [module.name for module in pkgutil.iter_modules(commands.__path__)]


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"example:\n  coursepack {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["grde"],
        ["grade", "chess", "."],
        ["grade", "rotla", "nowhere"],
        ["referee", "nowhere"],
        ["init", "docs"],
    ],
)
def test_a_mistake_gets_one_line(coursepack, arguments):
    run = coursepack(*arguments)
    assert run.returncode == 2
    assert len(run.stderr.splitlines()) == 1


@pytest.mark.slow
def test_regen_check_passes_and_fails_after_an_edit(coursepack, course_copy):
    assert coursepack("regen", "--check", cwd=course_copy).returncode == 0
    reference = course_copy / "reference_solution"
    replace(reference / "guessing_game" / "guessing_game.py", "def guess(", "def try_number(")
    (course_copy / "starter" / "rotla" / "rotla" / "old.py").touch()
    stale = coursepack("regen", "--check", cwd=course_copy)
    assert stale.returncode == 1
    assert all(
        name in stale.stdout
        for name in ("starter/guessing_game/guessing_game.py", ".puml", "old.py")
    )
    assert coursepack("regen", cwd=course_copy).returncode == 0
    assert "def try_number(" in (course_copy / "starter/guessing_game/guessing_game.py").read_text()
    assert coursepack("regen", "--check", cwd=course_copy).returncode == 0
    replace(reference / "rotla" / "rotla" / "engine.py", "self._TREASURE_TO_WIN:", "2:")
    stale = coursepack("regen", "--check", cwd=course_copy).stdout
    assert all(name in stale for name in ("statistics.json", "SingleGameRun.txt"))


def test_a_rule_or_points_edited_in_a_new_course_change_the_grade(coursepack, course_copy):
    replace(course_copy / "autograder/guessing_game/wording.py", '"Getting Colder"', '"Brr"')
    replace(course_copy / "course.yml", "16, automatic: {game: 16}", "10, automatic: {game: 10}")
    replace(course_copy / "course.yml", "4, automatic: {tester: 4}", "10, automatic: {tester: 10}")
    arguments = "guessing_game", "../reference_solution/guessing_game", "--json", "../r.json"
    assert coursepack("grade", *arguments, cwd=course_copy / "docs").returncode == 1
    results = json.loads((course_copy / "r.json").read_text())
    assert "'Brr'" in json.dumps(results["tests"])
    assert results["extra_data"]["lines"][1]["score"] == 10


def test_verify_reports_a_fault_that_is_not_caught(coursepack, course_copy):
    (course_copy / "verification/faults/guessing_game.yml").write_text(
        "- {rule: G1, name: seven, edits: [[guessing_game.py, '= 6', '= 7']]}\n"
        "- {rule: G7, name: harmless, edits: [[guessing_game.py, 'secret number.', 'number.']]}\n"
        "- {rule: G7, name: stale, edits: [[guessing_game.py, 'no such text', '']]}\n"
    )
    run = coursepack("verify", "guessing_game", cwd=course_copy)
    assert run.returncode == 1
    verdicts = {
        line.split()[2]: line.split()[0] for line in run.stdout.splitlines() if " G" in line[:8]
    }
    assert verdicts == {"seven": "ok", "harmless": "WRONG", "stale": "WRONG", "max_guesses": "ok"}


@pytest.mark.slow
def test_the_wheel_holds_one_package_and_works_outside_the_checkout(shipped, tmp_path, course_copy):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=shipped.root, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(packages := tmp_path / "site-packages")
    assert {path.name.partition("-")[0] for path in packages.iterdir()} == {"coursepack"}

    def installed(*arguments):
        path = [str(packages), *(entry for entry in sys.path if entry != str(shipped.root))]
        start = f"import sys; sys.path[:] = {path!r}"
        code = f"{start}; from coursepack.cli import main; sys.exit(main())"
        return subprocess.run([sys.executable, "-c", code, *arguments], cwd=tmp_path).returncode

    assert installed("grade", "guessing_game", shipped.reference("guessing_game")) == 0
    assert installed("regen") == 2  # which would write into the package
    assert installed("init", "term") == 0
    assert read_files(tmp_path / "term") == read_files(course_copy)


def test_a_typo_in_the_courses_grader_gets_one_line(coursepack, course_copy):
    with (course_copy / "autograder/rotla/figures.py").open("a") as figures:
        figures.write("TREASURE_TO_WIN = twelve\n")
    run = coursepack("referee", "reference_solution/rotla/SingleGameRun.txt", cwd=course_copy)
    assert run.returncode == 2
    assert "figures.py, line" in run.stderr
    assert len(run.stderr.splitlines()) == 1


def test_batch_does_not_replace_a_file_that_it_did_not_write(coursepack, tmp_path):
    (tmp_path / "grades.csv").write_text("Name,Total Score\n")
    run = coursepack("batch", "rotla", tmp_path, "--csv", tmp_path / "grades.csv", "--unconfined")
    assert "not from an earlier batch" in run.stderr
    assert (tmp_path / "grades.csv").read_text() == "Name,Total Score\n"


def test_grade_warns_of_missing_confinement_before_any_of_the_code_runs(
    shipped, monkeypatch, capsys
):
    gaps, said = Sandbox.gaps, []
    monkeypatch.setattr(Sandbox, "gaps", lambda sandbox: [*gaps(sandbox), "no Landlock"])

    def interrupt(*_):
        said.append(capsys.readouterr().err)
        raise KeyboardInterrupt

    monkeypatch.setattr(Sandbox, "ask", interrupt)  # the only way to run the submission's code
    assert main(["grade", "guessing_game", str(shipped.reference("guessing_game"))]) == 2
    assert "no Landlock" in said[0]
