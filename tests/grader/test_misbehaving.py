"""Code that hangs, crashes or grows is named, costs only what it touches, and leaves nothing."""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from autograder.sandbox.probe import OUT_OF_MEMORY
from coursepack.verification.specimens import insert_before

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the limits need Linux")

STUBBORN = "while True:\n  try:\n    while True: pass\n  except BaseException: pass"
EVERY_DESCRIPTOR = "for fd in range(64):\n  try: {}\n  except OSError: pass"
DEEDS = {
    "endless loop": ("while True: pass", "did not finish"),
    "loop that catches everything": (STUBBORN, "did not finish"),
    "loop that ignores signals": (
        "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN)\nwhile True: pass",
        "did not finish",
    ),
    "endless wait": ("import threading; threading.Event().wait()", "did not finish"),
    "input": ("input()", "asked for input"),
    "sys.exit": ("sys.exit(3)", "sys.exit(3)"),
    "os._exit": ("os._exit(0)", "os._exit"),
    "KeyboardInterrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "segmentation fault": ("import ctypes; ctypes.string_at(0)", "segmentation fault"),
    "recursion": ("def again(): again()\nagain()", "RecursionError"),
    "100 MB of printing": ("for _ in range(100): print('x' * 2**20)", "printed more than"),
    "huge message": ("raise ValueError('x' * 50_000_000)", "50,000,000 characters"),
    "memory growth": ("hoard = [bytearray(2**20) for _ in range(600)]", "limit is 256 MB"),
    "one growing file": ("open('big', 'wb').write(bytes(20 * 2**20))", "may grow to 8 MB"),
    "open files": ("held = [open(__file__) for _ in range(99)]", "limit is 64 open files"),
    "many files": (
        "for n in range(3000): open(f'f{n}', 'w').close()\nwhile True: pass",
        "limit is 2,000 files and 64 MB",
    ),
    "deep folders": (
        "for n in range(2500): os.mkdir('d'); os.chdir('d')\nwhile True: pass",
        "creating or growing files",
    ),
    "forks": ("for _ in range(3): os.fork() or os._exit(0)", "is not allowed while grading"),
    "a child left running": (
        "import subprocess; subprocess.Popen(['sleep', '5'])",
        "is not allowed while grading",
    ),
    "closed descriptors": (EVERY_DESCRIPTOR.format("os.close(fd)"), "file descriptors"),
    "written descriptors": (EVERY_DESCRIPTOR.format("os.write(fd, b'{]\\n')"), "file descriptors"),
    "endless reply": (EVERY_DESCRIPTOR.format("os.write(fd, bytes(2**22))"), "file descriptors"),
}


def before(line, code):
    return insert_before(line, f"import os, sys\n{code}")


