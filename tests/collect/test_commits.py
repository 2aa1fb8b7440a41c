import re
import time

import pytest

from tests.collect.conftest import DUE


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
    assert re.search("Branch runs was not merged.*changes SingleGameRun.txt", row["Doubts"])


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
    assert (
        "another row"
        in collect(first, [f"{repo.url}/tree/main", "", "", "2030-09-18 20:00"])[1][0]["Note"]
    )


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


def test_a_named_late_commit_that_left_the_folder_alone_is_on_time(repository, collect):
    repo = repository()
    repo.commit(-1, {"two/x": ""})
    last = repo.commit(62, {"three/x": ""})
    [row] = collect([repo.url, "two", last])[1]
    assert (row["Commit"], row["Submission Time"][:16]) == (last, "2030-09-18 19:00")
    assert "They differ in three/x." in collect(repo.url)[1][0]["Note"]


@pytest.mark.parametrize("change", ["nothing", "clutter", "mode", "undone"])
def test_late_commits_that_leave_the_same_files_cost_nothing(repository, collect, change):
    repo = repository()
    on_time = repo.commit(-1, {"work.txt": "done"})
    if change == "clutter":
        repo.commit(60, {".idea/x.xml": "", "__pycache__/x.pyc": "", "a/.DS_Store": ""})
    elif change == "mode":
        (repo.path / "work.txt").chmod(0o755)
    elif change == "undone":
        repo.commit(59, {"work.txt": "second thoughts"})
        repo.commit(60, {"work.txt": "done"})
    repo.git("commit", "--allow-empty", "-qam", "Final", hours=62)
    [row] = collect(repo.url)[1]
    assert (row["Commit"], row["Submission Time"][:16]) == (on_time, "2030-09-18 19:00")
    assert (row["Doubts"], "late by" in row["Note"]) == ("", False)


def test_a_teammates_late_form_after_other_work_costs_nothing(repository, collect):
    repo = repository()
    done = repo.commit(-2, {"two/x": ""})
    repo.commit(60, {"three/x": ""})
    first, second = ([repo.url, "two", "", at] for at in ("2030-09-18 19:00", "2030-09-21 12:00"))
    for row in collect(second, first)[1]:
        assert (row["Commit"], row["Submission Time"][:16]) == (done, "2030-09-18 19:00")
    assert "before the deadline, but submitted after" in collect(second)[1][0]["Note"]


def test_a_branch_that_was_handed_in_on_time_may_be_merged_late(repository, collect):
    repo = repository()
    repo.commit(-50)
    repo.git("switch", "-qc", "work")
    repo.commit(-2)
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "-m", "Merge", "work", hours=59)
    rows = [repo.url, "", "work", "2030-09-18 19:00"], [repo.url, "", "main", "2030-09-21 12:00"]
    assert collect(*rows)[1][0]["Submission Time"][:16] == "2030-09-18 19:00"
    repo.git("branch", "-D", "work")
    assert "Line 2 was earlier, but work is gone" in collect(*rows)[1][0]["Doubts"]


def test_a_form_on_time_for_other_files_does_not_cover_late_ones(history, collect):
    repo, commits = history
    repo.git("tag", "final", commits[62])
    for first, second in [("final", "final"), (commits[-24], commits[0])]:
        _, rows = collect(
            [repo.url, "", first, "2030-09-18 20:00"], [repo.url, "", second, "2030-09-21 12:00"]
        )
        assert rows[0]["Submission Time"][:16] == "2030-09-21 12:00"


def test_a_time_without_seconds_covers_its_minute(repository, collect):
    repo = repository()
    draft, last = repo.commit(-24), repo.commit(-110 / 3600)
    [row] = collect([repo.url, "", "", "2030-09-18 19:58"])[1]
    assert (row["Commit"], row["Note"]) == (last, "")
    [row] = collect([repo.url, "", "", "2030-09-18 19:58:00"])[1]
    assert row["Commit"] == draft
    assert "They change work.txt" in row["Doubts"]


@pytest.mark.parametrize("page", ["", "/tree/main", "/tree/main/p2"])
def test_a_branch_that_only_changes_files_is_named(repository, collect, page):
    repo = repository()
    starter = repo.commit(-50, {"p2/game.py": "starter"})
    for branch, hours, files in [
        ("work", -5, {"p2/game.py": "finished"}),
        ("settings", -5, {".idea/x.xml": ""}),
        ("squashed", -5, {"p2/README.md": "names"}),
        ("next", 300, {"p2/game.py": "next project"}),
    ]:
        repo.git("switch", "-qc", branch, starter)
        repo.commit(hours, files)
    repo.git("switch", "-q", "main")
    repo.commit(-2, {"p2/README.md": "names"})
    [row] = collect(repo.url + page)[1]
    assert re.findall(r"Branch (\w+) was not merged", row["Doubts"]) == ["next", "work"]


def test_a_folder_that_is_only_on_a_branch_is_pointed_to(repository, collect):
    repo = repository()
    repo.commit(-50)
    repo.git("switch", "-qc", "work")
    repo.commit(-5, {"p2/game.py": ""})
    repo.git("switch", "-q", "main")
    [row] = collect([repo.url, "p2"])[1]
    assert (row["Status"], "Branch work was not merged" in row["Note"]) == ("Not collected", True)


def test_an_address_is_followed_or_said_not_to_be(history, collect):
    repo, commits = history
    repo.git("tag", "v1", commits[-24])
    for address in (f"{repo.url}/-/tags/v1", "github.com/sample/team/archive/refs/tags/v1.zip"):
        [row] = collect(address)[1]
        assert (row["Commit"], row["Doubts"]) == (commits[-24], "")
    [row] = collect("https://github.com/sample/team/pull/1")[1]
    assert "/pull/1 in its address was not followed, and main was taken" in row["Doubts"]


def test_rewritten_history_is_named_in_every_later_run(repository, collect):
    repo = repository()
    repo.commit(-24)
    late = repo.commit(62)
    collect(repo.url)
    repo.git("commit", "--amend", "-qm", "Earlier", hours=-1)
    for _ in range(2):
        assert f"rewritten: an earlier run saw {late[:10]}" in collect(repo.url)[1][0]["Doubts"]
    repo.git("commit", "--amend", "-qm", "Later", hours=500)
    assert "rewritten" in collect([repo.url, "", "", "2030-09-01 10:00"])[1][0]["Note"]


def test_a_moved_tag_is_named_and_more_commits_are_not(repository, collect):
    repo = repository()
    repo.git("tag", "final", repo.commit(-24))
    collect(repo.url)
    repo.git("tag", "-f", "final", repo.commit(-1))
    assert collect(repo.url)[1][0]["Doubts"] == ""
    assert "saw the tag final" in collect([repo.url, "", "final"])[1][0]["Doubts"]


def test_a_commit_that_a_run_after_the_deadline_did_not_find_is_named(
    repository, collect, monkeypatch
):
    repo = repository()
    repo.commit(-24)
    monkeypatch.setattr(time, "time", lambda: DUE.timestamp() + 3600)
    assert collect(repo.url)[1][0]["Doubts"] == ""
    repo.commit(-1)
    assert "had not been pushed at 2030-09-18 21:00" in collect(repo.url)[1][0]["Doubts"]
