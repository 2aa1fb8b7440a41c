"""The types that the readers of diagrams and of code both produce."""

from dataclasses import dataclass, field

MAX_CLASSES = 300
MAX_MEMBERS = 200
MAX_LINES = 5_000
MAX_LINE_LENGTH = 300
MAX_CHARACTERS = 50_000  # of a drawing's text

# The formats of a drawing that are treated specially. Only `batch` and `mark` can read a PICTURE.
DRAWIO, PICTURE, HEIC = "draw.io", "picture", "HEIC"

# The kinds of link, weakest first. A plain line has no direction.
USES, PLAIN, HAS, GATHERS, OWNS = LINK_KINDS = ("uses", "plain", "has", "gathers", "owns")


class Unreadable(Exception):
    """A diagram cannot be read. The message says why, as in "it is not well-formed XML"."""


@dataclass
class Box:
    """A class, in a diagram or in the code."""

    name: str
    bases: list[str] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    links: dict[str, str] = field(default_factory=dict)  # a kind of link, by the class it leads to
    abstract: bool = False
    minor: bool = False  # an enum, an exception or a helper, which the other side need not have
    loose: bool = False  # one of its lines could not be followed, so it may have more bases
    plain: bool = False  # nothing but its outline says that it is a class
    title: str = ""  # all of its heading, where that may be more than its name
    guessed_bases: list[str] = field(default_factory=list)  # which can prove no difference
    file: str = ""
    line: int = 0

    def link(self, target: str, kind: str) -> None:
        self.links[target] = max(kind, self.links.get(target, USES), key=LINK_KINDS.index)

    def add_member(self, name: str, is_method: bool) -> None:
        members = self.methods if is_method else self.fields
        if len(members) < MAX_MEMBERS and name not in members:
            members.append(name)


@dataclass
class Drawing:
    """What could be read from one diagram."""

    name: str  # the file's path, and the page's title if it has several
    format: str
    lines: list[str] = field(default_factory=list)
    boxes: list[Box] | None = None  # None if only words could be read
    unplaced: list[str] = field(default_factory=list)  # text that may hold a class with no box
    unread: str = ""  # why nothing could be read
    partial: str = ""  # why only a part of it could be read
    needs_ocr: bool = False  # more could be read if OCR were installed

    def __post_init__(self) -> None:
        kept, size = [], 0
        for line in filter(str.strip, self.lines):
            kept.append(" ".join(line[:MAX_LINE_LENGTH].split()))
            if (size := size + len(kept[-1]) + 1) > MAX_CHARACTERS:
                self.partial = f"its text is over the limit of {MAX_CHARACTERS:,} characters"
                break
        self.lines = kept
        unplaced = "\n".join(self.unplaced)
        if unplaced[MAX_CHARACTERS:]:
            self.partial = f"its text is over the limit of {MAX_CHARACTERS:,} characters"
        self.unplaced = unplaced[:MAX_CHARACTERS].splitlines()


def ancestors(name: str, bases: dict[str, list[str]]) -> set[str]:
    """A class's bases, their bases, and so on. It ends even if a diagram has a cycle."""
    found: set[str] = set()
    waiting = [name]
    while waiting:
        fresh = set(bases.get(waiting.pop(), ())) - found
        found |= fresh
        waiting += fresh
    return found
