"""Reads the student's source without running it. Hostile source can crash a parser, so it is
parsed here and not in the grader, and before any of it has been imported."""

import ast
from typing import Any

from autograder.documents.source import Source
from autograder.documents.terms import TERMS
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.sandbox.probe.student import StudentCode

# Code that has none of these names and kinds of node cannot depend on the order of a set.
SET_MAKERS = {"set", "frozenset", "Set", "SetComp", "WeakSet", "hash", "keys", "BitAnd", "BitXor"}
MOST_COMMENTS = 8000
LONGEST_COMMENT = 20_000


def survey(student: StudentCode) -> dict[str, Any]:
    """The OO comments, the classes, and the shape of `__main__.py`."""
    source, main = Source(TERMS, (*ADVENTURERS, *CREATURES)), None
    names: set[str] = set()
    idle: list[str] = []
    for path, data in student.sources("rotla").items():
        if not (nodes := source.add(path, data)):
            continue  # the checks that import the file will report it
        names |= {getattr(n, "id", "") or getattr(n, "attr", "") or type(n).__name__ for n in nodes}
        idle += _idle_overrides(nodes)
        if path == "rotla/__main__.py":
            main = _describe_main(nodes)
    student.facts["may_use_sets"] = not names.isdisjoint(SET_MAKERS)
    source.finish()
    classes, comments = source.code.classes, source.comments[:MOST_COMMENTS]
    return {
        "comments": [each._replace(text=each.text[:LONGEST_COMMENT]) for each in comments],
        "classes": [(box.file, box.line, f"{box.name}({', '.join(box.bases)})") for box in classes],
        "boxes": [vars(box) for box in classes],
        "other_names": source.code.other_names,
        "questions": source.questions,
        "main": main,
        "idle_overrides": idle[:300],
        "may_use_sets": student.facts["may_use_sets"],
    }


def _idle_overrides(nodes: list[ast.AST]) -> list[str]:
    """Each `Class.method` that only passes its call on to `super()`, as the starter's do."""
    return [
        f"{owner.name}.{method.name}"
        for owner in nodes
        if isinstance(owner, ast.ClassDef)
        for method in owner.body
        if isinstance(method, ast.FunctionDef) and _only_passes_on(method)
    ]


def _only_passes_on(method: ast.FunctionDef) -> bool:
    body = method.body[1:] if ast.get_docstring(method) else method.body
    names = [argument.arg for argument in method.args.args[1:]]
    match body:
        case [ast.Expr(ast.Call() as call) | ast.Return(ast.Call() as call)]:
            match call.func:
                case ast.Attribute(ast.Call(ast.Name("super")), method.name):
                    passed = [getattr(argument, "id", None) for argument in call.args]
                    return passed == names and not (call.keywords or method.args.defaults)
    return False


def _describe_main(nodes: list[ast.AST]) -> dict[str, Any]:
    calls = [node.func for node in nodes if isinstance(node, ast.Call)]
    raised = [ast.unparse(node) for node in nodes if isinstance(node, ast.Raise)]
    values = [getattr(node.value, "value", None) for node in nodes if isinstance(node, ast.Expr)]
    docstrings = sum(isinstance(value, str) for value in values)
    return {
        "statements": sum(isinstance(node, ast.stmt) for node in nodes) - docstrings,
        "calls": sorted({call.attr for call in calls if isinstance(call, ast.Attribute)}),
        "unwritten": any("NotImplementedError" in statement for statement in raised),
    }
