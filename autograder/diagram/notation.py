"""Reads class diagrams in PlantUML and Mermaid, whose grammars are alike enough for one parser.

An `!include` is never followed. It only marks the drawing as partly read. A line that is not
understood is kept as unplaced text, and nothing is claimed of the classes that it names.
"""

import re
from collections.abc import Callable, Iterator

from autograder.diagram import model
from autograder.diagram.members import ABSTRACT, add_row
from autograder.diagram.model import Box, Drawing, Unreadable
from autograder.diagram.names import normalised

# Every repeat is bounded, so that no line can make a pattern slow.
NAME = r'(?:"[^"]{1,80}"|`[^`]{1,80}`|(?:(?<![^ ])\.)?\w{1,80}(?:(?:\.|::)\w{1,80}){0,8})'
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
BASES = re.compile(r"(?i)\b(?:extends|implements) (.*)|^ ?\(([^()]*)\)")
ROW = re.compile(rf"(?P<owner>{NAME}) ?: ?(?P<row>.+)")
STEREOTYPE = re.compile(rf"<<(?P<word>\w{{1,20}})>> ?(?P<owner>{NAME})")
# These give a name to something that links may lead to.
NOT_A_CLASS = re.compile(
    rf"(?i)(?:(?:note|package|namespace)(?: .*)? as|diamond|circle|<>|\(\)|package|namespace)"
    rf" ({NAME})"
)
# These open a block if a line such as `end note` follows. A note with a colon is whole.
PROSE_START = re.compile(
    r'(?i)(?:\w+ )?[rh]?(note)(?: (?!")(?:[^:]|::|(?<=\w):(?=\w+(?:;|$)))*)?'
    r"|(legend)\b.*|(?:\w+ )?(title|header|footer|caption)|<(style)>"
)
PROSE_END = re.compile(r"(?i)(?:end ?[rh]??|</)(note|legend|title|header|footer|caption|style)>?")
PROSE_IN_BRACES = re.compile(r"(?i)(?:note|accDescr|skinparam|json|map)\b[^\"]*\{")
SETTING = re.compile(
    r"(?i)(?:(?:left|right|center) )?(title|caption|note|show|skinparam|style|classDef|cssClass"
    r"|click|link|callback|direction|accTitle|accDescr|scale|header|footer)(:| [^-.<*:])|@"
)
# The rest of the first line is the diagram's own name.
PLANTUML = re.compile(r"(?im)^[ \t]*(?:@startuml|```[ \t]*(?:plantuml|puml)).*")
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
    lines = _without_comments(text)
    ends = {
        end[1].lower(): at for at, line in enumerate(lines) if (end := PROSE_END.fullmatch(line))
    }
    is_end = None
    for index, line in enumerate(lines):
        if is_end:
            is_end = None if is_end(line) else is_end
            continue
        if not reader.open:
            is_end = _end_of_prose(line, {kind for kind, last in ends.items() if last > index})
        reader.take(line, opens_prose=bool(is_end))
    is_class_diagram = reader.has_class_syntax or format == "Mermaid"
    boxes = reader.finish() if is_class_diagram else []
    lines = [*(box.name for box in boxes), *reader.rows]
    partial = "it includes other files, which are never read" if reader.includes else ""
    if is_end or reader.open or reader.left_open:
        partial = "a brace or a quotation mark in it is never closed"
    return Drawing(name, format, lines, boxes, reader.unplaced, partial=partial)


def _without_comments(text: str) -> list[str]:
    lines, in_comment = [], False
    for raw in text.split("\n"):
        line = " ".join(raw[: model.MAX_LINE_LENGTH].split())
        line = re.sub(r"/'.*?'/|%%.*", "", line).strip()
        if in_comment or line.startswith("/'"):
            in_comment = "'/" not in line[0 if in_comment else 2 :]
        elif line and not line.startswith("'"):
            lines.append(line)
    return lines


def _end_of_prose(line: str, ended_later: set[str]) -> Callable[[str], object] | None:
    """If the line opens a note or other prose, what recognises the last line of that."""
    if PROSE_IN_BRACES.fullmatch(line):
        return lambda last: last == "}"
    if line.startswith("note ") and line.count('"') == 1:  # Mermaid
        return lambda last: '"' in last
    start = PROSE_START.fullmatch(line)
    kind = start[start.lastindex or 0].lower() if start else ""
    if kind in ended_later:
        return lambda last: (end := PROSE_END.fullmatch(last)) and end[1].lower() == kind
    return None


