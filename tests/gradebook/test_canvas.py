import pytest

GRADES = """\
Name,SID,Email,Total Score,Status,Lateness (H:M:S)
By SID,001,one@example.edu,20,Graded,60:00:00
By address,,two@example.edu,27.5,Graded,0
By login,,three@example.edu,26,Graded,0
Excused,004,four@example.edu,5,Graded,0
Unmarked,005,five@example.edu,5,Ungraded,0
Dropped,006,six@example.edu,30,Graded,0
"""
COLUMN = "Project 2.2: RotLA (102)"
EXPORT = f"""\
Student,ID,SIS User ID,SIS Login ID,Section,Project 2.1 (101),{COLUMN},Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,20.00,30.00,(read only)
"1, Sample",11,1,s1,A,1.00,,5
"2, Sample",12,,Two@example.edu,A,1.00,3.00,5
"3, Sample",13,,three,A,1.00,N/A,5
"4, Sample",14,004,four,A,1.00,EX,5
"5, Sample",15,005,five,A,1.00,12.00,5
"7, Sample",17,007,seven,A,1.00,12.00,5
"Student, Test",99,,0a1b,A,,,
"""


@pytest.mark.parametrize(
    "export",
    [EXPORT, "\ufeff" + EXPORT.replace(",", ";").replace("; ", ", ").replace(".00", ",00")],
)
def test_only_this_assignments_matched_scores_are_set(gradebook, export):
    status, rows, err = gradebook(GRADES, canvas=export)
    assert list(rows[0]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", COLUMN]
    assert {row["ID"]: row[COLUMN] for row in rows} == {
        "11": "17",
        "12": "27.5",
        "13": "26",
        "14": "EX",
    }
    assert (status, rows[0]["Student"]) == (1, "1, Sample")
    assert "Dropped (six@example.edu) is in the grades, but not in Canvas" in err
    assert "7, Sample (seven) is in Canvas, but not in the grades" in err
    assert "5, Sample (five) has no final score" in err
    assert "3, Sample (three) has N/A in Canvas, which will drop the score of 26" in err
    assert "Test" not in err


@pytest.mark.parametrize("title", ["RotLA", "project 2.2", "Project 2.2 - RotLA", "P3: RotLA"])
def test_the_column_may_go_by_a_part_of_the_title(gradebook, title):
    rows = gradebook(GRADES, canvas=EXPORT.replace(COLUMN, f"{title} (102)"))[1]
    assert rows[0][f"{title} (102)"] == "17"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (COLUMN, "RotLA quiz (102)", "no assignment is called"),
        (COLUMN, "Project 22 (102)", "no assignment is called"),
        ("Project 2.1 (101)", "Project 2.2: RotLA (101)", "several assignments are called"),
        (EXPORT, GRADES, "that Canvas's gradebook exports"),
    ],
)
def test_a_column_is_never_guessed(gradebook, old, new, cause):
    status, rows, err = gradebook(GRADES, canvas=EXPORT.replace(old, new))
    assert (status, rows, cause in err) == (2, [], True)


@pytest.mark.parametrize(
    ("grades", "warning"),
    [
        (GRADES.replace("001,one", "001,seven"), "matches 1, Sample and 7, Sample"),
        (GRADES.replace("006", "001"), "has 2 different grades"),
    ],
)
def test_a_student_in_doubt_gets_no_score(gradebook, grades, warning):
    _, rows, err = gradebook(grades, canvas=EXPORT)
    assert ([row["ID"] for row in rows], warning in err) == (["12", "13", "14"], True)


def test_other_points_in_canvas_are_found(gradebook):
    assert "has 100 points in Canvas" in gradebook(GRADES, canvas=EXPORT.replace("30.00", "100"))[2]


def test_a_namesakes_address_does_not_outweigh_another_sid(gradebook):
    grades = GRADES.replace("six@example.edu", "seven@elsewhere.example")
    _, rows, err = gradebook(grades, canvas=EXPORT)
    assert "17" not in [row["ID"] for row in rows]
    assert "(seven@elsewhere.example) is in the grades, but not in Canvas" in err
    other_ids = EXPORT.replace(",1,s1", ",u1,s1").replace(",00", ",u")
    assert gradebook(grades, canvas=other_ids)[1][-1][COLUMN] == "30"
