"""Forms' exports, and students who send them more than once. The exports are model-written."""

import pytest

from coursepack.collect.form import read_form
from coursepack.errors import CourseError
from coursepack.records.roster import Student
from tests.collect.conftest import DUE

URL = "https://github.com/sample/a"
HEADER = "Timestamp,Name,SID,Email,Repository\n"
ANA, BO = "Sample Ána,001,ana@example.edu", "Sample Bo,002,bo@example.edu"


@pytest.fixture
def read(tmp_path):
    def run(*lines):
        (tmp_path / "form.csv").write_text("\n".join(lines))
        return read_form(tmp_path / "form.csv", DUE)

    return run


@pytest.mark.parametrize(
    "lines",
    [
        (
            "Timestamp,Username,Your name,Student ID,Repository URL,Folder (optional),Commit",
            f"2030/09/18 9:58:01 PM AST,s@example.edu,Sample,007,{URL},p2,N/A",
        ),
        (
            "ID,Start time,Completion time,Email,Name,Student ID,Repository,Folder",
            f"1,9/18/30 19:50:00,9/18/30 19:58:01,s@example.edu,Sample,007,{URL},p2",
        ),
        (
            "Id,Start time,Completion time,Email,Name,Your name,Email2,SID,Repository,Folder",
            f"1,9/18/30 19:50:00,9/18/30 19:58:01,anonymous,,Sample,s@example.edu,007,{URL},p2",
        ),
        (
            "Timestamp;Email Address;What is your name, in full?;Your student ID number;"
            "Your GitHub username;Your partner's full name;Link to your repository or its folder;"
            "Which folder of the repository, if any?",
            f"9/18/2030 19:58:01;s@example.edu;Sample;007;sample;N/A;{URL};p2",
        ),
        (
            "Submitted,ID,Name,Username,Email,Repository,Folder",
            f"2030-09-18 19:58:01,007,Sample,sample,s@example.edu,{URL},p2",
        ),
    ],
)
def test_an_export_is_read_as_it_was_downloaded(read, lines):
    [row], _ = read(*lines)
    assert row.student == Student("Sample", "007", "s@example.edu")
    assert (row.repository, row.folder, row.commit, row.doubts) == (URL, "p2", "", [])
    assert (DUE - row.submitted).total_seconds() == 119


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Path to your class diagram", "docs/uml.png"),
        ("Directory ID", "s12"),
        ("Is your work in a subfolder?", "No it is not"),
        ("What percentage of the work did you do?", "50"),
        ("How much time did it take?", "12 hours"),
        ("Link to your demo video", "https://example.edu/v"),
        ("Username", "other@example.edu"),
        ("TA email", "staff@example.edu"),
        ("Team name", "Raiders"),
        ("Team members", "Sample"),
    ],
)
def test_another_question_changes_nothing(read, heading, cell):
    [row], _ = read(f"{heading},Name,Student email,Your GitHub repo", f"{cell},Sample,s12,{URL}")
    assert (row.student, row.repository) == (Student("Sample", "", "s12"), URL)
    assert (row.folder, row.commit, row.doubts) == ("", "", [])


@pytest.mark.parametrize(
    ("heading", "cell"), [("Student 2 email", "bo@example.edu"), ("Team members", '"Sample, Bo"')]
)
def test_a_teammate_without_a_row_is_in_doubt(read, heading, cell):
    [row], _ = read(f"Name,Email,Repository,{heading}", f"Sample,s@example.edu,{URL},{cell}")
    assert "names bo" in row.doubts[0].lower()


def test_a_winter_zone_in_summer_is_in_doubt_where_it_makes_work_late(read):
    rows, _ = read(HEADER, *(f"2030-09-18 {at} MST,{ANA},{URL}" for at in ("10:00", "19:30")))
    assert [bool(row.doubts) for row in rows] == [False, True]


def test_the_number_of_a_response_is_no_sid(read):
    [row], _ = read(
        "ID,Start time,Completion time,Email,Repository", f"1,,9/18/30 19:58,s@example.edu,{URL}"
    )
    assert row.student.sid == ""


def test_two_columns_that_could_be_one_are_named(read):
    with pytest.raises(CourseError, match="both 'Link to work' and 'Link to video' could be Rep"):
        read("Email,Link to work,Link to video", f"s@example.edu,{URL},https://example.edu/v")


def test_what_was_not_read_is_named(read):
    [row], warnings = read(
        "Email,Repository,Commit hash (optional),Handed in when?,Partner's e-mail",
        "a@example.edu,r,abcd,at 19:58,b@example.edu",
    )
    assert row.commit == "abcd"
    assert row.doubts == [
        "Its answer to 'Handed in when?' was passed over, and may be its Submitted.",
        "Line 2 names b@example.edu, who has no row and so gets no grade.",
    ]
    assert warnings == [
        "the column 'Handed in when?' was passed over. Is it Submitted?",
    ]


