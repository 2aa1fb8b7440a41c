"""Files as people save them get the same score, and what cannot be graded is told why."""

import shutil
import zipfile

import pytest

from autograder.assignments import ASSIGNMENTS
from autograder.report.results_json import from_results
from autograder.submission import Refused, listing, read_submission
from autograder.text import decode, without_debugging
from coursepack.batch.submissions import open_tree

QUICK = ("R7.1", "R2", "H4", "H5", "H6", "H7")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(folder):
    return folder.with_name(shutil.make_archive(str(folder), "zip", folder).rpartition("/")[2])


def wrapped(folder, path):
    upload = folder.with_name(folder.name + "-upload")
    (upload / path).parent.mkdir(parents=True)
    folder.rename(upload / path)
    return upload


def resaved(encoding, line_end="\n"):
    def change(folder):
        for path in filter(lambda path: path.is_file(), folder.rglob("*")):
            text = path.read_text()
            text = f"{text}# café\n" if path.suffix == ".py" else text.replace(" - ", " – ")
            path.write_bytes(text.replace("\n", line_end).encode(encoding))
        return folder

    return change


def renamed(folder):
    (folder / "README.md").rename(folder / "ReadMe.TXT")
    (folder / "SingleGameRun.txt").rename(folder / "single_game_run.txt.txt")
    (folder / "output").mkdir()
    (folder / "MultipleGameRun.txt").rename(folder / "output" / "MULTIPLEGAMERUN.TXT")
    return folder


def cluttered(folder):
    junk = [
        "__MACOSX/rotla/._engine.py",
        ".idea/a.xml",
        "env/pyvenv.cfg",
        "env/lib/rotla/__main__.py",
    ]
    return write(folder, dict.fromkeys(junk, b"\0\5junk"))


def beside_an_earlier_project(folder):
    earlier = {"project1/README.md": "Team: Sample Student", "project1/main.py": "input()"}
    return write(wrapped(folder, "project2"), earlier)


def code_in_src(folder):
    (folder / "src").mkdir()
    (folder / "rotla").rename(folder / "src" / "rotla")
    return folder


def scripts_among_the_documents(folder):
    (code_in_src(folder) / "handin").mkdir()
    for path in [*folder.glob("*.*")]:
        path.rename(folder / "handin" / path.name)
    return write(folder, {"handin/draw.py": ""})


def downloaded_twice(folder):
    (folder / "README.md").rename(folder / "README-1.md")
    (folder / "SingleGameRun.txt").rename(folder / "SingleGameRun (1).txt")
    (folder / "MultipleGameRun.txt").rename(folder / "Copy of MultipleGameRuns-2.2.txt")
    return folder


def flattened(folder):
    for path in list((folder / "rotla").iterdir()):
        path.rename(folder / path.name)
    return folder


