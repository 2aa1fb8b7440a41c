"""The benchmark's rows for the marking page: going on to the next team, among 300 and among 12."""

import resource
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from coursepack.course import Course
from coursepack.marking.app import make_app
from coursepack.marking.session import MarkingSession
from coursepack.records.results import INDEX, read_index, read_results, reports_folder
from coursepack.records.tables import csv_bytes
from tools import sample_diagrams as samples
from tools.costs import measure, report

TEAMS_OPENED = 7


def copies(one: Path, size: int) -> Path:
    """The results of a class of one, as those of `size` such teams."""
    csv = one.with_name(f"marking-{size}.csv")
    reports = reports_folder(csv)
    reports.mkdir()
    results, index = read_results(one), read_index(one)
    assert index
    (entry,) = results.entries.values()
    names = [f"sample-{number}" for number in range(size)]
    index.submissions = {name: msgspec.structs.replace(entry.kept, report=name) for name in names}
    (reports / INDEX).write_bytes(msgspec.json.encode(index))
    for name in names:
        for suffix in (".json", ".zip"):
            shutil.copy(
                reports_folder(one) / (entry.kept.report + suffix), reports / (name + suffix)
            )
    rows = (
        [cell.replace(entry.name, name) for cell in entry.records[0].row.cells] for name in names
    )
    csv.write_bytes(csv_bytes([results.table.header.cells, *rows]))
    return csv


def openings(course: Path, csv: Path) -> Iterator[tuple[float, float]]:
    """For each of the last teams, the processor time to prepare it, and then to open it."""
    with closing(MarkingSession(Course(course), csv)) as session:
        session.prepare = lambda team: None  # type: ignore[method-assign]  # timed apart, below
        client, class_list = make_app(session).test_client(), session.class_list()
        teams = list(class_list.teams.values())
        for team in teams:
            path = f"/team/{team.key}/"
            if team in teams[-TEAMS_OPENED:]:
                start = _seconds()
                session.rendered(team).result()
                ready = _seconds()
                statuses = {client.get(path + part).status_code for part in ("", "picture/0/0")}
                assert statuses == {200}
                yield ready - start, _seconds() - ready
            cells = {share.column: "1" for share in class_list.marks_file.shares}
            cells["Comment"] = f"A sample comment for team {team.number}."
            client.post(f"{path}marks", json={"cells": cells, "seen": {}, "files": ""})


def _seconds() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def marking(work: Path, course: Path) -> list[bool]:
    team = shutil.copytree(course / "reference_solution/rotla", work / "one" / "only-team")
    (team / "class_diagram.puml").unlink()
    titles = "\n\n".join(box.name for box in samples.boxes_of(team))
    (team / "class_diagram.pdf").write_bytes(samples.typeset(titles))
    measure(course, "coursepack", "batch", "rotla", team.parent, "--csv", work / "one.csv")
    classes = (openings(course, copies(work / "one.csv", size)) for size in (12, 300))
    few, many = zip(*list(zip(*classes, strict=True))[1:], strict=True)  # interleaved, once warm
    (prepare_few, open_few), (prepare_many, open_many) = (
        map(statistics.median, zip(*costs, strict=True)) for costs in (few, many)
    )
    detail = (
        f"{prepare_many:.2f} s ahead and {1000 * open_many:.0f} ms to open, "
        f"against {prepare_few:.2f} s and {1000 * open_few:.0f} ms"
    )
    ratio = (prepare_many + open_many) / (prepare_few + open_few)
    return [report("next team to mark, among 300 / among 12", ratio, 0, 1.2, detail)]
