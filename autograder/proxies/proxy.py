"""Stands in a check for one of the student's objects, classes, functions or modules."""

import builtins
import contextlib
import operator
from collections.abc import Callable, Iterator
from typing import Any

from autograder.faults import Failure
from autograder.proxies.session import (
    CheckMistake,
    Raised,
    RaisedStopIteration,
    SeededRandom,
    Session,
    chance,
)

# Python's name for each operator, and how it is typed.
ARITHMETIC = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
ARITHMETIC |= {"pow": "**", "matmul": "@", "and": "&", "or": "|", "xor": "^"}
ORDER = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
CONVERSIONS = ("bool", "str", "repr", "int", "float", "abs", "reversed")
# What these would say of a proxy is not what they say of its object.
ASKED_OF_THE_OBJECT = ("type", "hasattr", "callable", "vars")


class HasNoLength(Failure, TypeError):
    """A TypeError too, since `list` asks for a length that it can do without."""


def _session(proxy: "Proxy") -> Session:
    if not (session := Session.now()).handle_of(proxy):
        raise CheckMistake("an object of the student's lasts for one case of one check only.")
    return session


def _use(action: str, form: str, *operands: Any) -> Any:
    """`form` is how the step is typed, with a {} for each operand."""
    session = _session(next(each for each in operands if type(each) is Proxy))
    code = form.format(*map(session.transcript.show, operands))
    return session.use(action, *operands, code=code).value


def _refuse_if_it_claims(proxy: "Proxy", claim: str) -> None:
    session = _session(proxy)
    if session.use(f"{claim}s_everything", proxy).value is not False:
        shown = session.transcript.show(proxy)
        raise Failure(f"`{shown}` claims to {claim} everything, so it can prove nothing.")


class Proxy:
    """It has no attribute of its own, so that each of the student's can be reached."""

    __slots__ = ()

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """With this and the next, `isinstance` and `issubclass` work for built-in classes."""
        return _built_in(self, "base")

    @property
    def __bases__(self) -> tuple[type]:
        return (_built_in(self, "parent"),)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in ("__name__", "__doc__"):
            raise AttributeError(name)  # a library is looking for some protocol
        return _use("getattr", f"{{}}.{name}", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        _use("setattr", f"{{0}}.{name} = {{2}}", self, name, value)

    def __delattr__(self, name: str) -> None:
        _use("delattr", f"del {{}}.{name}", self, name)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        session = _session(self)
        given = [_seeded(each) for each in arguments]
        named = {name: _seeded(each) for name, each in keywords.items()}
        show = session.transcript.show
        shown = [*map(show, given), *(f"{name}={show(each)}" for name, each in named.items())]
        code = f"{show(self)}({', '.join(shown)})"
        return session.use("call", self, tuple(named), *given, *named.values(), code=code).value

    def __eq__(self, other: object) -> bool:
        _refuse_if_it_claims(self, "equal")
        if type(other) is not Proxy:
            plain = _session(self).use("plain", self).value
            return type(plain) is not Proxy and bool(plain == other)
        if other is self:
            return True
        _refuse_if_it_claims(other, "equal")
        return bool(_use("eq", "{} == {}", self, other))

    def __hash__(self) -> int:
        return int(_session(self).use("hash", self).value)

    def __contains__(self, item: object) -> bool:
        _refuse_if_it_claims(self, "contain")
        if type(item) is Proxy:
            _refuse_if_it_claims(item, "equal")
        return bool(_use("contains", "{1} in {0}", self, item))

    def __len__(self) -> Any:
        session = _session(self)
        if not ((handle := session.handle_of(self)) and handle.has_length):
            raise HasNoLength(f"expected `{session.transcript.show(self)}` to have a length.")
        return _use("len", "len({})", self)

    def __iter__(self) -> Iterator[Any]:
        iterator = _use("iter", "iter({})", self)
        with contextlib.suppress(RaisedStopIteration):
            while True:
                yield next(iterator)

    def __next__(self) -> Any:
        return _use("next", "next({})", self)

    def __getitem__(self, key: Any) -> Any:
        return _use("getitem", "{}[{}]", self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        _use("setitem", "{}[{}] = {}", self, key, value)

    def __delitem__(self, key: Any) -> None:
        _use("delitem", "del {}[{}]", self, key)

    def __neg__(self) -> Any:
        return _use("neg", "-{}", self)

    def __round__(self, *digits: int) -> Any:
        return _use("round", f"round({{}}{', {}' * len(digits)})", self, *digits)

    def __enter__(self) -> Any:
        return _use("enter", "{}.__enter__()", self)

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if error is None:
            _use("leave", "{}.__exit__(None, None, None)", self, None)
        elif isinstance(error, Raised) and error.bases:
            return bool(_session(self).use("leave", self, error.error).value)
        return False

    def __format__(self, spec: str) -> Any:
        return _use("format", "format({}, {})", self, spec)

    def __instancecheck__(self, value: object) -> bool:
        return bool(_use("isinstance", "isinstance({}, {})", value, self))

    def __subclasscheck__(self, kind: object) -> bool:
        return bool(_use("issubclass", "issubclass({}, {})", kind, self))


def _seeded(value: Any) -> Any:
    return SeededRandom(chance.randrange(10**6)) if value is chance else value


def call_built_in(name: str, *arguments: Any) -> Any:
    """What a check's call of one of ASKED_OF_THE_OBJECT becomes."""
    if type(arguments[0]) is not Proxy:
        return getattr(builtins, name)(*arguments)
    return _use(name, f"{name}({', '.join(['{}'] * len(arguments))})", *arguments)


def _built_in(proxy: Proxy, which: str) -> type:
    handle = Session.current and Session.current.handle_of(proxy)
    found = getattr(builtins, getattr(handle, which, "object"), object)
    return found if isinstance(found, type) else object


def _ordering(name: str, sign: str) -> Callable[[Proxy, Any], Any]:
    def compare(self: Proxy, other: Any) -> Any:
        if type(other) is Proxy:
            return _use(name, f"{{}} {sign} {{}}", self, other)
        # An object's own word that it is less than 5 is worth nothing.
        plain = _session(self).use("plain", self).value
        return NotImplemented if type(plain) is Proxy else getattr(operator, name)(plain, other)

    return compare


def _in_place(name: str) -> Callable[[Proxy, Any], Any]:
    def apply(self: Proxy, other: Any) -> Any:
        _session(self).transcript.start("import operator")
        return _use(name, f"operator.{name}({{}}, {{}})", self, other)

    return apply


def _add_operators() -> None:
    def method(action: str, form: str, step: int = 1) -> Callable[..., Any]:
        return lambda *operands: _use(action, form, *operands[::step])

    for name, sign in ARITHMETIC.items():
        setattr(Proxy, f"__{name}__", method(f"__{name}__", f"{{}} {sign} {{}}"))
        setattr(Proxy, f"__r{name}__", method(f"__{name}__", f"{{}} {sign} {{}}", -1))
        setattr(Proxy, f"__i{name}__", _in_place(f"i{name}"))
    for name, sign in ORDER.items():
        setattr(Proxy, f"__{name}__", _ordering(name, sign))
    for name in CONVERSIONS:
        setattr(Proxy, f"__{name}__", method(name, f"{name}({{}})"))


_add_operators()
