"""Imports the student's code, and finds its classes wherever they are."""

import atexit
import contextlib
import functools
import importlib
import itertools
import math
import os
import random
import re
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from autograder.sandbox.probe.console import FLOOD_BYTES, Console
from autograder.sandbox.probe.crashes import InterfaceError, describe
from autograder.text import module_name

DEFINES = rb"^(?:[ \t]*class +|def +|(?=\w+ *(?::[^=\n]*)?=))%b\b"
IMPORTS = rb"^[ \t]*(?:from|import) .*\b%b\b"


class StudentCode:
    """One submission, and what the probe keeps about it between requests."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.console = Console()
        self.memory: dict[str, Any] = {}  # cleared whenever the code is imported anew
        self.facts: dict[str, Any] = {}  # kept for as long as the process lives
        # Which part of an operation is running, for the tracer. None while the probe itself looks.
        self.part: tuple[int | str, ...] | None = ()
        self.import_crash: dict[str, Any] | None = None
        self.import_output = ""
        self.import_bytes = 0

    def sources(self, package: str) -> dict[str, bytes]:
        """The code of a package or a single module, by path from the submission's folder."""
        found = {}
        for directory, folders, names in os.walk(self.folder):
            if directory == self.folder:
                folders[:] = {package} & {*folders}
            for name in sorted(names):
                path = os.path.relpath(f"{directory}/{name}", self.folder).replace(os.sep, "/")
                if path.endswith(".py") and path.startswith((f"{package}/", f"{package}.py")):
                    with open(f"{directory}/{name}", "rb") as file:  # noqa: PTH123
                        found[path] = file.read()
        return dict(sorted(found.items()))

    def modules(self) -> Iterator[tuple[str, ModuleType]]:
        """The student's modules that have been imported."""
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(self.folder):
                yield name, module

    def forget(self, package: str) -> None:
        """Make the next import run the student's modules anew."""
        for name, _ in self.modules():
            del sys.modules[name]
        sys.modules.pop(package, None)  # a package with no __init__.py has no file
        if logging := sys.modules.get("logging"):  # or each import would add its handlers again
            logging.root.handlers.clear()
            logging.root.manager.loggerDict.clear()
        atexit._clear()
        self.memory.clear()
        self.import_output, self.import_bytes = "", 0

    @functools.cached_property
    def deprecations(self) -> list[str]:
        """What this Python has warned of in the student's code, since this was first read."""
        import warnings

        found: list[str] = []

        def note(message: object, kind: type, file: str, line: int, *_: object) -> None:
            if kind is DeprecationWarning and file.startswith(self.folder) and len(found) < 5:
                found.append(f"{file[len(self.folder) + 1 :]}, line {line}: {message}"[:300])

        warnings.simplefilter("default", DeprecationWarning)
        warnings.showwarning = note  # type: ignore[assignment]
        return found

    def find(self, package: str, name: str) -> Any:
        """The class called `name`. Only the modules that it needs are imported."""
        if name not in self.memory:
            self.memory[name] = self._search(package, name)
        return self.memory[name]

    def find_anywhere(self, packages: list[str], home: str, name: str) -> tuple[str, Any]:
        """A module's name, and the thing called `name` in it. Without a name, the module `home`.

        `home` is tried first, but a student may have moved the thing to another file.
        """
        sources = {path: text for each in packages for path, text in self.sources(each).items()}
        modules = {module_name(path): text for path, text in sources.items()}
        if not name:
            if not any(f"{module}.".startswith(f"{home}.") for module in modules):
                raise InterfaceError(f"Could not find {home.replace('.', '/')}.py.")
            return home, self._import(home, "")
        defines = re.compile(DEFINES % re.escape(name.encode()), re.MULTILINE)
        others = [module for module, text in modules.items() if defines.search(text)]
        for module in filter(modules.__contains__, [home, *others]):
            if hasattr(self._import(module, name), name):
                return module, getattr(sys.modules[module], name)
        place = home.replace(".", "/") + ".py" if home else "your code"
        if home and home not in modules:
            raise InterfaceError(f"Could not find {place}, which should define `{name}`.")
        known = re.findall(rb"^(?:class |def )?(\w+)", b"\n".join(sources.values()), re.MULTILINE)
        raise InterfaceError(
            f"Could not find `{name}` in {place}.", name, [*map(bytes.decode, known)]
        )

    def _search(self, package: str, name: str) -> Any:
        sources = self.sources(package)

        def having(pattern: bytes, word: str) -> list[str]:
            line = re.compile(pattern % re.escape(word.encode()), re.MULTILINE)
            return [path for path, text in sources.items() if line.search(text)]

        def rank(path: str) -> tuple[bool, int]:
            """Prefer a file that is imported, and then the one with the fewest unwritten parts."""
            used = having(IMPORTS, path.rpartition("/")[2].removesuffix(".py"))
            return not used, sources[path].count(b"raise NotImplementedError")

        for path in [*sorted(having(DEFINES, name), key=rank), *having(IMPORTS, name)]:
            module = module_name(path)
            if module != f"{package}.__main__" and hasattr(self._import(module, name), name):
                return getattr(sys.modules[module], name)
        classes = re.findall(rb"^class +(\w+)", b"\n".join(sources.values()), re.MULTILINE)
        place = (
            f"{package}.py"
            if f"{package}.py" in sources
            else f"{package} (not counting __main__.py)"
        )
        known = [found.decode() for found in classes]
        raise InterfaceError(f"Could not find a class {name} in {place}.", name, known)

    def _import(self, name: str, wanted: str) -> ModuleType:
        if self.folder not in sys.path:
            sys.path.insert(0, self.folder)
        screens = self.console.output, self.console.errors
        start = len(screens[0].kept)
        for screen in screens:
            screen.limit = math.inf  # however much an import prints, the classes can be graded
        try:
            return importlib.import_module(name)
        except BaseException as error:
            return self._salvage(name, wanted, error)
        finally:
            self.import_output += self.console.printed(start)[:200_000]
            for screen in screens:
                self.import_bytes += screen.total
                screen.total, screen.limit = 0, FLOOD_BYTES
            del screens[0].kept[start:]

    def _salvage(self, name: str, wanted: str, error: BaseException) -> ModuleType:
        """Keep a module that got as far as defining the class, and remember what stopped it."""
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals.get("__name__") != name:
            trace = trace.tb_next
        if not (trace and wanted in trace.tb_frame.f_globals) or isinstance(error, MemoryError):
            raise error
        self.import_crash = describe(error, self.folder)
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(trace.tb_frame.f_globals)
        return module


