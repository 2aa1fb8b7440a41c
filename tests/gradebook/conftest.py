import csv
import io
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from coursepack.cli import main
from coursepack.config.schema import LateWindow, RubricLine
from coursepack.course import Course


@pytest.fixture
def config(shipped, monkeypatch):
    """The course's figures are the staff's to change, so the tests bring their own."""
    rotla = replace(
        shipped.config.assignments["rotla"],
        title="Project 2.2: RotLA",
        due=datetime(2030, 9, 18, 20, tzinfo=ZoneInfo("America/Denver")),
        late=[LateWindow(hours=hours, penalty=cost) for hours, cost in [(4, 0), (48, 5), (48, 15)]],
        points=30,
        rubric=[
            RubricLine(title="Code", points=20, automatic={"rules": 17}, staff=3),
            RubricLine(title="Diagram", points=10, staff=10),
        ],
    )
    ours = replace(shipped.config, assignments=shipped.config.assignments | {"rotla": rotla})
    monkeypatch.setattr(Course, "config", ours)
    return ours


@pytest.fixture
def gradebook(config, tmp_path, capsysbinary):
    """Runs the command on the given files: its status, its rows and its messages."""

    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(tmp_path / name)

    def run(grades, extensions=None, marks=None, canvas=None, adjustments=None):
        options = [] if extensions is None else ["--extensions", save("ext.csv", extensions)]
        options += [] if canvas is None else ["--canvas", save("canvas.csv", canvas)]
        options += [] if adjustments is None else ["--adjustments", save("own.csv", adjustments)]
        if marks is not None:
            save("grades-marks.csv", marks)
        status = main(["gradebook", "rotla", save("grades.csv", grades), *options])
        out, err = capsysbinary.readouterr()
        return status, list(csv.DictReader(io.StringIO(out.decode("utf-8-sig")))), err.decode()

    return run
