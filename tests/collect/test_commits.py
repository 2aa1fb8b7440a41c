import re

import pytest

from coursepack.collect.hand_ins import read_hand_ins
from coursepack.records.extensions import Extensions


@pytest.fixture
def history(repository):
    """A repository, and its commits by their hours after the deadline."""
    repo = repository()
    return repo, {hours: repo.commit(hours) for hours in (-24, 0, 62, 100, 101)}


def test_it_takes_the_last_commit_before_late_work_closes_and_names_the_one_on_time(
    history, collect, tmp_path
):
    repo, commits = history
    status, [row] = collect(repo.url)
    assert (status, row["Commit"]) == (0, commits[100])
    assert row["Submission Time"] == "2030-09-23 00:00:00 -0600"
    assert (tmp_path / "class/team/work.txt").read_text() == "at 100"
    assert f"Took {commits[100][:10]}" in row["Note"]
    assert f"The last commit on time is {commits[0][:10]}" in row["Note"]
    assert "15%" in row["Note"]
    assert "left out: 1" in row["Note"]


def test_an_extension_moves_the_deadline_and_the_close(history, collect):
    repo, commits = history
    _, [row] = collect(repo.url, extensions="s1@example.edu,62")
    assert (row["Commit"], row["Extension (hours)"]) == (commits[101], "62")
    assert f"on time is {commits[62][:10]}" in row["Note"]


def test_submitted_chooses_the_commit_and_is_the_time(history, collect):
    repo, commits = history
    _, [row] = collect([repo.url, "", "", "9/18/2030 7:00 PM"])
    assert (row["Commit"], row["Submission Time"]) == (commits[-24], "2030-09-18 19:00:00 -0600")
    assert "late by" not in row["Note"]


def test_a_named_commit_or_tag_is_taken_whatever_its_time(history, collect):
    repo, commits = history
    repo.git("tag", "-am", "Done", "final", commits[101])
    for cell in (commits[101][:8].upper(), "final", f"{repo.url}/commit/{commits[101]}"):
        status, [row] = collect([repo.url, "", cell])
        assert (status, row["Commit"]) == (0, commits[101])
        assert "too late to be accepted" in row["Note"]
    _, [row] = collect([repo.url, "", "final", "2030-09-18 19:00"])
    assert "is dated after it was submitted" in row["Note"]


def test_a_teammate_who_sends_the_same_work_later_does_not_make_it_late(history, collect):
    repo, commits = history
    first = [repo.url, "", "", "2030-09-18 20:00"]
    _, rows = collect(first, [f"{repo.url}.git/", "", "", "2030-09-19 12:00"])
    assert {(row["Submission"], row["Commit"], row["Submission Time"]) for row in rows} == {
        ("team", commits[0], "2030-09-18 20:00:00 -0600")
    }
    _, rows = collect(first, [repo.url, "", "", "2030-09-21 12:00"])
    assert (rows[0]["Commit"], rows[0]["Submission Time"][:16]) == (commits[62], "2030-09-21 12:00")


def test_a_commit_dated_before_its_parent_is_named(history, collect):
    repo, commits = history
    repo.commit(-2)
    assert f"dated before its parent {commits[101][:10]}" in collect(repo.url)[1][0]["Note"]


def test_where_all_commits_are_too_late_it_says_so(repository, collect, tmp_path):
    repo = repository()
    repo.commit(101)
    status, [row] = collect(repo.url)
    assert (status, row["Status"]) == (1, "Not collected")
    assert "All commits are too late" in row["Note"]
    assert not (tmp_path / "class/team").exists()


def test_a_side_branch_counts_from_its_merge_and_is_named_until_then(repository, collect):
    repo = repository()
    on_main = repo.commit(-10)
    repo.git("switch", "-qc", "runs")
    repo.commit(-5, {"SingleGameRun.txt": "run"})
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "-m", "Merge", "runs", hours=200)
    _, [row] = collect(repo.url)
    assert row["Commit"] == on_main
    assert "Branch runs was not merged, and also has SingleGameRun.txt" in row["Note"]


@pytest.mark.parametrize(
    "row",
    [
        ["https://github.com/sample/team/tree/work/two/Project%202"],
        ["URL/tree/work/two/Project 2/rotla/"],
        ["URL/blob/work/two/Project 2/README.md"],
        ["URL/tree/work/two", ".\\project 2\\"],
        ["repos/team", "Project 2", "work/two"],
    ],
)
def test_a_branch_and_a_folder_are_taken_alone(repository, collect, tmp_path, row):
    repo = repository()
    repo.commit(-9)
    repo.git("switch", "-qc", "work/two")
    names = ["Project 2/README.md", "Project 2/rotla/__main__.py", "Project3/rotla/__main__.py"]
    repo.commit(-1, dict.fromkeys(names, ""))
    repo.git("switch", "-q", "main")
    status, [result] = collect([row[0].replace("URL", repo.url), *row[1:]])
    assert (status, result["Folder"]) == (0, "Project 2")
    folder = tmp_path / "class" / result["Submission"]
    assert sorted(path.name for path in folder.rglob("*")) == ["README.md", "__main__.py", "rotla"]


