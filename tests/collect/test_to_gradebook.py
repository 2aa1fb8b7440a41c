"""From the list of hand-ins to the final file: nobody is dropped, and no doubt is lost."""

import csv
import io
import json
import random
import re
import shutil
from pathlib import Path

import pytest

from coursepack.batch import copies
from coursepack.cli import main
from coursepack.marking.app import make_app
from coursepack.marking.session import MarkingSession


@pytest.fixture
def grade(tmp_path, capsys):
    """Runs batch and gradebook for the written answers: the status, the rows and the warnings."""

    def run(batch=True):
        scores = str(tmp_path / "scores.csv")
        if batch:
            main(["batch", "written", str(tmp_path / "class"), "--csv", scores])
        capsys.readouterr()
        status = main(["gradebook", "written", scores])
        out, err = capsys.readouterr()
        return status, list(csv.DictReader(io.StringIO(out.lstrip("\ufeff")))), err

    return run


def give_marks(tmp_path, comments):
    path = tmp_path / "scores-marks.csv"
    header = path.read_text().splitlines()[0]
    shares = "1," * (header.count(",") - 2)
    path.write_text("\n".join([header, *(f"{team},{shares},{c}" for team, c in comments.items())]))


@pytest.mark.parametrize("seed", range(6))
def test_every_student_reaches_the_final_file_or_is_named(
    repository, collect_file, grade, capsys, seed
):
    chance = random.Random(seed)
    for name in "abc":
        repository(name).commit(-100)
    places = ["repos/a", "repos/b", "repos/c/tree/main", "repos/gone", "ask: me", ""]
    times = ["", "soon", *(f"2030-09-{day} {hour}:00" for day in (17, 20, 29) for hour in (10, 11))]
    lines, sids = ["Name,SID,Email,Repository,Submitted"], [f"9{n:02}" for n in range(25)]
    for number, sid in enumerate(sids):
        name = f"Sample {chance.choice([number, number, 'Namesake'])}"
        for _ in range(chance.randint(1, 3)):
            email = chance.choice([*[f"s{number}@example.edu"] * 3, "s0@example.edu", ""])
            lines.append(",".join([name, sid, email, *map(chance.choice, (places, times))]))
    collect_file("\n".join([lines[0], *chance.sample(lines[1:], len(lines) - 1)]), "written")
    warnings = capsys.readouterr().err
    final = {row["SID"] for row in grade()[1]}
    assert all(sid in final or f"the SID {sid}" in warnings for sid in sids)
    assert len(final) > 15


def test_a_doubt_reaches_the_page_and_the_grade_note_but_not_the_team(
    repository, collect, grade, shipped, tmp_path
):
    gone, branched, cut, fine = repos = [*map(repository, ["gone", "branched", "cut", "fine"])]
    for repo in repos:
        repo.commit(-9)
    collect(gone.url, assignment="written")
    shutil.rmtree(gone.path)
    branched.git("switch", "-qc", "work")
    branched.commit(-1)
    branched.git("switch", "-q", "main")
    cut.commit(500)
    collect(*(repo.url for repo in repos), assignment="written")
    grade()
    give_marks(tmp_path, dict.fromkeys(["gone", "branched", "cut", "fine"], ""))
    status, rows, warnings = grade(batch=False)
    notes = {row["Submission"]: row["Grade Note"] for row in rows}
    assert (status, notes["fine"]) == (1, "")
    doubts = {"gone": "earlier run fetched", "branched": "not merged", "cut": "were left out"}
    for name, words in doubts.items():
        assert words in notes[name]
        assert words in warnings
        assert page(shipped, tmp_path, name).count(words) == 1
        assert words not in (tmp_path / f"scores-feedback/{name}.txt").read_text()


def page(course, tmp_path, name):
    session = MarkingSession(course, tmp_path / "scores.csv")
    try:
        [key] = (t.key for t in session.class_list().teams.values() if t.entry.name == name)
        return make_app(session).test_client().get(f"/team/{key}/").text
    finally:
        session.close()


