"""What the marking page shows and saves, without a browser."""

import csv
import html
import io
import re
import socket
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from PIL import Image

from autograder.diagram.model import Box
from coursepack.marking.diagram_svg import draw_classes
from coursepack.marking.guide import read_guide
from coursepack.system import cache
from coursepack.uploads import ocr, pictures
from coursepack.uploads.isolation import ReadFailed, isolated
from tools import sample_diagrams as samples

REFERENCE = Path(__file__).parents[2] / "reference_solution/rotla"
needs_ocr = pytest.mark.skipif(not ocr.ocr_version(), reason="`coursepack ocr` has not been run")


def flags(scores):
    rows = csv.DictReader(scores.read_text("utf-8-sig").splitlines())
    return {row["Submission"]: row["Flags"] for row in rows}


def words(site, team, query="", hide_names=False):
    client = site.test_client()
    client.set_cookie("hide_names", str(int(hide_names)))
    response = client.get(site.paths[team] + query)
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]*>", "", response.text)).split())


def test_a_shared_game_names_the_other_team(scores):
    same = "captured game is the same as that of "
    assert flags(scores) == {
        "copier": f"{same}honest",
        "honest": f"{same}copier",
        "odd": "",
        "refused": "",
    }
    assert "OCR is not installed" in scores.with_suffix(".html").read_text("utf-8")


@pytest.mark.slow
@needs_ocr
def test_ocr_reads_a_picture_once(scores, regrade, site, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    (scores.parent / "class/odd/class_diagram.svg").unlink()
    regrade()
    assert flags(scores)["copier"].startswith(
        "diagram was read as words only, and Simulation was not found in it; captured"
    )
    monkeypatch.setattr(ocr, "isolated", lambda *_: pytest.fail("it was read again"))
    assert "Simulation was not found in it." in words(site, "copier")


@pytest.mark.slow
@needs_ocr
def test_a_scanned_pdf_needs_ocr(graded_class, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    opaque = pictures.open_picture((graded_class / "class/copier/diagram.png").read_bytes(), 999)
    opaque.save(scan := io.BytesIO(), "PDF", resolution=288)
    assert {"Brawler", "Dice"} <= set(ocr.read_picture("a.pdf", scan.getvalue()).lines)
    monkeypatch.setattr(ocr, "ocr_version", lambda: None)
    assert ocr.read_picture("a.pdf", scan.getvalue()).partial == ocr.NO_OCR


def test_a_pdfs_own_text_needs_no_ocr(no_ocr):
    data = samples.typeset(
        "Game Engine\\ +roll() #h(3cm) Room #v(2cm) #rotate(90deg)[Thief\\ Dice]"
    )
    assert {"Game Engine", "+roll()", "Room", "Thief"} <= set(ocr.read_picture("a.pdf", data).lines)


def test_without_ocr_the_page_says_so(site, no_ocr):
    assert "diagram.png was not read: OCR is not installed" in words(site, "copier")
    picture = site.test_client().get(site.paths["copier"] + "picture/0/0").data
    turned = site.test_client().get(site.paths["copier"] + "picture/0/0?turn=1").data
    assert Image.open(io.BytesIO(picture)).size == Image.open(io.BytesIO(turned)).size[::-1]


def test_broken_and_newer_source_and_a_huge_picture_still_leave_a_page(site, no_ocr):
    text = words(site, "odd")
    assert "# COHESION: one job, # </div>in full" in text
    assert "cannot parse this file: line 3" in text
    assert "Bag: add" in text and "Broken: no members" in text  # in the drawing
    assert "at 60,000 by 60,000 pixels, it is over the limit of 64 million" in text
    assert "Could not find MultipleGameRun.txt" in text


def test_a_refused_upload_shows_what_there_is(site):
    text = words(site, "refused")
    for part in ("Refused.", "class Game { int turn; }", "we used Java", "Redrawn from PlantUML"):
        assert part in text
    assert site.test_client().get(site.paths["refused"] + "file/0").text.startswith("class Game")


def test_results_without_their_files_say_what_to_do(site, scores):
    (scores.parent / "scores-reports/honest.zip").unlink()
    assert "run batch again" in words(site, "honest")


@pytest.mark.slow
def test_hidden_names_are_nowhere_on_the_page(site, no_ocr):
    assert "Sample Oddson" in words(site, "odd") and "Pseudonym" in words(site, "odd")
    assert not re.search("Oddson|Honestson|Pseudonym", words(site, "odd", hide_names=True))
    text = words(site, "copier", hide_names=True)
    assert "same as that of Sample Honestson" in words(site, "copier")
    assert "same as that of Team 2" in text and not re.search("honest|copier", text)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://outside.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "outside.invalid"},
    ],
)
def test_another_page_can_neither_read_nor_post(site, scores, headers):
    marks = scores.with_name("scores-marks.csv")
    before, client, path = marks.read_bytes(), site.test_client(), site.paths["honest"] + "marks"
    change = {"cells": {"Comment": "forged"}, "seen": {}, "files": ""}
    assert client.get(path, headers=headers).status_code in (400, 403)
    assert client.post(path, json=change, headers=headers).status_code in (400, 403)
    assert client.post(path, data=repr(change), content_type="text/plain").status_code == 415
    assert marks.read_bytes() == before
    assert client.post(path, json=change).json["cells"]["Comment"] == "forged"