class _Reader:
    def __init__(self) -> None:
        self.rows: list[str] = []
        self.has_class_syntax = False  # arrows alone may be a sequence diagram
        self.includes = False
        self.left_open = False  # so that other lines were taken for the members of a class
        self.unplaced: list[str] = []
        self._boxes: dict[str, Box] = {}  # by the name that links use, which may be an alias
        self._declared: set[str] = set()
        self._linked: set[str] = set()
        self._not_classes: set[str] = set()
        self._last: Box | None = None
        self.open: Box | None = None

    def take(self, line: str, opens_prose: bool) -> None:
        if self.open and DECLARATION.fullmatch(line) and line.endswith("{"):
            self.open, self.left_open = None, True
        last, self._last = self._last, None
        if self.open:
            self._take_body(self.open, line)
        elif line.startswith("{") and last:
            self.open = last
            self._take_body(last, line[1:])
        elif line.startswith(("!include", "!import")):
            self.includes = True
        elif not opens_prose and (found := DECLARATION.fullmatch(line)):
            self._declare(found)
        elif found := LINK.fullmatch(line):
            self._link(found)
        elif found := NOT_A_CLASS.match(line):
            self._not_classes.add(_key(found[1]))
        elif found := STEREOTYPE.fullmatch(line):
            _stereotype(self._box(found["owner"]), found["word"])
        elif opens_prose or SETTING.match(line):
            pass
        elif found := ROW.fullmatch(line):
            self._add_row(self._box(found["owner"]), found["row"])
        else:
            self.unplaced.append(line)

    def finish(self) -> list[Box]:
        dropped = self._not_classes - self._declared
        boxes = {key: box for key, box in self._boxes.items() if key not in dropped}
        unclear = " ".join(self.unplaced)
        names = {*re.findall(r"\w+", unclear), *re.findall(r'"([^"]*)"', unclear)}
        for key, box in boxes.items():
            # Such a line may be a link, or may declare an actor or some other shape.
            box.loose |= key in names or not dropped.isdisjoint((*box.bases, *box.links))
            box.plain = key not in self._declared and (key in names or key not in self._linked)
            box.bases = [boxes[key].name for key in dict.fromkeys(box.bases) if key in boxes]
            box.links = {boxes[key].name: kind for key, kind in box.links.items() if key in boxes}
        for key in dropped & self._boxes.keys():  # an arrow from a package is meant for all in it
            for base in boxes.keys() & self._boxes[key].bases:
                boxes[base].loose = True
        return list(boxes.values())

    def _box(self, name: str) -> Box:
        key = _key(name)
        if key not in self._boxes:
            if len(self._boxes) == model.MAX_CLASSES:
                raise Unreadable(f"it is over the limit of {model.MAX_CLASSES} classes")
            self._boxes[key] = Box(key)
        return self._boxes[key]

    def _declare(self, found: re.Match[str]) -> None:
        # A sequence diagram has entities too.
        self.has_class_syntax |= found["kind"].lower() != "entity" or "{" in found["rest"]
        first, second = found["first"], found["second"]
        if second and not second.startswith('"'):
            key, label = second, first
        else:
            key, label = first, second or found["label"] or first
        self._declared.add(_key(key))
        self._last = box = self._box(key)
        if label != key:
            box.name = _key(label)
        box.minor |= not normalised(box.name)
        heading, brace, body = found["rest"].partition("{")
        # Words after a name may be the rest of it, as in `class Game Engine`.
        if re.fullmatch(r"( \w+){1,3} ?", heading) and not BASES.search(heading):
            box.title = box.name + heading
        _stereotype(box, " ".join([found["kind"], *re.findall("<<[^<>]*>>", heading)]))
        heading = re.sub("<<[^<>]*>>|<[^<>]*>", "", heading)
        if bases := BASES.search(heading):
            for base in re.findall(rf"(?<![#$\w]){NAME}", bases[1] or bases[2]):
                if base.lower() not in ("extends", "implements"):
                    # Brackets are not UML, and may hold a remark: `class Piece (abstract)`.
                    (box.bases if bases[1] else box.guessed_bases).append(_key(base))
                    if bases[1]:
                        self._linked.add(self._box(base).name)
        elif re.search(r"<\||\|>|:(?!:)\s*[A-Z]", heading):  # a base, in no notation that is known
            box.loose = True
        if brace:
            self.open = box
            self._take_body(box, body)

    def _take_body(self, box: Box, line: str) -> None:
        closes = line.count("}") > line.count("{")
        for row in line.rpartition("}")[0].split(";") if closes else [line]:
            self._add_row(box, row.strip())
        if closes:
            self.open = self._last = None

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
        self._linked |= {_key(left), _key(right)}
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
    return " ".join(re.split(r"\.|::", bare)[-1].split()) or name


def _stereotype(box: Box, words: str) -> None:
    box.abstract |= bool(ABSTRACT.search(words))
    box.minor |= bool(re.search(r"(?i)\b(enum\w*|module|script|function|external)\b", words))
