"""From `coursepack new`, and from a project on design patterns, to final grades."""

import csv
import io
import re
import shutil
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest

from coursepack.commands.init import copy_course
from coursepack.generate.starter import strip
from coursepack.system.release import RECORD, read_sources

CHECKS = """
from autograder.checks import check, expect_comments, expect_diagram, expect_readme, student
from autograder.checks import read_file

@check("P1", "code")
def test_sale():
    till, ledger = student.Till(student.Half()), student.Ledger()
    till.attach(ledger)
    till.sell(student.WithMilk(student.Tea()))
    assert ledger.sales == [int(read_file("data/price.txt"))]

@check("P2", "comments")
def test_comments():
    expect_comments("Strategy", "Observer", "Decorator")

@check("P3", "readme")
def test_readme():
    expect_readme("Team members", "Design")

@check("P4", "diagram")
def test_diagram():
    expect_diagram()
"""
ENTRY = """
  patterns:
    title: Patterns
    status: open
    due: 2030-10-05 20:00
    points: 12
    rubric:
      - {title: Code, points: 7, automatic: {code: 4, comments: 1}, staff: 2}
      - {title: Documents, points: 5, automatic: {readme: 1, diagram: 1}, staff: 3}
"""
PAGE = '# Patterns\n\n{{ class_diagram("patterns") }}\n' + "".join(
    f"\n### P{n}: Rule {n}\n\nThe words of rule {n}.\n" for n in range(1, 5)
)
TEAM_PAGE = """
import sys
from pathlib import Path
from coursepack.course import Course
(course := Course(Path.cwd())).activate()
from coursepack.marking.app import make_app
from coursepack.marking.session import MarkingSession
client = make_app(MarkingSession(course, Path("scores.csv"))).test_client()
print(client.get("/", follow_redirects=True).text)
"""


def append(path, text):
    path.write_text(path.read_text() + text)


def test_new_writes_what_the_manual_shows_and_keeps_the_comments(course_copy, coursepack):
    append(course_copy / "course.yml", "\n# The end.\n")
    before = (course_copy / "course.yml").read_text().splitlines()
    assert coursepack("new", "bank", cwd=course_copy).returncode == 0
    after = (course_copy / "course.yml").read_text().splitlines()
    assert after[: len(before) - 2] + after[-2:] == before
    manual = (course_copy / "docs/staff/adding.md").read_text()
    for path in (
        "reference_solution/bank/bank.py",
        "docs/bank.md",
        "autograder/checks/bank/test_bank.py",
    ):
        assert f'title="{path}"\n{(course_copy / path).read_text()}```' in manual
    (course_copy / "docs/notes.md").write_text("# Ours")
    for name in ("bank", "rotla", "guessing-game", "faq", "random", "Bank", "../x", "notes"):
        refused = coursepack("new", name, cwd=course_copy)
        assert (refused.returncode, "name" in refused.stderr) == (2, True), name
    assert "run `coursepack regen`" in coursepack("verify", "bank", cwd=course_copy).stderr


@pytest.mark.parametrize(
    "work",
    [
        'name = input("Name? ")\nwhile name:\n    name = input(SECRET)',
        'if __name__ == "__main__":\n    print(SECRET * 2)',
        "try:\n    SECRET()\nexcept EOFError:\n    pass",
        "import os; print(SECRET)",
        'secret = {"a": "SECRET"}\nprint(secret)',
    ],
)
def test_a_scripts_work_is_not_handed_out(work):
    starter = strip(f'"""Ours."""\nLIMIT = 3\n{work}\n')
    assert "SECRET" not in starter and "LIMIT = 3" in starter
    assert starter.endswith("write here what it does.\n")


def test_a_starter_keeps_what_its_signatures_need():
    source = """
        from dataclasses import dataclass, field
        from typing import Generic, TypeVar
        _HOUR = 60
        T = TypeVar("T")
        DAY = 24 * _HOUR
        SECRET = sorted("ba")
        class _Base(Generic[T]):
            def wait(self, time=DAY): return SECRET
        @dataclass
        class Box(_Base):
            size: int = 0
            items: list = field(default_factory=list)
    """
    starter = strip(textwrap.dedent(source))
    exec(starter, scope := {"__name__": __name__.partition(".")[0]})
    assert (scope["Box"]().items, scope["DAY"], "SECRET" in starter) == ([], 1440, False)


@pytest.fixture(scope="module")
def term(shipped, tmp_path_factory):
    """With `new`'s bank as a draft, and the patterns project open."""
    root = tmp_path_factory.mktemp("added") / "term"
    copy_course(shipped, root)
    shutil.copytree(Path(__file__).with_name("patterns"), root / "reference_solution/patterns")
    (root / "autograder/checks/patterns").mkdir()
    (root / "autograder/checks/patterns/test_all.py").write_text(CHECKS)
    (root / "docs/patterns.md").write_text(PAGE)
    (root / "docs/staff/marking-patterns.md").write_text("# Marking\n")
    append(root / "course.yml", ENTRY)
    for command in ("new bank", "regen", "build"):
        subprocess.run([sys.executable, "-m", "coursepack", *command.split()], cwd=root, check=True)
    return root


