"""Reads a team's source for the staff: its classes, its OO comments and its procedural style.

Hostile source can crash Python's parser, so callers run this in a separate process.
"""

import ast
from collections.abc import Collection
from dataclasses import dataclass, field

from autograder.diagram.code import Code
from autograder.documents.comments import Comment, find_comments
from autograder.documents.kinds import Question, about_kinds, find_questions


@dataclass
class Source:
    terms: Collection[str] = ()  # those whose comments are kept
    kinds: Collection[str] = ()  # the classes that a class might ask whether it is
    code: Code = field(default_factory=Code)
    comments: list[Comment] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    unparsed: dict[str, str] = field(default_factory=dict)  # why, by path

    def add(self, path: str, data: bytes) -> list[ast.AST] | None:
        """Returns the file's nodes, or None if only its outline could be read."""
        try:
            tree = ast.parse(data)
        except SyntaxError as error:
            self.add_outline(path, data, f"line {error.lineno}: {error.msg}")
        except (ValueError, RecursionError, MemoryError):
            self.add_outline(path, data, "it is too deeply nested, or is not text")
        else:
            nodes = list(ast.walk(tree))
            self.code.add(path, tree)
            self.comments += find_comments(path, _text(data), nodes, self.terms)
            try:
                self.questions += find_questions(path, nodes)
            except RecursionError:  # hundreds of chained calls in one expression
                self.unparsed[path] = "it is too deeply nested"
            return nodes
        return None

    def add_outline(self, path: str, data: bytes, reason: str) -> None:
        """Reads what it can without Python's parser, for a file on which the parser fails."""
        self.unparsed[path] = reason
        self.code.add_outline(path, _text(data))
        self.comments += find_comments(path, _text(data), None, self.terms)

    def finish(self) -> None:
        self.code.finish()
        self.questions = about_kinds(self.questions, self.code, self.kinds)


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace").replace("\r\n", "\n").replace("\r", "\n")
