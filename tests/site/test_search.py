"""What students type or paste into the search leads to the right paragraph first."""

import re
from fnmatch import fnmatch
from pathlib import Path

import pytest
from playwright.sync_api import expect

from autograder.runner import run_checks
from coursepack.verification.specimens import planted_faults

FAQ = (Path(__file__).parents[2] / "docs/faq.md").read_text()
PAGES = {"G": "guessing-game/", "R": "rotla/rules/", "H": "rotla/hand-in/"}
# Pastes each query into the real box, and reads the first link that the theme draws.
FIRST_RESULTS = """async queries => {
    const box = document.querySelector(".md-search__input");
    const list = document.querySelector(".md-search-result");
    const found = [];
    for (const query of queries) {
        const drawn = new Promise(done =>
            new MutationObserver(done).observe(list, {childList: true, subtree: true}));
        box.value = query;
        box.dispatchEvent(new InputEvent("input"));
        await drawn;
        const link = list.querySelector("a");
        found.push(link ? link.pathname.replace(/.*?site\\//, "") + link.hash : "nothing");
    }
    return found;
}"""
TYPED = {
    "is not written yet": "faq/#is-not-written-yet",
    '"is not written yet"': "faq/#is-not-written-yet",
    "ModuleNotFoundError": "faq/#no-module-named",
    "recursionerr": "faq/#recursionerror",
    "--replay": "faq/#what-does-replay-do",
    "python check.py --replay R16.1:games:6:198779000288": "rotla/rules/#r16",
    "“treasure wins a tie”": "rotla/rules/#r19",
    "Task 6  R14 ok  R15.1 ok  R16 FAILED  R17 ok": "rotla/rules/#r16",
    "expected `differential` to be 30, but it is -30. The check ran:": "guessing-game/#g*",
    "on turn 3 a Seeker went from 2-1-1 to 1-1-1. Seekers stay on their level.": "rotla/rules/#r16",
    "--html": "grading/#see-it-on-a-page",
    "seeker": "rotla/rules/#r16",
    "late work": "grading/#late-work",
    "'python' is not recognized as an internal or external command": "faq/#python-*",
    "Python was not found; run without arguments to install from the Store": "faq/#python-*",
    "This course needs Python 3.10 or later. This is Python 3.9.6": "faq/#needs-python-*",
    "The same causes cost points in 16 more checks.": "faq/#the-same-causes-*",
    "The grader itself failed here. This is no fault of yours": "faq/#the-grader-itself-failed",
    "Your code ended its process with os._exit (0).": "faq/#ended-its-process*",
    "infinite loop": "faq/#did-not-finish",
    "due date": "grading/#points-and-dates",
    "resubmit": "submitting/*",
    "r 7": "rotla/rules/#r7",
    "G07": "guessing-game/#g7",
    "*:^~+-": "nothing",
}
# Beginners' slips, each with the FAQ's anchor. The queries are what Python says of them.
SLIPS = {
    "import numpyy": "no-module-named",
    "if 1:\nx = 1": "indentationerror",
    "if x = 1: pass": "syntaxerror",
    "randm.random()": "nameerror",
    "def f(): n += 1\nf()": "unboundlocalerror",
    "class G: max = property(lambda self: self._max)\nG().max": "attributeerror",
    "class G: max = property(lambda self: 1)\nG().max = 2": "no-setter",
    "class G: max = property(lambda self: self.max)\nG().max": "recursionerror",
    "[].sort().pop()": "nonetype",
    "'5' < 5": "typeerror",
    "class G:\n def guess(n): pass\nG().guess(5)": "arguments",
    "max = 5\nmax(1, 2)": "object-is-not-callable",
    "from random import Dice": "importerror",
    "int('ten')": "valueerror",
    "1 % 0": "zerodivisionerror",
    "open('logs/no such file.txt')": "filenotfounderror",
    "[][0]": "indexerror",
    "{}['1-3-0']": "indexerror",
    "s = {1, 2}\nfor x in s: s.remove(x)": "changed-size-during-iteration",
    "'\\u2500'.encode('cp1252')": "unicodeencodeerror",
}


def paragraph(rule):
    return f"{PAGES[rule[0]]}#{rule.lower()}"


def misses(page, wanted):
    """The queries whose first result is not as their pattern in `wanted`, each with that result."""
    page.goto("site/rotla/tasks/")
    page.get_by_role("textbox", name="Search").fill("dice")
    expect(page.locator(".md-search-result__link").first).to_be_visible()
    found = zip(wanted, page.evaluate(FIRST_RESULTS, list(wanted)), strict=True)
    return {query: first for query, first in found if not fnmatch(first, wanted[query])}


def error_of(code):
    try:
        exec(code, {})
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def test_numbers_phrases_and_pythons_errors(page, course_settings):
    wanted = TYPED | {error_of(code): f"faq/#{anchor}*" for code, anchor in SLIPS.items()}
    checks = [
        c for each in course_settings.values() for c in run_checks(each, None, lambda c: True)
    ]
    for check in checks:
        forms = (check.number, check.rule, f"{check.rule.lower()}:", f"{check.number} FAILED")
        wanted |= dict.fromkeys(forms, paragraph(check.rule))
    assert len(checks) > 40
    assert misses(page, wanted) == {}


def test_the_graders_messages_lead_to_their_rule_or_their_explanation(
    page, shipped, edited, graded
):
    messages = {}
    for name in ("guessing_game", "rotla"):
        messages |= {text: n for n, text in graded(name, shipped.starter(name)).failed.items()}
        for fault in planted_faults(shipped, name)[3::16]:
            failed = graded(name, edited(name, *fault.edits), fault.rule).failed
            messages |= {text: number for number, text in failed.items()}
    headings = [line for line in FAQ.splitlines() if line.startswith("###")]
    explained = [quote for line in headings for quote in re.findall('"(.+?)"', line)]
    wanted = {}
    for text, number in messages.items():
        if text.startswith(rule := number.partition(".")[0]):
            for pasted in (text.replace("\n", " "), text.splitlines()[0]):
                in_faq = any(quote.lower() in pasted.lower() for quote in explained)
                wanted[pasted] = "faq/#?*" if in_faq else paragraph(rule)
    assert len(set(wanted.values())) > 6
    assert misses(page, wanted) == {}


@pytest.mark.parametrize(
    ("query", "rule"), [("R7.1", "R7"), ("g 5.2", "G5"), ("H4.1", "H4"), ("R1", "R1")]
)
def test_a_number_marks_its_rule_and_nothing_else(page, query, rule):
    page.goto("site/")
    page.get_by_role("textbox", name="Search").fill(query)
    first = page.locator(".md-search-result__link").first
    expect(first).to_be_visible()
    marks = page.locator(".md-search-result mark").all_text_contents()
    assert {mark.partition(".")[0] for mark in marks} == {rule}
    expect(first).to_have_attribute("href", re.compile(rf"/(\?h=)?#{rule.lower()}$"))


def test_enter_opens_the_first_result_and_a_query_stays_text(page):
    page.goto("site/")
    box = page.get_by_role("textbox", name="Search")
    box.press_sequentially("R7.1 <img src=x>")
    expect(page.locator(".md-search-result__link").first).to_have_attribute(
        "href", re.compile("img.*#r7$")
    )
    box.press("Enter")
    expect(page.locator("h3:target")).to_contain_text("R7: Dice")
