import csv
import http.server
import io
import os
import shutil
import socket
import threading

import pytest

from coursepack.cli import main
from coursepack.collect import files, git


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_a_missing_empty_or_large_repository_stops_nobody_else(
    repository, collect, tmp_path, monkeypatch
):
    monkeypatch.setattr(git, "MOST_FETCHED_BYTES", git.MB)
    monkeypatch.setattr(files, "MAX_ZIP_BYTES", git.MB)
    empty, heavy, wide, fine = map(repository, ["empty", "heavy", "wide", "fine"])
    heavy.commit(-1, {"video": os.urandom(2 * git.MB).hex()})
    wide.commit(-1, {"blanks": " " * 2 * git.MB})
    fine.commit(-1, {"env/pyvenv.cfg": "", "env/lib/blanks": " " * 2 * git.MB})
    status, rows = collect(f"{empty.url}-not", empty.url, heavy.url, wide.url, "", fine.url)
    assert status == 1
    causes = [
        "is missing",
        "is empty",
        "history, it is over the limit of 1 MB",
        "limit is 1 MB",
        "No rep",
    ]
    for row, cause in zip(rows, causes, strict=False):
        assert cause in row["Note"]
    assert [row["Status"] for row in rows] == ["Not collected"] * 5 + ["Collected"]
    assert {path.name for path in (tmp_path / "class").glob("[!.]*")} == {"collected.csv", "fine"}


def test_a_few_objects_that_stand_for_a_billion_files_are_refused(repository, collect):
    repo = repository()
    entry = f"100644 blob {repo.git('hash-object', '-w', '--stdin', text='')}"
    for _ in range(9):
        tree = repo.git("mktree", text="".join(f"{entry}\t{n}\n" for n in range(10)))
        entry = f"040000 tree {tree}"
    repo.commit_tree(tree)
    assert "100,000 files" in collect(repo.url)[1][0]["Note"]


def test_no_hook_filter_link_or_submodule_takes_effect(repository, collect, tmp_path, git_config):
    repo, ran = repository(), tmp_path / "ran"
    (repo.path / "link").symlink_to(tmp_path)
    attributes = "* filter=spy eol=crlf\nwork.txt export-ignore\n"
    commit = repo.commit(-2, {".gitattributes": attributes, "work.txt": "as\ncommitted\n"})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{commit},module")
    repo.git("commit", "-qm", "Add a submodule")
    for folder in (tmp_path / "hooks", repo.path / ".git/hooks"):
        for hook in ("post-checkout", "reference-transaction"):
            script(folder / hook, f"touch {ran}")
    with git_config.open("a") as config:
        config.write(
            f'[core]\nhooksPath = {tmp_path}/hooks\n[filter "spy"]\nsmudge = touch {ran}\n'
        )
    status, [row] = collect(repo.url)
    assert (status, ran.exists()) == (0, False)
    assert {path.name for path in (tmp_path / "class/team").iterdir()} == {
        ".gitattributes",
        "work.txt",
    }
    assert (tmp_path / "class/team/work.txt").read_bytes() == b"as\ncommitted\n"
    assert "Links and submodules were left out: link, module" in row["Note"]
    assert "not followed" in collect([repo.url, "link"])[1][0]["Note"]


def test_a_path_cannot_leave_the_teams_folder(repository, collect, tmp_path):
    repo = repository()
    blob = f"100644 blob {repo.git('hash-object', '-w', '--stdin', text='x')}"
    inner = "040000 tree " + repo.git("mktree", text=f"{blob}\tescaped\n")
    repo.commit_tree(repo.git("mktree", text=f"{inner}\t..\n{inner}\t.GIT\n{blob}\tfine\n"))
    assert collect(repo.url)[0] == 0
    assert (tmp_path / "class/team/fine").exists()
    assert not list(tmp_path.rglob("escaped"))


def test_ssh_is_the_staffs_own_and_has_no_terminal_to_ask_at(
    repository, collect, tmp_path, monkeypatch
):
    repo = repository()
    commit = repo.commit()
    stand_in = f'''for last; do :; done
(: </dev/tty) 2>/dev/null || echo "$SSH_ASKPASS_REQUIRE" > {tmp_path}/unasked
exec sh -c "$last"'''
    monkeypatch.setenv("GIT_SSH_COMMAND", str(script(tmp_path / "ssh", stand_in)))
    status, rows = collect(f"git@example.edu:{repo.path}", f"ssh://git@example.edu{repo.path}/")
    assert (status, {(row["Submission"], row["Commit"]) for row in rows}) == (
        0,
        {("repos-team", commit)},
    )
    assert (tmp_path / "unasked").read_text() == "never\n"


