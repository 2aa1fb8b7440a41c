"""Finds the comments and docstrings that mention an OO term."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from autograder.rotla.documents.terms import TERMS, terms_in

# A pattern is used because Python's own tokenizer stops at a syntax error or at newer syntax.
TOKEN = re.compile(
    r"(?P<remark>#[^\n]*(?:\n[ \t]*#[^\n]*)*)"
    r"|(?P<quotes>\"\"\"|''')(?P<long>(?:\\.|.)*?)(?:(?P=quotes)|\Z)"
    r"|\"(?:\\.|[^\"\\\n])*\"?|'(?:\\.|[^'\\\n])*'?",
    re.DOTALL,
)


class Comment(NamedTuple):
    file: str
    line: int
    text: str

    @property
    def terms(self) -> set[str]:
        """The terms that it mentions. A line that only lists all six does not count."""
        by_line = map(terms_in, self.text.split("\n"))
        return {term for named in by_line if len(named) < len(TERMS) for term in named}


def find_comments(path: str, text: str, nodes: list[ast.AST] | None) -> list[Comment]:
    """`nodes` is None if the file cannot be parsed. Every long string then counts."""
    found = list(_scanned(path, text, long_strings=nodes is None))
    for node in nodes or ():
        if isinstance(node, ast.Expr) and isinstance(said := getattr(node.value, "value", 0), str):
            found.append(Comment(path, node.lineno, said))
    return sorted(comment for comment in found if terms_in(comment.text))


def by_term(comments: Iterable[Comment]) -> dict[str, list[Comment]]:
    """Comments with the exact term come first, since "abstract" is often said in passing."""
    found: dict[str, list[Comment]] = {term: [] for term in TERMS}
    for comment in comments:
        for term in comment.terms:
            found[term].append(comment)
    for term, group in found.items():
        group.sort(key=lambda each: (term.upper() not in each.text.upper(), len(each.terms)))
    return found


def _scanned(path: str, text: str, long_strings: bool) -> Iterator[Comment]:
    line, position = 1, 0
    for token in TOKEN.finditer(text):
        line, position = line + text.count("\n", position, token.start()), token.start()
        if token["remark"]:
            yield Comment(path, line, token["remark"])
        elif token["long"] and long_strings:
            yield Comment(path, line, token["long"])