@pytest.mark.slow
def test_the_site_and_the_starter(term, unzip, tmp_path):
    out = term / "out"
    assert not list((out / "site").rglob("*bank*"))
    assert "self" in (out / "staff-site/solutions/patterns/index.html").read_text()
    assert not (out / "site/solutions/patterns").exists()
    assert 'id="p1-rule-1"' in (out / "site/patterns/index.html").read_text()
    starter = unzip((out / "site/downloads/patterns-starter.zip").read_bytes(), tmp_path)
    starter /= "patterns-starter"
    packed = unzip((starter / "checks.pyz").read_bytes(), tmp_path / "checks") / "autograder"
    assert [path.name for path in packed.glob("checks/*/")] == ["patterns"]

    def check(*options):
        command = [sys.executable, "-S", "check.py", *options]
        return subprocess.run(command, cwd=starter, capture_output=True, text=True).stdout

    assert "Automatic score: 0 of 7" in check()
    shutil.copytree(term / "reference_solution/patterns", starter, dirs_exist_ok=True)
    assert "Automatic score: 7 of 7" in check()
    pricing = starter / "shop/pricing.py"
    pricing.write_text(pricing.read_text().replace("+ 50", "+ 60"))
    report = check("--html", "report.html")
    assert "`ledger.sales` is [130]" in report
    assert "The words of rule 1." in report and "/patterns/#p1-rule-1" in report
    assert "WithMilk.cost" in (starter / "report.html").read_text()
    assert "till.attach(ledger)" in check("--replay", re.search(r"--replay (\S+)", report)[1])


@pytest.mark.slow
def test_a_class_is_graded_and_marked(term, coursepack):
    team = shutil.copytree(term / "reference_solution/patterns", term / "class/one")
    append(team / "shop/till.py", "\n\nclass Receipt:\n    pass\n")
    shutil.copytree(team / "shop", term / "class/two")  # without its folder, or any document
    assert coursepack("batch", "patterns", "class", "--csv", "scores.csv", cwd=term).returncode == 0
    page = subprocess.check_output([sys.executable, "-c", TEAM_PAGE], cwd=term, text=True)
    assert "The diagram lacks Receipt" in page and "<h2>Observer</h2>" in page
    marks = term / "scores-marks.csv"
    marks.write_text(marks.read_text().replace(",,,,", ",2,1.5,,"))
    final = coursepack("gradebook", "patterns", "scores.csv", cwd=term).stdout
    assert [row["Final Score"] for row in csv.DictReader(io.StringIO(final))] == ["10.5", "8.5"]


@pytest.mark.slow
def test_verify_names_each_mistake_in_next_terms_copy(term, coursepack, tmp_path):
    root = tmp_path / "next"
    assert coursepack("init", root, cwd=term).returncode == 0
    assert coursepack("verify", "patterns", cwd=root).returncode == 0
    fault = re.search(
        r'(?s)faults/bank.yml"\n(.*?)```', (root / "docs/staff/adding.md").read_text()
    )
    unseen = "- {rule: B2, name: unseen, edits: [[bank.py, 'amount <= 0', 'amount == 0']]}"
    (root / "verification/faults/bank.yml").write_text(fault[1] + unseen)
    more = """
        @check("B4")
        def test_nothing():
            assert student.Account

        @check("B1")
        def forgotten():
            assert (student.Account, "a message")
    """
    (root / "reference_solution/bank/tests").mkdir()
    (root / "reference_solution/bank/tests/test_own.py").write_text("import bank\n")
    (root / "reference_solution/bank/Sample").write_text("a file that the solution names")
    append(root / "autograder/checks/bank/test_bank.py", textwrap.dedent(more))
    result = coursepack("verify", "bank", cwd=root)
    assert (result.returncode, result.stdout.count("WRONG")) == (1, 4)
    for remedy in ("needs a heading `### B4:", "It passes B4.", "No check of B2 caught this"):
        assert remedy in result.stdout
    for remedy in ("forgotten in", "this assert always passes", "uses Sample, which students"):
        assert remedy in result.stdout
    shutil.rmtree(root / "autograder/checks/bank")
    assert "needs its checks in" in coursepack("verify", "bank", cwd=root).stderr


@pytest.mark.slow
def test_an_upgrade_keeps_it(term, coursepack, tmp_path):
    root = shutil.copytree(term, tmp_path / "term", ignore=shutil.ignore_patterns("out", "class"))
    with zipfile.ZipFile(root / RECORD, "a") as record:
        record.comment = b"1.1.0 earlier"
    before = read_sources(root)
    assert coursepack("upgrade", cwd=root).returncode == 0
    assert read_sources(root) == before
    assert coursepack("verify", "bank", cwd=root).returncode == 0
