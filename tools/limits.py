"""`make limits`: slow and stalling submissions on half a processor, as on Gradescope. Linux only.

The grader is held to one core, which a busy loop shares with it.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from coursepack.course import Course
from coursepack.verification.specimens import Edit, copy_with_edits, insert_before
from tools.costs import measure

SECONDS = 120
# Taxes every call of a Python function, the probe's own too.
TAX = 'import sys\nsys.settrace(lambda *_: sum(range({})) and None)\n"""'
DAWDLE = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass\n"


def before(file: str, line: str, code: str) -> Edit:
    return file, *insert_before(line, code)


SLOW = ("rotla/__init__.py", '"""Raiders', TAX.format(150) + "Raiders")
CASES: dict[str, tuple[str, list[Edit]]] = {
    "correct and slow": ("rotla", [SLOW]),
    "every piece hangs": (
        "rotla",
        [
            before("rotla/adventurers.py", "        if self.room.creatures:", "while True: pass"),
            before(
                "rotla/creatures.py", "        if not self.room.adventurers:", "while True: pass"
            ),
            before("rotla/renderer.py", "        heading = ", "while True: pass"),
        ],
    ),
    "every game stays just in time": (
        "rotla",
        [before("rotla/engine.py", "        self._turn = 0", DAWDLE.format(0.8))],
    ),
    "every guess stays just in time": (
        "guessing_game",
        [before("guessing_game.py", "        if self.game_over:", DAWDLE.format(0.8))],
    ),
}


def main() -> int:
    course, verdicts = Course(Path.cwd()), []
    with tempfile.TemporaryDirectory() as folder:
        slow = copy_with_edits(course.reference("rotla"), Path(folder, "slow"), [SLOW])
        usual, taxed = (
            measure(place, "python", "-B", "-m", "rotla", "--runs", 1000).cpu
            for place in (course.reference("rotla"), slow)
        )
        print(f"The slow solution takes {taxed / usual:.1f} times as long as the reference.")
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
            try:
                os.sched_setaffinity(rival.pid, [min(os.sched_getaffinity(0))])
                for name, (assignment, edits) in CASES.items():
                    upload = copy_with_edits(
                        course.reference(assignment), Path(folder, name), edits
                    )
                    report = Path(folder, "results.json")
                    command = "coursepack", "grade", assignment, upload, "--json", report
                    cost = measure(course.root, *command, cores=1, worst_status=1)
                    results = json.loads(report.read_bytes())
                    lost = any(test["status"] == "failed" for test in results["tests"])
                    verdicts.append(cost.wall <= SECONDS and lost != name.startswith("correct"))
                    print(
                        f"{'ok' if verdicts[-1] else 'WRONG':6}{name}: {results['score']:g} points "
                        f"in {cost.wall:.0f} s ({cost.cpu:.0f} s of processor time)",
                        flush=True,
                    )
            finally:
                rival.kill()
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
