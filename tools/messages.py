"""`make messages`: writes each planted fault's first message to out/messages.txt, to be read.

It also counts how often the function that a fault edits is among the first three that are shown,
and fails if `tools/audit.py` finds a false statement.
"""

import ast
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from autograder.faults import Failure
from autograder.scoring import FUNCTIONS_NAMED
from autograder.settings import Settings
from coursepack.course import Course
from coursepack.generate.settings import make_settings
from coursepack.verification.specimens import Specimen, copy_with_edits, planted_faults
from tools.audit import audit

SHOWN, LOWER = "fault among the first three functions", "fault not among the first three"
NOTHING, NO_FUNCTION = "fault with no code shown", "fault outside any function"
TRUE, FALSE = "statements true", "statements false"


def functions_of(folder: Path) -> dict[tuple[str, str], tuple[range, str]]:
    """By its file and name, each function's lines and its code."""
    found = {}
    for path in folder.rglob("*.py"):
        tree = ast.parse(path.read_bytes())
        classes = {node.name: node.body for node in tree.body if isinstance(node, ast.ClassDef)}
        for owner, body in (classes | {"": tree.body}).items():
            for node in (each for each in body if isinstance(each, ast.FunctionDef)):
                marks = [ast.unparse(each) for each in node.decorator_list]
                name = f"{owner}.{node.name}{marks}"
                lines = range(node.lineno, (node.end_lineno or 0) + 1)
                found[path.relative_to(folder).as_posix(), name] = lines, ast.dump(node)
    return found


def place_of_the_edit(reference: Path, edited: Path, failure: Failure) -> str:
    before = {key: code for key, (_, code) in functions_of(reference).items()}
    changed = {
        (key[0], number)
        for key, (lines, code) in functions_of(edited).items()
        if before.get(key) != code
        for number in lines
    }
    if not changed:
        return NO_FUNCTION
    shown = [(at.file, at.number) for at in reversed(failure.source)]
    if failure.trace:
        shown[1:] = [(function.file, function.last) for function in failure.trace.lines]
    return SHOWN if changed & {*shown[:FUNCTIONS_NAMED]} else LOWER if shown else NOTHING


def examine(specimen: Specimen, settings: Settings) -> tuple[str, list[str]]:
    """What the fault's student reads first, and all that is to be counted about it."""
    outcome = specimen.grade(settings)
    failures = [check.failure for check in outcome.causes if check.failure]
    with tempfile.TemporaryDirectory() as folder:
        copy = copy_with_edits(specimen.source, Path(folder, "copy"), specimen.edits)
        place = place_of_the_edit(specimen.source, copy, failures[0]) if failures else NOTHING
        said = [each for failure in failures for each in audit(copy, failure)]
    failed = " ".join(check.number for check in outcome.failed)
    lines = [f"=== {specimen.rule} {specimen.name}: {outcome.score:g}, {failed} ({place})"]
    lines += [f"FALSE: {statement}" for statement, is_true in said if not is_true]
    lines += outcome.notices
    lines += [check.text.partition("\n\nThe rule:")[0] for check in outcome.causes[:1]]
    return "\n".join(lines), [place, *(TRUE if is_true else FALSE for _, is_true in said)]


def main(assignments: list[str]) -> int:
    course, false = Course(Path.cwd()), 0
    Path("out").mkdir(exist_ok=True)
    with (
        Path("out/messages.txt").open("w", encoding="utf-8") as file,
        ProcessPoolExecutor() as pool,
    ):
        for assignment in assignments or course.programs:
            settings, counts = make_settings(course, assignment), Counter[str]()
            specimens = [
                Specimen(fault.name, course.reference(assignment), fault.rule, fault.edits)
                for fault in planted_faults(course, assignment)
            ]
            for text, found in pool.map(examine, specimens, repeat(settings)):
                print(text, end="\n\n", file=file, flush=True)
                counts.update(found)
            print(assignment, *(f"{n:6}  {what}" for what, n in sorted(counts.items())), sep="\n")
            false += counts[FALSE]
    return int(bool(false))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
