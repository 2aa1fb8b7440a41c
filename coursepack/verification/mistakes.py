"""Finds the mistakes in an added assignment that grading its reference would not show."""

import ast
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator

from autograder.text import module_name
from coursepack.course import Course
from coursepack.generate.outline import DATA, parse
from coursepack.system.files import read_files

IMPORT = "import sys\ntry: __import__(sys.argv[1])\nexcept NotImplementedError: pass"


def mistakes(course: Course, assignment: str) -> Iterator[str]:
    """Each with its remedy."""
    yield from _checks_that_cannot_fail(course, assignment)
    code, files = course.reference_files(assignment), read_files(course.reference(assignment))
    for name in sorted(files.keys() - code):
        is_used = any(name.rpartition("/")[2].encode() in files[module] for module in code)
        if is_used and not name.startswith(DATA) and not name.endswith((".py", ".md")):
            yield f"The solution uses {name}, which students will not have. Move it into {DATA}."
    for name in (name for name in code if not name.endswith("__main__.py")):
        command = [sys.executable, "-B", "-c", IMPORT, module_name(name)]
        done = subprocess.run(
            command, cwd=course.starter(assignment), input="", capture_output=True, text=True
        )
        if done.returncode:
            yield (
                f"The starter's {name} cannot be imported: {done.stderr.splitlines()[-1]}. "
                "Keep the solution's private functions out of its signatures and decorators."
            )


def _checks_that_cannot_fail(course: Course, assignment: str) -> Iterator[str]:
    for path in sorted(course.checks(assignment).glob("*.py")):
        tree, where = parse(path), path.relative_to(course.root).as_posix()
        checks = Counter(
            node.name
            for node in tree.body
            if isinstance(node, ast.FunctionDef)
            and any(ast.unparse(each).startswith("check(") for each in node.decorator_list)
        )
        for name, count in checks.items():
            if count > 1:
                yield f"{where} defines {name} twice, so the first never runs. Rename one."
            if not (name.startswith("test") and path.name.startswith("test_")):
                yield f"{name} in {where} never runs. Start its name and its file's with test_."
        for node in ast.walk(tree):
            if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple):
                yield f"{where}, line {node.lineno}: this assert always passes. Drop its brackets."
