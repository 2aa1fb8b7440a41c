"""Makes starter code from the reference: signatures and docstrings stay, and logic goes.

A blank raises NotImplementedError, unless the game has to run through it before its task comes.
"""

import ast
import re
from collections.abc import Collection
from pathlib import Path

import libcst as cst
import libcst.matchers as m
from libcst.codemod import CodemodContext
from libcst.codemod.commands.remove_unused_imports import RemoveUnusedImportsCommand

from autograder.text import decode
from coursepack.course import Course
from coursepack.generate.outline import DATA, is_definition, parse
from coursepack.system.files import read_files

Method = tuple[str, str]  # the class's name and its own

NOT_WRITTEN = cst.SimpleStatementLine([cst.Raise(cst.Name("NotImplementedError"))])
IDLE = {("Creature", "take_turn"): "# TODO: until you write this, Creatures stand still"}
NO_VALUE = "# TODO: give this its value"
INHERITED = "# TODO: make this kind special"
DECLARATIONS = {"auto", "field", "namedtuple", "NamedTuple", "Enum", "NewType", "TypeVar"}
README = """\
# {title}

Each `raise NotImplementedError` marks something that is yours to write.

    python check.py --task 1    # check the first task
    python check.py             # check everything
"""
# A comment, since a `raise` would stop a right program that was written above it.
SCRIPT = "\n\n# TODO: if this file is to be run as a program, write here what it does.\n"


def starter_files(course: Course, assignment: str) -> dict[Path, bytes]:
    """The starter's files, by their paths from the course's root."""
    reference, code = course.reference(assignment), course.reference_files(assignment)
    trees = [parse(reference / name) for name in code]
    # A shipped game has to run through its subclasses before their tasks come.
    overrides = set() if assignment in course.added_programs else _special_cases(trees)
    files = {name: data for name, data in read_files(reference).items() if name.startswith(DATA)}
    for name in code:
        source = decode((reference / name).read_bytes())
        files[name] = strip(source, overrides, name.endswith("/__init__.py")).encode()
    template = course.root / "templates" / f"{assignment}-README.md"
    title = course.config.assignments[assignment].title
    readme = decode(template.read_bytes()) if template.exists() else README.format(title=title)
    starter = course.starter(assignment).relative_to(course.root)
    return {starter / name: data for name, data in (files | {"README.md": readme.encode()}).items()}


def _special_cases(trees: list[ast.Module]) -> set[Method]:
    """The methods with which a class that has no subclass replaces one that already works."""
    classes = {c.name: c for tree in trees for c in tree.body if isinstance(c, ast.ClassDef)}
    bases = {name: {*map(ast.unparse, c.bases)} & classes.keys() for name, c in classes.items()}

    def own(name: str) -> set[str]:
        methods = (each for each in classes[name].body if isinstance(each, ast.FunctionDef))
        return {method.name for method in methods if not method.decorator_list}

    def inherited(name: str) -> set[str]:
        return {method for base in bases[name] for method in own(base) | inherited(base)}

    kinds = classes.keys() - set().union(*bases.values())
    return {(kind, method) for kind in kinds for method in own(kind) & inherited(kind)}


def strip(source: str, special_cases: Collection[Method] = (), is_package: bool = False) -> str:
    """One module's public outline."""
    module = cst.parse_module(source)
    definitions = _without_script(module)
    # What a signature or a base class names must stay too, or the starter could not be imported.
    needed: set[str] = set()
    while True:
        outline = definitions.visit(_Outline(special_cases, needed))
        names = (each for each in ast.walk(ast.parse(outline.code)) if isinstance(each, ast.Name))
        if not (more := {each.id for each in names if isinstance(each.ctx, ast.Load)} - needed):
            break
        needed |= more
    if not is_package:  # whose imports are what it offers
        outline = RemoveUnusedImportsCommand(CodemodContext()).transform_module(outline)
    code = outline.code + ("" if definitions is module else SCRIPT)
    # What was taken out leaves blank lines that a formatter would not.
    code = re.sub(r'(?m)^(class .*\n    """.*"""\n)(?=    \S)', r"\1\n", code)
    return re.sub(r"\n{4,}", "\n\n\n", code)


def _without_script(module: cst.Module) -> cst.Module:
    """Without what it does when it is run, unless that is only to call what it defines."""
    lines = (ast.parse(module.code_for_node(node)).body for node in module.body)
    statements = [min(line, key=is_definition) for line in lines]  # of several, one that does work
    work = [each for each in statements if not is_definition(each)]
    if not work or (len(work) == 1 and _only_starts(work[0])):
        return module
    # Where a script does its work at the top, only its constants are no part of that.
    kept = [
        node
        for node, statement in zip(module.body, statements, strict=True)
        if is_definition(statement) and not re.match(r"[a-z]\w* *[=:]", ast.unparse(statement))
    ]
    return module.with_changes(body=kept)


