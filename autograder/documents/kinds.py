"""Finds a class that asks which kind it is, as in `if self.name == "Thief"`."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from autograder.diagram.code import FUNCTIONS, Code
from autograder.diagram.model import ancestors
from autograder.diagram.names import singular

NAMES_A_KIND = re.compile(r"(?i)name|kind|type|class|role|symbol|initial|letter|char|code|icon")
NAME_ITSELF = re.compile(r"_*(name|kind|type|class)_*")
CHANGES_CASE = {"lower", "upper", "title", "capitalize", "casefold", "strip"}


class Question(NamedTuple):
    """A place where a method compares `self`, or an attribute of it, with a string or a class."""

    file: str
    line: int
    asker: str  # the class that has the method
    word: str  # the string, or the name of the class
    about_kind: bool  # the attribute is called `name`, `kind`, `type` or the like


def find_questions(path: str, nodes: list[ast.AST]) -> Iterator[Question]:
    for asker in (node for node in nodes if isinstance(node, ast.ClassDef)):
        for method in (node for node in asker.body if isinstance(node, FUNCTIONS)):
            inside = list(ast.walk(method))
            copies = {
                target.id: own
                for node in inside
                if isinstance(node, ast.Assign) and (own := _self_attribute(node.value, {}))
                for target in node.targets
                if isinstance(target, ast.Name)
            }
            for node in inside:
                for subject, options in _comparisons(node):
                    if own := _self_attribute(subject, copies):
                        about_kind = bool(NAMES_A_KIND.search(own))
                        for word in _words(options):
                            yield Question(path, subject.lineno, asker.name, word, about_kind)


def about_kinds(questions: list[Question], code: Code, known: Iterable[str]) -> list[Question]:
    """Each class's first question whose word is one of its subclasses or a known kind."""
    bases = {box.name: box.bases for box in code.classes}
    subclasses: dict[str, set[str]] = {}
    for name in bases:
        for base in ancestors(name, bases):
            subclasses.setdefault(base, set()).update((singular(name), name[0]))
    pieces = {singular(kind) for kind in known}
    found: dict[str, Question] = {}
    for question in sorted(questions):
        kinds, word = subclasses.get(question.asker, set()), singular(question.word)
        names_a_subclass = len(word) > 1 and word in kinds
        hints = question.word in kinds or (word in pieces and word != singular(question.asker))
        if names_a_subclass or (question.about_kind and hints):
            found.setdefault(question.asker, question)
    return list(found.values())


def _comparisons(node: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    """Each expression that the node tests, with what that expression is compared to."""
    match node:
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            yield left, right
            if NAME_ITSELF.fullmatch(_self_attribute(right, {})):  # as in `"Thief" in self.name`
                yield right, left
        case ast.Call(ast.Attribute(subject, "startswith" | "endswith"), [start]):
            yield subject, start
        case ast.Compare(left, [_], [right]):
            yield from ((left, right), (right, left))
        case ast.Call(ast.Name("isinstance" | "issubclass"), [subject, kinds]) if (
            _self_attribute(subject, {}) == "type"
        ):
            yield subject, kinds
        case ast.Match(subject, cases):
            yield from ((subject, case.pattern) for case in cases)
        case ast.Subscript(ast.Dict(keys), key) | ast.Call(
            ast.Attribute(ast.Dict(keys)), [key, *_]
        ):
            yield from ((key, each) for each in keys if each)


def _self_attribute(node: ast.expr, copies: dict[str, str]) -> str:
    """The attribute of `self` that an expression reads, or "type" for `self` itself.

    `copies` has the local variables that were assigned such an attribute.
    """
    match node:
        case ast.Name("self" | "cls"):
            return "type"
        case ast.Name(name):
            return copies.get(name, "")
        case ast.Attribute(ast.Name("self" | "cls"), attribute):
            return attribute
        case ast.Attribute(inner, attribute) if (
            attribute in CHANGES_CASE or attribute == "__name__"
        ):
            return _self_attribute(inner, copies)
        case ast.Call(ast.Name("type" | "str"), [inner]) | ast.Call(inner, []):
            return _self_attribute(inner, copies)
    return ""


def _words(options: ast.AST) -> Iterator[str]:
    match options:
        case ast.Constant(str(word)):
            yield word[:100]
        case ast.Name(word) | ast.Attribute(ast.Name(), word) if word[0].isupper():
            yield word
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
            yield from (word for part in parts for word in _words(part))
        case ast.MatchOr(patterns):
            yield from (word for pattern in patterns for word in _words(pattern))
        case ast.MatchValue(part) | ast.MatchClass(part):
            yield from _words(part)
