"""The probe's side: keeps the student's objects, and does to them what a check asks."""

import builtins
import operator
import os
import random
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from autograder.proxies import values
from autograder.proxies.shared import Shared
from autograder.sandbox.probe import StopKind
from autograder.sandbox.probe.crashes import InterfaceError, Stopped, describe
from autograder.sandbox.probe.pauses import whole_program
from autograder.sandbox.probe.student import StudentCode, seeded_by_default

MOST_PRINTED = 200_000  # characters in one step
MOST_ENDS_OF_INPUT = 20
NAMED = (type, ModuleType, FunctionType, MethodType, BuiltinFunctionType)


class Objects:
    """What one case has made."""

    def __init__(self, student: StudentCode, seed: int) -> None:
        self.student, self.seed = student, seed
        self.kept: list[Any] = []
        self.handles: dict[int, int] = {}  # by id
        self.to_type: list[str] = []
        self.screens: list[str] = []  # what was printed before each line that this step read
        self.shared = Shared(1, self.encode, self.decode)
        self._seen = self._ends = 0

    def encode(self, value: Any) -> Any:
        return values.encode(value, self._is_the_students, self._handle)

    def decode(self, data: Any) -> Any:
        def other(tag: str, rest: Any) -> Any:
            if tag == "object":
                return self.kept[rest]
            return random.Random(rest) if tag == "Random" else getattr(builtins, rest)

        return values.decode(data, other)

    def type_line(self) -> str:
        self.note_screen()
        if self.to_type:
            self.student.console.log += f"\n[typed] {self.to_type[0]}\n".encode()  # for a replay
            return self.to_type.pop(0) + "\n"
        self._ends += 1
        if self._ends > MOST_ENDS_OF_INPUT:
            raise Stopped("Your code kept asking for input after it ended.", StopKind.LONG_OUTPUT)
        return ""

    def start_step(self) -> None:
        self.screens, self._seen, self._ends = [], 0, 0
        self.student.console.keyboard.typist = self.type_line if self.to_type else None

    def note_screen(self) -> None:
        self.screens.append(self.student.console.printed(self._seen))
        self._seen = len(self.student.console.output.kept)

    def _is_the_students(self, value: Any) -> bool:
        return str(type(value).__module__).partition(".")[0] not in sys.stdlib_module_names

    def _handle(self, value: Any) -> Any:
        if id(value) not in self.handles:
            self.handles[id(value)] = len(self.kept)
            self.kept.append(value)
        kind = type(value)
        has_name, has_length = issubclass(kind, NAMED), hasattr(kind, "__len__")
        bases = _built_in_bases(kind), _built_in_bases(value if issubclass(kind, type) else object)
        about = [kind.__name__, has_name, has_length, bases[0][0], bases[1][0]]
        return ["object", [self.handles[id(value)], *about]]


def _built_in_bases(kind: type) -> list[str]:
    return [each.__name__ for each in kind.__mro__ if getattr(builtins, each.__name__, 0) is each]


def begin(student: StudentCode, modules: list[str], seed: int) -> bool:
    """Start a case, for which the student's modules are imported anew.

    Returns whether their files are still as they were handed in.
    """
    for module in modules:
        student.forget(module)
    random.seed(seed)
    if decimal := sys.modules.get("decimal"):
        decimal.setcontext(decimal.Context())
    os.chdir(student.folder)
    student.memory["objects"] = Objects(student, seed)
    paths = (path for path in Path(student.folder).rglob("*") if "__pycache__" not in path.parts)
    files = {p: p.is_file() and (p.stat().st_size, p.stat().st_mtime_ns) for p in paths}
    return bool(student.facts.setdefault("files", files) == files)


