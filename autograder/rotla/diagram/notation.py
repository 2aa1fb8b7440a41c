"""Reads class diagrams in PlantUML and Mermaid, whose grammars are alike enough for one parser.

An `!include` is never followed. It only marks the drawing as partly read.
"""

import re
from collections.abc import Iterator

from autograder.rotla.diagram import model
from autograder.rotla.diagram.members import ABSTRACT, add_row
from autograder.rotla.diagram.model import Box, Drawing, Unreadable

# Every repeat is bounded, so that no line can make a pattern slow.
NAME = r'(?:"[^"]{1,80}"|`[^`]{1,80}`|\w{1,80}(?:(?:\.|::)\w{1,80}){0,8})'
GENERIC = r"(?:~[^~]{1,40}~|<\w[^<>]{0,40}>)?"
DECLARATION = re.compile(
    r"[-+#~]?(?P<kind>abstract class|abstract|class|interface|enum|entity|protocol|struct|"
    rf"exception|dataclass|annotation|metaclass) (?P<first>{NAME}){GENERIC}"
    rf'(?: as (?P<second>{NAME})| ?\[(?P<label>"[^"]{{1,80}}")\])?(?P<rest>.*)',
    re.IGNORECASE,
)
LINK = re.compile(
    rf'(?P<left>{NAME}){GENERIC} ?(?:\[[^\]]{{0,40}}\] ?)?(?:"[^"]{{0,40}}" ?)?'
    r"(?P<tail><\||[<*^#+}]|\(\)|(?<=[ \"])[ox])?"
    r"(?P<shaft>[-.=]{1,20}(?:(?:\[[^\]]{0,60}\]|[udlr][a-z]{0,4}){1,2}[-.=]{1,20}"
    r"|\[[^\]]{0,60}\])?)"
    r'(?P<head>\|>|[>*^#+{]|\(\)|[ox](?=[ "]))?'
    rf' ?(?:"[^"]{{0,40}}" ?(?=[\w"`]))?(?P<right>{NAME}){GENERIC}(?: ?[:;#].*)?'
)
ROW = re.compile(rf"(?P<owner>{NAME}) ?: ?(?P<row>.+)")
STEREOTYPE = re.compile(rf"<<(?P<word>\w{{1,20}})>> ?(?P<owner>{NAME})")
NOT_A_CLASS = re.compile(
    r"(?i)(?:note(?: .*)? as|diamond|circle|<>|\(\)|package|namespace) \"?(\w+)"
)
# Such a shape may stand for a class or be decoration, so it counts as a minor class.
OTHER_SHAPE = re.compile(
    r"(?i)(?:actor|rectangle|frame|folder|node|component|database|file|object)(?: .* as)? \"?(\w+)"
)
PROSE_START = re.compile(
    r'(?i)[rh]?note(?: (?:[^:"]|::)*)?|legend\b.*|title|header|footer|<style>|accDescr ?\{'
)
PROSE_END = re.compile(r"(?i)end ?([rh]?note|legend|title|header|footer)|</style>")
SETTING = re.compile(
    r"(?i)(title|caption|note|hide|show|skinparam|style|classDef|cssClass|click|link|callback"
    r"|direction|accTitle|accDescr|scale|header|footer)(:| [^-.<*:])"
)
PLANTUML = re.compile(r"(?im)^[ \t]*@startuml|^[ \t]*```[ \t]*(?:plantuml|puml)")
MERMAID = re.compile(r"(?m)^[ \t]*classDiagram")
BLOCK_END = re.compile(r"(?im)^[ \t]*(?:@enduml|```|~~~)")


def read_blocks(name: str, text: str) -> Iterator[Drawing]:
    """Each diagram in a source file, or in a README."""
    for format, start in (("PlantUML", PLANTUML), ("Mermaid", MERMAID)):
        position = 0
        while found := start.search(text, position):
            end = BLOCK_END.search(text, found.end())
            position = end.end() if end else len(text)
            yield read_source(name, format, text[found.end() : end.start() if end else None])


def read_source(name: str, format: str, text: str) -> Drawing:
    if text.count("\n") > model.MAX_LINES:
        raise Unreadable(f"it is over the limit of {model.MAX_LINES:,} lines")
    if len(text) > 4 * model.MAX_CHARACTERS:
        raise Unreadable(f"it is over the limit of {4 * model.MAX_CHARACTERS:,} characters")
    reader = _Reader()
    for line in _statements(text):
        reader.take(line)
    is_class_diagram = reader.has_class_syntax or format == "Mermaid"
    boxes = reader.finish() if is_class_diagram else []
    lines = [*(box.name for box in boxes), *reader.rows]
    partial = "it includes other files, which are never read" if reader.includes else ""
    return Drawing(name, format, lines, boxes, partial=partial)


def _statements(text: str) -> Iterator[str]:
    """The lines, without comments, notes and legends."""
    in_comment = in_prose = in_braces = False
    for raw in text.split("\n"):
        line = " ".join(raw[: model.MAX_LINE_LENGTH].split())
        line = re.sub(r"/'.*?'/|%%.*", "", line).strip()
        if in_comment or line.startswith("/'"):
            in_comment = not line.endswith("'/")
        elif in_prose:
            in_prose = not (line == "}" if in_braces else PROSE_END.fullmatch(line))
        elif line and not line.startswith("'"):
            in_prose = bool(PROSE_START.fullmatch(line)) and _has_end(line)
            in_braces = line.endswith("{")
            yield line


