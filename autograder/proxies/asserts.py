"""Watches the values in a file of checks, to say what an `assert` expected and what came.

In an assert, and in a statement that uses the student's code, each expression goes through `note`.
"""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from traceback import walk_tb
from types import CodeType
from typing import Any, NamedTuple

from autograder.proxies.proxy import ASKED_OF_THE_OBJECT, call_built_in
from autograder.proxies.session import Session

# Whatever comes from these is the student's.
SOURCES = {"student", "run", "printed", "raises", "read_file"}
NEEDS_WATCHING = re.compile(rb"(?m)^\s*assert\b|\bstudent\.\w|\brun\(")
NOTE, BUILT_IN = "@note", "@built-in"  # names that no check can have
# What using a value of the wrong type or size raises, as in len(None).
MISUSE = (TypeError, AttributeError, LookupError, ValueError, ArithmeticError, StopIteration)


class Expression(NamedTuple):
    file: str
    node: ast.expr
    parent: ast.AST
    is_the_students: bool


class Noted(NamedTuple):
    value: Any
    step: str  # the step of the transcript that gave it, if it came straight from one


EXPRESSIONS: list[Expression] = []
_index: dict[ast.AST, int] = {}
_scopes: dict[ast.Name, str] = {}
_asserts: dict[str, list[ast.Assert]] = {}
_noted: dict[int, Noted] = {}  # the latest value of each expression, the most recent last
_latest_step: object = None


def note(index: int, value: Any) -> Any:
    global _latest_step
    last = Session.current.transcript.last if Session.current else None
    is_new = last and last is not _latest_step and last[1] is value
    _latest_step = last
    _noted.pop(index, None)
    _noted[index] = Noted(value, last[0] if last and is_new else "")
    return value


@contextmanager
def watching(folder: Path) -> Iterator[None]:
    """While this lasts, the files of checks in `folder` are imported with their values watched."""

    class Finder:
        def find_spec(self, name: str, path: Sequence[str] | None, _: Any = None) -> Any:
            spec: ModuleSpec | None = PathFinder.find_spec(name, path) if path else None
            file = Path(spec.origin) if spec and spec.origin else None
            if (
                spec
                and file
                and folder in file.parents
                and NEEDS_WATCHING.search(file.read_bytes())
            ):
                spec.loader = _Loader(name, str(file))
                return spec
            return None

    sys.meta_path.insert(0, finder := Finder())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        # Or a list at the top of a file would keep what one student's code did to it.
        for name in [
            name for name, each in sys.modules.items() if NOTE in getattr(each, "__dict__", ())
        ]:
            del sys.modules[name]
        for table in (EXPRESSIONS, _index, _scopes, _asserts, _noted):
            table.clear()


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        tree = ast.parse(self.get_data(self.path), self.path)
        _asserts[self.path] = [node for node in ast.walk(tree) if isinstance(node, ast.Assert)]
        watched = _Wrapper(self.path, _students_names(tree)).copy(tree, tree, False)
        return compile(ast.fix_missing_locations(watched), self.path, "exec", optimize=0)

    def exec_module(self, module: Any) -> None:
        vars(module).update({NOTE: note, BUILT_IN: call_built_in})
        super().exec_module(module)


def _names(node: ast.AST | None) -> set[str]:
    """A function's own variable is told from its namesakes by the function's name."""
    found = (each for each in ast.walk(node) if isinstance(each, ast.Name)) if node else ()
    return {_scopes.get(each, "") + each.id for each in found}


def _mark_scopes(function: ast.FunctionDef) -> None:
    names = [each for each in ast.walk(function) if isinstance(each, ast.Name)]
    own = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    own |= {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)}
    _scopes.update({each: f"{function.name}." for each in names if each.id in own})


