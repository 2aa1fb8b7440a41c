"""`make messages`: writes each planted fault's first message to out/messages.txt, to be read.

It also counts how often the function that a fault edits is among the first three that are shown.
"""

import ast
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from autograder.report.outcome import Outcome
from autograder.scoring import FUNCTIONS_NAMED
from coursepack.course import Course
from coursepack.generate.settings import make_settings
from coursepack.verification.specimens import Specimen, copy_with_edits, planted_faults

SHOWN, LOWER, NOTHING = "among the first three", "other code is shown", "no code is shown"
NO_FUNCTION = "the fault is in no function"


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


def edited_lines(specimen: Specimen) -> set[tuple[str, int]]:
    """All the lines of each function that the fault changes or adds."""
    with tempfile.TemporaryDirectory() as folder:
        after = functions_of(copy_with_edits(specimen.source, Path(folder, "copy"), specimen.edits))
    before = {key: code for key, (_, code) in functions_of(specimen.source).items()}
    return {
        (key[0], number)
        for key, (lines, code) in after.items()
        if before.get(key) != code
        for number in lines
    }


def place_of_the_edit(specimen: Specimen, outcome: Outcome) -> str:
    failure = outcome.causes[0].failure if outcome.causes else None
    if not (edited := edited_lines(specimen)):
        return NO_FUNCTION
    shown = [(at.file, at.number) for at in reversed(failure.source)] if failure else []
    if failure and failure.trace:
        shown = [(function.file, function.last) for function in failure.trace.lines]
    return SHOWN if edited & {*shown[:FUNCTIONS_NAMED]} else LOWER if shown else NOTHING


def main(assignments: list[str]) -> None:
    course, lines = Course(Path.cwd()), []
    for assignment in assignments or course.programs:
        settings, places = make_settings(course, assignment), Counter[str]()
        specimens = [
            Specimen(fault.name, course.reference(assignment), fault.rule, fault.edits)
            for fault in planted_faults(course, assignment)
        ]
        with ProcessPoolExecutor() as pool:
            outcomes = [pool.submit(specimen.grade, settings) for specimen in specimens]
        for specimen, outcome in zip(specimens, (job.result() for job in outcomes), strict=True):
            places[place := place_of_the_edit(specimen, outcome)] += 1
            failed = " ".join(check.number for check in outcome.failed)
            lines.append(
                f"=== {specimen.rule} {specimen.name}: {outcome.score:g}, {failed} ({place})"
            )
            first = [check.text.partition("\n\nThe rule:")[0] for check in outcome.causes[:1]]
            lines += [*outcome.notices, *first, ""]
        print(
            assignment,
            *(f"  {count:4}  {place}" for place, count in places.most_common()),
            sep="\n",
        )
    Path("out").mkdir(exist_ok=True)
    Path("out/messages.txt").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