def test_a_default_branch_that_nobody_pushed_and_sha256(repository, collect):
    repo = repository("team", "--object-format=sha256")
    commit = repo.commit()
    repo.git("symbolic-ref", "HEAD", "refs/heads/unborn")
    assert collect(repo.url)[1][0]["Commit"] == commit


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["URL", "", "0123abcd"]], "has no commit '0123abcd'"),
        ([["URL", "", "--output=x"]], "has no commit '--output=x'"),
        ([["URL/tree/gone/x"]], "has no branch 'gone'"),
        ([["URL", "../other"]], "has no folder '../other'. The folders there are: a, b"),
        ([["URL", "a"], ["URL", "b"]], "rows differ in Folder"),
        ([["URL", "", "", "soon"]], "Line 2 of hand-ins.csv: Submitted 'soon' is no date"),
        ([["URL", "", "", "9/10/2030 10:00"]], "its day or its month first"),
    ],
)
def test_a_row_that_cannot_be_followed_says_why(repository, collect, rows, cause):
    repo = repository()
    repo.commit(-1, {"a/x": "", "b/x": ""})
    status, results = collect(*([row[0].replace("URL", repo.url), *row[1:]] for row in rows))
    assert (status, results[0]["Status"]) == (1, "Not collected")
    assert cause in results[0]["Note"]


def test_a_later_pull_into_a_stale_clone_does_not_hide_the_finished_work(repository, collect):
    repo = repository()
    stale = repo.commit(-50)
    finished = repo.commit(-1)
    repo.git("reset", "-q", "--hard", stale)
    repo.commit(200, {"project3.txt": ""})
    repo.git("merge", "-m", "Merge branch 'main' of example.edu:team", finished, hours=201)
    assert collect(repo.url)[1][0]["Commit"] == finished


def test_a_row_sent_after_the_close_does_not_undo_a_hand_in(history, collect):
    repo, commits = history
    again = [repo.url, "", "", "2030-10-20 12:00"]
    _, rows = collect([repo.url, "", "", "2030-09-18 20:00"], again)
    assert (rows[1]["Commit"], rows[1]["Submission Time"][:16]) == (commits[0], "2030-09-18 20:00")
    assert "after late work closed were left out: 1" in rows[1]["Note"]
    assert "too late to be accepted" in collect(again)[1][0]["Note"]


def test_a_branch_under_commit_is_taken_as_it_was_when_submitted(history, collect):
    repo, commits = history
    assert collect([repo.url, "", "main", "2030-09-18 20:00"])[1][0]["Commit"] == commits[0]


def test_a_commit_that_the_last_hand_in_does_not_give_is_named(history, collect):
    repo, commits = history
    first = [repo.url, "", commits[-24], "2030-09-18 10:00"]
    assert "another row" not in collect(first)[1][0]["Note"]
    assert "another row" in collect(first, [repo.url, "", "", "2030-09-18 20:00"])[1][0]["Note"]


def test_tags_that_start_alike_differ(history, collect):
    repo, _ = history
    assert "differ" in collect([repo.url, "", "v1"], [repo.url, "", "v10"])[1][0]["Note"]


@pytest.mark.parametrize(("hours", "penalty"), [(-1, ""), (10, "5%")])
def test_work_on_the_next_project_does_not_make_a_folder_late(repository, collect, hours, penalty):
    repo = repository()
    repo.commit(-3, {"two/x": "begun"})
    finished = repo.commit(hours, {"two/x": "finished"})
    repo.commit(61, {"three/x": ""})
    last = repo.commit(62, {"three/y": ""})
    [row] = collect([repo.url, "two"])[1]
    assert row["Commit"] == finished
    assert f"did not change two were left out, up to {last[:10]}" in row["Note"]
    assert "".join(re.findall(r"\d+%", row["Note"])) == penalty
    assert collect(repo.url)[1][0]["Commit"] == last


def test_the_teammate_without_the_extension_is_named(repository, collect):
    repo = repository()
    repo.commit(10)
    row = collect(repo.url, repo.url, extensions="s1@example.edu,62")[1][0]
    assert "Extensions differ. For s2@example.edu, it is late by 10:00:00" in row["Note"]


def test_a_named_late_commit_that_left_the_folder_alone_is_noted(repository, collect):
    repo = repository()
    repo.commit(-1, {"two/x": ""})
    last = repo.commit(62, {"three/x": ""})
    [row] = collect([repo.url, "two", last])[1]
    assert row["Commit"] == last
    assert "the same in both" in row["Note"]
    assert "the same in both" not in collect(repo.url)[1][0]["Note"]


def test_a_forms_own_headings_are_read_or_named(tmp_path):
    path = tmp_path / "form.csv"
    path.write_text("Email,Repository,Commit hash (optional),Handed in when?\na@b.edu,r,abcd,x\n")
    [team], remarks = read_hand_ins(path, None, Extensions())
    assert team.requests[0].commit == "abcd"
    assert remarks == ["the column 'Handed in when?' was passed over. Is it Submitted?"]
