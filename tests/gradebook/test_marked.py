"""From batch's results and the marks file."""

import csv
import io
import json
import re
import shutil

import pytest

from autograder.faults import Failure
from autograder.report.outcome import CheckResult, LineResult, Outcome
from autograder.report.results_json import to_results
from coursepack.cli import main
from coursepack.records.marks import MarksFile

SCORES = """\
Name,SID,Email,Submission,Submission Time,Status,Code (17 pts),Score,Max Score,Failed Rules,Note,Report,Flags
Sample 1,001,one@example.edu,a,2030-09-21 16:00:00 Z,Graded,15.5,15.5,17,R7,For staff,r/a.txt,For staff
Sample 2,002,two@example.edu,a,2030-09-21 16:00:00 Z,Graded,15.5,15.5,17,R7,For staff,r/a.txt,For staff
Sample 3,003,three@example.edu,b,2030-09-18 20:00:00 -0600,Graded,17,17,17,,,r/b.txt,
Sample 4,004,four@example.edu,c,2030-09-18 20:00:00 -0600,Refused,0,0,17,,Java,r/c.txt,
Sample 5,005,five@example.edu,d,2030-09-18 20:00:00 -0600,Grader fault,,,17,,Disk full,r/d.txt,
"""  # noqa: E501
MARKS = """\
Submission,Code (3 pts),Diagram (10 pts),Adjustment,Comment,Marker
a,2.5,9,+1,Name the arrows.,For staff
b,3,,,
c,0,4,,
d,3,10,,
"""
FINALS = ["23.8", "23.8", "", "4", ""]


def column(rows, name):
    return [row[name] for row in rows]


def test_points_marks_and_adjustment_are_added_before_the_penalty(gradebook):
    status, rows, err = gradebook(SCORES, "two@example.edu,24", MARKS)
    assert column(rows, "Total Score") == ["28", "28", "", "4", ""]
    assert column(rows, "Late By (H:M:S)")[:3] == ["62:00:00", "38:00:00", "00:00:00"]
    assert column(rows, "Final Score") == ["23.8", "26.6", "", "4", ""]
    notes = ["Unmarked: no mark for Diagram", "Refused: the upload earned no automatic points"]
    assert column(rows, "Grade Note") == ["", "", *notes, "Not graded: Disk full"]
    assert (rows[0]["SID"], rows[0]["Submission Time"]) == ("001", "2030-09-21 10:00:00 -0600")
    assert (status, "no final score for b, d" in err) == (1, True)


def test_a_class_that_is_all_marked_ends_well(gradebook):
    assert gradebook(SCORES.partition("Sample 3")[0], marks=MARKS.partition("b,3")[0])[0] == 0


@pytest.mark.parametrize(
    ("scores", "marks"),
    [
        (
            SCORES.replace(",", ";").replace("15.5", "15,5"),
            MARKS.replace(",", ";").replace(".5", ",5"),
        ),
        (SCORES.upper(), f"Marks,,\n\n{MARKS}".encode("utf-16")),
        (SCORES.replace("2030-09-21 16:00:00 Z", "9/21/30 10:00"), MARKS.upper()),
    ],
)
def test_files_that_a_spreadsheet_saved_give_the_same_grades(gradebook, scores, marks):
    assert column(gradebook(scores, marks=marks)[1], "Final Score") == FINALS


@pytest.mark.parametrize(
    ("scores", "marks", "cause"),
    [
        (
            SCORES,
            MARKS.replace("2.5", "3.5"),
            "line 2: Code (3 pts) is 3.5, but must be from 0 to 3",
        ),
        (SCORES, MARKS.replace("2.5", "-1"), "must be from 0 to 3"),
        (SCORES, MARKS.replace("2.5", "2-May"), "'2-May', which is no number"),
        (SCORES, MARKS.replace("+1", "45000"), "Adjustment is 45000"),
        (SCORES, MARKS.replace("2.5,9", "2,5,9"), "7 cells, but the header has 6"),
        (SCORES, MARKS.replace("Adjustment", "Adj."), "no column 'Adjustment'"),
        (SCORES.replace("15.5", "155"), MARKS, "no number from 0 to 17"),
        (SCORES.replace(",17,R7", ",20,R7"), MARKS, "Is this the right assignment?"),
        (
            SCORES.replace(" 16:00:00 Z", ""),
            MARKS,
            "Submission Time '2030-09-21' is no date and time",
        ),
        (SCORES.replace("Flags", "Final Score"), MARKS, "'Final Score' already"),
    ],
)
def test_a_doubtful_cell_gives_its_cause_and_no_grades(gradebook, scores, marks, cause):
    status, rows, err = gradebook(scores, marks=marks)
    assert (status, rows) == (2, [])
    assert cause in err


