"""The machine's faults and the probe's give no score, and a student's stay the student's."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace

import pytest

from autograder.faults import Crash, GraderError
from autograder.grading import grade
from autograder.report.terminal import format_report
from autograder.sandbox import process
from autograder.sandbox.remote import Remote
from autograder.sandbox.scratch import Scratch
from coursepack.commands import batch
from coursepack.errors import CourseError
from coursepack.generate.zips import gradescope_zip

OPERATION = """
import random
from autograder.sandbox.probe.student import StudentCode

def helper(value):
    return value

def attempt(student):
    kind = student.find("work", "Work")
    work = kind()
    {}

OPERATIONS = {{"attempt": attempt}}
"""
WORK = b"""
class Work:
    nothing, table = None, {}
    def one(self, argument): return argument()
    def wrong(self): return undefined
"""


@pytest.fixture
def probe_runs(shipped, tmp_path, monkeypatch):
    """Runs a statement as the probe's own code, and returns what that raises in the grader."""
    copy = tmp_path / "autograder"
    for folder in ("sandbox", "proxies"):
        shutil.copytree(shipped.root / "autograder" / folder, copy / folder)
    for file in (shipped.root / "autograder").glob("*.py"):
        shutil.copy(file, copy)
    monkeypatch.setattr(process, "LAUNCH", copy / "sandbox/probe/launch.py")

    def run(statement):
        (copy / "trial.py").write_text(OPERATION.format(statement))
        remote = Remote("autograder.trial", "work", {"work.py": WORK})
        with pytest.raises((Crash, GraderError)) as raised:
            try:
                remote.ask("attempt", None)
            finally:
                remote.close()
        return raised.value

    return run


@pytest.mark.parametrize(
    "statement",
    [
        "raise RuntimeError(work)",
        "raise TypeError",
        "undefined(work)",
        "len(work.table) / 0",
        "[work][1]",
        "student.memory['absent']",
        "student.misspelt",
        "helper(work, 2)",
        "int('x')",
        "None.label",
        "import autograder.absent",
        "work.one(lambda: undefined)",
    ],
)
def test_a_mistake_in_the_probe_is_the_graders(probe_runs, statement):
    error = probe_runs(statement)
    assert isinstance(error, GraderError)
    assert "trial.py, line 11" in str(error)


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("work.absent()", "AttributeError"),
        ("kind.absent", "AttributeError"),
        ("work.nothing.label", "AttributeError"),
        ("work.one()", "TypeError"),
        ("kind(1, 2)", "TypeError"),
        ("list(work.nothing)", "TypeError"),
        ("sum(\n[each for each in [work.nothing]]\n)", "TypeError"),
        ("work.table['0-1-1']", "KeyError"),
        ("first, second = work.table", "ValueError"),
        ("work.one(helper)", "TypeError"),
        ("work.wrong()", "NameError"),
    ],
)
def test_a_students_mistake_that_surfaces_in_the_probe_is_the_students(probe_runs, statement, kind):
    assert probe_runs(statement).kind == kind


@pytest.mark.parametrize("full_from", [0, 1], ids=["from the start", "while it runs"])
def test_a_full_temporary_folder_gives_no_score(
    course_settings, edited, tmp_path, monkeypatch, full_from
):
    upload, real, looks = edited("guessing_game"), shutil.disk_usage, []

    def disk_usage(path):
        looks.append(path)
        return real(path)._replace(free=40 * 1024) if len(looks) > full_from else real(path)

    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    outcome = grade(course_settings["guessing_game"], upload, lambda check: check.rule == "G1")
    assert (outcome.grader_fault, outcome.checks, outcome.exit_status) == (True, [], 2)
    report = format_report(outcome, colour=False)
    assert "only 40 KB are free" in report
    assert report.endswith("No score was given.")
    assert list((tmp_path / "scratch").iterdir()) == []


def test_a_file_that_cannot_be_copied_is_not_left_out_in_silence(monkeypatch):
    def write_bytes(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pathlib.Path.write_bytes", write_bytes)
    with pytest.raises(GraderError, match="cannot hold the submission: No space left"):
        Scratch({"work.py": WORK}, None)


WITHOUT_PROC = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs none /proc && exec "$@"', "-"]
CONTAINERS = {
    "one user id": (["unshare", "--map-root-user"], "runs as the grader's own user"),
    "no CAP_SETUID": (["setpriv", "--bounding-set=-setuid"], "does not let the grader change"),
    "no capability": (["setpriv", "--bounding-set=-all"], "does not let the grader change"),
    "no /proc": (WITHOUT_PROC, "there is no /proc"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("wrapper", "told"), CONTAINERS.values(), ids=CONTAINERS)
def test_a_bare_container_still_grades_and_staff_are_told(
    shipped, edited, tmp_path, unzip, wrapper, told
):
    if not shutil.which(wrapper[0]) or subprocess.run([*wrapper, "true"]).returncode:
        pytest.skip("such a container cannot be made here")
    source = unzip(gradescope_zip(shipped, "guessing_game"), tmp_path / "source")
    edited("guessing_game").rename(tmp_path / "submission")
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"  # noqa: PTH120
    command = [*wrapper, "bash", shutil.copy(source / "run_autograder", tmp_path)]
    printed = subprocess.check_output(command, env={"PATH": path}, text=True)
    assert json.loads((tmp_path / "results/results.json").read_bytes())["score"] == 20
    assert told in printed


def test_batch_stops_at_once_on_a_full_temporary_folder(shipped, edited, tmp_path, monkeypatch):
    (tmp_path / "class").mkdir()
    edited("rotla").rename(tmp_path / "class" / "sample")
    full = shutil.disk_usage(tmp_path)._replace(free=40 * 1024)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: full)
    scores = tmp_path / "scores.csv"
    args = Namespace(assignment="rotla", submission=tmp_path / "class", csv=scores, unconfined=True)
    with pytest.raises(CourseError, match="nothing was graded.*only 40 KB are free"):
        batch.run(shipped, args)
    assert not scores.exists()
