"""The built zips, used as Gradescope and as a student use them.

They run on AUTOGRADER_PYTHON if that is set. CI sets it to a bare Python 3.10.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from io import BytesIO
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from autograder.assignments import ASSIGNMENTS
from coursepack.errors import CourseError
from coursepack.generate.packages import packages_zip
from coursepack.generate.zips import gradescope_zip, starter_zip
from coursepack.system.files import read_files

PYTHON = Path(os.environ.get("AUTOGRADER_PYTHON", sys.executable))
STAIRS = ("rotla/creatures.py", " and room.level == self.room.level", "")
NO_ABS = ("guessing_game.py", "abs(number - self.answer)", "number - self.answer")


def opened(data):
    """A zip's files, with those of checks.pyz in its place."""
    files = {}
    with zipfile.ZipFile(BytesIO(data)) as archive:
        for name in archive.namelist():
            content = archive.read(name)
            files |= opened(content) if name.endswith(".pyz") else {name: content}
    return files


@pytest.fixture
def gradescope(shipped, tmp_path, unzip):
    def submit(assignment, submission, metadata="{}", prepare=lambda source: None):
        root = tmp_path / "autograder"
        shutil.rmtree(root, ignore_errors=True)
        prepare(unzip(gradescope_zip(shipped, assignment), root / "source"))
        shutil.copy(root / "source" / "run_autograder", root)
        shutil.copytree(submission, root / "submission")
        if metadata is not None:
            (root / "submission_metadata.json").write_text(metadata)
        path = f"{PYTHON.parent}{os.pathsep}{os.defpath}"
        run = subprocess.run(
            ["bash", root / "run_autograder"], env={"PATH": path}, capture_output=True, text=True
        )
        return json.loads((root / "results" / "results.json").read_bytes()), run.stdout

    return submit


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache") / "[a name]"


@pytest.fixture
def student(shipped, tmp_path, unzip, cache):
    """Unzips a starter, puts `work` over it, and returns a function that runs its check.py."""

    def start(assignment, work=None):
        home = tmp_path / "[CS 101] $hw é"
        folder = unzip(starter_zip(shipped, assignment), home) / f"{assignment}-starter"
        if work:
            shutil.copytree(work, folder, dirs_exist_ok=True)

        def check(*options, **settings):
            command = [PYTHON, "-S", "check.py", *options]  # -S hides every installed package
            env = {"PATH": str(PYTHON.parent), "XDG_CACHE_HOME": str(cache)} | settings
            return subprocess.run(command, cwd=folder, capture_output=True, text=True, env=env)

        return folder, check

    return start


@pytest.mark.skipif("AUTOGRADER_PYTHON" not in os.environ, reason="AUTOGRADER_PYTHON is not set")
def test_these_tests_run_on_the_oldest_python_that_students_may_have():
    assert subprocess.check_output([PYTHON, "--version"], text=True).startswith("Python 3.10.")


@pytest.mark.parametrize(
    ("assignment", "maximum", "edit", "rule"),
    [
        ("guessing_game", 20, NO_ABS, "G7"),
        pytest.param("rotla", 17, STAIRS, "R16", marks=pytest.mark.slow),
    ],
)
def test_run_autograder_grades_right_and_wrong(
    gradescope, edited, shipped, assignment, maximum, edit, rule
):
    right, _ = gradescope(assignment, edited(assignment))
    assert right["score"] == maximum
    assert sum(test["score"] for test in right["tests"]) == pytest.approx(maximum)
    wrong, _ = gradescope(assignment, edited(assignment, edit))
    assert [test["number"] for test in wrong["tests"] if test["status"] == "failed"] == [rule]
    assert 0 < wrong["score"] < maximum
    assert shipped.config.seed not in json.dumps(wrong)


@pytest.mark.slow
def test_staff_alone_see_the_evidence(gradescope, edited):
    folder = edited("rotla", ("rotla/room.py", "class Room:", "class Room("))
    results, printed = gradescope("rotla", folder)
    assert results["stdout_visibility"] == "hidden"
    assert {test["visibility"] for test in results["tests"]} == {"visible"}
    for text in (
        "Cohesion: rotla/dice.py, line",
        "Thief(Adventurer)",
        "Opponents in one",
        "three jobs",
    ):
        assert text in printed
        assert text not in json.dumps([results["output"], results["tests"]])


def test_lateness_is_announced_and_not_deducted(gradescope, edited):
    metadata = {
        "created_at": "2030-01-02T06:00:00-07:00",
        "assignment": {"due_date": "2030-01-01T20:00:00-07:00"},
    }
    results, _ = gradescope("guessing_game", edited("guessing_game"), json.dumps(metadata))
    assert "5%" in results["output"]
    assert results["score"] == 20


