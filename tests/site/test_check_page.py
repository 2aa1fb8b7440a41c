"""The page of checks, in Chromium. `make browser` compares every verdict with check.py's."""

import os
import re
import shutil
import textwrap

import pytest
from playwright.sync_api import expect

from coursepack.generate.settings import make_settings
from coursepack.site import npm
from tests.site.test_browser import PHONE, flaws
from tools.browser import (
    choose,
    finished,
    seconds_to_check,
    specimens,
    verdict_in_browser,
    verdict_of_check_py,
)

GAME, NEW_GAME = "guessing_game.py", "        self.answer = self.generator"
FULL_MARKS = "GuessingGame: 20 of 20."


def report(page):
    return page.frame_locator("#report").locator("main")


@pytest.fixture
def with_code(edited):
    """The reference, which runs some code in new_game."""

    def make(code):
        code = textwrap.indent(textwrap.dedent(code).strip(), " " * 8)
        return edited("guessing_game", (GAME, NEW_GAME, f"{code}\n{NEW_GAME}"))

    return make


def test_the_verdict_is_that_of_check_py(built, shipped, page, tmp_path):
    page.goto("site/check/")
    for assignment, rules in (("guessing_game", {"G7", "G12"}), ("rotla", {"R16"})):
        settings = make_settings(shipped, assignment)
        for specimen in (one for one in specimens(shipped, assignment) if one.rule in rules):
            folder = specimen.write(settings, tmp_path / specimen.rule)
            ours = verdict_in_browser(page, folder)
            assert ours == verdict_of_check_py(built.root / "out/site", assignment, folder)
            assert any(specimen.rule in mark and "✓" not in mark for mark in ours)
    story = report(page).locator(".now").first
    before = story.inner_text()
    report(page).get_by_role("button", name="Next piece").first.click()
    expect(story).not_to_have_text(before)
    report(page).get_by_role("button", name="Run it here").first.click()
    assert "check R16 only" in finished(page)
    expect(report(page)).to_contain_text("The replay as text")


def test_a_runaway_program_is_told_its_line_and_the_page_goes_on(page, shipped, with_code):
    page.goto("site/check/")
    page.fill("#typed", "G4")
    for code, said in {
        "while True: pass": "while True",
        "while True:\n  try: [0 for _ in range(10**3)]\n  except BaseException: pass": "never end",
        "hoard = []\nwhile True: hoard.append(bytes(10**7) + b'!')": "memory",
        "self.new_game(5)": "recursion",
        "class Deep:\n  def __repr__(self): return repr([self, Deep()])\nrepr(Deep())": "recursion",
        "import random.randint": "is not a package",
        "import os; os._exit(3)": "os._exit(3)",
        "raise ValueError('<img src=x onerror=alert(1)>')": "<img src=x onerror=alert(1)>",
    }.items():
        choose(page, with_code(code))
        expect(report(page)).to_contain_text(said, ignore_case=True, timeout=3000)
        expect(report(page)).to_contain_text(f"{GAME}, line")
    page.fill("#typed", "")
    assert choose(page, shipped.reference("guessing_game")) == FULL_MARKS


def test_what_a_browser_cannot_do_gives_no_score(page, with_code):
    page.goto("site/check/")
    for code, said in {
        "import threading; threading.Thread(target=print).start()": "starts a thread",
        "import asyncio; asyncio.run(asyncio.sleep(0))": "runs asyncio",
        "import tkinter": "imports tkinter",
        "len(range(2**40))": "32 bits",
        "sum(range(2 * 10**9)) + sum(range(2 * 10**9))": "one long operation",
    }.items():
        status = choose(page, with_code(code))
        assert said in status and "no score was given" in status
        expect(page.locator("#report")).to_be_hidden()


def test_a_second_check_sees_nothing_of_the_first(page, with_code):
    page.goto("site/check/")
    leave = "import builtins; builtins.left = 1; open('left.txt', 'w'); open('/tmp/left', 'w')"
    look = """
        import builtins, os
        assert not (hasattr(builtins, "left") or {"left.txt", "left"} & {*os.listdir(), *os.listdir("/tmp")})
    """  # noqa: E501
    assert choose(page, with_code(leave)) == FULL_MARKS
    assert choose(page, with_code(look)) == FULL_MARKS


