"""The names with which a check uses the student's code. docs/staff/adding.md describes them."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from autograder.faults import Crash, Failure
from autograder.proxies.proxy import Proxy
from autograder.proxies.session import CheckMistake, Raised, Session
from autograder.sandbox.explain import AT_IMPORT, garbled
from autograder.sandbox.probe import StopKind
from autograder.sandbox.remote import IMPORT_SECONDS


class Student:
    """`student.Account` is whatever the student's code calls `Account`."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # pytest is looking for tests
            raise AttributeError(name)
        session = Session.now()
        outline = session.lab.settings.outline
        homes, module = outline.homes.get(name, []), outline.module_called(name)
        if len(homes) > 1:
            raise CheckMistake(
                f"both {homes[0]} and {homes[1]} define {name}. Say which is meant, as in "
                f"student.{homes[0].rpartition('.')[2]}.{name}."
            )
        home, member = (homes[0], name) if homes else (module, "") if module else ("", name)
        # A file that hangs on import does so only once.
        if crash := session.lab.remote.stopped_imports.get(home or name):
            raise crash.with_traceback(None)
        try:
            found = session.use(
                "find", tuple(session.modules), home, member, seconds=IMPORT_SECONDS
            )
        except Crash as crash:
            if crash.source and crash.kind not in ("SyntaxError", "IndentationError", "TabError"):
                crash.message += f"\n{AT_IMPORT}"
            if crash.fatal:
                session.lab.remote.stopped_imports[home or name] = crash
            raise
        if not (type(found.value) is tuple and len(found.value) == 2):
            raise garbled()
        place, value = found.value
        parent, _, last = (f"{place}.{member}" if member else str(place)).rpartition(".")
        session.transcript.start(f"from {parent} import {last}" if parent else f"import {last}")
        session.transcript.call_it(value, name)
        return value


student: Any = Student()


@dataclass(frozen=True)
class Run:
    screens: list[str]  # what was printed before each line of input was read, and after the last
    errors: str
    status: int
    unread: int  # how many of the lines it ended without reading

    @property
    def output(self) -> str:
        """All that was printed, with a line break wherever Enter was pressed."""
        return "\n".join(self.screens)

    @property
    def lines(self) -> list[str]:
        """Those that are not blank, without the spaces around them."""
        return [line.strip() for line in self.output.splitlines() if line.strip()]


def run(script: str, typed: Iterable[object] = (), arguments: Iterable[object] = ()) -> Run:
    """Run a file, or a package's __main__.py, and type these lines at it."""
    session, words = Session.now(), [*map(str, arguments)]
    will_type(*(lines := typed.splitlines() if isinstance(typed, str) else list(typed)))
    command = ["python", *([] if script.endswith(".py") else ["-m"]), script, *words]
    # A script that has hung once gets no more time to import, which leaves time for other checks.
    hung, code = session.lab.remote.hung_scripts, f"$ {shlex.join(command)}"
    seconds = session.seconds + (0 if script in hung else IMPORT_SECONDS)
    try:
        reply = session.use("run", script, tuple(words), code=code, seconds=seconds)
    except Crash as crash:
        if crash.kind == StopKind.TIMEOUT:
            hung.add(script)
        raise
    return Run(
        reply.screens, reply.errors, reply.value, max(0, len(lines) + 1 - len(reply.screens))
    )


def write_file(name: str, text: str) -> None:
    """In the folder of the student's program, until the case ends."""
    session = Session.now()
    code = f"open({name!r}, 'w').write({session.transcript.show(text)})"
    session.use("write_file", name, text, code=code)


def read_file(name: str) -> Any:
    return Session.now().use("read_file", name, code=f"open({name!r}).read()").value


def will_type(*lines: object) -> None:
    """Lines for `input` to read in the calls that follow."""
    Session.now().to_type += map(str, lines)


def printed() -> str:
    """What the student's code has printed in this check, since this was last called."""
    session = Session.now()
    text, session.printed = session.printed, ""
    return text


class raises:  # noqa: N801
    """`with raises(ValueError):` fails unless the student's code raises that in the block."""

    value: Any = None  # afterwards, the exception

    def __init__(self, kind: Any, match: str = "") -> None:
        self._kinds, self._match = kind if type(kind) is tuple else (kind,), match
        if not all(type(each) is Proxy or isinstance(each, type) for each in self._kinds):
            raise CheckMistake("`raises` takes a class of exception, as in raises(ValueError).")

    def __enter__(self) -> "raises":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        transcript = Session.now().transcript
        wanted = " or ".join(map(transcript.show, self._kinds))
        if error is None:
            step = f"`{transcript.last[0]}`" if transcript.last else "your code"
            handle = transcript.last and Session.now().handle_of(transcript.last[1])
            is_returned = handle and handle.base.endswith(("Error", "Exception"))
            how = " It returned an exception: use `raise`, and not `return`." if is_returned else ""
            raise Failure(f"expected {step} to raise {wanted}, but it raised nothing.{how}")
        if not isinstance(error, Raised) or not error.bases:
            return False
        # Unwritten code must not pass for code that raises a RuntimeError on purpose.
        if error.is_unwritten and NotImplementedError not in self._kinds:
            return False
        with transcript.paused():
            if not any(self._is_a(error, each) for each in self._kinds):
                error.message = f"expected {wanted}, but got {error.message}"
                return False
            text = str(error.error)
        if not re.search(self._match, text):
            shown = transcript.show(text)
            raise Failure(f"expected its message to match {self._match!r}, but it is {shown}.")
        self.value = error.error
        return True

    def _is_a(self, error: Raised, kind: Any) -> bool:
        if type(kind) is Proxy:
            return kind.__instancecheck__(error.error)
        return kind.__name__ in error.bases
