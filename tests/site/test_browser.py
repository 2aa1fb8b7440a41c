"""Both editions in Chromium, served from this machine under a sub-path."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

FIND_VIOLATIONS = """async context =>
    (await axe.run(context, {resultTypes: ["violations"], preload: false})).violations"""
# Only a board, a table of figures and a row of tabs may scroll sideways.
FIND_CUT_OFF = """[...document.querySelectorAll(
        ".diagram, .highlight:not(.language-text) code, .md-typeset__scrollwrap:has([data-wordy])")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.innerHTML.slice(0, 150))"""
PHONE = {"width": 375, "height": 667}


def flaws(page):
    """Serious accessibility findings, sideways scrolling, and what is cut off."""
    page.evaluate("document.querySelectorAll('details').forEach(box => box.open = true)")
    # For speed, what only repeats is left out: a listing's later lines, and the frame of each
    # page but one.
    context = {"exclude": [["[id^=line-]:nth-of-type(n+25)"]]}
    if not page.url.endswith("/rules/"):
        context["include"] = [["article"]]
    page.add_script_tag(url="/axe.js")
    found = [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in page.evaluate(FIND_VIOLATIONS, context)
        if violation["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("the page scrolls sideways")
    if page.viewport_size["width"] > 1200 and page.locator("article h2").count() > 2:
        expect(page.get_by_role("navigation", name="Table of contents").last).to_be_visible()
    return found + page.evaluate(FIND_CUT_OFF)


@pytest.mark.parametrize(
    ("folder", "width", "scheme"),
    [("site", 1280, "light"), ("site", 375, "dark"), ("staff-site/solutions", 375, "light")],
)
def test_every_page_is_accessible_and_fits_the_screen(built, page, folder, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    # The theme's worker would index the whole site again on every page. Search has its own test.
    page.add_init_script("Worker = class extends EventTarget { postMessage() {} }")
    out, found = built.root / "out", {}
    for path in (out / folder).rglob("index.html"):
        page.goto(f"{path.parent.relative_to(out)}/")
        found[page.url] = flaws(page)
    assert len(found) >= 5
    assert {url: problems for url, problems in found.items() if problems} == {}


@pytest.mark.parametrize(
    ("path", "due"), [("guessing-game", "7"), ("written", "14"), ("rotla/tasks", "21")]
)
def test_the_late_work_link_leads_to_that_assignments_dates(page, path, due):
    page.goto(f"site/{path}/")
    page.locator(".deadline").get_by_role("link", name="Late work").click()
    row = page.locator("tr:has(:target)")
    expect(row.locator("td").nth(1)).to_contain_text(f"Wednesday {due} September")
    expect(row).to_be_in_viewport()


def test_the_link_to_question_4_lands_on_it(page):
    page.goto("staff-site/solutions/rotla-design/")
    page.get_by_role("link", name="the answer to question 4").click()
    expect(page.locator(":target")).to_contain_text("4. Planned class diagram")


def test_the_button_downloads_the_starter(page):
    page.goto("site/rotla/tasks/")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download rotla-starter.zip").click()
    with zipfile.ZipFile(started.value.path()) as archive:
        assert "rotla-starter/check.py" in archive.namelist()


def test_a_diagram_offers_its_source(built, page):
    page.goto("site/rotla/rules/")
    with page.expect_download() as started:
        page.get_by_role("link", name="PlantUML source").click()
    assert started.value.path().read_text() == (built.root / "uml/rotla_turn.puml").read_text()


def test_on_a_phone_a_diagram_opens_full_size_at_its_first_class(browser, address):
    with browser.new_context(base_url=address, viewport=PHONE, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto("staff-site/solutions/rotla-design/")
        page.get_by_text("All three in one diagram").click()
        page.locator("details").get_by_role("link", name="Open full size").click()
        page.wait_for_url("**/diagrams/*.html")
        picture = page.get_by_role("img")
        box, svg = picture.bounding_box(), page.request.get(picture.evaluate("p => p.src")).text()
        assert page.evaluate("[innerWidth, visualViewport.scale]") == [PHONE["width"], 1]
    assert f'viewBox="0 0 {box["width"]:.0f} ' in svg
    places = re.findall(r'<text [^>]*x="([\d.]+)" y="([\d.]+)"', svg)
    in_view = [x for x, y in places if 0 < float(x) + box["x"] < 300 and float(y) < 400]
    assert len(in_view) > 5


def test_on_a_phone_a_ruling_and_its_reason_each_have_the_whole_width(page):
    page.set_viewport_size(PHONE)
    page.goto("site/rulings/")
    assert min(page.locator("td").evaluate_all("cells => cells.map(c => c.offsetWidth)")) > 300


def test_a_copy_button_leaves_out_prompts_and_replies(page):
    page.context.grant_permissions(["clipboard-read"])
    page.goto("site/guessing-game/")
    page.locator("#g4 ~ .highlight").first.get_by_title("Copy to clipboard").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "GuessingGame().max\nGuessingGame(100).max"


def test_the_replay_steps_by_button_slider_and_keyboard(page):
    page.goto("site/rotla/replay/")
    story, slider = page.locator(".now"), page.get_by_role("slider", name="Step")
    expect(page.locator("[data-room='0-1-1'] .token")).to_have_text(["B", "S", "R", "T"])
    expect(page.locator(".board .creature")).to_have_count(12)

    page.get_by_role("button", name="Next piece").click()
    expect(story).to_contain_text("The Brawler moves from 0-1-1 to 1-1-1.")
    expect(page.locator("[data-room='1-1-1'] .acting")).to_have_attribute("title", "Brawler")
    page.get_by_role("button", name="Next turn").click(click_count=3)
    page.get_by_role("button", name="Previous turn").click()
    expect(story).to_contain_text(re.compile("Turn 2 of .*The turn ends"))
    slider.fill("2")
    for key, words in [
        ("ArrowRight", "The Runner moves"),
        ("ArrowDown", "The turn ends"),
        ("End", "Game over"),
        ("ArrowRight", "Game over"),
        ("Home", "Turn 0 of"),
        ("ArrowLeft", "Turn 0 of"),
    ]:
        slider.press(key)
        expect(story).to_contain_text(words)
    expect(page.locator(".board .token")).to_have_count(16)


@pytest.mark.parametrize("screen", [PHONE, {"width": 1366, "height": 625}])
def test_board_controls_and_story_fit_one_screen_at_every_step(page, screen):
    page.set_viewport_size(screen)
    page.goto("site/rotla/replay/")
    bottoms = page.get_by_role("slider").evaluate(
        """slider => Array.from({length: slider.max}, () => {
            document.querySelector("[aria-label='Next piece']").click();
            return document.querySelector(".story").getBoundingClientRect().bottom;
        })"""
    )
    assert len(bottoms) > 50
    assert max(bottoms) <= screen["height"]


def test_on_a_phone_each_step_of_the_story_starts_at_its_top(page):
    page.set_viewport_size(PHONE)
    page.goto("site/rotla/replay/")
    page.get_by_role("button", name="Next turn").click(click_count=2)
    story = page.get_by_role("group", name="Story")
    assert story.evaluate("box => { box.scrollTop = 999; return box.scrollTop }") > 0
    page.get_by_role("button", name="Previous piece").click()
    assert story.evaluate("box => box.scrollTop") == 0


def test_the_replay_plays_pauses_and_stops_at_the_end(page):
    page.clock.install(time=0)
    page.goto("site/rotla/replay/")
    page.clock.pause_at(3600)
    story, button = page.locator(".now"), page.locator(".play")
    button.click()
    page.clock.run_for(4000)
    expect(story).to_contain_text("The Runner moves")
    page.get_by_role("slider").press("Space")
    page.clock.run_for(4000)
    expect(story).to_contain_text("The Runner moves")
    for key in ("End", "ArrowUp", "Enter"):
        button.press(key)
    page.clock.run_for(60_000)
    expect(story).to_contain_text("Game over")
    expect(button).to_have_text("Play")
