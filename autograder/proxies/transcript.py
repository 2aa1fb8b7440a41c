"""What a check did, as Python that a student can type in again."""

import contextlib
import keyword
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, zip_longest
from typing import Any

from autograder.text import counted, printable

LONGEST_VALUE = 400
FIRST_LINES, LAST_LINES = 6, 24
BRACKETS: dict[type, str] = {list: "[%s]", tuple: "(%s)", set: "{%s}", dict: "{%s}"}
BRACKETS[frozenset] = "frozenset({%s})"
# An object stands in a line by its number, since the check's own name for it is known only later.
_OBJECT = re.compile(r"\0(\d+)\0")


@dataclass
class Line:
    code: str
    outcome: str = ""
    typed: list[str] = field(default_factory=list)
    screens: list[str] = field(default_factory=list)  # before each typed line, and after the last
    errors: str = ""
    changed: list[str] = field(default_factory=list)  # what the check's lists and the like became

    def __iter__(self) -> Iterator[str]:
        yield self.code + (f"  # {self.outcome}" if self.outcome else "")
        read = max(len(self.screens) - 1, 0)
        for screen, typed in zip_longest(self.screens, self.typed[:read]):
            yield from _quoted("printed", screen)
            if typed is not None:
                yield f"#   typed:   {typed or '(an empty line)'}"
        yield from _quoted("to stderr", self.errors)
        if self.code.startswith("$") and (unread := self.typed[read:]):
            yield f"#   It ended with {counted(len(unread), 'line')} still to be typed."
        yield from (f"#   changed a value that the check holds, to {each}" for each in self.changed)


def _quoted(label: str, printed: str) -> Iterator[str]:
    return (f"#   {label}: {printable(text, 200)}" for text in printed.splitlines())


class Transcript:
    def __init__(self, handle_of: Callable[[object], Any], echo: Callable[..., None]) -> None:
        self._handle_of, self._echo = handle_of, echo
        self._start: list[str] = []
        self._lines: list[Line] = []
        self._names: dict[int, str] = {}  # of variables
        self._paths: dict[int, str] = {}  # of classes, functions and methods, which need none
        self.last: tuple[str, Any] | None = None  # the latest expression, and its value
        self._sources: dict[int, str] = {}  # the code that gave each list or the like, by its id
        self.was_printed = False  # whether the latest step printed anything
        self.is_paused = False

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """For steps that are the grader's own looking, and no part of the check."""
        self.is_paused = True
        try:
            yield
        finally:
            self.is_paused = False

    def start(self, code: str) -> None:
        """A line that goes before all others, such as an import."""
        if code not in self._start:
            self._start.append(code)
            self._echo([code])

    def add(self, code: str) -> Line:
        self._lines.append(Line(code))
        return self._lines[-1]

    def changed_by_the_check(self, value: Any) -> None:
        """One that the check only passed is written out when it is passed again."""
        if id(value) in self._sources:
            code, shown = self._sources[id(value)], self.show(value)
            self.add(f"{code}[:] = {shown}" if type(value) is list else f"# {code} becomes {shown}")

    def raised(self, line: Line, exception: str) -> None:
        line.outcome = f"raised {printable(exception, 60)}"
        self._echo([self.named(next(iter(line)))])

    def gave(self, line: Line, value: Any, is_statement: bool = False) -> None:
        self.last, handle = (line.code, value), self._handle_of(value)
        is_call = line.code.endswith(")")
        self.was_printed = any(line.screens)
        if type(value) in (list, set, dict):
            self._sources[id(value)] = line.code
        if handle and handle.has_name and not is_call:
            self._paths[handle.number] = line.code
            self._lines.pop()
            return
        if handle and handle.number not in self._names:
            line.code = f"{self.show(value)} = {line.code}"
        elif not is_statement:
            objects = self._new_objects(value)
            if objects and objects == len(value):
                line.code = f"{self.show(value)} = {line.code}"
            elif value is not None or not is_call:
                line.outcome = f"{'returned' if is_call else 'is'} {self.show(value)}"
        self._echo([self.named(next(iter(line)))])

    def call_it(self, value: object, path: str) -> None:
        if handle := self._handle_of(value):
            self._paths[handle.number] = path

    def show(self, value: Any, limit: int = LONGEST_VALUE) -> str:
        """Like `repr`, but it runs nothing of the student's."""
        if handle := self._handle_of(value):
            if handle.number in self._paths:
                return self._paths[handle.number]
            if handle.number not in self._names:
                self._names[handle.number] = _free_name(handle.kind, self._names.values())
            return f"\0{handle.number}\0"
        if type(value) not in BRACKETS or not value:
            return printable(_literal(value), limit)
        parts: list[str] = []
        for item in value:
            if (room := limit - sum(map(len, parts)) - 2 * len(parts)) <= 0:
                parts.append(f"... and {len(value) - len(parts):,} more")
                break
            shown = self.show(item, max(room, 40))
            parts.append(
                f"{shown}: {self.show(value[item], room)}" if type(value) is dict else shown
            )
        comma = "," if type(value) is tuple and len(value) == 1 else ""
        return BRACKETS[type(value)] % (", ".join(parts) + comma)

    def adopt_names(self, variables: Mapping[str, object]) -> None:
        """Call each object what the check's own variable calls it."""
        handles = ((self._handle_of(value), name) for name, value in variables.items())
        names = {handle.number: name for handle, name in handles if handle and name.isidentifier()}
        for number, name in self._names.items():
            if number not in names:
                names[number] = _free_name(name, [*names.values(), *variables])
        self._names = names

    def named(self, text: str) -> str:
        return _OBJECT.sub(lambda found: self._names.get(int(found[1]), "?"), text)

    def lines(self) -> list[str]:
        lines = [self.named(text) for line in self._lines for text in line]
        if len(lines) > FIRST_LINES + LAST_LINES + 1:
            left_out = len(lines) - FIRST_LINES - LAST_LINES
            lines[FIRST_LINES:-LAST_LINES] = [
                f"# ... {left_out:,} more lines, which a replay shows"
            ]
        return [*self._start, *lines] if lines else []

    def _new_objects(self, value: Any) -> int:
        handles = map(self._handle_of, value if type(value) in (list, tuple) else ())
        return sum(bool(handle) and handle.number not in self._names for handle in handles)


def _literal(value: object) -> str:
    if isinstance(value, type) or type(value) is type(len):
        return str(getattr(value, "__name__", ""))
    if type(value).__name__.startswith("Approx"):  # pytest's
        return f"about {getattr(value, 'expected', '')!r}"
    try:
        return repr(value)
    except ValueError:  # Python refuses to write out an integer of thousands of digits
        return "(a very large number)"


def _free_name(wish: str, used: Iterable[str]) -> str:
    stem = re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "_", wish[:40]).lower().rstrip("0123456789") or "it"
    taken = {*used, *keyword.kwlist}
    return next(name for n in count(1) if (name := stem + str(n) * (n > 1)) not in taken)