def test_marks_that_count_for_nobody_are_named(gradebook):
    _, _, err = gradebook(SCORES, marks=MARKS.replace("Marker", "Old (2 pts)") + "e,1\n")
    assert "marks for 'e', but no such submission" in err
    assert "no share for the marks under 'Old (2 pts)'" in err


def test_a_saved_mark_that_a_spreadsheet_undid_is_named(gradebook, config, tmp_path):
    file = MarksFile(tmp_path / "grades.csv", config.assignments["rotla"], ["b"])
    file.save("b", {"Adjustment": "2"})
    assert "saved '2' as Adjustment of b" in gradebook(SCORES, marks=MARKS)[2]


@pytest.fixture
def report(tmp_path):
    """Team a's, with one failed check."""
    check = CheckResult(
        "R7.1", "Fights", "rules", 1, "Code", 1.5, Failure("x"), "R7: a tie", "R7.1"
    )
    outcome = Outcome(
        [check],
        [LineResult("Code", 15.5, 17, 3)],
        evidence={"E": ["For staff"]},
        flags=["For staff"],
    )
    (tmp_path / "grades-reports").mkdir()
    (tmp_path / "grades-reports/a.json").write_text(json.dumps(to_results(outcome)))


def test_feedback_has_the_teams_own_points_and_nothing_for_staff(gradebook, report, tmp_path):
    gradebook(SCORES, "email,hours,reason\ntwo@example.edu,24,For staff", MARKS)
    folder = tmp_path / "grades-feedback"
    assert {path.name for path in folder.glob("*.txt")} == {"a.txt", "c.txt"}
    text = " ".join((folder / "a.txt").read_text().split())
    for part in (
        "Code, by the checks 15.5 of 17 Code, by the staff 2.5 of 3 Diagram, by the staff 9 of 10",
        "Adjustment +1 Total 28 of 30",
        "the late penalty is 15%. Final score: 23.8 of 30 Sample 2:",
        "Name the arrows.",
        "R7.1 Fights (cost 1.5) R7: a tie",
    ):
        assert part in text
    assert "For staff" not in text

    (folder / "mine.txt").touch()
    gradebook(SCORES, marks=MARKS.replace("c,0", "c,"))
    assert {path.name for path in folder.glob("*.txt")} == {"a.txt", "mine.txt"}


WITH_REASONS = "Submission,Code (3 pts),Diagram (10 pts),Adjustment,Comment,Deductions: Diagram,Overruled Checks\n"  # noqa: E501


@pytest.mark.parametrize(
    ("mark", "said"),
    [
        ("7", "Diagram, minus 1: Thin.\nDiagram, minus 2: Links.\nOurs."),
        ("8", "Diagram: Thin.\nDiagram: Links.\nOurs."),
        ("10", "Ours."),
    ],
)
def test_deductions_never_contradict_the_mark(gradebook, tmp_path, mark, said):
    new = f'{WITH_REASONS}a,3,{mark},,Ours.,"minus 1: Thin.\nminus 2: Links."'
    old = f'{MARKS.splitlines()[0]}\na,3,{mark},,"Diagram, minus 1: Thin.\nOurs.\nDiagram, minus 2: Links."'  # noqa: E501
    for marks in (new, old):
        row = gradebook(SCORES, marks=marks)[1][0]
        assert (row["Comment"], float(row["Total Score"])) == (said, 18.5 + int(mark))
        text = (tmp_path / "grades-feedback/a.txt").read_text()
        assert text.partition("From the staff")[2].split() == said.split()


def test_an_overruled_check_costs_nothing_and_is_not_paid_twice(gradebook, report, tmp_path):
    marks = f"{WITH_REASONS}a,3,10,1.5,,,plus 1.5: R7.1 Fights."
    assert "now costs" not in gradebook(SCORES, marks=marks)[2]
    text = (tmp_path / "grades-feedback/a.txt").read_text()
    assert "R7.1 Fights (overruled by the staff: cost 0)" in text and "a tie" not in text
    err = gradebook(SCORES, marks=marks.replace("R7.1", "R8.1"))[2]
    assert "1.5 for the overruled R8.1, which now costs 0" in err


