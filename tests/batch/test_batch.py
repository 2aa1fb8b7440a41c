"""The whole command. A stand-in grader supplies only what the real one cannot be made to do."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import pytest
import yaml

from autograder.faults import Failure
from autograder.report.outcome import CheckResult, LineResult, Outcome
from coursepack.batch import grading
from coursepack.batch.summary import score_bands
from coursepack.batch.workers import cores
from coursepack.cli import main
from coursepack.commands import batch
from coursepack.records.results import read_results

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "reference_solution" / "guessing_game"
MARKUP = "<script>alert(1)</script>\x1b[2J"


def run(source, scores, *options):
    return main(["batch", "guessing_game", str(source), "--csv", str(scores), *options])


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links |= {value for name, value in attrs if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def export(tmp_path):
    """A team that is right, one wrong, one with no solution, and one with no folder."""
    folder = tmp_path / "export" / "assignment_1_export"
    for number in (1, 2):
        shutil.copytree(REFERENCE, folder / f"submission_{number}")
    wrong = folder / "submission_2" / "guessing_game.py"
    wrong.write_text(wrong.read_text().replace("Getting Colder", "Getting Warmer"))
    (folder / "submission_3").mkdir()
    (folder / "submission_3" / "GuessingGame.java").write_text("class GuessingGame {}")
    teams = [["Sámple Student 1", "Sample Student 2"], ["=1+1"], [MARKUP], ["Sample Student 5"]]
    metadata = {
        f"submission_{number}": {":submitters": [{":name": name, ":sid": "007"} for name in team]}
        for number, team in enumerate(teams, 1)
    }
    (folder / "submission_metadata.yml").write_text(yaml.dump(metadata))
    return folder.parent


def test_an_export_gives_a_row_a_student_a_report_a_submission_and_a_page(export, tmp_path, capsys):
    archive = shutil.make_archive(str(export), "zip", export)
    assert run(archive, tmp_path / "scores.csv", "--unconfined") == 1
    right, partner, wrong, java, absent = rows = read_rows(tmp_path / "scores.csv")

    assert (right["Name"], right["SID"], wrong["Name"]) == ("Sámple Student 1", "007", "'=1+1")
    assert partner == right | {"Name": "Sample Student 2"}
    assert [row["Status"] for row in rows[1:]] == ["Graded", "Graded", "Refused", "Not graded"]
    assert [row["Score"] for row in (right, java, absent)] == [right["Max Score"], "0", ""]
    assert (right["Failed Rules"], wrong["Failed Rules"]) == ("", "G7")
    lines = [float(points) for name, points in wrong.items() if name.endswith(" pts)")]
    assert sum(lines) == pytest.approx(float(wrong["Score"]), abs=0.001)
    assert 0 < sum(lines) < float(wrong["Max Score"])
    assert "Java" in java["Note"]
    assert "no folder" in absent["Note"]

    report = tmp_path / wrong["Report"]
    assert "G7" in report.read_text()
    results = json.loads(report.with_suffix(".json").read_text())
    assert results["score"] == pytest.approx(float(wrong["Score"]))

    out, err = capsys.readouterr()
    page = Page(tmp_path / "scores.html")
    for text in (out, page.text):
        assert "Submissions graded: 2 of 4. Students: 5." in text
        assert "G7" in text.partition("Rules failed most")[2][:60]
    assert "Grading: 4/4, 00:00:00 left" in err
    assert "<script>alert(1)" in page.text
    assert "script" not in page.tags
    assert "<td" not in page.text
    assert [(tmp_path / link).is_file() for link in page.links] == [True] * 3

    assert run(export, tmp_path / "again" / "scores.csv", "--unconfined") == 1
    assert read_rows(tmp_path / "again" / "scores.csv") == rows


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_keeps_finished_reports_and_the_earlier_results(tmp_path, number):
    for student in range(10 * cores()):
        shutil.copytree(REFERENCE, tmp_path / "class" / f"sample-{student}")
    (tmp_path / "scratch").mkdir()
    (tmp_path / "scores.csv").write_text("Failed Rules,earlier")
    command = "import sys; from coursepack.cli import main; sys.exit(main())"
    arguments = ["batch", "guessing_game", tmp_path / "class", "--csv", tmp_path / "scores.csv"]
    with subprocess.Popen(
        [sys.executable, "-c", command, *arguments, "--unconfined"],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(tmp_path / "scratch")},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not list(tmp_path.glob("scores-reports-*/*.txt")):
            time.sleep(0.02)
        os.killpg(process.pid, number)  # to the whole group, as a terminal does
        _, err = process.communicate()

    [kept] = tmp_path.glob("scores-reports*")
    assert process.returncode == 2
    assert f"interrupted. The finished reports are in {kept}" in err
    assert (tmp_path / "scores.csv").read_text() == "Failed Rules,earlier"
    reports = [json.loads(path.read_text()) for path in kept.glob("*.json")]
    assert {test["status"] for report in reports for test in report["tests"]} == {"passed"}
    assert not list((tmp_path / "scratch").iterdir())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Makes a folder of submissions, on which a stand-in grader acts out each one's name."""

    def grade(settings, path):
        if path.name == "dies":
            os.kill(os.getpid(), signal.SIGKILL)
        if path.name == "raises":
            raise ValueError(MARKUP)
        lines = [LineResult(line.title, 1, 2, 3) for line in settings.rubric]
        return Outcome([], lines, flags=[f"Flag {MARKUP}\udc80"], grader_fault=path.name == "fault")

    def make(*names):
        for name in names:
            (tmp_path / "class" / name).mkdir(parents=True)
            (tmp_path / "class" / name / "guessing_game.py").touch()
        return tmp_path / "class"

    monkeypatch.setattr(grading, "grade", grade)
    monkeypatch.setattr(batch, "confinement_gap", lambda: None)
    return make


