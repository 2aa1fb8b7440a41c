"""What run_autograder runs: python -m autograder.gradescope /autograder"""

import json
import stat
import sys
import traceback
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from autograder.grading import grade
from autograder.lateness import announce
from autograder.report.outcome import Outcome
from autograder.report.results_json import to_results
from autograder.scoring import grader_failure
from autograder.settings import load_settings
from autograder.text import print_any_letter

STUDENT_USER = 60_123  # no account has it, so it owns nothing
PRIVATE = ("source", "results", "submission", "submission_metadata.json")


def main(root: Path) -> None:
    print_any_letter()
    settings = None
    try:
        settings = load_settings()
        left_open = _close_to_others(root)
        outcome = grade(settings, root / "submission", user=STUDENT_USER)
        if left_open:
            gaps = outcome.confinement_gap, f"other users may still read {', '.join(left_open)}"
            outcome = replace(outcome, confinement_gap="; ".join(filter(None, gaps)))
        late = announce(
            _metadata(root), datetime.fromisoformat(settings.due), settings.late_windows
        )
        if late:
            outcome = replace(outcome, notices=[late, *outcome.notices])
        _tell_staff(outcome)
    except Exception:
        outcome = grader_failure(settings, traceback.format_exc())
    results = to_results(outcome, settings.visibility if settings else "visible")
    (root / "results" / "results.json").write_text(json.dumps(results, indent=1), encoding="ascii")


def _close_to_others(root: Path) -> list[str]:
    """Returns the names that could not be closed, as on a mount that is read-only."""
    left_open = []
    for path in filter(Path.exists, (root / name for name in PRIVATE)):
        try:
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~0o077)
        except OSError:
            left_open.append(path.name)
    return left_open


def _metadata(root: Path) -> object:
    try:
        return json.loads((root / "submission_metadata.json").read_bytes())
    except (OSError, ValueError, RecursionError):
        return None


def _tell_staff(outcome: Outcome) -> None:
    """Print it, since only staff see standard output. A hidden test would hide the total too."""
    if outcome.confinement_gap:
        print(f"WARNING: the submission was not fully confined: {outcome.confinement_gap}.\n")
    if not Path("/proc/self/stat").exists():
        print("NOTE: there is no /proc, so code that sits blocked takes longer to be stopped.\n")
    for heading, lines in ({"Flags": outcome.flags} | outcome.evidence).items():
        print(f"== {heading} ==", *(lines or ["(none found)"]), "", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
