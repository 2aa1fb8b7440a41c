"""Repositories that the tests make. None is reached over a network."""

import csv
import io
import os
import subprocess
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from coursepack.cli import main
from coursepack.config.schema import LateWindow
from coursepack.course import Course

DUE = datetime(2030, 9, 18, 20, tzinfo=ZoneInfo("America/Denver"))
LATE = [LateWindow(hours=hours, penalty=cost) for hours, cost in [(4, 0), (48, 5), (48, 15)]]


class Repository:
    def __init__(self, path, *options):
        self.path, self.url = path, path.as_uri()
        path.mkdir(parents=True)
        self.git("init", "-q", "-b", "main", *options)

    def git(self, *arguments, hours=-1, text=None):
        """Runs git at a time that is `hours` after the deadline."""
        time = (DUE + timedelta(hours=hours)).isoformat()
        return subprocess.run(
            ["git", "-C", self.path, *arguments],
            env=os.environ | {"GIT_AUTHOR_DATE": time, "GIT_COMMITTER_DATE": time},
            input=text,
            text=True,
            capture_output=True,
            check=True,
        ).stdout.strip()

    def commit(self, hours=-1, files=None):
        for name, text in (files or {"work.txt": f"at {hours}"}).items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "-qm", "Work", hours=hours)
        return self.git("rev-parse", "HEAD")

    def commit_tree(self, tree):
        self.git("update-ref", "HEAD", self.git("commit-tree", "-m", "Work", tree))


@pytest.fixture(autouse=True)
def git_config(tmp_path, monkeypatch):
    """The staff's own settings. No address that a test gives leads off this machine."""
    path = tmp_path / "gitconfig"
    path.write_text(
        "[user]\nname = Sample\nemail = sample@example.edu\n"
        f'[url "{tmp_path.as_uri()}/repos/"]\ninsteadOf = https://github.com/sample/\n'
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(path))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_SSH_COMMAND", "false")
    return path


@pytest.fixture(autouse=True)
def dates(shipped, monkeypatch):
    """The course's dates are the staff's to change, so the tests bring their own."""
    assignments = shipped.config.assignments
    ours = {name: replace(work, due=DUE, late=LATE) for name, work in assignments.items()}
    monkeypatch.setattr(Course, "config", replace(shipped.config, assignments=ours))


@pytest.fixture
def repository(tmp_path):
    return lambda name="team", *options: Repository(tmp_path / "repos" / name, *options)


@pytest.fixture
def collect_file(tmp_path):
    """Collects a list that is given as text: the status, and the rows of collected.csv."""

    def run(text, assignment="rotla", extensions=None):
        (tmp_path / "hand-ins.csv").write_text(text, "utf-8")
        options = []
        if extensions:
            (tmp_path / "extensions.csv").write_text(extensions)
            options = ["--extensions", str(tmp_path / "extensions.csv")]
        places = str(tmp_path / "hand-ins.csv"), str(tmp_path / "class")
        status = main(["collect", assignment, *places, *options])
        if status == 2:
            return status, []
        with (tmp_path / "class" / "collected.csv").open(encoding="utf-8-sig") as stream:
            return status, list(csv.DictReader(stream))

    return run


@pytest.fixture
def collect(collect_file):
    """Collects rows of Repository, Folder, Commit and Submitted, each of another student."""

    def run(*rows, **options):
        stream = io.StringIO()
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(["Name", "SID", "Email", "Repository", "Folder", "Commit", "Submitted"])
        for number, row in enumerate(rows, 1):
            cells = [row] if isinstance(row, str) else row
            writer.writerow([f"Sample {number}", f"00{number}", f"s{number}@example.edu", *cells])
        return collect_file(stream.getvalue(), **options)

    return run