def test_stop_and_uploads_that_are_wrong(page, shipped, with_code, tmp_path):
    page.goto("site/check/")
    page.set_input_files("[webkitdirectory]", with_code("while True: pass"))
    expect(page.locator("#early")).to_contain_text(f"{GAME}, line", timeout=120_000)
    page.get_by_role("button", name="Stop").click()
    assert finished(page) == "Stopped."
    (tmp_path / "mine.zip").write_text("no zip")
    assert choose(page, tmp_path / "mine.zip").startswith("Which assignment is this?")
    page.select_option("#assignment", "guessing_game")
    seconds_to_check(page)
    expect(report(page)).to_contain_text("zip")
    assert finished(page) == "GuessingGame: 0 of 20."
    shutil.make_archive(tmp_path / "mine", "zip", shipped.reference("guessing_game"))
    assert choose(page, tmp_path / "mine.zip") == FULL_MARKS
    for typed, said in {
        "G99": "GuessingGame has no check G99.",
        "task 2": "task 2 only",
        "`python check.py --replay='G7:warmth:0:1'`.": "check G7 only",
        "--replay G7": "Copy the whole",
    }.items():
        page.fill("#typed", typed)
        seconds_to_check(page)
        assert said in finished(page)
    (tmp_path / "mine.zip").write_text("made again")
    seconds_to_check(page)
    assert finished(page).startswith("Your files have changed")


def test_a_second_tab_follows_the_first_and_never_overwrites_it(page):
    other, line = page.context.new_page(), "# the quick brown fox jumps over the lazy dog"
    for tab in (other, page):
        tab.goto("site/check/#write")
    page.click("#editor")
    page.keyboard.press("Control+End")
    page.keyboard.type(line)
    for tab in (other, page):
        tab.wait_for_function("line => ace.edit('editor').getValue().endsWith(line)", arg=line)


def test_the_home_pages_steps_by_keyboard(page):
    page.goto("site/")
    page.get_by_role("link", name="GuessingGame in the editor").click()
    page.get_by_role("button", name="Check", exact=True).press("Enter")
    finished(page)
    expect(report(page)).to_contain_text("is not written yet")
    report(page).get_by_role("button", name="Go to line").first.press("Enter")
    for key in ("Shift+Home", "Delete"):
        page.keyboard.press(key)
    page.keyboard.type("self.generator = random.Random()")
    page.keyboard.press("Control+Enter")
    finished(page)
    expect(report(page).locator("table .passed")).to_contain_text(["G1"])
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#download")).to_be_focused()

    page.reload()
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Start again").click()
    with page.expect_download() as started:
        page.locator("#download").press("Enter")
    assert started.value.suggested_filename == GAME
    assert "        self.generator = random.Random()\n" in started.value.path().read_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_editor_and_a_report_fit_a_phone(page, scheme):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    page.goto("site/check/#write")
    seconds_to_check(page)
    expect(report(page)).to_contain_text("Automatic score")
    assert flaws(page) == []


def test_an_added_assignment_is_offered_unless_it_is_a_draft(copy, page, served):
    assert copy.run("coursepack", "new", "bank").returncode == 0
    copy.set("bank", status="open")
    copy.set("rotla", status="draft")
    for command in ("regen", "build"):
        assert copy.run("coursepack", command).returncode == 0
    assert not list((copy.root / "out/site").rglob("rotla*.zip"))
    (served / "added").symlink_to(copy.root / "out/site")
    page.goto("../added/check/")
    assert "RotLA" not in page.inner_text("#assignment")
    score, most = re.findall(r"[\d.]+\d|\d", choose(page, copy.root / "reference_solution/bank"))
    assert score == most


@pytest.mark.slow
def test_without_the_runtime_the_rest_is_built(copy, tmp_path, monkeypatch):
    (tmp_path / "npm").write_text("#!/bin/sh\necho no network >&2; exit 1\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    done = copy.run("coursepack", "build")
    assert done.returncode == 0
    assert "the page of checks and its links were left out" in done.stdout + done.stderr
    assert not (copy.root / "out/site/check").exists()
    for path in (copy.root / "out/site").rglob("*.html"):
        assert not re.search(r'href="(\.\./)*check/', path.read_text())


def test_an_archive_that_is_not_the_pinned_one_is_refused(tmp_path, monkeypatch):
    names = " ".join(f"{package.replace('@', '-')}.tgz" for package in npm.PACKAGES)
    (tmp_path / "npm").write_text(f"#!/bin/sh\ntouch {names}\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert "is not what was pinned" in npm.browser_files.__wrapped__()
