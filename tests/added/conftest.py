"""Grades a few lines of a student's against a few lines of checks."""

import itertools
import shutil
import textwrap
from dataclasses import replace

import pytest

from autograder import runner
from autograder.grading import grade
from autograder.settings import Outline, RubricLine

IMPORTS = "from autograder.checks import *\n"
NAMES = (f"sample{number}" for number in itertools.count())  # since Python keeps what it imported


@pytest.fixture
def try_checks(course_settings, tmp_path, monkeypatch):
    """Each of `bodies` becomes a check, from A1 on. `code` is the student's work.py."""
    shutil.copy(runner.CHECKS / "pytest.ini", tmp_path)
    monkeypatch.setattr(runner, "CHECKS", tmp_path)

    def run(code, *bodies, top="", options="", replay=None):
        name = next(NAMES)
        checks = [
            f"@check('A{n}'{options})\ndef test_{n}():\n{textwrap.indent(textwrap.dedent(body), '    ')}\n"  # noqa: E501
            for n, body in enumerate(bodies, 1)
        ]
        (tmp_path / name / "upload").mkdir(parents=True)
        (tmp_path / name / "test_it.py").write_text("\n".join([IMPORTS, top, *checks]))
        (tmp_path / name / "upload/work.py").write_text(textwrap.dedent(code))
        settings = replace(
            course_settings["guessing_game"],
            assignment=name,
            figures={},
            rubric=[RubricLine("Code", {"code": 12}, 0)],
            outline=Outline(["work.py"]),
        )
        return grade(settings, tmp_path / name / "upload", replay=replay)

    return run