def use(
    student: StudentCode, action: str, operands: list[Any], changed: list[Any], typed: list[str]
) -> Any:
    """Do one thing with the student's code. What that raises is part of the record."""
    objects: Objects = student.memory["objects"]
    shared = objects.shared
    shared.forget_the_oldest()
    given = [shared.receive(each) for each in (*changed, *operands)][len(changed) :]
    objects.to_type += typed
    objects.seed += 1000
    objects.start_step()
    record: dict[str, Any] = {"value": None, "crash": None, "error": None, "bases": []}
    record["changed"] = []
    try:
        with seeded_by_default(objects.seed):
            record["value"] = shared.send(_action(action, objects)(*given))
    except values.TooLarge as error:
        raise InterfaceError(f"Your code gave a value that is too large. {error}") from None
    except BaseException as error:
        record["crash"] = describe(error, student.folder) | {"own": ""}
        if not isinstance(error, Stopped | MemoryError):
            record["bases"] = _built_in_bases(type(error))
            record["error"] = objects.encode(error)
    try:
        record["changed"] = [shared.send(each) for each in shared.changed()]
    except values.TooLarge as error:
        if not record["crash"]:
            raise InterfaceError(f"Your code made a value too large. {error}") from None
    record["errors"] = student.console.errors.text()[:MOST_PRINTED]
    objects.note_screen()
    if sum(map(len, objects.screens)) > MOST_PRINTED and not record["crash"]:
        limit = f"Your code printed more than {MOST_PRINTED:,} characters at one go."
        raise Stopped(limit, StopKind.LONG_OUTPUT)
    return record | {"screens": [text[:MOST_PRINTED] for text in objects.screens]}


def _action(name: str, objects: Objects) -> Callable[..., Any]:
    student = objects.student
    own: dict[str, Callable[..., Any]] = {
        "call": _call,
        "write_file": _write_file,
        "read_file": _read_file,
        "find": student.find_anywhere,
        "run": lambda *command: _run(objects, *command),
        "plain": _plain,
        "equals_everything": lambda value: _claims(operator.eq, value),
        # Without that method, `in` would use up an iterator.
        "contains_everything": lambda value: (
            hasattr(type(value), "__contains__") and _claims(operator.contains, value)
        ),
        "enter": lambda value: type(value).__enter__(value),
        "leave": _leave,
    }
    return own.get(name) or vars(builtins).get(name) or vars(operator)[name]


def _call(function: Any, keywords: tuple[str, ...], *arguments: Any) -> Any:
    """The last of the arguments are those of the keywords."""
    count = len(arguments) - len(keywords)
    return function(*arguments[:count], **dict(zip(keywords, arguments[count:], strict=True)))


def _leave(manager: Any, error: BaseException | None) -> Any:
    kind, trace = (None, None) if error is None else (type(error), error.__traceback__)
    return type(manager).__exit__(manager, kind, error, trace)


def _write_file(name: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")


def _read_file(name: str) -> str:
    if not Path(name).is_file():
        raise InterfaceError(f"expected a file {name}, but there is none.")
    return Path(name).read_text("utf-8", "replace")


def _plain(value: Any) -> Any:
    """The tuple that a student's named tuple is, and likewise. Otherwise the object itself."""
    base: Any = next((base for base in values.BASES if issubclass(type(value), base)), None)
    if base in (int, float, str, bytes):
        return base.__getnewargs__(value)[0]
    return base(dict.items(value) if base is dict else base.__iter__(value)) if base else value


def _claims(test: Callable[[Any, Any], Any], value: Any) -> bool:
    try:
        return bool(test(value, object()))
    except Exception:  # as from a simple __eq__ that expects its own kind
        return False


def _run(objects: Objects, script: str, arguments: tuple[str, ...]) -> Any:
    """Run a file or a package as Python would. Gives the exit status."""
    student, is_file = objects.student, script.endswith(".py")
    main = script if is_file else f"{script}/__main__.py"
    if not (path := Path(student.folder, main)).is_file():
        raise InterfaceError(f"Could not find {main}.")
    if student.folder not in sys.path:
        sys.path.insert(0, student.folder)
    # A program starts with nothing imported, and leaves alone what the check holds.
    held = dict(student.modules())
    for name in held:
        del sys.modules[name]
    held["__main__"] = sys.modules["__main__"]
    student.console.keyboard.typist, sys.argv = objects.type_line, [script, *arguments]
    try:
        with whole_program():
            if is_file:
                # Not by runpy, which would put the whole path in sys.argv.
                sys.modules["__main__"] = module = ModuleType("__main__")
                module.__file__ = str(path)
                exec(compile(path.read_bytes(), path, "exec"), vars(module))
            else:
                runpy.run_module(script, run_name="__main__", alter_sys=True)
    except SystemExit as end:
        if isinstance(end.code, str):
            print(end.code, file=sys.stderr)
        return end.code if type(end.code) is int else int(end.code is not None)
    finally:
        objects.to_type.clear()
        for name, _ in student.modules():
            del sys.modules[name]
        sys.modules.update(held)
    return 0


OPERATIONS: dict[str, Callable[..., Any]] = {"begin": begin, "use": use}
