"""`init` and `upgrade` when they are stopped or the disk is full, and upgrades to come."""

import errno
import re
import subprocess
import sys
from pathlib import Path

import pytest

from coursepack import __version__
from coursepack.commands.init import copy_course
from coursepack.errors import CourseError
from coursepack.system.release import BUNDLED, RECORD, Release, pack, read_sources, unpack

KILLED = """
import os, pathlib, sys
from coursepack.cli import main
real, calls = pathlib.Path.replace, iter(range(int(sys.argv[1])))
pathlib.Path.replace = lambda *paths: real(*paths) if next(calls, None) is not None else os._exit(9)
main(["upgrade"])
"""


def as_if_from(term, version, name=None, old="", new=""):
    """Make the folder one of another release, in which one file read differently."""
    files = unpack(term.root / RECORD)
    if name:
        files[name] = files[name].replace(old.encode(), new.encode(), 1)
        term.replace(name, old, new)
    (term.root / RECORD).write_bytes(pack(files, Release(version, "other")))


@pytest.mark.slow
@pytest.mark.parametrize("files_written", [0, 1, 60])
def test_an_upgrade_that_is_killed_is_finished_by_the_next(old, tmp_path, files_written):
    whole = old.copy(tmp_path / "whole")
    assert whole.run("upgrade").returncode == 0
    command = [sys.executable, "-P", "-c", KILLED, str(files_written)]
    assert subprocess.run(command, cwd=old.root).returncode == 9

    assert "run `coursepack upgrade`" in old.run("build").stderr
    assert old.run("upgrade").returncode == 0
    assert old.files() == whole.files()


def test_a_mistake_in_the_course_file_stops_it_before_any_change(old):
    old.replace("course.yml", "status: open", "status: opne")
    before = old.files()
    run = old.run("upgrade")
    assert (run.returncode, old.files()) == (2, before)
    assert re.search(r"course.yml, line \d+: .*opne", run.stderr)


@pytest.mark.slow
def test_edits_outlive_init_from_an_edited_folder_and_the_next_upgrade(current, tmp_path):
    as_if_from(current, __version__, "docs/faq.md", "\n## ", "\nAn outdated remark.\n\n## ")
    (current.root / RECORD).write_bytes(pack(unpack(current.root / RECORD), Release.installed()))
    current.append("docs/faq.md", "\nOur own remark.\n")
    assert current.run("init", tmp_path / "spring").returncode == 0
    spring = type(current)(tmp_path / "spring")
    as_if_from(spring, __version__)
    assert "run `coursepack upgrade`" in spring.run("regen", "--check").stderr

    assert spring.run("upgrade").returncode == 0

    released = (BUNDLED / "docs/faq.md").read_text()
    assert spring.read("docs/faq.md") == f"{released}\nOur own remark.\n"


@pytest.mark.parametrize("command", ["build", "upgrade"])
def test_a_folder_from_a_later_release_is_not_taken_back(current, command):
    as_if_from(current, "10.0.0")
    assert "is from coursepack 10.0.0, but" in current.run(command).stderr


def test_a_lost_or_damaged_record_is_named(current):
    (current.root / RECORD).write_text("<<<<<<< HEAD")
    assert f"{RECORD} is damaged" in current.run("build").stderr
    (current.root / RECORD).unlink()
    assert f"has no {RECORD}" in current.run("upgrade").stderr


def test_init_records_the_release(current):
    assert unpack(current.root / RECORD) == read_sources(BUNDLED)
    assert "up to date" in current.run("upgrade").stdout


def test_init_on_a_full_disk_says_so_and_leaves_nothing(shipped, tmp_path, monkeypatch):
    real, room = Path.write_bytes, iter(range(50))

    def write_bytes(path, data):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    with pytest.raises(CourseError, match="term: No space left on device. Nothing is left"):
        copy_course(shipped, tmp_path / "term")
    assert list(tmp_path.iterdir()) == []