def _has_end(line: str) -> bool:
    """Whether the line opens a block of prose. A bare `title` or `note` is more likely a field."""
    return line not in ("note", "title", "header", "footer") and not line.startswith("Note ")


class _Reader:
    def __init__(self) -> None:
        self.rows: list[str] = []
        self.has_class_syntax = False  # arrows alone may be a sequence diagram
        self.includes = False
        self._boxes: dict[str, Box] = {}  # by the name that links use, which may be an alias
        self._declared: set[str] = set()
        self._not_classes: set[str] = set()
        self._last: Box | None = None
        self._open: Box | None = None

    def take(self, line: str) -> None:
        if self._open:
            self._take_body(self._open, line)
        elif line.startswith("{") and self._last:
            self._open = self._last
            self._take_body(self._last, line[1:])
        elif line.startswith("!"):
            self.includes |= line.startswith(("!include", "!import"))
        elif found := DECLARATION.fullmatch(line):
            self._declare(found)
            return
        elif found := LINK.fullmatch(line):
            self._link(found)
        elif found := NOT_A_CLASS.match(line):
            self._not_classes.add(found[1])
        elif found := OTHER_SHAPE.match(line):
            self._box(found[1]).minor = True
        elif found := STEREOTYPE.fullmatch(line):
            _stereotype(self._box(found["owner"]), found["word"])
        elif (found := ROW.fullmatch(line)) and not SETTING.match(line):
            self._add_row(self._box(found["owner"]), found["row"])
        self._last = None

    def finish(self) -> list[Box]:
        dropped = self._not_classes - self._declared
        boxes = {key: box for key, box in self._boxes.items() if key not in dropped}
        for box in boxes.values():
            box.bases = [boxes[key].name for key in dict.fromkeys(box.bases) if key in boxes]
            box.links = {boxes[key].name: kind for key, kind in box.links.items() if key in boxes}
        return list(boxes.values())

    def _box(self, name: str) -> Box:
        key = _key(name)
        if key not in self._boxes:
            if len(self._boxes) == model.MAX_CLASSES:
                raise Unreadable(f"it is over the limit of {model.MAX_CLASSES} classes")
            self._boxes[key] = Box(key)
        return self._boxes[key]

    def _declare(self, found: re.Match[str]) -> None:
        self.has_class_syntax = True
        first, second = found["first"], found["second"]
        if second and not second.startswith('"'):
            key, label = second, first
        else:
            key, label = first, second or found["label"] or first
        self._declared.add(_key(key))
        self._last = box = self._box(key)
        if label != key:
            box.name = _key(label)
        heading, brace, body = found["rest"].partition("{")
        _stereotype(box, " ".join([found["kind"], *re.findall("<<[^<>]*>>", heading)]))
        heading = re.sub("<<[^<>]*>>", "", heading)
        if bases := re.search(r"\b(?:extends|implements) (.*)|^ ?\(([^()]*)\)", heading):
            for base in re.findall(rf"(?<![#$\w]){NAME}", bases[1] or bases[2]):
                if base not in ("extends", "implements"):
                    self._box(base)
                    box.bases.append(_key(base))
        if brace:
            self._open = box
            self._take_body(box, body)

    def _take_body(self, box: Box, line: str) -> None:
        closes = line.count("}") > line.count("{")
        for row in line.rpartition("}")[0].split(";") if closes else [line]:
            self._add_row(box, row.strip())
        if closes:
            self._open = self._last = None

    def _add_row(self, box: Box, row: str) -> None:
        if row.startswith("<<") and row.endswith(">>"):
            _stereotype(box, row)
        else:
            self.rows.append(row)
            add_row(box, row)

    def _link(self, found: re.Match[str]) -> None:
        left, right = (re.sub(r"::[a-z_]\w*$", "", found[end]) for end in ("left", "right"))
        self._box(left)
        self._box(right)
        tail, head = found["tail"], found["head"]
        self.has_class_syntax |= bool({tail, head} & {"<|", "|>", "^", "*", "o"})
        if "hidden" in found["shaft"]:
            return
        if tail in ("<|", "^"):
            self._box(right).bases.append(_key(left))
        elif head in ("|>", "^"):
            self._box(left).bases.append(_key(right))
        else:
            if head in ("*", "o") or (tail == "<" and not head):
                left, right, tail, head = right, left, head, ">"
            kind = {"*": model.OWNS, "o": model.GATHERS}.get(tail)
            directed = model.USES if "." in found["shaft"] else model.HAS
            self._box(left).link(_key(right), kind or (directed if head else model.PLAIN))


def _key(name: str) -> str:
    """A name without its quotes, markup, bases and package."""
    bare = re.sub(r"<<[^<>]*>>|<[^<>]*>|«[^«»]*»|\([^()]*\)|\[[^\]]*\]|\\n|[*/\"`]", " ", name)
    return re.split(r"\.|::", bare.strip())[-1] or name


def _stereotype(box: Box, words: str) -> None:
    box.abstract |= bool(ABSTRACT.search(words))
    box.minor |= bool(re.search(r"(?i)\b(enum\w*|module|script|function|external)\b", words))
