"""Finds the classes in a team's source, without running it.

Hostile source can crash Python's parser, so callers parse it in a separate process.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from autograder.diagram import model
from autograder.diagram.model import Box
from autograder.diagram.names import singular

MINOR_BASES = re.compile(r"(Enum|Flag|Exception|Error|Warning|NamedTuple|TypedDict|TestCase)$")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
CLASS_LIKE = re.compile(r"\b[A-Z]{1,9}[a-z]\w*")
LONG_STRING = re.compile(r"(?s)(\"\"\"|''').*?(?:\1|\Z)")
OUTLINE = re.compile(
    r"(?P<indent>[ \t]*)(?:class +(?P<name>\w+)(?:\[.*?\])? *(?:\((?P<bases>[^)]*))?"
    r"|(?:async +)?def +(?P<method>\w+)|self\.(?P<field>\w+) *[:=]|(?P<other>[^\s#)]))"
)


@dataclass
class Code:
    classes: list[Box] = field(default_factory=list)
    # Other names that a diagram may show: whatever is imported or is spelt like a class, and
    # modules with no class.
    other_names: list[str] = field(default_factory=list)

    def add(self, path: str, tree: ast.Module) -> None:
        statements = list(_statements(tree))
        imports = [node for node in statements if isinstance(node, ast.ImportFrom)]
        aliases = {name.asname: name.name for node in imports for name in node.names}
        classes = [node for node in statements if isinstance(node, ast.ClassDef)]
        for node in classes:
            self._add_class(path, node, aliases, nested=False)
        package = path.partition("/")[0]
        self.other_names.append(package)
        for each in ast.walk(tree):
            if isinstance(each, ast.Import):
                self.other_names += [name.name for name in each.names]
            elif isinstance(each, ast.ImportFrom):
                if not each.level and not (each.module or "").startswith(package):
                    self.other_names += [name.name for name in each.names]
            elif isinstance(each, ast.ClassDef):
                self.other_names.append(each.name)
            elif isinstance(each, ast.Name | ast.Attribute) and CLASS_LIKE.match(last_name(each)):
                self.other_names.append(last_name(each))
        if not classes:
            self.other_names.append(path.rpartition("/")[2].removesuffix(".py"))

    def add_outline(self, path: str, text: str) -> None:
        """Finds classes and members by how lines start, for a file that cannot be parsed."""
        bare = LONG_STRING.sub(lambda string: "\n" * string[0].count("\n"), text)
        box, depth = None, 0
        for number, line in enumerate(bare.split("\n"), 1):
            self.other_names += CLASS_LIKE.findall(re.split("[#'\"]", line, maxsplit=1)[0])
            if not (found := OUTLINE.match(line[: model.MAX_LINE_LENGTH])):
                continue
            if len(found["indent"]) <= depth:
                box = None
            if found["name"] and not box and len(self.classes) < model.MAX_CLASSES:
                bases = re.findall(r"(\w+) *(?:\[[^\]]*\])? *(?:,|$)", found["bases"] or "")
                box, depth = _new_box(found["name"], bases, path, number), len(found["indent"])
                box.loose = line.count("(") > line.count(")")  # its bases go on in the next line
                self.classes.append(box)
            elif box and found["method"]:
                box.add_member(found["method"], is_method=True)
            elif box and found["field"]:
                box.add_member(found["field"], is_method=False)
                for word in re.findall(r"\w+", line[: model.MAX_LINE_LENGTH]):
                    box.link(word, model.HAS)

    def finish(self) -> None:
        """Keep only the links that lead to a class, now that all are known."""
        names = {box.name for box in self.classes}
        # A field named `engine` most likely holds a GameEngine, unless a class is named Engine.
        nouns = [(re.split("(?<=[a-z])(?=[A-Z])", name)[-1], name) for name in sorted(names)]
        by_noun = {singular(noun): name for noun, name in [*nouns, *zip(names, names, strict=True)]}
        bases = {box.name: box.bases for box in self.classes}
        minor = {box.name for box in self.classes if any(map(MINOR_BASES.search, box.bases))}
        for box in self.classes:
            box.minor |= not minor.isdisjoint({box.name, *model.ancestors(box.name, bases)})
            box.links = {name: kind for name, kind in box.links.items() if name in names}
            for name in box.fields:  # with no annotation, `self.rooms` most likely holds Rooms
                if target := by_noun.get(singular(name)):
                    box.link(target, model.HAS)
            box.fields = [n for n in box.fields if n[0] != "_" or n[1:] not in box.fields]
        self.other_names = sorted({name[:100] for name in self.other_names} - names)[:2000]

    def _add_class(
        self, path: str, node: ast.ClassDef, aliases: dict[str | None, str], nested: bool
    ) -> None:
        if len(self.classes) == model.MAX_CLASSES:
            return
        bases = [aliases.get(name, name) for name in map(last_name, node.bases) if name]
        box = _new_box(node.name, bases, path, node.lineno)
        box.minor |= nested
        self.classes.append(box)
        for statement in node.body:
            if isinstance(statement, ast.ClassDef):
                self._add_class(path, statement, aliases, nested=True)
            elif isinstance(statement, FUNCTIONS):
                _add_method(box, statement)
            for target in _targets(statement):
                if isinstance(target, ast.Name) and not target.id.startswith("__"):
                    _add_field(box, target.id, statement, {})


def last_name(node: ast.expr) -> str:
    """`Piece`, from `pieces.Piece` or `Piece[T]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def _new_box(name: str, bases: list[str], path: str, line: int) -> Box:
    box = Box(name[:100], bases[:20], file=path, line=line)
    box.abstract = not {"ABC", "Protocol"}.isdisjoint(bases)
    box.minor = name.startswith(("_", "Test"))
    return box


def _statements(tree: ast.Module) -> Iterator[ast.stmt]:
    """A module's own statements, with those under an `if` or a `try`."""
    waiting = tree.body[::-1]
    while waiting:
        yield (statement := waiting.pop())
        if isinstance(statement, ast.If | ast.Try):
            waiting += [*statement.body, *statement.orelse][::-1]


def _targets(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.AnnAssign):
        return [node.target]
    targets = node.targets if isinstance(node, ast.Assign) else []
    return [each for target in targets for each in getattr(target, "elts", [target])]


def _add_method(box: Box, method: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    decorators = {last_name(decorator) for decorator in method.decorator_list}
    box.abstract |= "abstractmethod" in decorators
    is_property = bool(decorators & {"property", "cached_property", "setter"})
    box.add_member(method.name, is_method=not is_property)
    if is_property:
        for name in _names(method.returns):
            box.link(name, model.HAS)
    parameters = [*method.args.posonlyargs, *method.args.args, *method.args.kwonlyargs]
    types = {parameter.arg: parameter.annotation for parameter in parameters}
    for node in ast.walk(method):
        if isinstance(node, ast.Call):
            box.link(last_name(node.func), model.USES)
        for target in _targets(node):
            if isinstance(target, ast.Attribute) and getattr(target.value, "id", "") == "self":
                _add_field(box, target.attr, node, types)


def _add_field(box: Box, name: str, node: ast.AST, types: dict[str, ast.expr | None]) -> None:
    box.add_member(name, is_method=False)
    value = getattr(node, "value", None)
    annotation = getattr(node, "annotation", None) or types.get(getattr(value, "id", ""))
    for target in _names(annotation):
        box.link(target, model.HAS)
    for call in ast.walk(value) if value else ():
        if isinstance(call, ast.Call):
            box.link(last_name(call.func), model.OWNS)


def _names(annotation: ast.expr | None) -> Iterator[str]:
    for node in ast.walk(annotation) if annotation else ():
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from re.findall(r"\w+", node.value)
        elif isinstance(node, ast.Name | ast.Attribute):
            yield last_name(node)
