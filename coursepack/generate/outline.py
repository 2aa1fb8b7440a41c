"""Reads from a reference solution, and from its checks, what the grader must know of them."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from autograder.settings import Outline
from autograder.text import module_name
from coursepack.course import Course
from coursepack.errors import CourseError

DATA = "data/"  # a reference's folder that students get as it is


def parse(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes(), path)
    except SyntaxError as error:
        raise CourseError(f"{path}, line {error.lineno}: syntax error") from None


def read_outline(course: Course, assignment: str) -> Outline:
    outline = Outline(course.reference_files(assignment), homes=defaultdict(list))
    for file in outline.files:
        body = parse(course.reference(assignment) / file).body
        for name in dict.fromkeys(name for node in body for name in _defined(node)):
            if not name.startswith("_"):
                outline.homes[name].append(module_name(file))
        outline.classes.extend(
            node.name for node in body if isinstance(node, ast.ClassDef) and node.name[0] != "_"
        )
    return Outline(outline.files, dict(outline.homes), outline.classes)


def is_definition(statement: ast.stmt) -> bool:
    """Whether a statement at the top of a module only names something, and does no work."""
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Assign() | ast.AnnAssign() | ast.ClassDef():
            return True
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Expr(ast.Constant()):
            return True
        case ast.Try([ast.Import() | ast.ImportFrom()]):
            return True
        case ast.If(test):
            return "TYPE_CHECKING" in ast.unparse(test)
    return False


def _defined(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case ast.ClassDef(name) | ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name)):
            yield name
        case ast.Assign([ast.Name(name)]) if name[0].isupper():  # others are a script's variables
            yield name


def documents_asked_for(course: Course, assignment: str) -> tuple[bool, list[str]]:
    """Whether the checks ask for a class diagram, and the terms that they ask comments for."""
    has_diagram, terms = False, list[str]()
    for path in sorted(course.checks(assignment).glob("*.py")):
        asks = re.search(rb"expect_(diagram|comments)\b", path.read_bytes())  # parsing is slow
        for node in ast.walk(parse(path)) if asks else ():
            match node:
                case ast.Call(ast.Name("expect_diagram")):
                    has_diagram = True
                case ast.Call(ast.Name("expect_comments"), arguments):
                    written = [getattr(each, "value", None) for each in arguments]
                    if not all(isinstance(term, str) for term in written):
                        raise CourseError(
                            f"{path}, line {node.lineno}: write the terms out, as in "
                            'expect_comments("Strategy"), since the marking page reads them here'
                        )
                    terms += map(str, written)
    return has_diagram, list(dict.fromkeys(terms))
