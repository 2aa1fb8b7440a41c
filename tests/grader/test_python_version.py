"""Grades are given on course.yml's Python, and a difference from it is said where it matters."""

import ast
import sys
from dataclasses import replace

import pytest

from autograder.grading import grade
from autograder.versions import with_version_notice
from coursepack.config.schema import load_config
from coursepack.errors import CourseError
from coursepack.generate.settings import on_course_python
from coursepack.verification.specimens import planted_faults

OURS, NEWER = (f"3.{sys.version_info.minor + step}" for step in (0, 1))
DEPRECATED = "import warnings; warnings.warn('going', DeprecationWarning)"


def starting_with(edited, line):
    return edited(
        "guessing_game", ("guessing_game.py", "import random\n", f"import random\n{line}\n")
    )


def config_with(shipped, line):
    path = shipped.root / "course.yml"
    kept = [old for old in path.read_text().splitlines() if not old.startswith("python:")]
    return load_config(path, "\n".join([*kept, line]).encode())


@pytest.mark.parametrize(
    ("line", "version"), [("", ""), ("python: 3.10", "3.10"), ("python: '3.13.2'", "3.13.2")]
)
def test_the_version_is_read_as_it_is_written(shipped, line, version):
    assert config_with(shipped, line).python == version


@pytest.mark.parametrize("version", ["3.9", "3", "latest", "3.12; true"])
def test_another_version_is_refused_with_its_line(shipped, version):
    with pytest.raises(CourseError, match=r"line \d+: python: expected a version from 3.10 on"):
        config_with(shipped, f"python: {version}")


@pytest.mark.parametrize(
    ("version", "line", "said"),
    [
        (OURS, "import absent", ""),
        ("3.10", "", "Anything newer than 3.10 passes here and fails there"),
        ("", "", "grades are given on 3.10"),
        (NEWER, "", ""),
        (NEWER, "raise ValueError", ""),
        (NEWER, "from typing import Tomorrow", "it fails only here"),
        (NEWER, DEPRECATED, "warns of:\n  guessing_game.py, line"),
    ],
)
def test_a_difference_is_mentioned_where_it_could_matter(
    course_settings, edited, version, line, said
):
    settings = replace(course_settings["guessing_game"], python=version)
    outcome = grade(settings, starting_with(edited, line), lambda check: check.rule == "G1")
    notices = "\n".join(with_version_notice(settings, outcome).notices)
    assert said in notices
    assert ("grades are given on" in notices) == bool(said)


def test_only_batch_installs_and_only_once(course_settings, tmp_path, monkeypatch):
    installed = []
    monkeypatch.setattr("coursepack.system.conda.cache_folder", lambda: tmp_path)
    monkeypatch.setattr(
        "autograder.conda.install_python", lambda version, prefix: installed.append(prefix.mkdir())
    )
    settings = replace(course_settings["guessing_game"], python=NEWER)
    assert on_course_python(settings, install=False) == settings
    for version in ("", OURS):
        assert not on_course_python(replace(settings, python=version), install=True).interpreter
    assert installed == []
    found = {on_course_python(settings, install).interpreter for install in (True, True, False)}
    assert (found, len(installed)) == ({str(tmp_path / f"python-{NEWER}/bin/python")}, 1)


def test_batch_grades_on_the_courses_python(coursepack, shipped, edited, tmp_path):
    line = f"import sys; assert sys.version.startswith({shipped.config.python!r})"
    (tmp_path / "class").mkdir()
    starting_with(edited, line).rename(tmp_path / "class" / "sample")
    run = coursepack("batch", "guessing_game", tmp_path / "class", "--csv", tmp_path / "s.csv")
    assert run.returncode == 0, run.stderr
    assert ",20," in (tmp_path / "s.csv").read_text()


@pytest.fixture(params=["ours", pytest.param("the course's", marks=pytest.mark.slow)])
def on_either_python(request, course_settings):
    if request.param == "ours":
        return course_settings
    return {name: on_course_python(each, install=True) for name, each in course_settings.items()}


@pytest.mark.slow
def test_is_for_equals_is_caught_whichever_integers_python_shares(
    on_either_python, shipped, edited
):
    faults = [each for each in planted_faults(shipped, "guessing_game") if "`is" in each.name]
    assert len(faults) >= 5
    for fault in faults:
        outcome = grade(on_either_python["guessing_game"], edited("guessing_game", *fault.edits))
        assert [check.rule for check in outcome.failed] == [fault.rule], fault.name


@pytest.mark.slow
@pytest.mark.parametrize("pause", ["breakpoint()", "import pdb; pdb.set_trace()"])
@pytest.mark.parametrize(
    ("assignment", "file", "line", "checks"),
    [
        ("guessing_game", "guessing_game.py", "        if self.game_over:", ("G8", "G12.1")),
        ("rotla", "rotla/engine.py", "        self._turn += 1", ("R19.2",)),
    ],
)
def test_a_breakpoint_costs_nothing_and_is_named(
    on_either_python, edited, pause, assignment, file, line, checks
):
    folder = edited(assignment, (file, line, f"        {pause}\n{line}"))
    number = (folder / file).read_text().split("\n").index(f"        {pause}") + 1
    outcome = grade(on_either_python[assignment], folder, lambda check: check.number in checks)
    assert (len(outcome.checks), outcome.failed) == (len(checks), [])
    (notice,) = outcome.notices
    assert notice.startswith(f"{file}, line {number} has a breakpoint")


def test_an_old_python_can_parse_check_py_and_so_be_told_that_it_is_too_old(shipped):
    tree = ast.parse((shipped.root / "templates/check.py").read_text(), feature_version=(3, 4))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    assert not [call for call in calls if ast.unparse(call.func) == "print" and call.keywords]
