"""What the grader tells the staff, and the team, without touching a point."""

import re
from pathlib import Path

import pytest

from autograder.assignments import ASSIGNMENTS, OO_TERMS
from autograder.documents.comments import by_term
from autograder.documents.source import Source
from autograder.rotla.review.games import game_fingerprint

ROOT = Path(__file__).parents[2]
SOLUTIONS = sorted((ROOT / "verification/solutions/rotla").iterdir())
GAME = (ROOT / "reference_solution/rotla/SingleGameRun.txt").read_text("utf-8")
CHECKS = ("H5.1", "H6.1")


def source_of(text):
    source = Source(OO_TERMS, ASSIGNMENTS["rotla"].kinds)
    source.add("rotla/a.py", text.encode())
    source.finish()
    return source


def askers(body):
    text = f"class Hero:\n  def act(self, other):\n    {body}\nclass Thief(Hero): pass\n"
    return [(question.asker, question.line) for question in source_of(text).questions]


@pytest.mark.parametrize(
    "body",
    [
        'return 1 if self.name == "Thief" else 0',
        'return "thief" != self.job.lower()',
        'return type(self).__name__ in ("Brawler", "Runner")',
        "return self.__class__ is Thief",
        "return isinstance(self, (int, pieces.Thief))",
        "return self.kind == Kind.THIEF",
        'return self.symbol == "T"',
        'return self.name.startswith("Thief")',
        'return "Thief" in type(self).__name__',
        'kind = self.get_name(); return kind == "Thief"',
        'return {"Thief": 1}.get(self.name, 0)',
        'match self.name:\n      case "Runner" | "Thief": pass',
    ],
)
def test_a_base_class_that_asks_its_kind(body):
    assert askers(body) == [("Hero", 3)]


@pytest.mark.parametrize(
    "body",
    [
        "return isinstance(other, Thief) or isinstance(self.target, Thief)",
        'return other.name == "Thief" or "Thief" in self.names',
        'return self.heading == "T" or self.name == other.name',
        "return [thief for thief in other if thief is not self]",
        'return f"{type(self).__name__}"',
    ],
)
def test_asking_about_something_else_is_no_flag(body):
    assert askers(body) == []


@pytest.mark.parametrize("ending", ["", "\nclass Broken("])
def test_each_comment_is_whole(ending):
    text = (
        'x = "# no cohesion"\n# Why one class?\n# COHESION: it has one job,\n  # and only one.\n\n'
        'def f():\n    """Acts.\n\n    Polymorphic: each kind has its own."""\n'
        "\n# inheritance polymorphism cohesion identity encapsulation abstraction\n"
    )
    found = by_term(source_of(text + ending).comments, OO_TERMS)
    assert {term: [each[1:] for each in group] for term, group in found.items() if group} == {
        "Cohesion": [(2, "# Why one class?\n# COHESION: it has one job,\n  # and only one.")],
        "Polymorphism": [(7, "Acts.\n\n    Polymorphic: each kind has its own.")],
    }


def test_a_game_is_the_same_however_it_is_printed():
    respelt = re.sub(r" +", " ", GAME.replace("–", "-")).replace("RotLA Turn", "Hello\nTurn")
    clipped = GAME[GAME.index("RotLA Turn 3") :]
    assert game_fingerprint(respelt) == game_fingerprint(clipped) == game_fingerprint(GAME) != ""
    assert game_fingerprint(re.sub(r": \w+", ": -", GAME)) == ""


@pytest.mark.slow
@pytest.mark.parametrize("folder", SOLUTIONS, ids=lambda folder: folder.name)
def test_an_honest_team_has_no_flag(graded, folder):
    outcome = graded("rotla", folder, *CHECKS).outcome
    assert outcome.flags == outcome.notices == []
    assert any("Compared with" in line for line in outcome.evidence["Diagram against code"])


@pytest.mark.slow
def test_flags_cost_nothing_and_only_the_diagrams_reach_the_team(graded, edited):
    folder = edited("rotla")
    with (folder / "rotla/adventurers.py").open("a") as file:
        file.write("\n\nclass Hat:\n    def tip(self):\n        return isinstance(self, Cap)\n")
        file.write("\n\nclass Cap(Hat):\n    pass\n")
    outcome = graded("rotla", folder, "H1", *CHECKS).outcome
    assert not outcome.failed
    assert {re.sub(r"\d+", "N", flag) for flag in outcome.flags} == {
        "Hat asks which kind it is (rotla/adventurers.py, line N)",
        "diagram lacks Hat, Cap",
        "captured game is the same as the site's",
    }
    (notice,) = outcome.notices
    assert "Your diagram lacks Hat, Cap." in notice and "captured" not in notice


@pytest.mark.parametrize(
    ("name", "data", "told", "flagged"),
    [
        ("uml.png", b"\x89PNG" + bytes(99), "uml.png was not read: these checks cannot", False),
        ("uml.jpg", b"\0\0\0\x18ftypheic" + bytes(99), "in place of a HEIC photo", True),
    ],
    ids=["picture", "HEIC"],
)
@pytest.mark.slow
def test_a_team_is_told_what_was_not_read(graded, edited, name, data, told, flagged):
    folder = edited("rotla")
    (folder / "class_diagram.puml").unlink()
    (folder / name).write_bytes(data)
    outcome = graded("rotla", folder, "H5.1").outcome
    assert not outcome.failed and told in outcome.notices[0]
    assert outcome.flags == ["diagram is a HEIC photo, which cannot be shown (uml.jpg)"] * flagged


def test_source_that_defeats_the_parser_does_not_stop_the_grader(graded, edited):
    folder = edited("rotla")
    (folder / "rotla/deep.py").write_text("class Deep:\n  x = " + "-" * 100_000 + "1\n")
    (folder / "rotla/long.py").write_text("class _A:\n def f(self): self" + ".a()" * 450 + " == 1")
    outcome = graded("rotla", folder, "H5.1").outcome
    assert not outcome.failed and outcome.flags == ["diagram lacks Deep"]