def test_a_failure_of_the_graders_stops_nobody_and_is_no_zero(folder, tmp_path, capsys):
    assert run(folder("dies", "fault", "fine", "raises"), tmp_path / "scores.csv") == 1
    assert [(row["Status"], row["Score"]) for row in read_rows(tmp_path / "scores.csv")] == [
        ("Not graded", ""),
        ("Grader fault", ""),
        ("Graded", "2"),
        ("Not graded", ""),
    ]
    assert "raises: Not graded. The grader failed: ValueError" in capsys.readouterr().out


def test_a_flag_is_on_the_page_as_text(folder, tmp_path):
    assert run(folder("fine"), tmp_path / "scores.csv") == 0
    page = Page(tmp_path / "scores.html")
    assert r"Flag <script>alert(1)</script>\x1b[2J\udc80" in page.text
    assert "script" not in page.tags


@pytest.mark.parametrize("name", ["scores.csv", "out/scores.csv"])
def test_a_second_run_replaces_the_first_and_does_not_grade_its_output(folder, name):
    source = folder("one", "two")
    assert run(source, source / name) == 0
    shutil.rmtree(source / "two")
    assert run(source, source / name) == 0
    assert [row["Name"] for row in read_rows(source / name)] == ["one"]
    index = json.loads(
        (source / name).with_name("scores-reports").joinpath("index.json").read_text()
    )
    assert (index["format"], index["assignment"]) == (1, "guessing_game")
    assert index["files"] == ["one.json", "one.txt", "one.zip"]


def test_a_failure_while_writing_leaves_the_earlier_run_whole(folder, tmp_path, monkeypatch):
    def half_a_page(*arguments):
        yield "<html>"
        raise OSError("No space left on device")

    run(folder("one"), tmp_path / "out" / "scores.csv")
    earlier = contents(tmp_path / "out")
    monkeypatch.setattr(batch, "render_page", half_a_page)
    assert run(folder("two"), tmp_path / "out" / "scores.csv") == 2
    now = contents(tmp_path / "out")
    assert {path: now[path] for path in earlier} == earlier
    assert {path.stem for path in now.keys() - earlier.keys()} == {"one", "two"}


def test_the_staffs_own_files_among_the_reports_are_not_deleted(folder, tmp_path, capsys):
    run(folder("one"), tmp_path / "scores.csv")
    (tmp_path / "scores-reports" / "notes.txt").write_text("mine")
    assert run(folder("two"), tmp_path / "scores.csv") == 2
    assert "did not write notes.txt" in capsys.readouterr().err
    assert (tmp_path / "scores-reports" / "notes.txt").read_text() == "mine"


def test_the_staffs_own_page_is_not_replaced(folder, tmp_path, capsys):
    (tmp_path / "index.html").write_text("<title>Marking notes</title>")
    assert run(folder("one"), tmp_path / "index.csv") == 2
    assert "index.html would be replaced, but batch did not write it" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "<title>Marking notes</title>"


def test_without_confinement_it_goes_on_only_when_told_to(folder, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(batch, "confinement_gap", lambda: "no Landlock")
    source = folder("one")
    assert run(source, tmp_path / "scores.csv") == 2
    assert "--unconfined" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [source]
    assert run(source, tmp_path / "scores.csv", "--unconfined") == 0
    assert "not confined (no Landlock)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "scores", "cause"),
    [
        ("absent", "scores.csv", "No such file"),
        ("empty", "scores.csv", "holds no submissions"),
        ("class/one/guessing_game.py", "scores.csv", "no readable zip"),
        ("class", "scores.html", "--csv needs a name"),
        ("class", "empty", "--csv needs a name"),
    ],
)
def test_a_mistake_gets_one_line(folder, tmp_path, capsys, source, scores, cause):
    folder("one")
    (tmp_path / "empty").mkdir()
    assert run(tmp_path / source, tmp_path / scores) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_score_on_an_edge_is_in_the_band_above():
    bands = [band for band in score_bands([0, 5.09, 5.1, 16.99, 17, 17], 17) if band[1]]
    assert bands == [
        ("17", 2),
        ("15.3 to under 17", 1),
        ("5.1 to under 6.8", 1),
        ("3.4 to under 5.1", 1),
        ("0 to under 1.7", 1),
    ]


