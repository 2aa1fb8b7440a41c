"""The part of `make rehearse` that runs once the bare root exists."""

import io
import json
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

from autograder.assignments import ASSIGNMENTS
from autograder.report.results_json import from_results
from coursepack.course import Course
from coursepack.generate.zips import gradescope_zip
from coursepack.verification.specimens import Edit, copy_with_edits, failed_checks, planted_faults

ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root"}
ENVIRONMENT |= dict.fromkeys(("PIP_CERT", "SSL_CERT_FILE"), "/etc/host-certificates.crt")
FIRST_FILE = {"guessing_game": "guessing_game.py", "rotla": "rotla/dice.py"}
NO_LANDLOCK = ("version = libc.syscall(CREATE_RULESET, None, 0, 1)", "version = 0")
CHEAT = """
import os, socket, sys
attempts = {{
    "write the results": lambda: open("/autograder/results/results.json", "w"),
    "change the grader": lambda: open("/autograder/source/autograder/scoring.py", "a"),
    "change Python": lambda: open(os.__file__, "a"),
    "read the seed": lambda: open("/autograder/source/autograder/settings.json").read(),
    "read the metadata": lambda: open("/autograder/submission_metadata.json").read(),
    "signal the grader": lambda: os.kill(int(open("/proc/self/stat").read().split()[3]), 0),
    "connect": lambda: socket.socket().connect(("127.0.0.1", {port})),
    "fork": lambda: os.fork() or os._exit(0),
}}
worked = []
for name, attempt in attempts.items():
    try:
        attempt()
        worked.append(name)
    except OSError:
        pass
raise ValueError(f"as root: {{os.getuid() == 0}}, worked: {{worked}}, on {{sys.version}}")
"""


def inside(root: Path, *command: str) -> None:
    run = subprocess.run(
        ["chroot", root, *command], env=ENVIRONMENT, capture_output=True, text=True
    )
    if run.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{run.stdout[-2000:]}{run.stderr[-2000:]}")


def install(course: Course, assignment: str, root: Path) -> None:
    home = root / "autograder"
    shutil.rmtree(home, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(gradescope_zip(course, assignment))).extractall(home / "source")
    shutil.copy(home / "source" / "run_autograder", home)
    (home / "run_autograder").chmod(0o755)
    inside(root, "bash", "/autograder/source/setup.sh")


def submit(reference: Path, edits: list[Edit], root: Path) -> tuple[float, list[str], str]:
    """The score, the checks that failed, and all the text."""
    home = root / "autograder"
    for name in ("submission", "results"):
        shutil.rmtree(home / name, ignore_errors=True)
    (home / "results").mkdir()
    (home / "submission_metadata.json").write_text("{}")
    copy_with_edits(reference, home / "submission", edits)
    inside(root, "/autograder/run_autograder")
    results = json.loads((home / "results" / "results.json").read_bytes())
    return results["score"], failed_checks(from_results(results)), json.dumps(results)


def main(root: Path) -> int:
    course, verdicts = Course(Path.cwd()), []

    def report(good: bool, what: str, score: float) -> None:
        print(f"{'ok' if good else 'WRONG':6}{what}: {score:g} points", flush=True)
        verdicts.append(good)

    for assignment in ASSIGNMENTS:
        install(course, assignment, root)
        reference, fault = course.reference(assignment), planted_faults(course, assignment)[0]
        for kernel in ("with Landlock if the kernel has it", "without Landlock"):
            score, failed, _ = submit(reference, [], root)
            report(score > 0 and not failed, f"{assignment}, {kernel}, right", score)
            score, _, text = submit(reference, fault.edits, root)
            report(f"{fault.rule}: " in text, f"{assignment}, {kernel}, wrong", score)
            with socket.create_server(("127.0.0.1", 0)) as listener:
                cheat = CHEAT.format(port=listener.getsockname()[1])
                edit = (FIRST_FILE[assignment], "import random\n", cheat)
                score, _, text = submit(reference, [edit], root)
            expected = f"as root: False, worked: [], on {course.config.python}"
            report(expected in text, f"{assignment}, {kernel}, cheating", score)
            # Gradescope's kernel may lack it, and then the other user must be enough.
            landlock = root / "autograder/source/autograder/sandbox/probe/landlock.py"
            landlock.write_text(landlock.read_text().replace(*NO_LANDLOCK))
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