def test_a_file_too_large_to_keep_is_not_called_missing(
    repository, collect, grade, shipped, tmp_path, monkeypatch
):
    monkeypatch.setattr(copies, "LARGEST_FILE", copies.MB)
    large, none = repository("large"), repository("none")
    large.commit(-1, {"answers.pdf": " " * 2 * copies.MB})
    none.commit()
    collect(large.url, none.url, assignment="written")
    said = "answers.pdf was handed in, but not kept for marking. It is over the limit of 1 MB"
    assert said in grade()[1][0]["Grade Note"]
    shown = page(shipped, tmp_path, "large")
    assert (said in shown, "No PDF was handed in" in shown) == (True, False)
    assert "No PDF was handed in" in page(shipped, tmp_path, "none")


def test_the_same_files_in_a_later_commit_stay_marked(repository, collect, grade, tmp_path):
    repo = repository()
    repo.commit(-5, {"two/answers.txt": ""})
    first = [repo.url, "two", "", "2030-09-18 19:00"]
    collect(first, assignment="written")
    grade()
    give_marks(tmp_path, {"team": ""})
    before = grade()[1][0]["Final Score"]
    repo.commit(60, {"three/x": ""})
    collect(first, [repo.url, "two", "", "2030-09-21 12:00"], assignment="written")
    status, rows, _ = grade()
    assert (status, [row["Final Score"] for row in rows]) == (0, [before] * 2)


@pytest.mark.parametrize("order", [1, -1])
def test_marks_filed_under_the_names_of_1_1_0_stay_with_their_teams(
    repository, collect_file, grade, tmp_path, order
):
    rows = []
    for owner in ("al", "bo", "cy"):
        repository(f"{owner}/p2").commit(-1, {"answers.txt": owner})
        rows.append(f"{owner}@example.edu,repos/{owner}/p2")
    (tmp_path / "class/.collect").mkdir(parents=True)
    names = {str(tmp_path / "repos/al/p2"): "p2", str(tmp_path / "repos/bo/p2"): "p2-2"}
    stored = {"assignment": "written", "by_identity": names}
    (tmp_path / "class/.collect/names.json").write_text(json.dumps(stored))

    def comments(listed):
        collect_file("\n".join(["Email,Repository", *listed]), "written")
        return {row["Email"][:2]: row["Comment"] for row in grade()[1]}

    comments(rows[:2])
    index = tmp_path / "scores-reports/index.json"
    index.write_text(re.sub(r'"repository": ".*",', "", index.read_text()))
    give_marks(tmp_path, {"p2": "for al", "p2-2": "for bo"})
    assert comments(rows[:2][::order]) == {"al": "for al", "bo": "for bo"}
    shutil.rmtree(tmp_path / "class")
    assert comments(rows[:2][::order]) == {"al": "for al", "bo": "for bo"}
    shutil.rmtree(tmp_path / "class")
    assert comments(rows[2:]) == {"cy": ""}
    shutil.rmtree(tmp_path / "class")
    moved = ["al@example.edu,repos/cy/p2", "ed@example.edu,repos/al/p2", rows[1]]
    assert comments(moved) == {"al": "", "ed": "for al", "bo": "for bo"}


@pytest.mark.parametrize("last_rename", range(1, 5))
def test_a_batch_that_is_killed_while_it_renames_keeps_the_warning_on_marks(
    repository, collect, grade, tmp_path, monkeypatch, last_rename
):
    repo = repository()
    repo.commit(-5)
    collect(repo.url, assignment="written")
    grade()
    give_marks(tmp_path, {"team": ""})
    repo.commit(-1)
    collect(repo.url, assignment="written")

    class Killed(BaseException):
        pass

    left = iter(range(last_rename - 1))

    def dying(rename):
        def run(source, target):
            moved = rename(source, target)
            if next(left, None) is None:
                raise Killed
            return moved

        return run

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "rename", dying(Path.rename))
        patch.setattr(Path, "replace", dying(Path.replace))
        grade()
    assert "changed after they were marked" in grade()[1][0]["Grade Note"]
