"""A digest of the code that decides what a program does, so that other edits cost no new games."""

import ast
import hashlib
from collections.abc import Iterable
from modulefinder import ModuleFinder
from pathlib import Path


def code_digest(folder: Path, modules: Iterable[str]) -> str:
    """Of these modules in `folder` and of all that they import from there.

    Comments, docstrings, layout and the type hints of functions do not count.
    """
    finder = ModuleFinder([str(folder)])
    for module in modules:
        finder.import_hook(module)
    files = {name: vars(module)["__file__"] for name, module in sorted(finder.modules.items())}
    code = {
        name: _plain(ast.parse(Path(file).read_bytes())) for name, file in files.items() if file
    }
    return hashlib.sha256(ascii(code).encode()).hexdigest()


def _plain(node: object) -> object:
    """The tree as lists. Empty fields are left out, because each new Python adds some."""
    if isinstance(node, list):
        return [_plain(each) for each in node if not _is_docstring(each)]
    if not isinstance(node, ast.AST):
        return node
    hint = "annotation" if isinstance(node, ast.arg) else "returns"
    fields = ((name, _plain(value)) for name, value in ast.iter_fields(node) if name != hint)
    return [type(node).__name__, *(field for field in fields if field[1] not in (None, []))]


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
