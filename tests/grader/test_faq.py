"""Each message that the FAQ explains is one that a student can really be given."""

import re
import shutil
from pathlib import Path

import pytest

from autograder.grading import grade
from autograder.report.terminal import print_report

FAQ = (Path(__file__).parents[2] / "docs/faq.md").read_text()
SECTION = FAQ.partition("## Messages from the checks")[2].partition("\n## ")[0]
QUOTES = re.findall('"(.*?)"', "".join(re.findall('(?m)^### ".*', SECTION)))
# What `GuessingGame.guess` is made to do, to be given each message.
IN_A_GUESS = {
    "is not written yet": "raise NotImplementedError",
    "Did you mean": "self.anwser",
    "did not finish": "while True: pass",
    "asked for input": "input()",
    "The same causes cost points": "1 / 0",
    "ended its process": "import os; os._exit(3)",
    "which ends the whole program": "raise SystemExit",
    "has a breakpoint": "breakpoint()",
    "MemoryError": "bytearray(2**30)",
    "printed more than": "while True: print('.' * 10**6)",
    "is not allowed while grading": "raise PermissionError",
}


@pytest.fixture
def said(course_settings, capsys):
    def report(assignment, upload, *rules):
        print_report(grade(course_settings[assignment], upload, lambda check: check.rule in rules))
        return " ".join(capsys.readouterr().out.split())

    return report


@pytest.mark.slow
@pytest.mark.parametrize("quote", QUOTES)
def test_a_message_of_the_faq_can_be_given(quote, said, edited, monkeypatch):
    assignment, rules = "guessing_game", ["G8", "G9"]
    folder = edited(assignment)
    game = folder / "guessing_game.py"
    if quote in IN_A_GUESS:
        with game.open("a") as file:
            file.write(
                f"def guess(self, _):\n    {IN_A_GUESS[quote]}\nGuessingGame.guess = guess\n"
            )
    elif quote == "far beyond bad luck":
        game.write_text(game.read_text().replace("randint(0, ", "randint(1, "))
        rules = ["G5"]
    elif quote == "could not be checked":
        no_fights = "rotla/adventurers.py", "self._fight_everyone_here()", "pass"
        assignment, folder, rules = "rotla", edited("rotla", no_fights), ["R9"]
    elif quote == "Fix this first":
        crashes = "rotla/renderer.py", 'return "\\n".join([heading', "return 0 .join([heading"
        assignment, folder, rules = "rotla", edited("rotla", crashes), ["R20"]
    elif quote == "Could not find":
        game.write_text("")
    elif quote == "was graded in its place":
        game.rename(folder / "guessing_game-1.py")
    elif quote == "Found two solutions":
        folder = folder.parent
        shutil.copytree(game.parent, folder / "older")
        game.write_text("# the newer one")
    else:
        monkeypatch.setattr("autograder.grading.run_checks", lambda *_: 1 / 0)
    assert quote in said(assignment, folder, *rules)
