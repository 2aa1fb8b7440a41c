import io
import shutil
import stat
import tracemalloc
import zipfile

import pytest
import yaml

from autograder.assignments import ASSIGNMENTS
from coursepack.batch import trees
from coursepack.batch.submissions import find_submissions, open_tree
from coursepack.errors import CourseError
from coursepack.records.roster import Student, read_roster

METADATA = """\
---
submission_10:
  :submitters:
  - :name: Sámple Student 1
    :sid: 007
    :email: one@example.edu
  - :name: !binary U8OhbXBsZSAy
    :sid:
    :email: two@example.edu
  :results:
    output: |+
      submission_99:
        :submitters:
        - :name: Nobody

...
  :history:
  - :submitters:
    - :name: An Earlier Partner
    :output: 'text

'
  :created_at: 2030-09-18 19:00:00.123 Z
submission_9:
  :submitters:
  - :name: Sample Student 3
"""

LAYOUT = ASSIGNMENTS["guessing_game"].layout


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


@pytest.fixture(params=["folder", "zip"])
def find(request, tmp_path):
    def run(files):
        path = write(tmp_path / "class", files)
        if request.param == "zip":
            path = tmp_path / shutil.make_archive(str(path), "zip", path)
        with open_tree(path) as tree:
            return find_submissions(tree, set(), "guessing_game", LAYOUT)

    return run


def test_the_roster_keeps_students_as_written_and_ignores_results_and_history():
    teams = read_roster(io.BytesIO(METADATA.encode()))
    assert list(teams) == ["submission_10", "submission_9"]
    assert teams["submission_10"].students == [
        Student("Sámple Student 1", "007", "one@example.edu"),
        Student("Sámple 2", "", "two@example.edu"),
    ]
    assert teams["submission_10"].submitted == "2030-09-18 19:00:00 Z"


def test_submitters_may_be_an_alias_into_the_history():
    team = [{":name": "Sample Student 1"}]
    text = yaml.dump({"submission_1": {":history": [{":submitters": team}], ":submitters": team}})
    assert "*id" in text
    teams = read_roster(io.BytesIO(text.encode()))
    assert teams["submission_1"].students == [Student("Sample Student 1")]


def test_a_long_history_is_not_held_in_memory():
    history = "  - :score: 1\n" * 30_000
    stream = io.BytesIO(METADATA.replace("  :history:\n", f"  :history:\n{history}").encode())
    tracemalloc.start()
    try:
        assert len(read_roster(stream)) == 2
        assert tracemalloc.get_traced_memory()[1] < len(history) / 4
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("text", "cause"), [(b"", "no submissions"), (b"a: [", "not valid YAML")])
def test_unreadable_metadata_is_an_error(text, cause):
    with pytest.raises(CourseError, match=cause):
        read_roster(io.BytesIO(text))


def test_an_export_lists_absent_and_unclaimed_submissions_too(find):
    files = {
        "submission_metadata.yml": METADATA,
        "submission_10/a.py": "",
        "submission_11/a.py": "",
    }
    found, warnings = find({f"export/{name}": files[name] for name in files} | {"__MACOSX/x": ""})
    assert [(one.name, one.team.students[0].name, bool(one.problem)) for one in found] == [
        ("submission_9", "Sample Student 3", True),
        ("submission_10", "Sámple Student 1", False),
        ("submission_11", "submission_11", False),
    ]
    assert warnings == ["submission_metadata.yml names no student for submission_11"]


@pytest.mark.parametrize("wrapper", ["", "fall/class/"])
def test_in_a_plain_folder_each_folder_or_zip_is_a_submission(find, wrapper):
    names = ["sámple 1/a.py", "Sámple_1.ZIP", "index/a.py", "team.rar", "notes.txt", ".git/x"]
    found, warnings = find({wrapper + name: "" for name in names})
    assert [(one.team.students[0].name, one.report, bool(one.problem)) for one in found] == [
        ("index", "index-2", False),
        ("sámple 1", "sámple_1", False),
        ("Sámple_1", "Sámple_1-2", False),
        ("team.rar", "team_rar", True),
    ]
    assert warnings == ["notes.txt was passed over: it is no folder or zip"]


@pytest.mark.parametrize("file", ["guessing_game.py", "rotla/__main__.py", "work/game.py"])
def test_a_class_of_one_is_not_taken_for_a_wrapping_folder(find, file):
    assert [one.name for one in find({f"sample-1/{file}": ""})[0]] == ["sample-1"]


def test_no_link_is_followed(tmp_path):
    outside = write(tmp_path / "outside", {"submission_metadata.yml": METADATA})
    folder = write(tmp_path / "class", {"sample-1/a.py": ""})
    (folder / "sample-2").symlink_to(outside)
    (folder / "submission_metadata.yml").symlink_to(outside / "submission_metadata.yml")
    with open_tree(folder) as tree:
        found, _ = find_submissions(tree, set(), "guessing_game", LAYOUT)
    assert [(one.name, "link" in one.problem) for one in found] == [
        ("sample-1", False),
        ("sample-2", True),
    ]


def fetch_first(tmp_path, members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(tmp_path / "class.zip", "w", compression) as archive:
        for member, text in {"two/b.py": "another's", **members}.items():
            archive.writestr(member, text)
    with open_tree(tmp_path / "class.zip") as tree:
        return tree.fetch(
            find_submissions(tree, set(), "guessing_game", LAYOUT)[0][0].place, tmp_path
        )


def test_only_a_submissions_own_plain_files_leave_the_zip(tmp_path):
    link = zipfile.ZipInfo("one/link.py")
    link.external_attr = stat.S_IFLNK << 16
    members = {"one/src/a.py": "mine", link: "../two/b.py", "one/../x.py": "", "one/.git/x": ""}
    with zipfile.ZipFile(fetch_first(tmp_path, members)) as copy:
        assert {name: copy.read(name) for name in copy.namelist()} == {"src/a.py": b"mine"}


def test_a_zip_in_a_zip_of_submissions_is_handed_over_as_it_is(tmp_path):
    assert fetch_first(tmp_path, {"one.zip": "its bytes"}).read_text() == "its bytes"


def test_a_submission_past_the_size_limit_is_not_copied(tmp_path, monkeypatch):
    monkeypatch.setattr(trees, "MAX_ZIP_BYTES", trees.MB)
    with pytest.raises(trees.Unusable, match="larger than 1 MB"):
        fetch_first(tmp_path, {"one/a.py": " " * (trees.MB + 1)})
    assert not (tmp_path / "submission.zip").exists()


def test_compression_that_expands_without_bound_is_refused(tmp_path):
    with pytest.raises(trees.Unusable, match="compression"):
        fetch_first(tmp_path, {"one/a.py": ""}, zipfile.ZIP_BZIP2)


@pytest.mark.parametrize(
    "names",
    [
        ["rotla/__main__.py", "README.md", "rotla.zip"],
        ["rotla/game.py"],
        ["src/rotla/game.py", "SingleGameRun.txt"],
        ["guessing_game.py", "tests/test_game.py"],
    ],
)
def test_one_teams_folder_is_not_taken_for_a_class(find, names):
    with pytest.raises(CourseError, match="one team's work"):
        find(dict.fromkeys(names, ""))


def test_a_stray_file_beside_teams_gets_a_row(find):
    found, _ = find({"guessing_game.py": "", "sample-1/guessing_game.py": ""})
    assert [bool(one.problem) for one in found] == [True, False]
