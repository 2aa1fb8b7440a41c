from concurrent.futures import ThreadPoolExecutor

import pytest

from coursepack.errors import CourseError
from coursepack.records.marks import BadMark, Conflict, MarksFile
from coursepack.records.results import Kept, changed_since_marked

HEADER = "Submission,Code (3 pts),README (2 pts),Class diagram (8 pts),Adjustment,Comment"
CODE = "Code (3 pts)"


@pytest.fixture
def marks(tmp_path, shipped):
    """Makes the marks file of the named submissions, from `text` if there is one."""

    def make(*names, text=None):
        file = MarksFile(tmp_path / "scores.csv", shipped.config.assignments["rotla"], names)
        if text is not None:
            file.path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return file

    return make


def test_a_new_file_has_an_empty_row_for_each_submission(marks):
    file = marks("a", "b")
    file.add_rows()
    assert file.path.read_text().splitlines() == [HEADER, "a,,,,,", "b,,,,,"]


def test_new_rows_leave_a_spreadsheets_cells_columns_and_separator(marks):
    typed = [
        "Marks",
        f"Marker;{HEADER.replace(',', ';')}",
        "TA 1;7;2,5;;;;Très bien",
        "TA 2;gone;1",
    ]
    file = marks("007", "new", text="\r\n".join(typed).encode("cp1252"))
    file.add_rows()
    lines = file.path.read_text("utf-8-sig").splitlines()
    assert lines == [*typed[:3], "TA 2;gone;1;;;;", ";new;;;;;"]
    assert file.read()["007"].cells[CODE] == "2,5"


def test_a_file_that_lacks_nothing_is_not_written(marks):
    text = f"{HEADER.upper()}\n\nA, 3 ,,,,\n".encode("utf-16")
    file = marks("a", text=text)
    file.add_rows()
    assert file.path.read_bytes() == text


def test_marks_outlive_a_change_of_points_and_a_new_share_gets_a_column(marks):
    file = marks("a", text="Submission,Code (2.5 pts),Adjustment,Comment\na,2,,\n")
    file.add_rows()
    assert file.read()["a"].cells[CODE] == "2"
    assert "'Code (2.5 pts)' now count out of 3" in "".join(file.strays())
    assert "Comment,README (2 pts),Class diagram (8 pts)" in file.path.read_text()


@pytest.mark.parametrize("comment", ["- one\n- two; =three", "=1+1", "'tis x² …", 'a, "b"', "-1"])
def test_a_comment_comes_back_as_it_was_typed(marks, comment):
    file = marks("a", "=b")
    file.save("=b", {"Comment": comment})
    file.save("a", {CODE: "1"})
    assert file.read()["=b"].cells["Comment"] == comment


def test_writers_at_once_lose_nothing(marks):
    names = [f"team-{number}" for number in range(20)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: marks(*names).save(name, {"Comment": name}), names))
    assert [mark.cells["Comment"] for mark in marks(*names).read().values()] == names


def test_a_cell_that_changed_elsewhere_is_not_overwritten(marks):
    file = marks("a", text=f"{HEADER}\na,2.0,,,,\n")
    with pytest.raises(Conflict, match="changed elsewhere, to '2.0'"):
        file.save("a", {CODE: "3"}, seen={CODE: ""})
    assert file.save("a", {CODE: "3"}, seen={CODE: "2"}).cells[CODE] == "3"


def test_a_save_that_an_open_spreadsheet_undid_can_be_found(marks):
    file = marks("a", "b")
    file.save("a", {CODE: "3"})
    file.save("b", {CODE: "3"})
    assert file.replaced(file.read()) == []
    file.path.write_text(f"{HEADER}\na,,,,,\nb,1,,,,\n")
    assert file.replaced(file.read()) == [
        ("a", CODE, "3", "", True, ""),
        ("b", CODE, "3", "1", False, ""),
    ]


@pytest.mark.parametrize("cells", [{CODE: "3.5"}, {CODE: "-1"}, {"Adjustment": "x"}, {"Q": "1"}])
def test_a_bad_mark_is_not_saved(marks, cells):
    with pytest.raises(BadMark):
        marks("a").save("a", cells)
    assert not marks("a").path.exists()


def test_two_rows_with_different_marks_are_named(marks):
    assert marks("a", text=f"{HEADER}\na\na,1\na\n").read()["a"].cells[CODE] == "1"
    with pytest.raises(CourseError, match="line 3: a has other marks on line 2"):
        marks("a", text=f"{HEADER}\na,1\nA,2\n").read()


def test_marks_are_for_the_files_that_the_page_showed_at_the_last_save(marks):
    file, kept = marks("a"), {"a": Kept("a", fingerprint="new")}
    for shown, changed in [("old", {"a"}), ("new", set()), ("old", {"a"})]:
        file.save("a", {CODE: "3"}, files=shown)
        assert changed_since_marked(kept, file, file.read()) == changed
