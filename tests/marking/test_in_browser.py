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

from autograder.diagram.model import Drawing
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
    page.keyboard.press("Space")
    expect(field(page, "Class diagram")).to_have_value("6")
    page.keyboard.type("cSay where Facility is.")
    page.keyboard.press("Escape")
    page.keyboard.type("\n2,5\n")
    expect(page.get_by_role("tab", name="README")).to_have_attribute("aria-selected", "true")
    page.keyboard.type("f")
    page.keyboard.press("Control+Enter")

    page.wait_for_url(addresses["honest"])
    expect(page.locator("#left")).to_have_text("3 of 4 left")
    page.keyboard.type("fffcwhere")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(field(page, "Comment")).to_have_value("Say where Facility is.\n")
    page.keyboard.press("Control+Enter")

    page.wait_for_url(addresses["odd"])
    page.keyboard.type("aa ")
    saved(page)
    rows = marks(scores)
    assert (rows["copier"][DIAGRAM], rows["copier"]["Code (3 pts)"]) == ("6", "2,5")
    assert rows["copier"]["Comment"] == "Say where Facility is."
    assert rows["copier"]["Deductions: Class diagram"].startswith("minus 2: The diagram's classes")
    assert float(rows["odd"]["Adjustment"]) > 0 and "H7.1" in rows["odd"]["Overruled Checks"]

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


def deduct(page, points, words="The diagram's classes"):
    page.get_by_role("button", name=f"minus {points}: {words}").click()


def test_deductions_are_kept_apart_from_the_comment(page, addresses, scores):
    page.goto(addresses["honest"])
    deduct(page, 3)
    page.keyboard.type("c See Room.")
    deduct(page, 2)
    page.keyboard.press("Enter")
    expect(field(page, "Class diagram")).to_have_value("6")
    expect(field(page, "Code")).to_be_focused()
    field(page, "Class diagram").click()
    page.keyboard.type("f")
    saved(page)
    row = marks(scores)["honest"]
    assert (row[DIAGRAM], row["Deductions: Class diagram"], row["Comment"]) == (
        "8",
        "",
        "See Room.",
    )
    page.get_by_role("button", name="Undo (Esc)").click()
    deduct(page, 4, "Inheritance")
    deduct(page, 4, "Key attributes")
    expect(field(page, "Class diagram")).to_have_value("0")
    deduct(page, 4, "Inheritance")
    expect(field(page, "Class diagram")).to_have_value("2")


def test_no_key_lands_where_it_was_not_meant_to(page, addresses, scores):
    page.goto(addresses["copier"])
    for team in ("honest", "odd"):
        with page.expect_navigation():
            # The last f is for a team that is not there yet.
            page.evaluate(
                "for (const key of 'fjf') document.activeElement.dispatchEvent("
                "new KeyboardEvent('keydown', {key, bubbles: true}))"
            )
        assert page.url.startswith(addresses[team])
        expect(field(page, "Class diagram")).to_be_focused()
        expect(page.get_by_role("alert")).to_contain_text("before this team was open")
        page.keyboard.press("Escape")
    page.keyboard.type("ff2\nn")
    page.wait_for_url(addresses["refused"])
    rows = [list(row.values())[1:6] for row in marks(scores).values()]
    assert rows[:3] == [["", "", "8", "", ""], ["", "", "8", "", ""], ["3", "2", "8", "", ""]]


def test_a_slip_of_the_keys_leaves_the_marks_alone(page, addresses, scores):
    page.goto(addresses["honest"])
    page.keyboard.type("1")
    for _ in range(2):  # down to 0, and back
        deduct(page, 4)
    expect(field(page, "Class diagram")).to_have_value("1")
    field(page, "Class diagram").fill("")
    deduct(page, 2)
    page.keyboard.type("see the note for full credit")
    expect(page.get_by_role("alert")).to_contain_text("press c first")
    page.keyboard.press("Escape")
    page.keyboard.type("f")
    page.keyboard.press("Escape")
    page.keyboard.type("\n2/3\nffn")
    page.keyboard.press("Escape")
    saved(page)
    assert list(marks(scores)["honest"].values())[1:6] == ["", "", "6", "", ""]
    assert page.url == addresses["honest"]


def test_what_is_typed_after_adding_a_phrase_is_part_of_the_comment(page, addresses, scores):
    page.goto(addresses["honest"])
    page.locator("#differences").evaluate(
        "e => e.innerHTML = '<button data-phrase=A.>Add</button>'"
    )
    page.get_by_role("button", name="Add", exact=True).click()
    page.keyboard.type("fix")
    saved(page)
    assert [marks(scores)["honest"][each] for each in (DIAGRAM, "Comment")] == ["", "A.\nfix"]


def test_what_is_no_mark_never_shows_as_one(page, addresses, scores):
    path = scores.with_name("scores-marks.csv")
    path.write_text(path.read_text().replace("odd,,,", "odd,3,2-Jan,9"))
    page.goto(addresses["honest"])
    page.keyboard.type("4")
    saved(page)
    page.keyboard.type("/5")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.keyboard.press("Escape")
    field(page, "Adjustment").fill("-11.25")
    assert field(page, "Adjustment").evaluate("field => field.scrollWidth <= field.clientWidth")
    saved(page)
    assert marks(scores)["honest"][DIAGRAM] == ""
    page.goto(addresses["odd"])
    expect(page.get_by_role("alert")).to_have_text([re.compile("2-Jan"), re.compile("“9”")])
    expect(page.locator("#left")).to_have_text("4 of 4 left")


def test_a_comment_with_a_hidden_name_is_left_as_it_is(page, addresses, scores):
    page.goto(addresses["honest"])
    field(page, "Comment").fill("Good work, honestson.")
    page.keyboard.press("Escape")
    with page.expect_navigation():
        page.keyboard.type("h")
    expect(field(page, "Comment")).to_have_value("Good work, ▒▒▒.")
    page.keyboard.type("fcx")
    saved(page)
    assert marks(scores)["honest"]["Comment"] == "Good work, honestson."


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
    expect(page.locator("#replaced")).to_contain_text(
        f"Sample Honestson, {DIAGRAM} Saved here: “8”"
    )
    page.get_by_role("button", name="Fill the 3 empty ones again").click()
    expect(field(page, "Class diagram")).to_have_value("8")
    assert re.search(r"honest;3;2;8;.*\nodd;1;", path.read_text("utf-8-sig"))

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
    expect(page.locator("#flags")).to_contain_text("not found in it")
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
        for fault in ("Delegation: missing", "Classes: weak"):  # which the guide caps at 2
            page.get_by_role("button", name=fault).click()
        expect(page.locator("#total")).to_have_text("18")
        expect(page.locator("#left")).to_have_text("All are marked")