@pytest.mark.slow
@pytest.mark.parametrize("metadata", [None, "", '{"users": 3, "created_at": []}'])
def test_odd_metadata_does_not_stop_grading(gradescope, edited, metadata):
    assert gradescope("guessing_game", edited("guessing_game"), metadata)[0]["score"] == 20


@pytest.mark.slow
@pytest.mark.parametrize("broken", ["odds.py", "sandbox/probe/confine.py", "grading.py"])
def test_a_fault_of_the_grader_is_reported_as_its_own(gradescope, edited, broken):
    def damage(source):
        (source / "autograder" / broken).write_text("raise RuntimeError")

    results, _ = gradescope("guessing_game", edited("guessing_game"), prepare=damage)
    assert "no fault of your" in results["output"]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_zips_hold_no_solution_and_the_starter_no_seed(shipped, assignment):
    starter, grader = (
        b"\n".join(
            data for name, data in files.items() if not name.startswith("packages/")
        ).decode()
        for files in (opened(make(shipped, assignment)) for make in (starter_zip, gradescope_zip))
    )
    outline = b"".join(read_files(shipped.starter(assignment)).values()).decode()
    code = b"\n".join(
        path.read_bytes() for path in shipped.reference(assignment).rglob("*.py")
    ).decode()
    logic = [
        line.strip() for line in code.splitlines() if len(line.strip()) > 44 and line not in outline
    ]
    assert len(logic) > 5
    assert [line for line in logic if line in starter + grader and line[:7] != "ENDINGS"] == []
    assert shipped.config.seed in grader
    assert shipped.config.seed not in starter


def test_check_py_runs_everything_one_task_or_one_rule(student, edited):
    _, check = student("guessing_game", edited("guessing_game", NO_ABS))
    everything = check()
    assert everything.returncode == 1
    assert re.search(r"The console tester +4 of 4", everything.stdout)
    assert [check(*o).returncode for o in (["--task", "3"], ["--task", "4"], ["g7"])] == [0, 1, 1]
    assert "there is no task 9" in check("--task", "9").stderr
    assert "write --task 1" in check("1").stderr


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_a_starter_shows_little_and_packs_what_gradescope_has(shipped, student, assignment):
    folder, _ = student(assignment)
    own = {path.name for path in shipped.starter(assignment).iterdir()} - {"__pycache__"}
    assert {path.name for path in folder.iterdir()} == own | {
        ".gitattributes",
        ".gitignore",
        "check.py",
        "checks.pyz",
    }
    home = opened((folder / "checks.pyz").read_bytes())
    there = opened(gradescope_zip(shipped, assignment))
    differing = {name for name in there | home if home.get(name) != there.get(name)}
    assert differing == {"setup.sh", "run_autograder", "autograder/settings.json"}
    others = [f"/{other}/" for other in ASSIGNMENTS if other != assignment]
    assert not [name for name in home if name.endswith(".so") or any(o in name for o in others)]
    licensed = {name.split("/")[1] for name in home if re.search("-info/.*LICEN[SC]E", name)}
    pins = (shipped.root / "autograder/requirements.txt").read_text()
    assert len(licensed) == len(re.findall(r"==\d", pins))


def test_the_packed_packages_are_all_that_each_of_them_needs(shipped):
    lines = (shipped.root / "autograder/requirements.txt").read_text().splitlines()
    names = {canonicalize_name(line.partition("==")[0]) for line in lines if "==" in line}
    oldest = {"python_version": "3.10", "sys_platform": "win32", "extra": ""}
    declared = (shipped.root / "pyproject.toml").read_text()
    assert [line for line in lines if "==" in line and line.split(";")[0] not in declared] == []
    for name in names:
        assert "3.10" in SpecifierSet(metadata.metadata(name)["Requires-Python"] or "")
        for need in map(Requirement, metadata.requires(name) or []):
            if not need.marker or need.marker.evaluate(oldest):
                assert canonicalize_name(need.name) in names, f"{name} needs {need}"


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("pytest>=9", "line 1: pin it"),
        ("pytest==1.0", "Run: pip install pytest==1.0"),
        (f"msgspec=={metadata.version('msgspec')}", "has compiled code"),
    ],
)
def test_a_package_that_cannot_be_packed_is_named(tmp_path, line, problem):
    (tmp_path / "requirements.txt").write_text(line)
    with pytest.raises(CourseError, match=problem):
        packages_zip(tmp_path / "requirements.txt")


