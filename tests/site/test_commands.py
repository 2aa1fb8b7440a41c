"""`coursepack build` and `coursepack serve`: their reports, their errors and the cache."""

import importlib.util
import json
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from coursepack.errors import CourseError
from coursepack.system.cache import cached

DIAGRAM = '```plantuml alt="A test." source="uml/test.puml"\n```'


def test_build_says_where_each_result_is(built):
    for path in (
        "out/site/",
        "out/staff-site/solutions/written-answers.pdf",
        "out/gradescope/guessing_game.zip",
        "out/gradescope/rotla.zip",
    ):
        assert path in built.result.stdout
        assert (built.root / path).exists()
    assert "coursepack serve --staff" in built.result.stdout
    assert not (built.root / "out/site/solutions").exists()


@pytest.mark.slow
@pytest.mark.parametrize("command", [("coursepack", "build"), ("mkdocs", "build", "--strict")])
def test_releasing_solutions_early_warns_and_still_builds(copy, command):
    copy.set("guessing_game", status="solved", due="2999-01-01 20:00")
    result = copy.run(*command)
    assert result.returncode == 0
    assert result.stderr.count("guessing_game is `solved`") == 1


@pytest.mark.slow
def test_a_broken_diagram_names_its_file_and_line_and_keeps_the_old_site(copy):
    (copy.root / "out/site").mkdir(parents=True)
    (copy.root / "out/site/index.html").write_text("the old site")
    (copy.root / "uml/test.puml").write_text("@startuml\nclass A\nno such thing\n@enduml\n")
    copy.append("docs/faq.md", DIAGRAM)

    result = copy.run("coursepack", "build")

    assert result.returncode == 2
    assert "Traceback" not in result.stderr
    message = result.stderr.splitlines()[-1]  # PlantUML may have been installed first
    assert message.startswith("coursepack build: uml/test.puml, line 3: Syntax Error")
    assert [path.name for path in (copy.root / "out").rglob("*")] == ["site", "index.html"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "lines_down", "problem"),
    [
        (DIAGRAM, 0, "uml/test.puml"),
        pytest.param(
            '```plantuml alt="A test."\nclass A\nno such thing\n```',
            2,
            "Syntax Error",
            marks=pytest.mark.slow,
        ),
        ('```plantuml source="uml/example_counter.puml"\n```', 0, "needs alt="),
        ('```plantuml source="uml/example_counter.puml" alt="Late."\n```', 0, "write a diagram as"),
        ("Text.\n{{ rubrik('rotla') }}", 1, "'rubrik' is undefined"),
        ("{{ deadline('rotlo') }}", 0, "rotlo"),
        ("Text.\n{% if %}", 1, "Expected an expression"),
        ("{{ seed }}", 0, "'seed' is undefined"),
    ],
)
def test_a_mistake_in_a_page_names_the_line(copy, text, lines_down, problem):
    copy.replace("docs/index.md", "# {{ course_name }}", "---\ntitle: Home\n---\n# Home")
    line = copy.append("docs/index.md", text) + lines_down
    with pytest.raises(CourseError, match=f"^docs/index.md, line {line}: .*{problem}"):
        copy.build()


def test_a_broken_anchor_fails_the_build(copy):
    copy.append("docs/faq.md", "[R99](rotla/rules.md#r99)")
    with pytest.raises(CourseError, match="faq.md.*#r99"):
        copy.build()


def test_plain_mkdocs_reports_a_mistake_in_the_course_file(copy):
    copy.set("rotla", status="opened")
    result = copy.run("mkdocs", "build")
    assert result.returncode == 1
    assert "assignments.rotla.status" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_reference_that_crashes_is_named(copy):
    copy.append("reference_solution/rotla/rotla/dice.py", "1 / 0")
    with pytest.raises(CourseError, match="rotla could not play.*ZeroDivisionError"):
        copy.build()


@pytest.mark.slow
def test_editing_a_page_runs_neither_plantuml_nor_the_reference_nor_typst(copy, monkeypatch):
    copy.build(staff=True)
    copy.append("docs/rotla/rules.md", "A new remark.")
    monkeypatch.delattr(subprocess, "run")
    for module in ("coursepack.generate.answers", "coursepack.generate.uml"):
        assert importlib.util.find_spec(module)
        monkeypatch.setitem(sys.modules, module, None)
    copy.build(staff=True)
    assert "A new remark." in copy.words("built/rotla/rules")


def test_the_cache_follows_edits_additions_and_renames(tmp_path, monkeypatch):
    monkeypatch.setattr("coursepack.system.cache.cache_folder", lambda: tmp_path / "cache")
    (folder := tmp_path / "inputs").mkdir()
    made = iter([b"1", b"2", b"3", b"4"])

    def get():
        return cached("thing", [folder], lambda: next(made))

    assert (get(), get()) == (b"1", b"1")
    (folder / "a").write_text("x")
    assert get() == b"2"
    (folder / "a").write_text("y")
    assert get() == b"3"
    (folder / "a").rename(folder / "b")
    assert (get(), get()) == (b"4", b"4")


@pytest.mark.parametrize("options", [[], pytest.param(["--staff"], marks=pytest.mark.slow)])
def test_serve_shows_the_edition_that_was_asked_for_and_follows_edits(
    copy, options, monkeypatch, tmp_path
):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # where the preview is built
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("coursepack"), "serve", f"--port={port}", *options]

    def wait_for(words):
        assert any(words in line for line in server.stderr)

    def fetch(path):
        url = f"http://127.0.0.1:{port}/{path}"
        with build_opener(ProxyHandler({})).open(url, timeout=300) as response:
            return response.read()

    with subprocess.Popen(command, cwd=copy.root, stderr=subprocess.PIPE, text=True) as server:
        try:
            wait_for("Serving on")
            pages = {
                doc["location"] for doc in json.loads(fetch("search/search_index.json"))["docs"]
            }
            assert ("solutions/written/" in pages) == bool(options)
            assert fetch("downloads/rotla-starter.zip").startswith(b"PK")
            copy.set("rotla", status="opne")
            wait_for("waits until this is mended")
            assert b"expected draft or open or solved" in fetch("faq/")
            copy.set("rotla", status="open")
            copy.set(name="Renamed Course")
            while b"Renamed Course" not in fetch(""):
                wait_for("Reloading browsers")
        finally:
            server.terminate()
            server.communicate()
    assert list(tmp_path.glob("mkdocs_*")) == []


@pytest.mark.slow
def test_serve_names_a_port_that_is_in_use(copy):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = copy.run("coursepack", "serve", f"--port={taken.getsockname()[1]}")
    assert result.returncode == 2
    assert "is in use: choose another with --port" in result.stderr
