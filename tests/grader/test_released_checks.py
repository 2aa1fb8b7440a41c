"""Staff model their own checks on the released ones, so those must still import and run."""

import ast
import json
import re
import shutil
import subprocess
import sys
import zipfile
from io import BytesIO

import pytest

from autograder.assignments import ASSIGNMENTS
from autograder.released import restore_names

RELEASES = {"1.0.0": "d0f9427", "1.1.0": "e2dcffb"}
GRADE = """
import json, pathlib, sys
from autograder.grading import grade
from autograder.report.results_json import to_results
from autograder.settings import load_settings

outcome = grade(load_settings(), pathlib.Path(sys.argv[1]), lambda check: ".9" in check.number)
print(json.dumps(to_results(outcome)))
"""
FAULTS = {
    "guessing_game": (("guessing_game.py", '"The game is over"', '"Go home"'), {"G11"}),
    "rotla": (("rotla/renderer.py", "Treasure(s)", "Gold"), {"R20"}),
}

pytestmark = pytest.mark.parametrize("assignment", ASSIGNMENTS)


@pytest.fixture(params=RELEASES.values(), ids=RELEASES)
def released(request, shipped, assignment):
    """The source of each file among one release's checks of the assignment, by its name."""
    command = ["git", "archive", "--format=zip", f"{request.param}:autograder/checks/{assignment}"]
    archive = subprocess.run(command, cwd=shipped.root, capture_output=True)
    if archive.returncode:
        pytest.skip("this clone lacks the history of that release")
    files = zipfile.ZipFile(BytesIO(archive.stdout))
    return {name: files.read(name).decode() for name in files.namelist()}


def test_every_import_of_a_released_check_works(released, course_settings, assignment):
    restore_names(course_settings[assignment])
    imports = {
        ast.unparse(node)
        for source in released.values()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert len(imports) > 10
    for statement in sorted(imports):
        exec(statement, {})


@pytest.mark.slow
def test_a_copy_of_a_released_check_passes_the_reference_and_fails_a_fault(
    released, shipped, course_settings, edited, tmp_path, assignment
):
    grader = shutil.copytree(shipped.root / "autograder", tmp_path / "autograder")
    (grader / "settings.json").write_text(course_settings[assignment].to_json())
    count = 0
    for name in (name for name in released if name.startswith("test_")):
        source, found = re.subn(r'(@check\("[\w.]+)', r"\1.9", released[name])
        (grader / "checks" / assignment / name.replace("test_", "test_our_")).write_text(source)
        count += found

    def failed(*edits):
        command = [sys.executable, "-c", GRADE, edited(assignment, *edits)]
        results = json.loads(subprocess.check_output(command, cwd=tmp_path))
        lost = {t["number"]: t["output"] for t in results["tests"] if t["status"] == "failed"}
        assert not results["extra_data"]["grader_fault"], (results["output"], lost)
        assert len(results["tests"]) == count
        return lost

    assert failed() == {}
    edit, rules = FAULTS[assignment]
    assert {number.partition(".")[0] for number in failed(edit)} == rules