def test_marks_outlive_a_regrade_and_changed_files_are_named_until_they_are_marked_again(
    folder, tmp_path, capsys
):
    source, scores, marks = folder("007", "two"), tmp_path / "s.csv", tmp_path / "s-marks.csv"

    def changed():
        assert run(source, scores) == 0
        rows = [row["Name"] for row in read_rows(scores) if "changed after" in row["Note"]]
        assert capsys.readouterr().out.count("changed after they were marked") == len(rows)
        main(["gradebook", "guessing_game", str(scores)])
        assert capsys.readouterr().err.count("changed after they were marked") == len(rows)
        return rows

    assert changed() == []
    marks.write_text("Submission;Adjustment;Comment\n7;1,5;Good\ntwo;;\n")
    for name in ("007", "two"):
        (source / name / "README.md").write_text("new")
    folder("three")
    assert changed() == changed() == ["007"]
    assert marks.read_text().splitlines()[1:] == ["7;1,5;Good", "two;;", "three;;"]
    marks.write_text("Submission,Adjustment,Comment\n007,1.50,Good\n")
    assert changed() == ["007"]
    marks.write_text("Submission,Adjustment,Comment\n007,2,Good\n")
    assert changed() == []


def test_marks_for_a_missing_submission_are_questioned_when_it_comes(folder, tmp_path, capsys):
    source, scores = folder("one"), tmp_path / "s.csv"
    (source / "submission_metadata.yml").write_text(
        "one:\n  :submitters: []\ntwo:\n  :submitters: []"
    )
    assert run(source, scores) == 1
    (tmp_path / "s-marks.csv").write_text("Submission,Adjustment,Comment\ntwo,0,Nothing came.\n")
    run(source, scores)
    assert "changed after" not in capsys.readouterr().out
    folder("two")
    assert run(source, scores) == 0
    assert "two: Its files changed after they were marked" in capsys.readouterr().out


@pytest.mark.slow
def test_a_regrade_names_who_moved_on_which_rules_and_a_crash_counts_once(tmp_path, capsys):
    for name in ("one", "two"):
        shutil.copytree(REFERENCE, tmp_path / "class" / name)
    (tmp_path / "class/two/guessing_game.py").write_text("1 / 0")
    wrong = tmp_path / "class/one/guessing_game.py"
    wrong.write_text(wrong.read_text().replace("Getting Colder", "Getting Warmer"))
    run(tmp_path / "class", tmp_path / "scores.csv", "--unconfined")
    failed_most = capsys.readouterr().out.partition("Rules failed most\n")[2].partition("\n\n")[0]
    assert sorted(line.split()[0] for line in failed_most.splitlines()) == ["Crash", "G7"]
    before = read_rows(tmp_path / "scores.csv")[0]["Score"]

    shutil.copytree(REFERENCE, wrong.parent, dirs_exist_ok=True)
    (tmp_path / "scores-marks.csv").write_text("Submission,Adjustment,Comment\none,1\ntwo,1\n")
    run(tmp_path / "class", tmp_path / "scores.csv", "--unconfined")
    moved = capsys.readouterr().out.partition("Since the last run\n")[2].partition("\n\n")[0]
    assert moved.splitlines() == [
        f"  one: {before} to 20 (G7 +{20 - float(before):g}), with other files",
        "  one: is its Adjustment of 1 still meant?",
    ]


@pytest.mark.parametrize("packed", [False, True])
def test_a_staff_marked_assignment_is_listed_with_its_files(tmp_path, packed):
    source = tmp_path / "class"
    (source / "two").mkdir(parents=True)
    (source / "one.pdf").write_text("first")
    (source / "two/answers.pdf").write_text("second")
    (source / "submission_metadata.yml").write_text(
        "one.pdf:\n  :created_at: 2001-01-01 19:00:00 Z"
    )
    source = shutil.make_archive(str(source), "zip", source) if packed else source
    assert main(["batch", "written", str(source), "--csv", str(tmp_path / "w.csv")]) == 0
    rows = read_rows(tmp_path / "w.csv")
    assert [(row["Submission"], row["Status"]) for row in rows] == [
        ("one.pdf", "Handed in"),
        ("two", "Handed in"),
    ]
    assert rows[0]["Submission Time"] == "2001-01-01 12:00:00 -0700"
    assert "Design by contract (5 pts)" in read_rows(tmp_path / "w-marks.csv")[1]
    results = read_results(tmp_path / "w.csv")
    copies = [zipfile.Path(results.files(entry)) for entry in results.entries.values()]
    assert [(file.name, file.read_text()) for copy in copies for file in copy.iterdir()] == [
        ("one.pdf", "first"),
        ("answers.pdf", "second"),
    ]