FORMS = {
    "wrapped": lambda folder: wrapped(folder, "Año 2/my project/rotla"),
    "zipped": lambda folder: zipped(cluttered(folder)),
    "zip inside": lambda folder: wrapped(zipped(folder), "handed in/final.ZIP"),
    "cluttered": cluttered,
    "an environment made in place": lambda folder: wrapped(
        write(folder, {"pyvenv.cfg": ""}), "work"
    ),
    "earlier project": beside_an_earlier_project,
    "code in src": code_in_src,
    "scripts among the documents": scripts_among_the_documents,
    "downloaded twice": downloaded_twice,
    "flattened": flattened,
    "renamed": renamed,
    "CRLF and a mark": resaved("utf-8-sig", "\r\n"),
    "UTF-16": resaved("utf-16", "\r\n"),
    "Windows-1252": resaved("cp1252"),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", FORMS.values(), ids=FORMS)
def test_a_saved_form_costs_nothing(graded, edited, change):
    results = graded("rotla", change(edited("rotla")), *QUICK)
    assert results.failed == {}
    assert results["score"] > 7


def test_a_finished_readme_wins_over_the_template(graded, edited, shipped):
    folder = edited("rotla")
    (folder / "README.md").rename(folder / "README.txt")
    shutil.copy(shipped.starter("rotla") / "README.md", folder)
    assert graded("rotla", folder, "H4").failed == {}


def test_no_codec_that_a_file_names_is_run_by_the_grader(tmp_path):
    source = b"# coding: punycode\n" + b"a" * 1000 + b"\xe9"
    write(tmp_path, {"guessing_game.py": source})
    assert (
        read_submission(tmp_path, ASSIGNMENTS["guessing_game"].layout).program["guessing_game.py"]
        == source
    )


def test_an_earlier_projects_documents_earn_nothing(graded, edited):
    folder = edited("rotla")
    (folder / "README.md").unlink()
    assert (
        "Could not find README" in graded("rotla", beside_an_earlier_project(folder), "H4.1").text
    )


def test_a_spare_starter_or_an_identical_copy_is_no_second_solution(graded, edited, shipped):
    upload = wrapped(edited("guessing_game"), "mine")
    shutil.copytree(shipped.starter("guessing_game"), upload / "a starter")
    shutil.copytree(upload / "mine", upload / "backup")
    assert graded("guessing_game", upload, "G7").failed == {}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, ["is empty"]),
        ({"src/GuessingGame.java": ""}, ["Java files", "src/GuessingGame.java"]),
        ({"game.py": ""}, ["Could not find guessing_game.py", "'game.py'"]),
        ({"guessing_game_tester-1.py": ""}, ["Could not find guessing_game.py"]),
        (
            {"guessing_game-1.py": "1", "guessing_game-2.py": "2"},
            ["Could not find guessing_game.py", "guessing_game-2.py"],
        ),
        (
            {"a/guessing_game.py": "1", "b/guessing_game.py": "2"},
            ["two solutions", "'a/' and 'b/'"],
        ),
        ({"work.zip": "not a zip"}, ["damaged"]),
        ({"d/" * 25 + "guessing_game.py": ""}, ["more than 20 deep"]),
        ({"guessing_game.py": "#" * 21 * 2**20}, ["limit of 20 MB"]),
    ],
)
def test_an_upload_that_cannot_be_graded_is_told_why(graded, tmp_path, files, words):
    results = graded("guessing_game", write(tmp_path, files))
    assert all(word in results["output"] for word in words), results["output"]
    assert results["score"] == 0
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(20)


@pytest.mark.parametrize("copies", [0, 2])
def test_stored_results_say_whether_there_were_several_solutions(graded, tmp_path, copies):
    files = {f"copy{n}/guessing_game.py": str(n) for n in range(copies)}
    results = graded("guessing_game", write(tmp_path, files))
    assert from_results(results).refused
    assert from_results(results).several_solutions == (copies == 2)
    del results["extra_data"]["several_solutions"]  # as in the results of release 1.1.0
    assert not from_results(results).several_solutions


@pytest.mark.parametrize(
    ("game", "tester", "imported"),
    [
        ("guessing_game-1.py", "guessing_game_tester.py", "guessing_game"),
        ("guessing_game.py", "Copy of guessing_game_tester.py.txt", "guessing_game"),
        ("guessing_game (1).py", "guessing_game_tester (2).PY", "guessing_game"),
        ("GuessingGame.py", "GuessingGameTester.py", "GuessingGame"),
    ],
)
def test_the_only_candidate_for_a_name_is_graded(graded, edited, game, tester, imported):
    edit = ("guessing_game_tester.py", "from guessing_game ", f"from {imported} ")
    folder = edited("guessing_game", edit)
    names = {"guessing_game.py": game, "guessing_game_tester.py": tester}
    for proper, name in names.items():
        (folder / proper).rename(folder / name)
    write(folder, {"test_guessing_game.py": ""})
    results = graded("guessing_game", wrapped(folder, "work"), "G1", "G12.1")
    assert results.failed == {}
    for proper, name in names.items():
        assert (f"{name!r} was graded in its place" in results["output"]) == (name != proper)


def test_a_file_with_the_right_name_is_never_passed_over(tmp_path):
    files = {"guessing_game.py": "new", "guessing_game-1.py": "old", "old/GuessingGame.py": "old"}
    submission = read_submission(write(tmp_path, files), ASSIGNMENTS["guessing_game"].layout)
    assert (submission.program["guessing_game.py"], submission.notices) == (b"new", [])


