"""What the old checks of either assignment need, and the means to provide it."""

import importlib
import inspect
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import pytest

from autograder import cases, faults, lab
from autograder.sandbox import explain, shapes
from autograder.submission import documents, locate

LATER_NAMES = {"about", "fails", "limits", "reach", "runs", "verdicts"}  # imports and fixtures


def provide(name: str, *sources: ModuleType, **names: Any) -> None:
    """Make `name` importable, with all that `sources` have and then `names`."""
    module = ModuleType(name)
    for source in sources:
        vars(module).update(vars(source), __name__=name, __spec__=None)
    vars(module).update(names)
    parent, _, child = name.rpartition(".")
    sys.modules[name] = module
    setattr(importlib.import_module(parent), child, module)


def restore_names() -> None:
    provide("autograder.shapes", shapes)
    vars(faults).update(Fault=faults.Crash, did_you_mean=explain.did_you_mean)
    vars(lab).update(derive_seed=cases.derive_seed)
    for name in ("DIAGRAM_SOURCES", "PICTURES", "TEXT_SUFFIXES"):
        setattr(locate, name, getattr(documents, name))


def adapt_arguments(test: pytest.Function, assignment: str, **adapters: type["Adapter"]) -> None:
    """Hand a check its fixtures as 1.0.0 had them, unless it uses what only later ones have."""
    used = {*inspect.signature(test.function).parameters, *vars(test.module)}
    if not used & LATER_NAMES and f"autograder.{assignment}".encode() not in test.path.read_bytes():
        for name in adapters.keys() & test.funcargs.keys():
            test.funcargs[name] = adapters[name](test.funcargs[name])


class Adapter:
    """An object as release 1.0.0 had it. Whatever has not changed since is passed on."""

    def __init__(self, real: Any) -> None:
        self.real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


class FirstCases(Adapter):
    """`lab.cases`, which also remembers the case that a loop has come to."""

    current: faults.Case | None = None

    def __call__(self, batch: str, count: int, seconds: float = 0) -> list[faults.Case]:
        owner = self

        class Followed(list[faults.Case]):
            def __iter__(self) -> Iterator[faults.Case]:
                for case in super().__iter__():
                    owner.current = case
                    yield case

        return Followed(self.real(batch, count))


class FirstLab(Adapter):
    def __init__(self, real: lab.Lab) -> None:
        super().__init__(real)
        self.cases, self.whole = FirstCases(real.cases), real.cases.whole
        self.import_faults = real.remote.import_crashes

    @property
    def case(self) -> faults.Case | None:
        return self.cases.current

    @property
    def import_output(self) -> str:
        return str(self.real.remote.import_output)