@pytest.fixture
def send(repository, collect_file):
    """Rows of a time in September, a student and a repository. Gives the status and the rows."""
    for name in "ab":
        repository(name).commit(-50)

    def run(*rows):
        lines = (f"{f'2030-09-{at}' if at else ''},{who},{repo}\n" for at, who, repo in rows)
        return collect_file(HEADER + "".join(lines))

    return run


@pytest.mark.parametrize("first", ["repos/a", "repos/mistyped", "see: my e-mail", ""])
@pytest.mark.parametrize("order", [1, -1])
def test_a_students_latest_row_counts(send, first, order):
    status, [row] = send(*[("18 10:00", ANA, first), ("18 11:00", ANA, "repos/b")][::order])
    assert (status, row["Submission"], row["Doubts"]) == (0, "b", "")
    assert "counts for ana@example.edu, and not line" in row["Note"]


def test_a_student_who_changes_teams_leaves_the_other_its_hand_in(send):
    _, rows = send(
        ("18 10:00", ANA, "repos/a"), ("19 09:00", BO, "repos/a"), ("18 11:00", ANA, "repos/b")
    )
    assert [(row["SID"], row["Submission"], row["Submission Time"][8:16]) for row in rows] == [
        ("002", "a", "18 10:00"),
        ("001", "b", "18 11:00"),
    ]


@pytest.mark.parametrize(
    ("time", "second", "taken", "doubt"),
    [
        ("30 10:00", "repos/b", "a", "came after late work closed"),
        ("18 11:00", "see: my e-mail", "a", "gives no address"),
        ("21 11:00", "repos/b", "b", "which was on time"),
    ],
)
def test_a_second_row_that_may_cost_the_student_is_in_doubt(send, time, second, taken, doubt):
    _, [row] = send(("18 10:00", ANA, "repos/a"), (time, ANA, second))
    assert (row["Submission"], doubt in row["Doubts"]) == (taken, True)


@pytest.mark.parametrize("page", ["/tree/mian", "/tree/main/p1", "/commit/0123abc"])
def test_a_student_can_mend_the_end_of_an_address(send, page):
    _, [row] = send(("18 10:00", ANA, f"repos/a{page}"), ("18 11:00", ANA, "repos/a"))
    assert (row["Status"], row["Folder"], "not line 2" in row["Note"]) == ("Collected", "", True)


def test_a_teammate_who_did_not_mend_the_address_is_in_doubt(send):
    _, rows = send(
        ("18 10:00", ANA, "repos/a"), ("18 10:00", BO, "repos/a"), ("18 11:00", ANA, "repos/b")
    )
    assert "ana@example.edu gave this repository too" in rows[0]["Doubts"]


def test_a_name_that_is_not_kept_is_in_doubt_unless_it_is_a_short_form(send):
    def names(*two):
        return send(
            *((f"18 1{n}:00", f"{each},a@example.edu", "repos/a") for n, each in enumerate(two))
        )

    status, [row] = names("Al Sample,", "Alice Sample,")
    assert (status, row["Name"]) == (0, "Alice Sample")
    status, [row] = names("Al Sample,1", "Bo Sample,1")
    assert (status, "Al Sample" in row["Doubts"]) == (1, True)


def test_rows_without_a_time_cannot_be_put_in_order(send):
    status, rows = send(("", ANA, "repos/a"), ("", ANA, "repos/b"))
    assert (status, len(rows)) == (1, 2)
    assert all("listed with 2 repositories" in row["Doubts"] for row in rows)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ("Sample Ána,001,ana@exmaple.edu", "ana@exmaple.edu"),
        ("Sample Ána,010,ana@example.edu", "SID 010"),
        ('"ANA, sample",1,Ana@Example.edu', ""),
    ],
)
def test_a_mended_detail_makes_no_second_student(send, slip, said):
    _, [row] = send(("18 10:00", slip, "repos/a"), ("18 11:00", ANA, "repos/a"))
    assert ",".join([row["Name"], row["SID"], row["Email"]]) == ANA
    assert said in row["Note"] if said else not row["Note"]


@pytest.mark.parametrize("repo", ["repos/a", "repos/b"])
def test_two_students_with_one_address_both_get_a_row(send, repo):
    rows = [("18 10:00", ANA, "repos/a"), ("18 11:00", BO.replace("bo@", "ana@"), repo)]
    status, found = send(*rows)
    assert (status, [row["SID"] for row in found]) == (1, ["001", "002"])
    assert all("shares the address" in row["Doubts"] for row in found)
    status, found = send(*rows, ("18 09:00", BO, repo))
    assert (status, [row["Email"][:2] for row in found]) == (0, ["an", "bo"])