def test_check_py_outlasts_a_damaged_or_unusable_cache(student, edited, cache):
    folder, check = student("guessing_game", edited("guessing_game"))
    assert check("G1").returncode == 0
    for file in cache.rglob("scoring.py"):
        file.unlink()
    assert check("G1").returncode == 0
    assert check("G1", XDG_CACHE_HOME=str(folder / "README.md")).returncode == 0
    (folder / "checks.pyz").unlink()
    run = check()
    assert (run.returncode, "needs checks.pyz beside it" in run.stderr) == (2, True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"\r\n", b"\n"),
        lambda data: re.sub(rb"(?<!\r)\n", b"\r\n", data),
        lambda data: data[:9000] + bytes(99) + data[9099:],
    ],
    ids=["cut short", "LF", "CRLF", "overwritten"],
)
def test_a_damaged_checks_pyz_is_named(student, damage):
    folder, check = student("guessing_game")
    (folder / "checks.pyz").write_bytes(damage((folder / "checks.pyz").read_bytes()))
    run = check()
    assert (run.returncode, run.stderr[:21]) == (2, "checks.pyz is damaged")


def test_git_leaves_checks_pyz_alone_though_told_that_all_is_text(student, tmp_path):
    folder, _ = student("guessing_game")
    (tmp_path / "attributes").write_text("* text\n")
    git = ["git", "-C", folder, "-c", f"core.attributesFile={tmp_path / 'attributes'}"]
    for command in (["init"], ["add", "checks.pyz"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    stored = subprocess.check_output([*git, "cat-file", "blob", ":checks.pyz"])
    assert stored == (folder / "checks.pyz").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("setting", [{"PYTHONOPTIMIZE": "2"}, {"PYTHONWARNINGS": "error"}], ids=str)
def test_pythons_own_settings_change_nothing(student, edited, setting):
    _, check = student("guessing_game", edited("guessing_game", NO_ABS))
    usual, run = check("--task", "4"), check("--task", "4", **setting)
    assert (run.returncode, run.stdout, run.stderr) == (1, usual.stdout, "")


def test_commands_are_printed_as_this_machine_takes_them(student, tmp_path):
    (tmp_path / "python3").symlink_to(PYTHON)
    printed = student("guessing_game")[1]("G1", PATH=str(tmp_path)).stdout
    commands = re.findall(r"\S+ check\.py .*", printed)
    assert len(commands) == 2
    assert all(re.fullmatch(r"python3 [\w .:-]+", command) for command in commands)


@pytest.mark.slow
def test_capture_writes_both_runs_or_neither(student, edited):
    folder, check = student("rotla", edited("rotla"))
    (folder / "rotla/__init__.py").write_text("print('─' * 9)", encoding="utf-8")
    assert check("--capture", PYTHONIOENCODING="cp1252").returncode == 0
    saved = [(folder / f"{name}GameRun.txt").read_bytes() for name in ("Single", "Multiple")]
    assert all(text.startswith("───".encode()) for text in saved)
    assert check("H6").returncode == check("H7").returncode == 0
    for code, problem in (
        ("import sys\nassert '--runs' not in sys.argv", "failed, as shown above"),
        ("while True: print('x' * 999)", "printed more than 1 MB"),
    ):
        (folder / "rotla/__init__.py").write_text(code)
        run = check("--capture")
        assert (run.returncode, problem in run.stderr) == (1, True)
        assert (folder / "SingleGameRun.txt").read_bytes() == saved[0]


def test_check_py_is_not_hidden_by_the_students_files(student, edited):
    folder, check = student("guessing_game", edited("guessing_game"))
    for name in ("random.py", "conftest.py", "pytest.py", "zipfile.py"):
        (folder / name).write_text("raise SystemExit(9)")
    (folder / "pytest.ini").write_text("[pytest]\naddopts = --collect-only")
    assert "20 of 20" in check().stdout


@pytest.mark.slow
def test_a_gradescope_failure_replays_at_home_until_it_is_fixed(gradescope, student, edited):
    folder, check = student("rotla", edited("rotla", STAIRS))
    results, _ = gradescope("rotla", folder)
    (message,) = (test["output"] for test in results["tests"] if test["status"] == "failed")
    assert re.match(r"R16: on turn \d+ a Seeker went from \d-1-1 to \d-1-1. Seekers stay", message)
    options = re.search(r"python check.py (--replay \S+)", message)[1].split()
    replay = check(*options)
    assert message.splitlines()[0] in replay.stdout
    assert re.search(
        r"Turn \d+\n  The \w+ moves from \d-\d-\d to .*\n    \w+.* rolls", replay.stdout
    )
    shutil.copytree(edited("rotla"), folder, dirs_exist_ok=True)
    assert check(*options).returncode == 0