def _students_names(tree: ast.Module) -> set[str]:
    """The variables, parameters and functions that may hold what the student's code gave."""
    flows: list[tuple[set[str], set[str]]] = []  # from any of the first to all of the second
    functions = {n.name: n for n in tree.body if isinstance(n, ast.FunctionDef)}
    for function in functions.values():
        _mark_scopes(function)
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets, value):
                flows += ((_names(value), _names(target)) for target in targets)
            case (
                ast.For(target, value)
                | ast.comprehension(target, value)
                | ast.NamedExpr(target, value)
            ):
                flows.append((_names(value), _names(target)))
            case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, ast.expr() as value):
                flows.append((_names(value), _names(target)))
            case ast.withitem(value, target):
                flows.append((_names(value), _names(target)))
            case ast.FunctionDef(name):
                given = (n.value for n in ast.walk(node) if isinstance(n, ast.Return | ast.Yield))
                flows += ((_names(value), {name}) for value in given)
            case ast.Call(ast.Name(name), given, keywords) if name in functions:
                pairs = [*zip(given, functions[name].args.args, strict=False)]
                pairs += ((keyword.value, keyword) for keyword in keywords)  # type: ignore[misc]
                flows += ((_names(value), {f"{name}.{to.arg}"}) for value, to in pairs)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as receiver))) if receiver in _scopes:
                flows.append((_names(node), _names(receiver)))  # as in found.append(...)
            case ast.Call(_, given, keywords):
                for each in (*given, *(keyword.value for keyword in keywords)):
                    if isinstance(each, ast.Lambda):
                        own = {parameter.arg for parameter in each.args.args}
                        inside = {n for n in _names(each) if n.rpartition(".")[2] in own}
                        flows.append((_names(node), inside))
    imports = (n for n in ast.walk(tree) if isinstance(n, ast.ImportFrom))
    names = [name for n in imports if n.module == "autograder.checks" for name in n.names]
    found = {name.asname or name.name for name in names if name.name in SOURCES}
    found |= SOURCES if any(name.name == "*" for name in names) else set()
    while new := {name for start, end in flows if start & found for name in end} - found:
        found |= new
    return found


class _Wrapper:
    """Copies a tree, so that the original can still be quoted."""

    def __init__(self, file: str, students: set[str]) -> None:
        self._file, self._students = file, students

    def copy(self, node: Any, parent: ast.AST, is_watched: bool) -> Any:
        if isinstance(node, list):
            return [self.copy(each, parent, is_watched) for each in node]
        if not isinstance(node, ast.AST) or isinstance(node, ast.pattern | ast.arg):
            return node
        if isinstance(node, ast.stmt):
            heads = (part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt))
            mentions = any(_names(part) & self._students for part in heads)
            is_watched = isinstance(node, ast.Assert) or mentions
        is_value = (
            is_watched
            and isinstance(node, ast.expr)
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            and not isinstance(node, ast.Starred | ast.Slice)
            and not isinstance(parent, ast.JoinedStr)
            and node is not getattr(parent, "format_spec", None)
        )
        # What has no value of its own, such as a keyword, leaves its parts to its parent.
        owner = parent if isinstance(node, ast.keyword | ast.Starred | ast.Slice) else node
        fields = {name: self.copy(part, owner, is_watched) for name, part in ast.iter_fields(node)}
        match node:
            case ast.Call(ast.Name(name), [_, *_], []) if name in ASKED_OF_THE_OBJECT:
                fields["func"] = ast.Name(BUILT_IN, ast.Load())
                fields["args"] = [ast.Constant(name), *fields["args"]]
        made = ast.copy_location(type(node)(**fields), node)
        if not is_value:
            return made
        assert isinstance(node, ast.expr)
        _index[node] = index = len(EXPRESSIONS)
        EXPRESSIONS.append(
            Expression(self._file, node, parent, bool(_names(node) & self._students))
        )
        call = ast.Call(ast.Name(NOTE, ast.Load()), [ast.Constant(index), made], [])
        return ast.copy_location(call, node)


def explain(error: Exception, session: Session) -> str | None:
    """What the student's code did wrong, if that is what the error means."""
    steps = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    places = {file: line for file, line in steps if file in _asserts}  # the innermost in each
    if isinstance(error, AssertionError) and steps[-1][0] in places:
        file, line = steps[-1]
        for failed in (node for node in _asserts[file] if _spans(node, line)):
            words = _expected(failed.test, session)
            if session.transcript.was_printed and " is None" in words:
                words += " Your code printed something, but to give a value it must `return` it."
            return f"{str(error.args[0]).rstrip('.')}: {words}" if error.args else words
    elif isinstance(error, MISUSE):
        # A helper in another file cannot tell whose its arguments are, but its caller can.
        for file, line in reversed(places.items()):
            noted = [EXPRESSIONS[index] for index in _noted if EXPRESSIONS[index].file == file]
            if noted and (misuse := _misused(noted[-1], line, session)):
                return misuse
    return None


def _spans(node: ast.AST, line: int) -> bool:
    lines = [each.lineno for each in ast.walk(node) if isinstance(each, ast.expr | ast.stmt)]
    return min(lines) <= line <= max(*lines, getattr(node, "end_lineno", 0))