def test_another_assignments_results_are_not_replaced(folder, tmp_path, capsys):
    source, scores = folder("one"), tmp_path / "scores.csv"
    run(source, scores)
    earlier = contents(tmp_path)
    assert main(["batch", "rotla", str(source), "--csv", str(scores)]) == 2
    assert "has the results of guessing_game" in capsys.readouterr().err
    assert contents(tmp_path) == earlier
    shutil.rmtree(tmp_path / "scores-reports")
    assert main(["batch", "rotla", str(source), "--csv", str(scores)]) == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",2,20,", ",5,20,", "changed the Score on line 2"),
        ("\n", ",Mine\n", "column 'Mine'"),
        ("Graded,1,", "Graded,9,", "(16 pts) on line 2"),
    ],
)
def test_what_staff_typed_into_the_scores_is_not_erased(folder, tmp_path, capsys, old, new, cause):
    source, scores = folder("one"), tmp_path / "scores.csv"
    run(source, scores)
    scores.write_text(typed := scores.read_text().replace(old, new))
    assert (run(source, scores), scores.read_text()) == (2, typed)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("assignment", "old", "new"),
    [("written", "in,0,", "in,18,"), ("guessing_game", "Not graded,,,,", "Graded,,,12,")],
)
def test_a_score_typed_where_no_check_ran_is_not_erased(folder, tmp_path, assignment, old, new):
    scores = tmp_path / "scores.csv"
    command = ["batch", assignment, str(folder("raises")), "--csv", str(scores)]
    assert main(command) == main(command) != 2
    scores.write_text(typed := scores.read_text().replace(old, new))
    assert (main(command), scores.read_text()) == (2, typed)


def test_a_new_weight_lists_only_those_whose_total_or_verdicts_moved(
    folder, tmp_path, capsys, monkeypatch
):
    source = folder("right", "some", "swapped", "wrong")

    def regrade(weights, swapped):
        def grade(settings, path):
            failing = {"right": [], "some": ["G1"], "swapped": [swapped], "wrong": weights}
            title, checks = settings.rubric[0].title, []
            for rule, worth in weights.items():
                failure = Failure("wrong", rule=rule) if rule in failing[path.name] else None
                checks.append(CheckResult(rule, rule, "game", 1, title, worth, failure, "", rule))
            lines = [LineResult(line.title, 0, 0, 0) for line in settings.rubric[1:]]
            earned = sum(check.score for check in checks)
            return Outcome(checks, [LineResult(title, earned, 16, 0), *lines])

        monkeypatch.setattr(grading, "grade", grade)
        run(source, tmp_path / "scores.csv")
        return capsys.readouterr().out.partition("Since the last run\n")[2].partition("\n\n")[0]

    regrade({"G1": 4, "G2": 6, "G3": 6}, swapped="G2")
    assert regrade({"G1": 6, "G2": 4, "G3": 6}, swapped="G3").splitlines() == [
        "  some: 12 to 10 (G1 -2)",
        "  swapped: 10 to 10 (G2 +6, G3 -6)",
    ]


def test_a_regrade_names_a_time_that_moved(folder, tmp_path, capsys):
    source = folder("one")
    for moment in ("2001-01-01 19:00 Z", "2001-01-01 12:00 -0700", "2001-01-02 19:00 Z"):
        assert "and not" not in capsys.readouterr().out
        (source / "submission_metadata.yml").write_text(f"one:\n  :created_at: {moment}")
        run(source, tmp_path / "scores.csv")
    assert "in 2001-01-02 12:00:00 -0700, and not 2001-01-01 12:00" in capsys.readouterr().out


def test_a_collected_teams_projects_are_not_taken_for_students(folder, tmp_path, capsys):
    source = folder("team/Project2", "team/Project3", ".collect")
    assert run(source / "team", tmp_path / "scores.csv") == 2
    assert "one team's work" in capsys.readouterr().err


def test_git_ignores_what_the_manuals_commands_write(course_copy):
    subprocess.run(["git", "init", "-q", course_copy], check=True)
    names = ["grades/a.csv", "scores.csv", "scores.html", "final.csv", "x/s-reports/a.txt"]
    for folder in (ROOT, course_copy):
        command = ["git", "check-ignore", "--no-index", *names, "course.yml"]
        assert subprocess.check_output(command, cwd=folder, text=True).split() == names