def test_a_damaged_marks_file_is_explained_and_left_alone(site, scores):
    marks = scores.with_name("scores-marks.csv")
    marks.write_text("no,header\n1,2\n")
    change = {"cells": {"Comment": "x"}, "seen": {}, "files": ""}
    response = site.test_client().post(site.paths["honest"] + "marks", json=change)
    assert response.status_code == 503 and "Submission" in response.json["problem"]
    assert "Marking is held up" in site.test_client().get("/").text
    assert marks.read_text() == "no,header\n1,2\n"


def test_a_port_in_use_is_explained(coursepack, scores):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = coursepack("mark", scores, "--port", taken.getsockname()[1])
    assert result.returncode == 2 and "Choose another with --port" in result.stderr


def test_a_reader_that_hangs_is_stopped():
    with pytest.raises(ReadFailed, match="limit of 1 seconds"):
        isolated(1, re.match, "(a+)+b", "a" * 99)


def test_an_svg_that_multiplies_itself_is_refused():
    groups = (f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))
    with pytest.raises(ReadFailed, match="limit of 200,000 elements"):
        pictures.checked_svg(f'<svg><g id="g0"/>{"".join(groups)}</svg>'.encode())


@pytest.mark.parametrize("assignment", ["rotla", "written"])
def test_every_staff_share_has_deductions(shipped, assignment):
    reasons = read_guide(shipped, assignment).rows
    for line in shipped.config.assignments[assignment].rubric:
        points = [-each.points for reason in reasons[line.title] for each in reason.deductions]
        assert bool(points) == bool(line.staff) and all(0 < each <= line.staff for each in points)


CYCLE = [Box("A", ["B"], links={"C": "has"}), Box("B", ["A", "B"]), Box("C", ["A", "B"])]


@pytest.mark.parametrize("boxes", [samples.boxes_of(REFERENCE), CYCLE], ids=["reference", "cycle"])
def test_no_box_hides_another_or_a_line(boxes):
    drawn = draw_classes(boxes, all_members=False)
    frames = [shape.frame for shape in drawn.shapes]
    assert len(frames) == len(boxes) and not drawn.left_out

    def meet(frame, x1, y1, x2, y2):
        x, y, width, height = frame
        return x1 < x + width and x < x2 and y1 < y + height and y < y2

    assert not any(
        meet(a, b.x, b.y, b.x + b.width, b.y + b.height) for a, b in combinations(frames, 2)
    )
    for arrow in drawn.arrows:
        points = [tuple(map(int, point.split(","))) for point in arrow.points.split()]
        assert not any(
            meet(frame, *min(a, b), *max(a, b)) for a, b in pairwise(points) for frame in frames
        )