def _only_starts(statement: ast.stmt) -> bool:
    call = r"((sys\.)?exit\(|raise SystemExit\()?(\w+\(\)\.)?\w+\((sys\.argv[\[1:\]]*)?\)\)?"
    return bool(re.fullmatch(rf"(if __name__ == '__main__':\s+)?{call}", ast.unparse(statement)))


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def _is_public_fact(target: cst.BaseExpression, value: cst.BaseExpression | None) -> bool:
    """Whether an assignment is a public field or a literal. A computed value is logic."""
    if not isinstance(target, cst.Name) or _is_private(target.value):
        return False
    if isinstance(value, cst.Call):
        return cst.Module([]).code_for_node(value.func).rpartition(".")[2] in DECLARATIONS
    if isinstance(value, cst.BinaryOperation) and not m.findall(value, m.Name()):  # as 60 * 60
        return True
    try:
        ast.literal_eval(cst.Module([]).code_for_node(value) if value else "None")
    except (ValueError, SyntaxError):
        return False
    return True


def _is_abstract(function: cst.FunctionDef) -> bool:
    abstract = m.Decorator(m.Name("abstractmethod"))
    return any(m.matches(decorator, abstract) for decorator in function.decorators)


class _Outline(cst.CSTTransformer):
    def __init__(self, special_cases: Collection[Method], needed: Collection[str]) -> None:
        self._special_cases, self._needed, self._owner = special_cases, needed, ""

    def _stays(self, target: cst.BaseExpression, value: cst.BaseExpression | None) -> bool:
        return getattr(target, "value", "") in self._needed or _is_public_fact(target, value)

    def visit_ClassDef(self, node: cst.ClassDef) -> None:  # noqa: N802
        self._owner = node.name.value

    def leave_FunctionDef(  # noqa: N802
        self, original_node: cst.FunctionDef, updated_node: cst.FunctionDef
    ) -> cst.FunctionDef | cst.RemovalSentinel:
        if _is_private(updated_node.name.value):
            return cst.RemoveFromParent()
        docstring = m.SimpleStatementLine([m.Expr(m.SimpleString())])
        first = updated_node.body.body[:1]
        body: list[cst.BaseStatement] = [
            cst.ensure_type(n, cst.SimpleStatementLine) for n in first if m.matches(n, docstring)
        ]
        if not (body and _is_abstract(updated_node)):
            body.append(self._blank(updated_node))
        return updated_node.with_changes(body=cst.IndentedBlock(body))

    def _blank(self, function: cst.FunctionDef) -> cst.BaseStatement:
        name, parameters = function.name.value, [p.name.value for p in function.params.params]
        if reminder := IDLE.get((self._owner, name)):
            return cst.parse_statement(f"return  {reminder}")
        if (self._owner, name) not in self._special_cases:
            return NOT_WRITTEN
        call = f"super().{name}({', '.join(parameters[1:])})"
        gives_nothing = m.matches(function, m.FunctionDef(returns=m.Annotation(m.Name("None"))))
        return cst.parse_statement(f"{'' if gives_nothing else 'return '}{call}  {INHERITED}")

    def leave_ClassDef(  # noqa: N802
        self, original_node: cst.ClassDef, updated_node: cst.ClassDef
    ) -> cst.ClassDef | cst.RemovalSentinel:
        self._owner = ""
        return updated_node if self._stays(updated_node.name, None) else cst.RemoveFromParent()

    def leave_For(self, original_node: cst.For, updated_node: cst.For) -> cst.RemovalSentinel:  # noqa: N802
        return cst.RemoveFromParent()  # of a class's body

    def leave_Assign(  # noqa: N802
        self, original_node: cst.Assign, updated_node: cst.Assign
    ) -> cst.Assign | cst.RemovalSentinel:
        keep = self._stays(updated_node.targets[0].target, updated_node.value)
        return updated_node if keep else cst.RemoveFromParent()

    def leave_AnnAssign(  # noqa: N802
        self, original_node: cst.AnnAssign, updated_node: cst.AnnAssign
    ) -> cst.AnnAssign | cst.RemovalSentinel:
        return updated_node if self._stays(updated_node.target, None) else cst.RemoveFromParent()

    def leave_SimpleStatementLine(  # noqa: N802
        self, original_node: cst.SimpleStatementLine, updated_node: cst.SimpleStatementLine
    ) -> cst.BaseStatement:
        match updated_node.body:
            case [cst.AnnAssign() as field] if not self._stays(field.target, field.value):
                return updated_node.with_changes(
                    body=[cst.AnnAssign(field.target, field.annotation)],
                    trailing_whitespace=cst.TrailingWhitespace(
                        cst.SimpleWhitespace("  "), cst.Comment(NO_VALUE)
                    ),
                )
        return updated_node

    def leave_EmptyLine(  # noqa: N802
        self, original_node: cst.EmptyLine, updated_node: cst.EmptyLine
    ) -> cst.EmptyLine | cst.RemovalSentinel:
        return cst.RemoveFromParent() if updated_node.comment else updated_node

    def leave_TrailingWhitespace(  # noqa: N802
        self, original_node: cst.TrailingWhitespace, updated_node: cst.TrailingWhitespace
    ) -> cst.TrailingWhitespace:
        return cst.TrailingWhitespace()