OWN = "Email,Points,Reason\nTWO@example.edu,-8,Did little\nnobody@example.edu,1,\n"


def test_one_students_adjustment_comes_before_the_penalty_and_is_theirs_alone(gradebook, tmp_path):
    _, rows, err = gradebook(SCORES, marks=MARKS.replace("Name the", "- Name the"), adjustments=OWN)
    assert column(rows, "Total Score")[:2] == ["28", "20"]
    assert column(rows, "Final Score") == ["23.8", "17", "", "4", ""]
    assert (rows[1]["Student Adjustment"], rows[1]["Adjustment Reason"]) == ("-8", "Did little")
    assert "adjustment for nobody@example.edu was not applied: no row" in err
    folder = tmp_path / "grades-feedback"
    with (folder / "mail-merge.csv").open(encoding="utf-8-sig", newline="") as stream:
        one, two, four = csv.DictReader(stream)
    assert list(one) == ["Name", "Email", "Subject", "Message"]
    assert (two["Name"], four["Email"]) == ("Sample 2", "four@example.edu")
    assert "-8  Did little" in two["Message"] and "Final score: 17 of 30" in two["Message"]
    for text in (one["Message"], (folder / "a.txt").read_text()):
        assert "Final score: 23.8" in text and "Name the arrows" in text
        assert not re.search("Did little|: 17 of|For staff|\n'", text)


@pytest.mark.parametrize(
    ("rows", "status", "cause"),
    [
        ("one@example.edu,2-Jan,x", 2, "line 2: Points is '2-Jan'"),
        ("one@example.edu,31,x", 2, "from -30 to 30"),
        ("Sample 1,1,x", 2, "no e-mail address"),
        ("one@example.edu,1,x\none@example.edu,1,x", 2, "repeats one above"),
        ("one@example.edu,1,5,x", 2, "4 cells"),
        ("three@example.edu,1,x", 1, "that student has no score"),
    ],
)
def test_an_adjustment_in_doubt_is_named(gradebook, rows, status, cause):
    found, _, err = gradebook(SCORES, marks=MARKS, adjustments=f"Email,Points,Reason\n{rows}")
    assert (found, cause in err) == (status, True)


def test_results_of_the_first_release_open_and_can_be_regraded(first_release, tmp_path, capsys):
    export = tmp_path / "export"
    shutil.copytree(
        first_release.tree / "reference_solution/guessing_game", export / "submission_1"
    )
    (export / "submission_metadata.yml").write_text(
        "submission_1:\n  :submitters:\n  - :name: Sample 1\n  :created_at: 2001-01-01 19:00 Z\n"
    )
    scores = str(tmp_path / "scores.csv")
    batch = ["batch", "guessing_game", str(export), "--csv", scores, "--unconfined"]
    first_release.run(*batch)

    assert main(["gradebook", "guessing_game", scores]) == 0
    [row] = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert (row["Name"], row["Final Score"], row["Grade Note"]) == ("Sample 1", "20", "")
    assert "Final score: 20 of 20" in (tmp_path / "scores-feedback/submission_1.txt").read_text()
    assert main(["gradebook", "written", scores]) == 2
    assert "results of guessing_game, not written" in capsys.readouterr().err
    assert main(batch) == 0
    assert "No score moved" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("heading", "cells", "remark"),
    [
        ("Applies to", ["GuessingGame", "RotLA"], ""),
        ("Which assignment?", ["guessing_game", "all"], ""),
        ("Status", ["Denied: no reason given", "Approved"], "passed over"),
        ("Approved", ["not yet", ""], "'' is neither yes nor no"),
    ],
)
def test_an_extension_for_other_work_or_not_granted_is_left_out(gradebook, heading, cells, remark):
    text = f"email,hours,{heading}\none@example.edu,24,{cells[0]}\ntwo@example.edu,24,{cells[1]}"
    _, rows, err = gradebook(SCORES, text, MARKS)
    assert column(rows, "Extension (hours)")[:2] == ["", "24"]
    assert remark in err


def test_points_typed_under_a_rubric_line_of_the_scores_are_named(gradebook):
    assert "add up" not in gradebook(SCORES, marks=MARKS)[2]
    _, _, err = gradebook(SCORES.replace("Graded,17,", "Graded,20,"), marks=MARKS)
    assert "on line 4 do not add up to its Score" in err
