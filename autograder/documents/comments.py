"""Finds the comments and docstrings that mention given terms."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from autograder.documents.terms import TERMS, terms_in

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

    def mentions(self, terms: Collection[str]) -> set[str]:
        """A line that only lists them all, of three or more, does not count."""
        by_line = (terms_in(line, terms) for line in self.text.split("\n"))
        return {term for named in by_line if len(named) < max(len(terms), 3) for term in named}


def find_comments(
    path: str, text: str, nodes: list[ast.AST] | None, terms: Collection[str]
) -> list[Comment]:
    """`nodes` is None if the file was not parsed. Every long string then counts."""
    found = list(_scanned(path, text, long_strings=nodes is None))
    for node in nodes or ():
        if isinstance(node, ast.Expr) and isinstance(said := getattr(node.value, "value", 0), str):
            found.append(Comment(path, node.lineno, said))
    return sorted(comment for comment in found if terms and terms_in(comment.text, terms))


def by_term(
    comments: Iterable[Comment], terms: Collection[str] = TERMS
) -> dict[str, list[Comment]]:
    """Comments with the exact term come first, since "abstract" is often said in passing."""
    mentioned = {comment: comment.mentions(terms) for comment in comments}
    found = {term: [each for each in mentioned if term in mentioned[each]] for term in terms}
    for term, group in found.items():
        group.sort(key=lambda each: (term.upper() not in each.text.upper(), len(mentioned[each])))
    return found


def _scanned(path: str, text: str, long_strings: bool) -> Iterator[Comment]:
    line, position = 1, 0
    for token in TOKEN.finditer(text):
        line, position = line + text.count("\n", position, token.start()), token.start()
        if token["remark"]:
            yield Comment(path, line, token["remark"])
        elif token["long"] and long_strings:
            yield Comment(path, line, token["long"])
