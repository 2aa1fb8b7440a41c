"""Class diagrams drawn from the reference solutions' source, so that they cannot drift from it."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import griffe

from coursepack.errors import CourseError

Classes = dict[str, griffe.Class]

WIDEST_PARAMETERS = 40  # characters; a longer list gets a line for each parameter
HEADER = (
    "@startuml",
    "' Generated from the code by `coursepack regen`.",
    "skinparam classAttributeIconSize 0",
    "skinparam nodesep 24",
    "skinparam ranksep 44",
    "hide circle",
    "hide empty members",
)


def read_classes(path: Path) -> Classes:
    """The classes of a module or a package, in the order of their source. Nothing is imported."""
    try:
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            ast.parse(file.read_bytes(), file)  # griffe would skip a broken module in silence
        top = griffe.load(path.stem, search_paths=[path.parent], allow_inspection=False)
    except (SyntaxError, ImportError, griffe.GriffeError) as error:
        raise CourseError(f"cannot read {path}: {' '.join(str(error).split())}") from None
    modules = [top]
    for module in modules:
        modules += (inner for _, inner in sorted(module.modules.items()) if not inner.is_alias)
    return {
        name: member
        for module in modules
        for name, member in module.members.items()
        if isinstance(member, griffe.Class)
    }


def _signature(method: griffe.Function) -> str:
    """The method's parameters and return type in UML, as in `(number : int) : str`."""
    parameters = [
        parameter.name
        + _typed(parameter.annotation)
        + (f" = {parameter.default}" if parameter.default else "")
        for parameter in method.parameters
        if parameter.name not in ("self", "cls")
    ]
    comma = ",\\n      " if len("".join(parameters)) > WIDEST_PARAMETERS else ", "
    return f"({comma.join(parameters)}){_typed(method.returns)}"


def public_diagram(
    classes: Classes,
    names: list[str],
    columns: int = 0,
    bold: Mapping[str, Iterable[str]] | None = None,
) -> str:
    """What a starter shows anyway: public members and inheritance, with no links drawn."""
    boxes: list[str] = []
    links: list[str] = []
    for name in names:
        cls = classes[name]
        members = [member for member in _members(cls) if not member.is_private]
        boxes += _box(
            cls, (_row(cls, member, "+", (bold or {}).get(name, ())) for member in members)
        )
        links += _inheritance(cls, classes)
    if columns:  # boxes with no links would spread wider than the page
        links += [f"{a} -[hidden]- {b}" for a, b in zip(names, names[columns:], strict=False)]
    return _diagram(classes, boxes, links)


def full_diagram(classes: Classes, names: Iterable[str]) -> str:
    """Every member and link of the named classes."""
    boxes: list[str] = []
    links: list[str] = []
    for name in names:
        cls = classes[name]
        rows = (_row(cls, member, _visibility(cls, member, classes)) for member in _members(cls))
        boxes += _box(cls, rows)
        links += [*_inheritance(cls, classes), *_links(cls, classes)]
    return _diagram(classes, boxes, links)


def _diagram(classes: Classes, boxes: list[str], links: list[str]) -> str:
    """The finished text. A class that a link only refers to gets a bare box."""
    bare = [
        _declaration(cls)
        for name, cls in classes.items()
        if f"{_declaration(cls)} {{" not in boxes and any(name in link.split() for link in links)
    ]
    return "\n".join([*HEADER, *boxes, *bare, *links, "@enduml", ""])


def family(classes: Classes, base: str) -> list[str]:
    if base not in classes:
        raise CourseError(f"the diagrams need a class {base}: see coursepack/generate/diagrams.py")
    heirs = [name for name, cls in classes.items() if base in (each.name for each in cls.mro())]
    return [base, *heirs]


def _members(cls: griffe.Class) -> list[griffe.Attribute | griffe.Function]:
    """Fields, then methods. A property stands for its backing field too."""
    members = cls.members.values()
    backing = {f"_{member.name}" for member in members if "property" in member.labels}
    return [
        *(m for m in members if isinstance(m, griffe.Attribute) and m.name not in backing),
        *(m for m in members if isinstance(m, griffe.Function)),
    ]


def _declaration(cls: griffe.Class) -> str:
    methods = [m for m in cls.all_members.values() if m.is_function or "property" in m.labels]
    abstract = ["abstractmethod" in method.labels for method in methods]
    if not any(abstract):
        return f"class {cls.name}"
    return f"interface {cls.name} <<interface>>" if all(abstract) else f"abstract class {cls.name}"


