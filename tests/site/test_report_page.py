"""The page that `--html` writes, opened from disk as a student opens it."""

import re
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from autograder.faults import Count, Dialogue, Failure, Frequency, Function, Trace
from autograder.grading import grade
from autograder.report.outcome import CheckResult, LineResult, Outcome
from autograder.report.page import format_page, write_page
from autograder.rotla.figures import Figures
from autograder.rotla.record import Change, Record, Step, Turn
from autograder.rotla.referee.verdict import Moment
from coursepack.generate.zips import starter_zip
from coursepack.verification.specimens import planted_faults

PHONE = {"width": 375, "height": 667}
HOSTILE = "</script></pre>\"'><img src=x onerror=alert(1)><!--<script>`\u202e\x1b\udc80" + "W" * 90


@pytest.fixture
def tab(browser):
    """A phone that fails its test on any request but for the page, any error and any dialog."""
    troubles = []
    with browser.new_context(viewport=PHONE) as context:
        tab = context.new_page()
        tab.on("request", lambda sent: sent.url.endswith(".html") or troubles.append(sent.url))
        tab.on("console", lambda line: troubles.append(line.text))
        tab.on("pageerror", lambda error: troubles.append(error.message))
        tab.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        yield tab
        assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert troubles == []


@pytest.fixture
def report(tab, shipped, course_settings, edited, tmp_path):
    """Opens the report on the planted faults that are named, with only their rules' checks."""

    def show(assignment, *names):
        faults = [fault for fault in planted_faults(shipped, assignment) if fault.name in names]
        assert len(faults) == len(names)
        upload = edited(assignment, *(edit for fault in faults for edit in fault.edits))
        settings, rules = course_settings[assignment], {fault.rule for fault in faults}
        outcome = grade(settings, upload, lambda check: check.rule in rules)
        write_page(tmp_path / "report.html", outcome, settings, upload)
        tab.goto((tmp_path / "report.html").as_uri())
        return outcome

    return show


@pytest.fixture
def staged(tab, course_settings, tmp_path):
    """Opens the report on failures that the test made up."""

    def show(*failures, program=None, notices=()):
        checks = [
            CheckResult(f"R{n}", "A title", "rules", 1, "Code", 1, failure, "", f"R{n}")
            for n, failure in enumerate(failures, 1)
        ]
        outcome = Outcome(checks, [LineResult("Code", 0, len(checks), 0)], list(notices))
        markup = format_page(outcome, course_settings["rotla"], program or {})
        (tmp_path / "report.html").write_text(markup, encoding="utf-8")
        tab.goto((tmp_path / "report.html").as_uri())

    return show


def one_move(kinds, start, end):
    """A game in which the last piece goes from `start`, where all stand, to `end`."""
    last = len(kinds) - 1
    turn = Turn([], [Step(last, [], [Change(last, end, 0, 0)], None)], [], None, None, None)
    return Record(kinds, 1, [Change(n, start, 0, 0) for n in range(len(kinds))], [turn], [])


def inaccessible(tab):
    found = []
    for scheme in ("light", "dark"):
        tab.emulate_media(color_scheme=scheme)
        violations = Axe().run(tab).response["violations"]
        found += [(each["id"], each["nodes"][0]["html"]) for each in violations]
    return found


def test_a_game_opens_at_the_breach_and_steps_by_keyboard(tab, report):
    outcome = report("rotla", "a Seeker takes the stairs", "a roll is uniform from 2 to 11")
    [failure] = [check.failure for check in outcome.failed if check.rule == "R16"]
    start, end = re.search(r"from (\S+) to ([\d-]+)", failure.message).groups()
    section = tab.locator("section[id^=R16]")
    now = section.locator(".now")
    expect(now).to_contain_text(f"Turn {failure.turn} of")
    expect(now).to_contain_text(f"A Seeker moves from {start} to {end}.")
    expect(section.locator(f".wrong[data-room='{end}'] .acting")).to_have_text("S")
    allowed = section.locator(".allowed").evaluate_all("rooms => rooms.map(r => r.dataset.room)")
    assert allowed and {room[0] for room in allowed} == {start[0]}
    expect(section.locator("blockquote")).to_contain_text("on its own level")
    expect(section.locator(".code").first).to_contain_text("def next_room")
    expect(section.locator(".code mark").first).to_contain_text("for room in")
    assert inaccessible(tab) == []

    tab.keyboard.press("Tab")
    while not section.locator(":focus").count():
        tab.keyboard.press("Tab")
    tab.keyboard.press("ArrowLeft")
    expect(section.locator(".verdict, .allowed, .wrong")).to_have_count(0)
    expect(section.locator(f"[data-room='{start}'] [title=Seeker]").first).to_be_visible()
    for key, words in [
        ("ArrowRight", "R16: "),
        ("ArrowDown", "The turn ends"),
        ("ArrowDown", f"Turn {failure.turn + 1} of"),
        ("ArrowUp", f"Turn {failure.turn} of"),
        ("Home", "Turn 0 of"),
    ]:
        tab.keyboard.press(key)
        expect(now).to_contain_text(words)
    section.get_by_role("button", name="Go to the failure").press("Enter")
    expect(now).to_contain_text("R16: ")

    wrong = tab.locator("section[id^=R7] .frequency .wrong")
    figures = [float(words.split()[0]) for words in wrong.locator("dd").all_inner_texts()]
    widths = [bar.bounding_box()["width"] - 2 for bar in wrong.locator("i").all()]
    assert widths[1] / widths[0] == pytest.approx(figures[1] / figures[0], rel=0.1)


