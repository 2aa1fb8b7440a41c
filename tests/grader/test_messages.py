"""A student can fix the bug from the message, and keeps the points of what works."""

import contextlib

import pytest

from autograder.faults import Case, Crash
from autograder.sandbox.probe import StopKind
from autograder.sandbox.remote import Remote

UNWRITTEN = "        raise NotImplementedError\n"


def test_a_crash_shows_the_students_line_and_none_of_the_graders(graded, edited):
    edit = ("rotla/creatures.py", "% len(ring)]", "+ 8]")
    results = graded("rotla", edited("rotla", edit), "R14", "R15", "R16")
    assert list(results.failed) == ["R15"]
    assert "IndexError" in results.text
    assert "rotla/creatures.py, line" in results.text
    assert "return ring[" in results.text
    assert "autograder" not in results.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("assignment", "edit", "rule", "spelling"),
    [
        ("guessing_game", ("guessing_game.py", "def new_game", "def newGame"), "G2", "newGame"),
        (
            "guessing_game",
            ("guessing_game.py", "class GuessingGame", "class GuesingGame"),
            "G1",
            "GuesingGame",
        ),
        ("rotla", ("rotla/engine.py", "def play_turn", "def playturn"), "R4", "playturn"),
        (
            "rotla",
            (
                "rotla/adventurers.py",
                '"""A seasoned fighter."""',
                "pass\nBrawler.__name__ = 'Brawlr'\nclass _:",
            ),
            "R2",
            "Brawlr",
        ),
    ],
)
def test_a_misspelt_name_gets_a_suggestion(graded, edited, assignment, edit, rule, spelling):
    assert f"Did you mean `{spelling}`" in graded(assignment, edited(assignment, edit), rule).text


@pytest.mark.parametrize("name", [*(kind.value for kind in StopKind), "MemoryError", "OSError"])
def test_an_exception_named_like_a_kind_of_stop_is_only_an_exception(name):
    code = f"class {name}(Exception): pass\nraise {name}('in a fight')\nclass Work: pass"
    remote = Remote("autograder.sandbox.probe.student", "work", {"work.py": code.encode()})
    with contextlib.closing(remote), pytest.raises(Crash) as raised:
        remote.load("Work")
    assert raised.value.message.splitlines()[0] == f"{name}: in a fight"
    assert (raised.value.kind, raised.value.fatal) == ("", False)


@pytest.mark.slow
def test_a_syntax_error_is_said_once_and_spares_other_modules(graded, edited):
    results = graded(
        "rotla",
        edited("rotla", ("rotla/renderer.py", "class BoardRenderer:", "class BoardRenderer")),
    )
    assert "".join(results.failed.values()).count("SyntaxError") == 1
    assert "rotla/renderer.py, line" in results.text
    output = {check.number for check in results.outcome.checks if check.part == "output"}
    assert set(results.failed) == (output - {"R19.1"}) | {"R22.2"}


@pytest.mark.slow
def test_a_vertical_slice_earns_its_tasks(graded, edited):
    def stub(file, line):
        return f"rotla/{file}.py", line, UNWRITTEN + line

    slice_only = edited(
        "rotla",
        stub("adventurers", "        own_roll = self.fight_roll()"),
        stub("adventurers", "        return super().search_roll()"),
        stub("adventurers", "        super().take_turn()\n        if"),
        stub("adventurers", "        if self._generator.random()"),
        stub("creatures", "        if not self.room.adventurers:"),
        stub("engine", "        if sum(adv"),
    )
    tests = graded("rotla", slice_only, *(f"R{n}" for n in range(1, 20)))["tests"]
    for test in tests:
        assert (test["status"] == "passed") == (test["extra_data"]["task"] <= 3), test


@pytest.mark.slow
def test_the_global_random_costs_one_check(graded, edited):
    edits = [
        (
            "rotla/engine.py",
            "        self._facility = F",
            "        generator = random\n        self._facility = F",
        ),
        ("rotla/dice.py", "self._generator = generator", "self._generator = random"),
    ]
    results = graded("rotla", edited("rotla", *edits))
    assert list(results.failed) == ["R22.1"]
    assert "rotla/dice.py, line" in results.text


@pytest.mark.slow
def test_the_replay_of_a_hang_shows_what_was_printed(graded, edited):
    loop = "        print('DEBUG stuck')\n        while True: pass\n        if self.game_over:"
    folder = edited("guessing_game", ("guessing_game.py", "        if self.game_over:", loop))
    replay = graded("guessing_game", folder, "G12.4", replay=Case("end-of-input", 0, 1))
    assert "| [typed] 50\n" in replay["output"]
    assert "| DEBUG stuck" in replay["output"]


@pytest.mark.slow
def test_a_program_with_sets_gets_the_same_report_every_time(graded, edited):
    with_sets = edited(
        "rotla",
        ("rotla/room.py", "return tuple(self._creatures)", "return tuple(set(self._creatures))"),
        ("rotla/room.py", "return self._exits", "return tuple(set(self._exits))"),
        ("rotla/creatures.py", " and room.level == self.room.level", ""),
    )
    first, second = (graded("rotla", with_sets, "R16", "R22").failed for _ in range(2))
    assert first == second
    assert list(first) == ["R16", "R22.1"]


def test_a_frequency_failure_replays_with_the_same_counts(graded, edited):
    folder = edited("rotla", ("rotla/dice.py", "(1, 2, 3, 4, 5, 6)", "(1, 2, 3, 4, 5, 6, 6)"))
    message = graded("rotla", folder, "R7.1").failed["R7.1"]
    _, batch, index, seed = message.rpartition(" ")[2].split(":")
    assert (
        graded("rotla", folder, "R7.1", replay=Case(batch, int(index), int(seed))).failed["R7.1"]
        == message
    )


@pytest.mark.parametrize(
    ("name", "data", "counts"),
    [
        ("uml/Diagram.PNG", b"\x89PNG\r\n" + bytes(99), True),
        ("design.pdf", b"%PDF-1.7" + bytes(99), True),
        ("classes.mmd", b"classDiagram\nAdventurer <|-- Thief", True),
        ("empty.png", b"", False),
        ("notes.puml", b"@startuml\n@enduml", False),
        ("uml.txt", b"+------+\n| Adventurer |\n+------+\n" * 3, True),
        ("uml.txt", b"We will draw the Adventurer later.", False),
    ],
)
def test_a_picture_a_pdf_or_a_source_is_a_diagram(graded, edited, name, data, counts):
    folder = edited("rotla")
    (folder / "class_diagram.puml").unlink()
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(data)
    assert (graded("rotla", folder, "H5.1").failed == {}) == counts


def test_an_empty_body_reads_not_written_yet(graded, edited):
    folder = edited(
        "guessing_game", ("guessing_game.py", "        return self.game_over\n", "        pass\n")
    )
    assert "`is_game_over` is not written yet" in graded("guessing_game", folder, "G11")["output"]
