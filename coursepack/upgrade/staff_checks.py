"""Checks that staff wrote into one of the released files of checks.

Merged into the new file, such a check could lose the imports and helpers that it needs. So it gets
a file of its own, with the imports and helpers that it had.
"""

import ast
import re
from collections.abc import Collection


def split_off_own_checks(base: str, staff: str) -> tuple[str, str] | None:
    """Staff's file without the checks that they added, and without the released ones."""
    try:
        released, present = _checks(base), _checks(staff)
    except SyntaxError:
        return None
    if not (own := present.keys() - released.keys()):
        return None
    return _without(staff, own), _without_released(staff, present.keys() - own)


def _without_released(source: str, released: set[str]) -> str:
    """Without the released checks. One that the rest calls stays, under a name pytest skips."""
    rest = _without(source, released)
    if not (called := {name for name in released if re.search(rf"\b{name}\b", rest)}):
        return rest
    renamed = re.sub(rf"\b({'|'.join(called)})\b", r"_\1", source)
    return _without_released(renamed, released - called)


def _checks(source: str) -> dict[str, range]:
    """The lines of each test function, counted from 0, with the blank lines above it."""
    lines, checks = source.split("\n"), {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            start = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)]) - 1
            while start and not lines[start - 1].strip():
                start -= 1
            checks[node.name] = range(start, node.end_lineno or node.lineno)
    return checks


def _without(source: str, names: Collection[str]) -> str:
    gone = {line for name, lines in _checks(source).items() if name in names for line in lines}
    return "\n".join(line for number, line in enumerate(source.split("\n")) if number not in gone)
