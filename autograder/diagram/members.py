"""Reads a field or a method from one row of a class in a diagram."""

import re

from autograder.diagram.model import Box

MARKUP = re.compile(r"\{[^{}]*\}|«[^«»]*»|<<[^<>]*>>|</?(?:[biu]|color|size|font)\b[^<>]*>")
NOT_NAMES = {"def", "self", "static", "abstract", "final", "void", "public", "private", "protected"}
ABSTRACT = re.compile(r"(?i)\b(abstract|interface|abc|protocol)\b")


def add_row(box: Box, row: str) -> None:
    """Keeps every word before the type or the parameters, since `int x` and `x int` both occur."""
    text = MARKUP.sub(" ", row)
    head = re.split(r"[:=(]", text, maxsplit=1)[0]
    words = [word for word in re.findall(r"[^\W\d]\w*", head) if word not in NOT_NAMES]
    is_rule = re.match(r"\s*(--|\.\.|==|__(\s|_|$))", text)
    if words and not is_rule:
        box.add_member(" ".join(words), text[len(head) :].startswith("(") or "{method}" in row)