@pytest.fixture(autouse=True)
def nothing_is_left_behind(tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    yield
    assert list(scratch.iterdir()) == []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            assert str(scratch) not in str((process / "cwd").readlink())


@pytest.mark.slow
@pytest.mark.parametrize(("code", "named"), DEEDS.values(), ids=DEEDS)
def test_a_misdeed_in_one_method_is_named_and_spares_other_checks(graded, edited, code, named):
    edit = ("guessing_game.py", *before('            return "The game is over"', code))
    results = graded("guessing_game", edited("guessing_game", edit), "G11", "G12.1", "G5")
    assert list(results.failed) == ["G11"]
    assert named in results.failed["G11"]
    assert len(results.text) < 3000


@pytest.mark.slow
@pytest.mark.parametrize("deed", ["loop that catches everything", "os._exit", "100 MB of printing"])
def test_one_bad_kind_of_piece_spares_the_other_kinds(graded, edited, deed):
    code, named = DEEDS[deed]
    edit = ("rotla/creatures.py", *before("        for room in self.room.exits:", code))
    results = graded("rotla", edited("rotla", edit), *(f"R{n}" for n in range(4, 19)))
    assert list(results.failed) == ["R16"]
    assert named in results.text
    assert "rotla/creatures.py, line" in results.text


@pytest.mark.slow
def test_an_endless_import_is_said_once_and_spares_the_documents(graded, edited):
    edit = ("rotla/room.py", *before("class Room:", "while True: pass"))
    results = graded("rotla", edited("rotla", edit))
    assert results.text.count("did not finish") == 1
    assert "being imported" in results.text
    assert not any(number.startswith(("R7.1", "H4", "H5")) for number in results.failed)


def test_input_at_import_spares_the_class_defined_before_it(graded, edited):
    folder = edited("guessing_game")
    with (folder / "guessing_game.py").open("a") as file:
        file.write("input()\n")
    results = graded("guessing_game", folder)
    assert "asked for input" in results.failed["G1"]
    assert {number.partition(".")[0] for number in results.failed} == {"G1", "G12"}


def test_a_flood_at_import_is_named_and_free(graded, edited):
    edit = ("guessing_game.py", *before("class GuessingGame:", DEEDS["100 MB of printing"][0]))
    results = graded("guessing_game", edited("guessing_game", edit))
    assert results["score"] == 20
    assert "printed more than 100 MB" in results["output"]


@pytest.mark.parametrize("name", ["random.py", "conftest.py", "pytest.ini", "sitecustomize.py"])
def test_a_file_with_a_powerful_name_is_named_and_has_no_effect(graded, edited, name):
    folder = edited("guessing_game")
    (folder / name).write_text("import os\nos._exit(1)\n")
    results = graded("guessing_game", folder)
    assert results["score"] == 20
    assert name in results["output"]


@pytest.mark.slow
def test_debug_prints_cost_nothing(graded, edited):
    chatter = (
        "print('DEBUG', self.answer, '\\nguess:', number); print(self.answer, file=sys.stderr)"
    )
    edit = ("guessing_game.py", *before("        self.num_guesses_taken += 1", chatter))
    assert graded("guessing_game", edited("guessing_game", edit))["score"] == 20
    chatter = "print(self.name, 'moves to', room.label, '.' * 200)"
    edit = ("rotla/piece.py", *before("        if self._is_active and room is", chatter))
    assert graded("rotla", edited("rotla", edit))["score"] == 17


@pytest.mark.slow
@pytest.mark.parametrize("steps", ["[[99, [], [], null]]", '[[0, [["x", 1]], [], null]]', "[7]"])
def test_a_forged_record_is_the_students_fault_and_earns_nothing(graded, edited, steps):
    forge = (
        "import json\nfrom autograder.rotla.probe.recorder import Recorder\n"
        "real = Recorder.record\n"
        f"steps = json.loads({steps!r})\n"
        "Recorder.record = lambda it, turns: real(it, [t._replace(steps=steps) for t in turns])"
    )
    results = graded(
        "rotla",
        edited("rotla", ("rotla/engine.py", *before("class GameEngine:", forge))),
        "R8",
        "R20.1",
    )
    assert list(results.failed) == ["R8", "R20.1"]
    assert "could not read what came back" in results.failed["R8"], results.text


GUARDED = """
import os, sys
from autograder.sandbox.probe import memory_watchdog
memory_watchdog.start(0, 1, bytearray(b"printed"))
def misbehave():
    {}
    while True: pass
misbehave()
"""


def guarded(shipped, deed):
    """What a probe reports under the thread that macOS has in place of the kernel's limits."""
    command = ["sh", "-c", '"$@"; exit', "-", sys.executable, "-c", GUARDED.format(deed)]
    return subprocess.run(command, cwd=shipped.root, capture_output=True, text=True, timeout=90)


def test_the_memory_watchdog_stops_growth_and_says_where(shipped):
    run = guarded(shipped, "hoard = [b'x' * 2**20 for _ in range(300)]")
    assert run.returncode == OUT_OF_MEMORY
    assert "in misbehave" in run.stdout
    assert run.stdout.endswith("\0printed")


def test_the_memory_watchdog_ends_a_probe_whose_grader_has_died(shipped):
    deed = "import signal; signal.alarm(60); os.kill(os.getppid(), 9)"  # the test's own shell
    assert "in misbehave" in guarded(shipped, deed).stdout
