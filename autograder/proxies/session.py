"""One case of one check: sends what it does to the probe, and keeps it as code to type in again."""

import builtins
import contextlib
import random
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar, NamedTuple

from autograder.assignments import assignment_of
from autograder.faults import Case, Crash, Failure, Request
from autograder.lab import Lab
from autograder.proxies import values
from autograder.proxies.shared import Shared, refill
from autograder.proxies.transcript import Line, Transcript
from autograder.sandbox.explain import CRASH, garbled
from autograder.sandbox.remote import IMPORT_SECONDS
from autograder.sandbox.shapes import Either
from autograder.text import without_colour

MOST_STEPS = 10_000
CALLS_OF_TIME = 5  # a whole check may take as long as this many of its slowest calls
RECORD: dict[str, Any] = {"crash": Either(None, CRASH), "bases": [str], "screens": [str]}
RECORD |= {"errors": str, "changed": list}
OBJECT = (int, str, bool, bool, str, str)
# Narrower than the games' own rule, since a program may have to print a word such as "debugger".
DEBUG_LINE = re.compile(r"(?m)^[^\w\n]*DEBUG\b.*\w.*\n?")

chance = random.Random()  # seeded anew for each case


class CheckMistake(Exception):
    """A check asks for what cannot be done. That is the staff's to mend."""


class Raised(Crash):
    """The student's code raised an exception, which a check may have expected."""

    bases: list[str]  # the built-in classes that it is one of
    error: Any = None  # a proxy for it. It is taken off before the failure is kept.


class RaisedAttributeError(Raised, AttributeError):
    """So that `getattr` with a default works."""


class RaisedStopIteration(Raised, StopIteration):
    """So that `next` with a default works."""


class Handle(NamedTuple):
    """What the probe says of an object that it keeps."""

    number: int
    kind: str  # the name of its class
    has_name: bool  # a class, a function or a module, which a transcript need not assign
    has_length: bool
    base: str  # the nearest built-in class that it is one of
    parent: str  # for a class, the nearest one that it derives from


class Reply(NamedTuple):
    value: Any
    screens: list[str]
    errors: str