def _misused(last: Expression, line: int, session: Session) -> str | None:
    """The operation that raised is the one whose operand was worked out last."""
    operation = last.parent
    is_here = isinstance(operation, ast.comprehension) or _spans(operation, line)
    operands = [
        EXPRESSIONS[index].node
        for index in sorted(_noted)
        if EXPRESSIONS[index].parent is operation
        and (EXPRESSIONS[index].is_the_students or id(_noted[index].value) in session.changed)
    ]
    if (
        not is_here
        or isinstance(operation, ast.Raise | ast.ExceptHandler)
        or not (facts := _facts(operands, session, True))
    ):
        return None
    if isinstance(operation, ast.expr):
        return f"{facts}, so `{_quoted(operation)}` cannot be worked out."
    if isinstance(operation, ast.Assign):
        return f"expected values for `{_quoted(operation.targets[0])}`, but {facts}."
    return f"{facts}, so the check cannot go on."


def _expected(test: ast.expr, session: Session) -> str:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        order = list(_noted)
        tried = [each for each in test.values if _index[each] in _noted]
        return _expected(max(tried, key=lambda each: order.index(_index[each])), session)
    match test:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
            theirs = [side for side in (left, right) if EXPRESSIONS[_index[side]].is_the_students]
            if len(theirs) == 1:
                wanted = _shown(right if theirs == [left] else left, session)
                came = _shown(theirs[0], session)
                return f"expected `{_called(theirs[0])}` to be {wanted}, but it is {came}."
        case ast.Compare(
            item, [ast.In() | ast.NotIn() as sign], [ast.Attribute(_, "lines" | "output" as what)]
        ) if not _noted[_index[test.comparators[0]]].step:
            kind, shown = "the line" if what == "lines" else "the text", _shown(item, session)
            if isinstance(sign, ast.In):
                return f"expected your program to print {kind} {shown}, but it did not."
            return f"expected your program not to print {kind} {shown}, but it did."
        case ast.UnaryOp(ast.Not(), ast.Call() | ast.Attribute() | ast.Name() as operand):
            return (
                f"expected `{_called(operand)}` to be false, but it is {_shown(operand, session)}."
            )
        case ast.Call() | ast.Attribute() | ast.Name() if _noted[_index[test]].step:
            return f"expected `{_called(test)}` to be true, but it is {_shown(test, session)}."
    facts = _facts(list(_operands(test)), session) or "that is false"
    return f"expected `{_quoted(test)}`, but {facts}."


def _operands(test: ast.expr) -> Iterator[ast.expr]:
    match test:
        case ast.BoolOp(_, parts):
            for part in parts:
                yield from _operands(part)
        case ast.UnaryOp(ast.Not(), operand):
            yield from _operands(operand)
        case ast.Compare(left, _, others):
            yield from (left, *others)
        case ast.Call(function, arguments) if not _noted.get(_index[test], Noted(0, "")).step:
            yield from [function.value] if isinstance(function, ast.Attribute) else []
            for argument in arguments:
                # Of `all(... for x in ...)`, the item at which it stopped.
                is_loop = isinstance(argument, ast.GeneratorExp)
                yield from _operands(argument.elt) if is_loop else [argument]  # type: ignore[attr-defined]
        case _:
            yield test


def _facts(nodes: list[ast.expr], session: Session, with_class: bool = False) -> str:
    """As in "`a` is 1 and `b` is 2". What would only repeat its own code is left out."""
    facts = []
    for node in (node for node in nodes if _index.get(node) in _noted):
        value = _noted[_index[node]].value
        is_literal = not _names(node)
        if not is_literal and (
            session.handle_of(value) or not (callable(value) or _is_tool(value))
        ):
            code = session.transcript.named(_called(node))
            if code != session.transcript.named(session.transcript.show(value)):
                facts.append(f"`{code}` is {_shown(node, session)}")
            elif with_class and (handle := session.handle_of(value)):
                facts.append(f"`{code}` is an object of class {handle.kind[:60]}")
    return " and ".join(dict.fromkeys(facts))


def _is_tool(value: object) -> bool:
    return type(value) is type(re) or type(value).__name__ in ("Student", "Run")


def _shown(node: ast.expr, session: Session) -> str:
    value = _noted[_index[node]].value
    if (handle := session.handle_of(value)) and EXPRESSIONS[_index[node]].is_the_students:
        kind = (
            "a method or function, and not its result"
            if handle.kind in ("function", "method")
            else ""
        )
        return kind or f"`{session.transcript.show(value)}`, an object of class {handle.kind[:60]}"
    return session.transcript.show(value)


def _called(node: ast.expr) -> str:
    return _noted[_index[node]].step or _quoted(node)


def _quoted(node: ast.expr) -> str:
    return re.sub(r"\bstudent\.", "", ast.unparse(node))
