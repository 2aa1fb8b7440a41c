"""`make mutate`: grade each of cosmic-ray's mutants of the references, and list the survivors.

verification/survivors.yml says why each known survivor still obeys the rules.
"""

import ast
import difflib
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

import yaml
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from autograder.assignments import ASSIGNMENTS
from autograder.grading import grade
from autograder.settings import Settings
from coursepack.course import Course
from coursepack.generate.settings import make_settings
from coursepack.verification.specimens import copy_with_edits, failed_checks

QUICK_TASKS = 2  # most mutants fail these, which spares the slow checks


class WithoutAnnotations(ast.NodeTransformer):
    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:  # noqa: N802
        node.returns = None
        return self.generic_visit(node)


def behaviour(source: str) -> str:
    return ast.dump(WithoutAnnotations().visit(ast.parse(source)))


def mutants(source: str) -> Iterator[str]:
    """Each distinct mutant that is valid Python and changes more than an annotation."""
    seen = {behaviour(source)}
    for operator in map(get_operator, sorted(operator_names())):
        for occurrence in [] if operator.arguments() else count():
            if (mutant := mutate_code(source, operator(), occurrence)) is None:
                break
            try:
                shape = behaviour(mutant)
            except SyntaxError:
                continue
            if shape not in seen:
                seen.add(shape)
                yield mutant


def describe(file: str, source: str, mutant: str) -> str:
    """The file, and the line as it is in the mutant (or the line that is gone)."""
    lines = list(difflib.ndiff(source.splitlines(), mutant.splitlines()))
    added = [line[1:].strip() for line in lines if line.startswith("+")]
    removed = [line[1:].strip() for line in lines if line.startswith("-") and line[1:].strip()]
    return f"{Path(file).name}: " + (next(filter(None, added), "") or f"no {removed[0]}")


def survives(settings: Settings, reference: Path, edit: tuple[str, str, str]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        upload = copy_with_edits(reference, Path(folder, "mutant"), [edit])
        for wanted in (
            lambda check: check.task <= QUICK_TASKS,
            lambda check: check.task > QUICK_TASKS,
        ):
            results = grade(settings, upload, wanted)
            if results.grader_fault:
                raise RuntimeError(f"the grader failed on {describe(*edit)}:\n{results}")
            if failed_checks(results):
                return False
    return True


def main() -> int:
    course, unexplained = Course(Path.cwd()), 0
    reasons = yaml.safe_load((course.root / "verification" / "survivors.yml").read_bytes())
    known = {name for group in reasons for name in group["mutants"]}
    with ProcessPoolExecutor() as pool:
        for assignment in sys.argv[1:] or ASSIGNMENTS:
            settings, reference = make_settings(course, assignment), course.reference(assignment)
            sources = {
                str(p.relative_to(reference)): p.read_text()
                for p in sorted(reference.rglob("*.py"))
            }
            edits = [
                (file, text, mutant) for file, text in sources.items() for mutant in mutants(text)
            ]
            jobs = [pool.submit(survives, settings, reference, edit) for edit in edits]
            survivors = 0
            for edit, job in zip(edits, jobs, strict=True):
                survivors += job.result()
                if job.result() and describe(*edit) not in known:
                    unexplained += 1
                    print(f"unexplained survivor: {describe(*edit)}", flush=True)
            print(f"{assignment}: {len(edits)} mutants, {survivors} survived", flush=True)
    return int(unexplained > 0)


if __name__ == "__main__":
    sys.exit(main())
