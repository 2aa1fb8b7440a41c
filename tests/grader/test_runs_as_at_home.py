"""What runs at home runs when graded: threads, pauses, and the files that were handed in."""

import contextlib

import pytest

from autograder.faults import Crash
from autograder.sandbox.remote import Remote
from coursepack.verification.specimens import insert_before

HEARTBEAT = """
import threading, time
def beat():
    while True:
        {}
        print("tick")
threading.Thread(target=beat, daemon={}).start()
"""
BACKGROUND = {
    "daemon": HEARTBEAT.format("time.sleep(1)", True),
    "no daemon": HEARTBEAT.format("time.sleep(0.001)", False),
    "event": HEARTBEAT.format("threading.Event().wait(0.001)", True),
    "timer": "import os, threading\nthreading.Timer(0.01, os._exit, [1]).start()",
    "atexit": "import atexit, time\natexit.register(time.sleep, 60)",
    "asyncio": "import asyncio\nasyncio.run(asyncio.sleep(60))",
    "event as a pause": "import threading\nthreading.Event().wait(60)",
}
AS_A_SCRIPT = {
    "joined thread": "t = threading.Thread(target=slowly, daemon=True); t.start(); t.join()",
    "thread left to finish": "threading.Thread(target=slowly).start()",
    "timer": "threading.Timer(60, slowly).start()",
    "atexit": "import atexit; atexit.register(slowly)",
    "pool": "import concurrent.futures as f; p = f.ThreadPoolExecutor(); p.submit(slowly).result()",
}


def load(code, files=None):
    remote = Remote("autograder.sandbox.probe.student", "work", {"work.py": code} | (files or {}))
    with contextlib.closing(remote):
        remote.load("Work")
        return remote.import_output


@pytest.mark.parametrize("code", BACKGROUND.values(), ids=BACKGROUND)
def test_background_work_in_every_game_costs_nothing(graded, edited, code):
    edit = ("guessing_game.py", *insert_before("        self.num_guesses_taken += 1", code))
    results = graded("guessing_game", edited("guessing_game", edit), "G6", "G7", "G8")
    assert results.failed == {}


def test_a_heartbeat_from_the_import_on_is_never_heard():
    busy = "sum(range(5_000_000))\nclass Work: pass"
    assert load((BACKGROUND["daemon"] + busy).encode()) == ""


@pytest.mark.parametrize("start", AS_A_SCRIPT.values(), ids=AS_A_SCRIPT)
def test_a_script_is_run_to_its_real_end(graded, edited, start):
    folder = edited("guessing_game")
    tester = folder / "guessing_game_tester.py"
    source = tester.read_text().replace('if __name__ == "__main__":', "def play():")
    slowly = "def slowly():\n    time.sleep(30)\n    play()\n"
    tester.write_text(f"{source}\nimport threading, time\n{slowly}{start}\n")
    assert graded("guessing_game", folder, "G12.1", "G12.2").failed == {}


def test_every_file_and_folder_is_there_to_be_used():
    files = {"logs/": b"", "words.txt": bytes(9 * 2**20)}
    files |= {f"data/{number}.md": b"x" for number in range(2_500)}
    code = b"""
import os, sqlite3
sqlite3.connect("logs/scores.db").execute("create table scores (points)")
with open("words.txt", "ab") as words: words.write(b"more")
print(os.path.getsize("words.txt"), len(os.listdir("data")))
class Work: pass
"""
    assert load(code, files) == f"{9 * 2**20 + 4} 2500\n"


@pytest.mark.parametrize(
    ("line", "file", "advice"),
    [
        ("import dice", "Dice.py", "your code imports `dice`"),
        ("from game.dice import Dice", "game/Dice.py", "your code imports `game.dice`"),
        ("from game import dice", "game/Dice.py", "your code imports `game.dice`"),
        ("import game.dice", "Game/dice.py", "your code imports `game`"),
        ("import dice", "game/dice.py", "Import it as `game.dice`"),
        ("open('art\\\\banner.md')", "art/Banner.md", "Letter case matters"),
    ],
)
def test_a_file_that_is_nearly_the_one_wanted_is_named(line, file, advice):
    with pytest.raises(Crash) as raised:
        load(f"{line}\nclass Work: pass".encode(), {file: b""})
    assert f"You handed in {file}" in raised.value.message
    assert advice in raised.value.message