@contextlib.contextmanager
def seeded_by_default(seed: int) -> Iterator[None]:
    """Give each `random.Random()` a seed, so that a program is graded the same every time."""
    real, seeds = random.Random.seed, itertools.count(seed)

    def repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
        real(generator, next(seeds) if a is None else a, version)

    random.Random.seed = repeatably  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        random.Random.seed = real  # type: ignore[method-assign]


def load(student: StudentCode, package: str, name: str) -> dict[str, Any]:
    """Import one class, and report what else the import did."""
    student.find(package, name)
    return {
        "crash": student.import_crash,
        "printed": student.import_output[:100_000],
        "bytes": student.import_bytes,
    }


def empty_bodies(student: StudentCode, packages: list[str]) -> list[list[Any]]:
    """The [file, line, name] of each function that holds only `pass`, `...` or a docstring."""
    import ast

    found = []
    for path, source in (pair for each in packages for pair in student.sources(each).items()):
        if b"\0" in source:  # before Python 3.12, that is no SyntaxError
            continue
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef) and "Protocol" in str(
                [*map(ast.unparse, node.bases)]
            ):
                node.body = []  # its methods are meant to be empty
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and "abstract" not in str(
                [*map(ast.unparse, node.decorator_list)]
            ):
                doing = [
                    getattr(each, "value", each) if isinstance(each, ast.Expr) else each
                    for each in node.body
                ]
                if all(isinstance(each, ast.Pass | ast.Constant) for each in doing):
                    found.append([path, node.lineno, node.name])
    return found[:10]


OPERATIONS: dict[str, Callable[..., Any]] = {"load": load, "empty_bodies": empty_bodies}
