"""The marking page in Chromium."""

import csv
import re
import shutil
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from autograder.rotla.diagram.model import Drawing
from coursepack.marking.app import make_app
from coursepack.marking.session import MarkingSession
from tools.sample_diagrams import typeset

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="there is no `chromium` on PATH"),
    pytest.mark.usefixtures("no_ocr"),
]
expect.set_options(timeout=60_000)
DIAGRAM = "Class diagram (8 pts)"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # No name resolves, so a request to another site is seen but never leaves this machine.
        options = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=options)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1400, "height": 850}) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        context.set_default_timeout(60_000)
        yield context.new_page()
    assert errors == []


@contextmanager
def served(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


@pytest.fixture
def addresses(site):
    with served(site) as address:
        yield {name: address + path for name, path in site.paths.items()}


def marks(scores):
    with scores.with_name("scores-marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["Submission"]: row for row in csv.DictReader(file)}


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def field(page, name):
    return page.get_by_role("textbox", name=name)


def test_a_class_is_marked_by_keyboard_through_to_final_grades(page, addresses, scores, coursepack):
    page.goto(addresses["copier"])
    expect(page.locator("#left")).to_have_text("4 of 4 left")
    page.keyboard.press("Tab")  # to the diagram's first deduction
    page.keyboard.press("Enter")
    expect(field(page, "Class diagram")).to_have_value("6")
    page.keyboard.type("c\nSay where Facility is.")
    page.keyboard.press("Escape")
    page.keyboard.type("\n2,5\n")
    expect(page.get_by_role("tab", name="README")).to_have_attribute("aria-selected", "true")
    page.keyboard.type("f")
    page.keyboard.press("Control+Enter")

    page.wait_for_url(addresses["honest"])
    expect(page.locator("#left")).to_have_text("3 of 4 left")
    page.keyboard.type("fffwhere")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(field(page, "Comment")).to_have_value("Say where Facility is.\n")
    page.keyboard.press("Control+Enter")

    page.wait_for_url(addresses["odd"])
    page.keyboard.type("a")
    page.get_by_role("button", name="Overrule").click()
    saved(page)
    rows = marks(scores)
    assert (rows["copier"][DIAGRAM], rows["copier"]["Code (3 pts)"]) == ("6", "2,5")
    assert rows["copier"]["Comment"].splitlines() == [
        "Class diagram, minus 2: The diagram's classes do not match the code.",
        "Say where Facility is.",
    ]
    assert float(rows["odd"]["Adjustment"]) > 0 and "H7.1" in rows["odd"]["Comment"]

    final = {
        row["Submission"]: row
        for row in csv.DictReader(coursepack("gradebook", "rotla", scores).stdout.splitlines())
    }
    automatic = float(final["honest"]["Score"])
    assert float(final["honest"]["Final Score"]) == pytest.approx(automatic + 13)
    assert float(final["copier"]["Final Score"]) == pytest.approx(automatic + 10.5)
    assert final["odd"]["Final Score"] == ""


def test_a_mark_above_its_share_is_not_saved(page, addresses, scores):
    page.goto(addresses["honest"])
    page.keyboard.type("9n")
    expect(page.get_by_role("alert")).to_contain_text("must be from 0 to 8")
    assert page.url == addresses["honest"] and marks(scores)["honest"][DIAGRAM] == ""


def test_two_tabs_lose_no_mark(page, addresses, scores):
    other = page.context.new_page()
    # It hears nothing of the first tab until it saves.
    other.route("**/marks", lambda r: r.abort() if r.request.method == "GET" else r.continue_())
    for tab in (page, other):
        tab.goto(addresses["honest"])
    field(page, "Class diagram").fill("7")
    field(page, "Code").fill("3")
    saved(page)
    field(other, "Class diagram").fill("5")
    expect(other.get_by_role("alert")).to_contain_text("changed elsewhere, to '7'")
    assert marks(scores)["honest"][DIAGRAM] == "7"
    other.get_by_role("button", name="Keep mine").click()
    expect(field(page, "Class diagram")).to_have_value("5")
    assert [marks(scores)["honest"][column] for column in (DIAGRAM, "Code (3 pts)")] == ["5", "3"]


def test_a_spreadsheet_and_a_regrade_lose_no_mark(page, addresses, scores, regrade):
    path = scores.with_name("scores-marks.csv")
    opened = path.read_text("utf-8-sig")
    page.goto(addresses["honest"])
    page.keyboard.type("fff")
    saved(page)
    path.write_text(opened.replace("odd,", "odd,1").replace(",", ";"), "cp1252")
    page.get_by_role("button", name="Restore").click()
    expect(field(page, "Class diagram")).to_have_value("8")
    assert re.search(r"honest;3;2;8;;\nodd;1;", path.read_text("utf-8-sig"))

    (scores.parent / "class/honest/rotla/late.py").write_text("class Latecomer: pass")
    regrade()
    page.get_by_role("button", name="Reload").click()
    expect(field(page, "Class diagram")).to_have_value("8")
    expect(page.locator("#differences")).to_contain_text("lacks Latecomer")
    expect(page.locator("#left")).to_have_text("4 of 4 left")
    page.get_by_role("button", name="The marks stand").click()
    expect(page.locator("#left")).to_have_text("3 of 4 left")


def test_a_killed_server_and_a_closed_tab_lose_no_mark(page, scores):
    for name in ("copier", "honest"):  # which spares the processor their pictures
        (scores.parent / f"scores-reports/{name}.zip").unlink()

    @contextmanager
    def running(port):
        command = [Path(sys.executable).with_name("coursepack"), "mark", scores, "--port", port]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield next(line for line in server.stdout if line.startswith("Open")).split()[1]
            finally:
                server.kill()

    with running("0") as address:
        page.goto(address)
        page.keyboard.type("7")
        saved(page)
    field(page, "Comment").fill("Typed while it was down.")
    expect(page.locator("#saved")).to_have_text("Not saved")
    fresh = page.context.new_page()
    page.close()
    with running(re.search(r":(\d+)", address)[1]):
        fresh.goto(address)
        saved(fresh)
    row = marks(scores)["copier"]
    assert (row[DIAGRAM], row["Comment"]) == ("7", "Typed while it was down.")


def test_students_files_stay_data(page, addresses):
    outside = []
    page.on("requestfailed", lambda request: outside.append((request.url, request.failure)))
    page.goto(addresses["odd"])
    assert page.locator(".viewer img").evaluate("image => image.naturalWidth") == 300
    page.keyboard.type("r")
    expect(page.locator("#readme")).to_contain_text("<script>document.body.id='ran'</script>")
    assert page.locator("#ran, #readme a, #readme img").count() == 0 and outside == []
    page.goto(addresses["odd"] + "picture/0/0")
    assert page.locator("#ran").count() == 0
    assert {failure for _, failure in outside} <= {"csp"}


def test_the_diagram_zooms_and_a_class_opens_its_code(page, addresses):
    page.goto(addresses["copier"])
    picture = page.locator(".viewer img")
    width = picture.bounding_box()["width"]
    page.keyboard.type("zz")
    assert picture.bounding_box()["width"] == pytest.approx(width * 1.96, rel=0.01)
    page.locator("#drawn [data-name=Thief]").click()
    expect(page.locator(".code .target")).to_contain_text("class Thief(Adventurer)")
    expect(page.locator(".code .target")).to_be_in_viewport()
    page.keyboard.type("h")
    expect(page.get_by_role("heading", level=1).first).to_have_text("Team 1")


def test_the_page_does_not_wait_for_ocr(page, addresses, monkeypatch):
    finished = threading.Event()

    def slow_ocr(path, data):
        finished.wait(300)
        return Drawing(path, "OCR", ["Brawler", "Sneaker", "Runner"])

    monkeypatch.setattr("coursepack.marking.view.is_quick", lambda data: False)
    monkeypatch.setattr("coursepack.marking.session.read_picture", slow_ocr)
    page.goto(addresses["copier"])
    expect(page.locator("#differences")).to_contain_text("Reading the picture")
    finished.set()
    expect(page.locator("#flags")).to_contain_text("Diagram lacks ")
    expect(page.locator("#drawn [data-name=Thief]")).to_have_class(re.compile("differs"))


def test_the_page_is_accessible(page, addresses):
    page.goto(addresses["odd"])
    page.evaluate(Axe().axe_script)
    for key, scheme in (("d", "light"), ("o", "dark")):
        page.emulate_media(color_scheme=scheme)
        page.keyboard.type(key)
        found = page.evaluate(
            "async () => (await axe.run({resultTypes: ['violations']})).violations"
        )
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


def test_written_answers_stand_beside_the_guide(page, shipped, coursepack, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/sample.pdf").write_bytes(typeset("Contracts #pagebreak() Interfaces"))
    scores = tmp_path / "scores.csv"
    assert coursepack("batch", "written", tmp_path / "class", "--csv", scores).returncode == 0
    with closing(MarkingSession(shipped, scores)) as session, served(make_app(session)) as address:
        page.goto(address)
        expect(page.locator(".viewer img")).to_have_count(2)
        page.keyboard.type("fff")
        expect(page.get_by_role("heading", name="4. Planned class")).to_be_in_viewport()
        page.get_by_role("button", name="Delegation: missing").click()
        expect(page.locator("#total")).to_have_text("18")
        expect(page.locator("#left")).to_have_text("All are marked")