class Session:
    current: ClassVar["Session | None"] = None

    def __init__(self, lab: Lab, case: Case, seconds: float, make_proxy: Any) -> None:
        self.lab, self.case, self.seconds = lab, case, seconds
        self.transcript = Transcript(self.handle_of, lab.story.add)
        self.requests: list[Request] = []
        self.to_type: list[str] = []
        self.printed = ""  # since the check last asked
        self.changed: dict[int, Any] = {}  # the lists and such that the student's code changed
        self._lent: dict[int, tuple[Any, Any]] = {}  # those that it was passed, and their copies
        self.modules = assignment_of(lab.settings).layout.modules
        self._make_proxy = make_proxy
        self._proxies: dict[int, Any] = {}
        self._handles: dict[int, Handle] = {}  # by the proxy's id
        encode = partial(values.encode, is_object=self._is_proxy, other=self._encode)
        self._shared = Shared(2, encode, self._decode)
        self.deadline = lab.remote.seconds + IMPORT_SECONDS + CALLS_OF_TIME * seconds

    @classmethod
    def now(cls) -> "Session":
        if cls.current is None:
            raise CheckMistake(
                "the student's code can be used only while a check runs, and not at the top of a "
                "file or in a fixture. Put what checks share in a function that they call."
            )
        return cls.current

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        chance.seed(self.case.seed)
        random.seed(self.case.seed)  # for a check that uses the module itself
        Session.current = self
        try:
            yield
        finally:
            Session.current = None
            # Or a list at the top of a file would carry the student's changes into the next case.
            for each, copy in self._lent.values():
                refill(each, copy)

    def handle_of(self, value: object) -> Handle | None:
        return self._handles.get(id(value))

    def use(self, action: str, *operands: Any, code: str = "", seconds: float = 0) -> Reply:
        """`code` is what a student would type to do the same. Without it, the step is not shown."""
        try:
            ours = self._shared.changed()
            changed, encoded = ([*map(self._shared.send, each)] for each in (ours, operands))
        except values.TooLarge as error:
            raise CheckMistake(f"the check passes too large a value. {error}") from None
        for each in operands:
            if type(each) in (list, set, dict) and id(each) not in self._lent:
                self._lent[id(each)] = each, each.copy()
        typed, self.to_type = self.to_type, []
        if not self.requests:
            self._begin()
        for each in ours:
            self.transcript.changed_by_the_check(each)
        line = self.transcript.add(code) if code and not self.transcript.is_paused else Line("")
        arguments = {"action": action, "operands": encoded, "changed": changed, "typed": typed}
        try:
            record = self._ask(Request("use", arguments), RECORD, seconds or self.seconds)
        except Crash as stopped:
            line.screens = [stopped.printed]
            raise
        screens = [DEBUG_LINE.sub("", without_colour(text)) for text in record["screens"]]
        if action != "find":  # what an import prints is no part of any call
            self.printed += "\n".join(screens)
        line.typed, line.screens, line.errors = typed, screens, record["errors"]
        theirs = [*map(self._receive, record["changed"])]
        self.changed |= {id(each): each for each in theirs}
        line.changed = [*map(self.transcript.show, theirs)]
        if record["crash"]:
            crash = self._raised(record)
            if line.code and crash.bases:
                self.transcript.raised(line, record["crash"]["exception"])
            raise crash
        reply = Reply(self._receive(record.get("value")), screens, record["errors"])
        self._shared.forget_the_oldest()
        if line.code:
            self.transcript.gave(
                line, reply.value, action.startswith(("set", "del", "run", "write"))
            )
        return reply

    def _begin(self) -> None:
        if any(re.search(rb"\brandom\b", code) for code in self.lab.submission.program.values()):
            self.transcript.start(f"import random; random.seed({self.case.seed})")
        request = Request("begin", {"modules": self.modules, "seed": self.case.seed})
        if not self._ask(request, bool, IMPORT_SECONDS):
            self.lab.remote.restart(0)  # which puts back the files that an earlier case changed
            self._ask(request, bool, IMPORT_SECONDS)

    def _ask(self, request: Request, shape: Any, seconds: float) -> Any:
        if len(self.requests) > MOST_STEPS or self.lab.remote.seconds > self.deadline:
            raise Failure(
                f"the check was stopped after {len(self.requests):,} steps with your code. Look "
                "for something that never comes to its end, or is very slow."
            )
        self.requests.append(request)
        return self.lab.ask(request.operation, shape, seconds, **request.arguments)

    def _raised(self, record: dict[str, Any]) -> Raised:
        found = self.lab.remote.explain(record["crash"])
        if found.fatal:
            self.lab.remote.restart(0)
        kinds = {"AttributeError": RaisedAttributeError, "StopIteration": RaisedStopIteration}
        crash = next((kinds[b] for b in record["bases"] if b in kinds), Raised)(found.message)
        vars(crash).update(vars(found), bases=record["bases"])
        if "EOFError" in crash.bases:
            crash.message = f"Your code asked for more input than was typed. {crash.message}"
        crash.error = self._receive(record.get("error"))
        return crash

    def _is_proxy(self, value: object) -> bool:
        return id(value) in self._handles

    def _encode(self, value: object) -> Any:
        if handle := self.handle_of(value):
            return ["object", handle.number]
        if isinstance(value, SeededRandom):
            return ["Random", value.seed]
        if getattr(builtins, name := getattr(value, "__name__", ""), None) is value:
            return ["builtin", name]
        raise CheckMistake(
            f"a {type(value).__name__} of the check's own cannot be passed to the student's code, "
            "which takes only plain values, its own objects and `chance`."
        )

    def _decode(self, data: Any) -> Any:
        def proxy(tag: str, rest: Any) -> Any:
            handle = Handle(*(kind(each) for kind, each in zip(OBJECT, rest, strict=True)))
            if handle.number not in self._proxies:
                self._proxies[handle.number] = made = self._make_proxy()
                self._handles[id(made)] = handle
            return self._proxies[handle.number]

        return values.decode(data, proxy)

    def _receive(self, data: Any) -> Any:
        try:
            return self._shared.receive(data)
        except Failure:  # from the student's own __hash__ or __eq__, while a set was filled
            raise
        except Exception:
            raise garbled() from None


class SeededRandom:
    """Becomes a `random.Random` with this seed in the probe."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def __repr__(self) -> str:
        return f"random.Random({self.seed})"