def _box(cls: griffe.Class, rows: Iterable[str]) -> list[str]:
    return [f"{_declaration(cls)} {{", *(f"  {row}" for row in rows), "}"]


def _row(
    cls: griffe.Class,
    member: griffe.Attribute | griffe.Function,
    visibility: str,
    bold: Iterable[str] = (),
) -> str:
    marks = "{abstract} " if "abstractmethod" in member.labels else ""
    if member.name.isupper() or member.labels & {"staticmethod", "classmethod"}:
        marks += "{static} "
    if isinstance(member, griffe.Function):
        text = (cls.name if member.name == "__init__" else member.name) + _signature(member)
    else:
        text = member.name + _typed(_field_type(cls, member))
        if "property" in member.labels:
            text += " «property»" if "writable" in member.labels else " {readOnly}"
        elif member.name.isupper() and re.fullmatch(r"[\d.]+|True|False", str(member.value)):
            text += f" = {member.value}"
    return marks + visibility + (f"<b>{text}</b>" if member.name in bold else text)


def _typed(annotation: object) -> str:
    return "" if str(annotation) == "None" else f" : {str(annotation).replace('random.', '')}"


def _visibility(cls: griffe.Class, member: griffe.Object, classes: Classes) -> str:
    """Python has no `protected`, so a private name counts as one when relatives share it."""
    if not member.is_private:
        return "+"
    heirs = [classes[name] for name in family(classes, cls.name)[1:]]
    handed_down = any(re.search(rf"\b{member.name}\b", heir.source) for heir in heirs)
    return "#" if handed_down or any(member.name in base.members for base in cls.mro()) else "-"


def _field_type(cls: griffe.Class, field: griffe.Attribute) -> str | None:
    """The field's annotation, or else what its first value makes plain."""
    if field.annotation:
        return str(field.annotation)
    match ast.parse(str(field.value), mode="eval").body:
        case ast.Constant(value) if value is not None:
            return type(value).__name__
        case ast.Name(name) if name in cls.parameters:
            return str(cls.parameters[name].annotation)
        case ast.List() | ast.ListComp():
            return "list"
        case ast.Call(ast.Name(name)) if name[0].isupper() or name in ("tuple", "list", "range"):
            return name
        case ast.Tuple():
            return "tuple"
        case ast.Dict() | ast.DictComp():
            return "dict"
    return None


def _inheritance(cls: griffe.Class, classes: Classes) -> list[str]:
    links = []
    for base in (classes[name] for name in map(str, cls.bases) if name in classes):
        arrow = "<|.." if _declaration(base).startswith("interface") else "<|--"
        links.append(f"{base.name} {arrow} {cls.name}")
    return links


def _links(cls: griffe.Class, classes: Classes) -> Iterator[str]:
    """An association for each field that holds one of `classes`, then what the class creates."""
    created = set(re.findall(r"(?<!class )\b([A-Z]\w*)\(", cls.source)) & set(classes)
    arrows: dict[tuple[str, str], str] = {}  # the box lists every field, so one of a kind will do
    fields = [member for member in _members(cls) if isinstance(member, griffe.Attribute)]
    for field in fields:
        annotation = _field_type(cls, field) or ""
        for target in (word for word in re.findall(r"\w+", annotation) if word in classes):
            derived = "property" in field.labels and f"_{field.name}" not in cls.members
            count = "*" if "[" in annotation else "0..1" if "None" in annotation else "1"
            arrow = "*-->" if target in created or _builds_its_items(cls, field) else "-->"
            role = f"/{field.name}" if derived else field.name
            if (target, count) not in arrows:
                # The spaces keep the multiplicity clear of the arrow's head.
                arrows[target, count] = f'{cls.name} {arrow} "  {count}  " {target} : {role}'
            elif not (derived or field.is_private):
                arrows[target, count] += f",\\n{role}"
    yield from arrows.values()
    for target in sorted(created - {target for target, _ in arrows}):
        yield f"{cls.name} ..> {target} : «create»"


def _builds_its_items(cls: griffe.Class, field: griffe.Attribute) -> bool:
    """Whether the field starts as a comprehension of calls, as when a loop creates subclasses."""
    stored = cls.attributes.get(f"_{field.name}", field)
    nodes = ast.walk(ast.parse(str(stored.value)))
    return any(isinstance(getattr(node, "elt", None), ast.Call) for node in nodes)