@pytest.mark.parametrize(
    ("askpass", "cause"),
    [("", "Username"), ("echo staff", "Authentication"), ("sleep 60", "sign-in")],
)
def test_the_staffs_sign_in_is_used_and_not_waited_for(
    collect, tmp_path, monkeypatch, askpass, cause
):
    sent = set()

    class Locked(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            sent.add(self.headers["Authorization"])
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="sample"')
            self.end_headers()

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GIT_ASKPASS", askpass and str(script(tmp_path / "ask", askpass)))
    if "sleep" in askpass:
        monkeypatch.setattr(git, "PATIENCE", 0.5)
    with http.server.HTTPServer(("127.0.0.1", 0), Locked) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            status, [row] = collect(f"http://127.0.0.1:{server.server_port}/o/r")
        finally:
            server.shutdown()
    assert (status, cause in row["Note"]) == (1, True)
    assert ("Basic c3RhZmY6c3RhZmY=" in sent) == (askpass == "echo staff")  # staff:staff


def test_a_server_that_says_nothing_is_given_up(collect, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(git, "PATIENCE", 0)
    with socket.create_server(("127.0.0.1", 0)) as server:
        _, [row] = collect(f"http://127.0.0.1:{server.getsockname()[1]}/o/r")
    assert "sent nothing" in row["Note"]


def test_a_second_run_touches_only_what_changed(repository, collect, tmp_path, monkeypatch):
    same, moved, deleted, dropped = repos = [
        *map(repository, ["same", "moved", "deleted", "dropped"])
    ]
    first = [repo.commit(-5, {"old.txt": ""}) for repo in repos]
    collect(*(repo.url for repo in repos))
    (tmp_path / "class/same/note.txt").write_text("the staff's")
    (moved.path / "old.txt").unlink()
    newer = moved.commit(-1)
    shutil.rmtree(deleted.path)
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    status, rows = collect(same.url, moved.url, deleted.url)

    assert (status, [row["Commit"] for row in rows]) == (1, [first[0], newer, first[2]])
    [fetch] = [
        line for line in (tmp_path / "trace").read_text().splitlines() if "git fetch" in line
    ]
    assert moved.url in fetch
    assert f"The run before took {first[1][:10]}" in rows[1]["Note"]
    assert "what an earlier run fetched" in rows[2]["Note"]
    kept = {str(path.relative_to(tmp_path / "class")) for path in tmp_path.glob("class/[!.]*/*")}
    assert kept == {"same/old.txt", "same/note.txt", "moved/work.txt", "deleted/old.txt"}


def test_names_survive_a_spreadsheet_and_another_order(repository, collect, tmp_path):
    repos = [*map(repository, ["a/rotla", "b/RotLA", "007", "sep-22"])]
    for repo in repos:
        repo.commit()
    names = [row["Submission"] for row in collect(*(repo.url for repo in repos))[1]]
    assert [name[:-7] for name in names[:2]] == ["team-rotla", "team-RotLA"]
    assert names[2:] == ["team-007", "team-sep-22"]
    assert [row["Submission"] for row in collect(repos[1].url)[1]] == names[1:2]
    shutil.rmtree(tmp_path / "class")
    assert [row["Submission"] for row in collect(repos[1].url, repos[0].url)[1]] == names[1::-1]


def test_a_folder_is_for_one_assignment_and_holds_nothing_else(
    repository, collect, tmp_path, capsys
):
    repo = repository()
    repo.commit()
    (tmp_path / "class/mine").mkdir(parents=True)
    assert collect(repo.url)[0] == 2
    (tmp_path / "class/mine").rmdir()
    assert collect(repo.url)[0] == 0
    assert collect(repo.url, assignment="written")[0] == 2
    scores = ["--csv", str(tmp_path / "scores.csv")]
    assert main(["batch", "written", str(tmp_path / "class"), *scores]) == 2
    assert capsys.readouterr().err.count("collected for rotla") == 2
    (tmp_path / "class/collected.csv").unlink()
    assert main(["batch", "written", str(tmp_path / "class"), *scores]) == 2
    assert "run `coursepack collect` to its end" in capsys.readouterr().err


def test_the_courses_own_repository_is_no_hand_in(collect, shipped):
    _, [row] = collect([shipped.root.as_uri(), "reference_solution/rotla"])
    assert "course's own repository" in row["Note"]


@pytest.mark.parametrize(
    ("extension", "finals"), [("", ["15.3", "15.3", ""]), ("s2@example.edu,62", ["15.3", "18", ""])]
)
def test_from_repositories_to_final_grades(
    repository, collect, shipped, tmp_path, capsys, extension, finals
):
    repo = repository()
    solution = shipped.reference("guessing_game").glob("*.py")
    commit = repo.commit(62, {path.name: path.read_text() for path in solution})
    repo.commit(500, {"guessing_game.py": "# the next project"})
    collect(
        repo.url, repo.url, f"{repo.url}-typo", assignment="guessing_game", extensions=extension
    )
    scores = str(tmp_path / "scores.csv")
    main(["batch", "guessing_game", str(tmp_path / "class"), "--csv", scores, "--unconfined"])
    assert "late by 62:00:00" in capsys.readouterr().out.partition("Submissions graded")[2]
    marks = tmp_path / "scores-marks.csv"
    marks.write_text(marks.read_text().replace("team,,", "team,-2,No docstrings"))

    assert main(["gradebook", "guessing_game", scores]) == 1
    out, err = capsys.readouterr()
    assert ("collect allowed s2@example.edu 62 hours" in err) == bool(extension)
    if extension:
        main(["gradebook", "guessing_game", scores, "--extensions", f"{tmp_path}/extensions.csv"])
        out = capsys.readouterr().out
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [row["Final Score"] for row in rows] == finals
    assert (rows[0]["SID"], rows[0]["Email"]) == ("001", "s1@example.edu")
    assert rows[2]["Grade Note"].startswith("Not graded: The repository is missing")
    (tmp_path / "more.csv").write_text("s1@example.edu,500")
    main(["gradebook", "guessing_game", scores, "--extensions", f"{tmp_path}/more.csv"])
    assert "collect lacked s1@example.edu's extension" in capsys.readouterr().err
    assert commit in (tmp_path / "scores-feedback/team.txt").read_text()