def test_a_dialogue_marks_the_wrong_reply_and_a_crash_its_line(tab, report, tmp_path):
    report("guessing_game", "high and low are swapped", "text crashes the tester")
    wrong_reply = tab.locator("section[id^=G6] .dialogue mark").first
    expect(wrong_reply).to_contain_text(re.compile("Too (High|Low)"))
    expect(tab.locator("section[id^=G6] .code").first).to_contain_text("def _hints")
    expect(tab.locator("section[id^=G12] .code mark.stopped").first).to_contain_text("int(")
    assert inaccessible(tab) == []
    assert not re.search("(?i)rotla|adventurer", (tmp_path / "report.html").read_text())


def test_hostile_text_stays_text_everywhere(tab, staged):
    game = one_move([HOSTILE, HOSTILE], "1-0-0", HOSTILE)
    game.turns[0] = game.turns[0]._replace(ending=HOSTILE)
    traced = Failure(f"{HOSTILE}\n{HOSTILE}", exhibit=Moment(game, Figures(), 1, 0))
    traced.trace = Trace("in that step", {Function(f"{HOSTILE}.py", HOSTILE, 1, 1): [1]})
    staged(
        traced,
        Failure(HOSTILE, exhibit=Dialogue([HOSTILE, f"{HOSTILE}!"], 1)),
        Failure(HOSTILE, exhibit=Frequency(HOSTILE, [Count(HOSTILE, 0, 5)] * 2, 0)),
        program={f"{HOSTILE}.py": f"class Room: # {HOSTILE}".encode("utf-8", "replace")},
        notices=[HOSTILE],
    )
    for place in (".notice", ".message", ".now", ".dialogue mark", "dt", ".code li"):
        expect(tab.locator(place).first).to_contain_text("<img src=x onerror=alert(1)>")
    expect(tab.locator(".strip", has_text="Not on the map").locator(".acting")).to_be_visible()
    tab.get_by_role("button", name="Next turn").click()
    expect(tab.locator(".now")).to_contain_text("Game over: </script>")
    expect(tab.locator("img")).to_have_count(0)
    assert "\u202e" not in tab.locator("main").inner_text()


def test_a_forged_record_costs_only_its_board(tab, staged):
    game = one_move(["Thief", "Seeker"], "1-0-0", "1-0-1")
    game.turns.append(Turn([], [Step(99, [], [], None)], [], None, None, None))
    staged(Failure("It broke a rule.", exhibit=Moment(game, Figures(), 1, 0)))
    expect(tab.locator(".message")).to_have_text("It broke a rule.")
    expect(tab.locator(".viewer")).to_have_count(0)


@pytest.mark.parametrize("levels", [3, 6])
def test_the_board_has_the_terms_levels_and_fits_a_phone_when_crowded(tab, staged, levels):
    figures = Figures(levels=levels, creatures_of_each_kind=6)
    game = one_move(["Thief", *["Seeker"] * 12], f"{levels}-1-1", "1-0-0")
    staged(Failure("It jumped.", exhibit=Moment(game, figures, 1, 0)))
    expect(tab.locator(".room")).to_have_count(9 * levels + 1)
    expect(tab.locator(f"[data-room='{levels}-1-1'] .token")).to_have_count(12)
    assert tab.locator(".screen").bounding_box()["height"] < PHONE["height"]


def test_check_py_tells_of_the_page_and_writes_it(shipped, unzip, tmp_path):
    folder = unzip(starter_zip(shipped, "rotla"), tmp_path) / "rotla-starter"

    def check(*arguments):
        command = [sys.executable, "check.py", "--task", "1", *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    assert "check.py --html report.html" in check().stdout
    written = check("--html", "report.html")
    assert (written.returncode, "report.html" in written.stdout) == (1, True)
    assert "raise NotImplementedError</mark>" in (folder / "report.html").read_text()
    refused = check("--html", "rotla/dice.py")
    assert (refused.returncode, "ends in .html" in refused.stderr) == (2, True)
    assert "class Dice" in (folder / "rotla/dice.py").read_text()


def test_coursepack_grade_writes_the_page_for_a_refused_upload_too(coursepack, tmp_path):
    (tmp_path / "notes.txt").write_text("no program")
    page = tmp_path / "report.html"
    assert coursepack("grade", "guessing_game", tmp_path, "--html", page).returncode == 1
    assert "Automatic score: 0 of 20" in page.read_text()
    assert "notes.txt" in page.read_text()
    missing = coursepack("grade", "guessing_game", tmp_path, "--html", tmp_path / "no/r.html")
    assert (missing.returncode, "there is no folder" in missing.stderr) == (2, True)
