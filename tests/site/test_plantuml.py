"""Finding, installing and running PlantUML. The stand-ins here are shell scripts."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import filelock
import pytest

from coursepack.errors import CourseError
from coursepack.generate import plantuml


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """An empty cache and an empty PATH. Calling it puts a `plantuml` there."""
    monkeypatch.setattr("coursepack.system.cache.user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(version, drawing="echo '<svg/>'"):
        (tmp_path / "plantuml").write_text(
            f'#!/bin/sh\n[ "$1" = -version ] && echo "PlantUML version {version}" && exit\n'
            f"echo drawn >> '{tmp_path}/log'\n{drawing}\n"
        )
        (tmp_path / "plantuml").chmod(0o755)

    return install


@pytest.mark.slow
def test_real_plantuml_draws_a_diagram():
    assert ">Zoë</text>" in plantuml.render("class Zoë").replace("&#235;", "ë")


@pytest.mark.slow
def test_a_diagram_cannot_include_a_file_that_the_cache_would_miss(tmp_path):
    (tmp_path / "part.puml").write_text("class Part\n")
    with pytest.raises(plantuml.DiagramError, match="line 2"):
        plantuml.render(f"@startuml\n!include {tmp_path}/part.puml\n@enduml\n")


def test_a_recent_plantuml_on_the_path_draws_each_text_once(machine, tmp_path):
    machine("1.2025.3")
    for source in ("class Aca", "class Aca", "class Bab"):  # alike under Adler-32
        assert plantuml.render(source) == "<svg/>\n"
    assert (tmp_path / "log").read_text().count("drawn") == 2


def test_an_error_picture_is_an_error_and_is_not_cached(machine):
    machine("1.2025.3", "echo '<svg>Cannot find Graphviz</svg>'")
    with pytest.raises(CourseError, match="Graphviz"):
        plantuml.render("class A")
    machine("1.2025.3")
    assert plantuml.render("class A") == "<svg/>\n"


def test_an_old_plantuml_gets_one_installation_for_concurrent_callers(machine, monkeypatch):
    machine("1.2020.02")
    installed, together = [], threading.Barrier(3)
    real_lock = filelock.FileLock

    def lock(path):
        together.wait(60)  # each caller is now about to install
        return real_lock(path)

    monkeypatch.setattr(filelock, "FileLock", lock)
    monkeypatch.setattr(
        plantuml, "install_packages", lambda _, to: (installed.append(to), to.mkdir())
    )
    with ThreadPoolExecutor(3) as pool:
        paths = set(pool.map(lambda _: plantuml.tool_path(), range(3)))
    [prefix] = installed
    assert paths == {f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def test_a_failed_installation_says_what_to_do_and_is_tried_again(machine, monkeypatch):
    async def solve(*arguments, **options):
        raise RuntimeError("no network")

    monkeypatch.setattr("rattler.solve", solve)
    for _ in range(2):
        with pytest.raises(CourseError, match=r"\(no network\).*on PATH"):
            plantuml.tool_path()
