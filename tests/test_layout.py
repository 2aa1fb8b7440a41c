"""Imports run one way."""

import ast
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from autograder.assignments import ASSIGNMENTS

ROOT = Path(__file__).parents[1]
# From the bottom up. A part of coursepack/ imports only from the layers below its own.
LAYERS = [
    {"errors"},
    {"system", "config"},
    {"course", "records", "uploads"},
    {"generate"},
    {"site", "verification", "collect", "batch", "marking", "gradebook"},
    {"upgrade"},
    {"commands"},
    {"cli"},
    {"__main__"},
]


@cache
def imports(folder, package):
    """Each module of a package, with the modules that it imports, but for type hints alone."""
    paths = {
        ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (folder / package).rglob("*.py")
    }
    found = defaultdict(set)
    for module, path in paths.items():
        tree = ast.parse(path.read_bytes())
        tree.body = [n for n in tree.body if not ast.unparse(n).startswith("if TYPE_CHECKING")]
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                found[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                whole = (f"{node.module}.{alias.name}" for alias in node.names)
                found[module] |= {name if name in paths else node.module for name in whole}
    return found


@pytest.mark.parametrize(
    ("folder", "package"),
    [(ROOT, "autograder"), (ROOT, "coursepack"), (ROOT / "reference_solution/rotla", "rotla")],
)
def test_no_modules_import_each_other_in_a_circle(folder, package):
    assert len(list(TopologicalSorter(imports(folder, package)).static_order())) > 10


@pytest.mark.parametrize(
    ("importer", "barred"),
    [
        ("autograder", ("coursepack", "rotla", "guessing_game")),
        ("autograder.sandbox", tuple(f"autograder.{name}" for name in ASSIGNMENTS)),
        *(
            (f"autograder.{part}", tuple(f"autograder.{name}" for name in ASSIGNMENTS))
            for part in ("proxies", "documents", "diagram")
        ),
        ("autograder.guessing_game", ("autograder.rotla", "autograder.checks")),
        ("autograder.rotla", ("autograder.guessing_game", "autograder.checks")),
        ("autograder.rotla.referee", ("autograder.rotla.captures", "autograder.rotla.play")),
        ("autograder.rotla.captures", ("autograder.rotla.referee", "autograder.rotla.play")),
        ("autograder.rotla.probe", ("autograder.rotla.referee", "autograder.rotla.play")),
    ],
)
def test_a_folder_knows_nothing_of_those_above_or_beside_it(importer, barred):
    inside = {
        m: names for m, names in imports(ROOT, "autograder").items() if m.startswith(importer)
    }
    assert inside
    assert [(m, name) for m in inside for name in inside[m] if name.startswith(barred)] == []


def test_each_part_of_coursepack_imports_only_from_lower_layers():
    height = {part: number for number, layer in enumerate(LAYERS) for part in layer}
    links = {
        (module.split(".")[1], name.split(".")[1])
        for module, names in imports(ROOT, "coursepack").items()
        for name in names
        if module != "coursepack" and name.startswith("coursepack.")
    }
    assert len(links) > 30
    assert [(a, b) for a, b in links if a != b and height[a] <= height[b]] == []