def test_a_missing_tester_costs_only_its_own_checks(graded, edited):
    folder = edited("guessing_game")
    (folder / "guessing_game_tester.py").unlink()
    results = graded("guessing_game", folder)
    assert results["score"] == 16
    assert "Could not find guessing_game_tester.py" in results.text


HANDED_IN = {
    "guessing_game.py": b"",
    "banner.md": b"# Welcome",
    ".settings": b"quiet",
    "data/wörter": b"word\n" * 230_000,
    "notes/about.rst": b"Logs go here.",
    "logs/.gitkeep": b"",
}


def test_every_way_in_gives_the_program_all_its_files(tmp_path):
    clutter = dict.fromkeys(["saves/.DS_Store", ".git/HEAD", "checks.pyz", "._banner.md"], "x")
    folder = write(tmp_path / "class" / "team", HANDED_IN | clutter)
    (folder / "out" / "empty").mkdir(parents=True)
    with open_tree(zipped(folder.parent)) as tree:
        tree.entries(())
        from_batch = tree.fetch(("team",), tmp_path)
    for upload in (folder, zipped(folder), from_batch):
        program = read_submission(upload, ASSIGNMENTS["guessing_game"].layout).program
        assert program == HANDED_IN | {"saves/": b"", "out/empty/": b""}


def test_a_flattened_package_keeps_its_data_beside_its_code(tmp_path):
    submission = read_submission(
        write(tmp_path, {"__main__.py": "", "banner.md": "Hi"}), ASSIGNMENTS["rotla"].layout
    )
    assert [*submission.program] == ["banner.md", "rotla/__main__.py", "rotla/banner.md"]
    assert [*submission.documents] == ["banner.md"]


def test_files_past_the_limit_are_named_and_cost_nothing(graded, edited):
    folder = write(edited("guessing_game"), {"demo.mp4": bytes(21 * 2**20)})
    results = graded("guessing_game", folder, "G1")
    assert results.failed == {}
    assert "limit of 20 MB, so your program ran without its largest files: demo.mp4" in results.text


@pytest.mark.slow
def test_a_capture_past_its_limit_is_told_so(graded, edited):
    folder = edited("rotla")
    with (folder / "SingleGameRun.txt").open("a") as capture:
        capture.write("DEBUG\n" * 200_000)
    assert "SingleGameRun.txt is over the limit of 1 MB" in graded("rotla", folder, "H6.3").text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["Zoë", "Run 1 " + "│─┌" * 9, "\x1b[1m– a\x1b[0m", "Dice 🎲\n"])
def test_text_is_read_however_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("start", ["DEBUG", "--- DEBUG", "[debug]", "__Debug", "\x1b[31mDEBUG"])
def test_a_debug_line_may_be_decorated(start):
    assert without_debugging(f"{start} 1\nno debug\n{start} 2") == "no debug"


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_FILES", 50)
    folder = write(tmp_path / "many", {f"{n}.txt": "" for n in range(60)})
    for upload in (folder, zipped(folder)):
        with pytest.raises(Refused, match="more than 50 files"):
            read_submission(upload, ASSIGNMENTS["rotla"].layout)


def test_a_zip_that_expands_hugely_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("guessing_game.py", bytes(30 * 2**20))
    with pytest.raises(Refused, match="limit of 20 MB"):
        read_submission(tmp_path / "a.zip", ASSIGNMENTS["guessing_game"].layout)


@pytest.mark.parametrize("name", ["../guessing_game.py", "a\\..\\..\\guessing_game.py"])
def test_a_zip_path_never_escapes(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(name, "")
    with pytest.raises(Refused, match="leads out"):
        read_submission(tmp_path / "a.zip", ASSIGNMENTS["guessing_game"].layout)


def test_no_link_is_followed(tmp_path, shipped):
    (tmp_path / "guessing_game.py").symlink_to(
        shipped.reference("guessing_game") / "guessing_game.py"
    )
    (tmp_path / "folder").symlink_to(shipped.reference("guessing_game"))
    with pytest.raises(Refused, match="is empty"):
        read_submission(tmp_path, ASSIGNMENTS["guessing_game"].layout)
