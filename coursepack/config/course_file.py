"""course.yml as text: its values, the line of each, and mistakes put in the words of the file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from autograder.text import decode
from coursepack.errors import CourseError

Place = tuple[str | int, ...]  # the keys and list positions that lead to a value
T = TypeVar("T")
OPEN_QUOTE = r"""[^#"']*: +("[^"]*|'[^']*)$"""


class Mistake(Exception):
    """Something is wrong at one place in the file."""

    def __init__(self, place: Place, problem: str) -> None:
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in place)
        super().__init__(f"{path[1:]}: {problem}" if place else problem)
        self.place = place


class TextLoader(yaml.BaseLoader):
    """Reads every value as text, so that YAML guesses no types, and refuses a repeated key."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in names[:index]:
                raise yaml.MarkedYAMLError(
                    problem=f"`{key.value}` is given twice", problem_mark=key.start_mark
                )
        return super().construct_mapping(node, deep)


class CourseFile:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """The file at `path`, or what it would be if it held `data`."""
        self.path, self.text = path, decode(path.read_bytes() if data is None else data)
        spaced = self.text.replace("\xa0", " ")  # as text pasted from a web page has
        try:
            self.values = yaml.load(spaced, TextLoader)
        except yaml.MarkedYAMLError as error:
            raise CourseError(f"{path}, {self._explain(error)}") from None
        except yaml.YAMLError as error:
            raise CourseError(f"{path}: {' '.join(str(error).split())}") from None
        # Each place's key, or the value itself where it has none, and its value.
        self.nodes: dict[Place, tuple[yaml.Node, yaml.Node]] = {}
        if root := yaml.compose(spaced, TextLoader):
            self._index((), root, root)

    def error(self, mistake: Mistake) -> CourseError:
        place = mistake.place
        while place and place not in self.nodes:
            place = place[:-1]
        line = f", line {self.nodes[place][0].start_mark.line + 1}" if place else ""
        return CourseError(f"{self.path}{line}: {mistake}")

    def cut_short(self) -> Iterator[str]:
        """A warning for each name or title that YAML ended at a `#`, as in `Homework #1`."""
        for place, (_, node) in self.nodes.items():
            # A comment that is meant as one is set off, as in `name: OOAD  # the short form`.
            rest = re.match(r"( #.*| +#\S.*)", self.text[node.end_mark.index :])
            is_plain = isinstance(node, yaml.ScalarNode) and not node.style
            if place[-1:] in (("name",), ("title",)) and is_plain and rest:
                yield (
                    f"line {node.end_mark.line + 1}: `#` starts a comment, so the {place[-1]} is "
                    f'published as "{node.value}". To keep the rest, put it in quotes: '
                    f'{place[-1]}: "{node.value}{rest[0].rstrip()}"'
                )

    def _index(self, place: Place, key: yaml.Node, node: yaml.Node) -> None:
        self.nodes[place] = key, node
        if isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                self._index((*place, name.value), name, value)
        elif isinstance(node, yaml.SequenceNode):
            for index, value in enumerate(node.value):
                self._index((*place, index), value, value)

    def _explain(self, error: yaml.MarkedYAMLError) -> str:
        lines = self.text.split("\n")
        opened = error.context_mark.line if error.context_mark else 0
        if re.search(r"\{[^}]* #.*\}", lines[opened]):
            return f"line {opened + 1}: `#` starts a comment (put text that has one in quotes)"
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        # An open quotation mark swallows the lines after it, so YAML complains further down.
        for number, text in enumerate(lines[:line], 1):
            if re.match(OPEN_QUOTE, text):
                return f"line {number}: a quotation mark is not closed"
        found = lines[line - 1]
        if "'\\t'" in str(error):
            return f"line {line}: YAML takes spaces, not tabs"
        if "mapping values" in str(error) and found.partition(" #")[0].count(": ") > 1:
            return f'line {line}: put text that has ": " in straight quotes, as in "Part 1: rooms"'
        if sign := re.match(r" *(?:name|title|seed): +([\"'\[{*&!|>%@`])", found):
            return f"line {line}: put the whole of a text that starts with {sign[1]} in quotes"
        if re.search("mapping values|<block (mapping|sequence) start>", str(error)):
            return (
                f"line {line}: it does not line up with the lines above it. "
                "Check its indentation, and that the line before has its colon"
            )
        return f"line {line}: {error.problem}"


def convert(values: Any, kind: type[T], place: Place = ()) -> T:
    """The `values` that stand at `place`, as a `kind`. Raises Mistake."""
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
    expected = msgspec.inspect.type_info(kind)
    for word in re.findall(r"\w+", path):
        key = int(word) if isinstance(values, list) else word
        place, values, expected = (*place, key), values[key], _inside(expected, key)
    if isinstance(expected, msgspec.inspect.StructType):
        keys = [field.name for field in expected.fields]
        if unknown := re.search("unknown field `(.*)`", problem):
            raise Mistake((*place, unknown[1]), f"no such key. Here go: {', '.join(keys)}")
        if missing := re.search("missing required field (`.*`)", problem):
            raise Mistake(place, f"{missing[1]} is missing")
        problem = f"expected the keys {', '.join(keys)}"
    elif isinstance(expected, msgspec.inspect.LiteralType):
        problem = f"expected {' or '.join(map(str, expected.values))}"
    elif "matching regex" in problem:
        problem = "expected an e-mail address" if "@" in problem else "expected https://..."
    elif "length >= 1" in problem:
        problem = "it is empty (put text that starts with `#` in quotes)"
    for jargon, words in PLAIN_WORDS.items():
        problem = problem.replace(jargon, words)
    found = f" (found {values!r})" if (values and isinstance(values, str)) or "..." in path else ""
    raise Mistake(place, problem + found)


PLAIN_WORDS = {
    ", got `str`": "",
    "Expected": "expected",
    "`float`": "a number",
    "`int`": "a whole number",
    "`str`": "text",
    "`array`": "a list",
    "`object`": "keys with values",
}


def _inside(outer: msgspec.inspect.Type, key: str | int) -> msgspec.inspect.Type:
    """The type of one field or item."""
    if isinstance(outer, msgspec.inspect.StructType):
        return next(field.type for field in outer.fields if field.name == key)
    return outer.item_type if isinstance(outer, msgspec.inspect.ListType) else outer
