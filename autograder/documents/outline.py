"""Turns a README into lines of plain text, and keeps what marks a line as a label.

A *label* names a part of the README. It is a heading, or the start of a line such as "Team: ...".
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

MOST_CHARACTERS = 60_000
WORD = re.compile(r"[^\W_]+")
TEMPLATE_RUN = 4  # this many words in a row that the template also has count as copied from it

_PASTED_PICTURE = re.compile(r"base64,[\w+/=]+")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_WAVY_RULE = re.compile(r"(?m)^[~^]{4,}$")
_EMOJI = re.compile(r"(?<!\S):[a-z_]+:")
_TOKEN = re.compile(r"<(/?)([a-zA-Z]\w*)[^<>]*>|\n|[^<\n]+|<")
_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"summary": 6, "dt": 6, "caption": 6}
_BREAKS = {"p", "br", "div", "li", "tr", "pre", "dd", "hr", *_LEVELS}
_STRESS = {"b", "strong", "i", "em", "u", "ins"}
# Headings that Markdown does not know: "#Team", "== Team", "[Team]", "--- Team ---".
_DECORATED = re.compile(
    r"(#{1,6}(?!\d)|={1,6}(?= [^=]+$))(.+)|(?:[=*~-]{2,}|\[)([^=*~\[\]]+)(?:[=*~-]{2,}|\])"
)
_SEPARATOR = re.compile(r"[:|\uff1a?]|\.(?=\s|$)(?<!\d\.)(?<!vs\.)|\s(?:[-=\u2013\u2014]+>?)\s")


@dataclass(frozen=True)
class ReadmeLine:
    text: str
    level: int = 0  # of a heading
    stressed: int = 0  # how many characters at its start are in bold or italics
    in_list: bool = False  # it starts an item
    in_code: bool = False
    paragraph: int = 0
    own: str = ""  # `text`, with the template's words blanked out

    @property
    def label_end(self) -> int:
        """Where its label would end: at a colon or the like, or where the bold type does."""
        separator = _SEPARATOR.search(self.text)
        end = separator.start() if separator else len(self.text)
        return min(end, self.stressed) if self.stressed and not self.level else end

    @property
    def is_marked(self) -> bool:
        """Whether it is formatted like a label: a heading, bold, in capitals or before a colon."""
        after = self.text[self.label_end :].lstrip()
        return bool(self.level or self.stressed or self.text.isupper() or after[:1] in (":", "?"))


def visible(markdown: str) -> str:
    return _COMMENT.sub("", _PASTED_PICTURE.sub("", markdown)[:MOST_CHARACTERS])


def read_lines(markdown: str, template: str) -> list[ReadmeLine]:
    from markdown_it import MarkdownIt  # slow to import, and most checks do without it

    # In a README.txt, what is indented is text like any other.
    parser = MarkdownIt("commonmark").enable("table").disable("code")
    markdown = _WAVY_RULE.sub("---", unicodedata.normalize("NFC", visible(markdown)))
    if markdown.count("```") % 2 or markdown.startswith(("```markdown", "```md")):
        # A code fence that is never closed, or that wraps the whole file, would hide every label.
        parser.disable("fence")
    page = parser.render(markdown)
    lines = [_undecorated(line) for line in _lines(page) if WORD.search(line.text)]
    own = _without(template, "\n".join(line.text for line in lines)).split("\n")
    return [replace(line, own=text) for line, text in zip(lines, own, strict=False)]


def _lines(page: str) -> Iterator[ReadmeLine]:
    """Reads the rendered HTML, in which headings typed as Markdown and as HTML look the same."""
    text, stressed, level, paragraph = "", 0, 0, 0
    within: dict[str, bool] = {}
    for token in _TOKEN.finditer(f"{page}<p>"):
        closes, tag = bool(token[1]), (token[2] or "").lower()
        if token[0] == "\n" and (within.get("tr") or (level and not text)):
            continue
        if token[0] == "\n" or tag in _BREAKS:
            # Of a paragraph with a rule under it, only the last line is meant as a heading.
            rank = 0 if token[0] == "\n" and not page.startswith("</", token.end()) else level
            in_list = bool(text) and within.pop("li", False)
            yield ReadmeLine(
                text.rstrip(), rank, stressed, in_list, within.get("pre", False), paragraph
            )
            text, stressed = "", 0
        if tag in _BREAKS - {"br"}:
            level, paragraph = 0 if closes else _LEVELS.get(tag, level), paragraph + 1
        if not tag:
            words = _EMOJI.sub("", html.unescape(token[0]).replace("\n", " "))
            text = (text + words).lstrip(" \t\xa0|")
        elif tag in ("td", "th") and text and not closes:
            text += " | "
        elif tag in _STRESS and closes and within.pop("stress", False):
            stressed = len(text)
        elif tag in _STRESS and not closes and not WORD.search(text):
            within["stress"] = True
        within[tag] = not closes


def _undecorated(line: ReadmeLine) -> ReadmeLine:
    match = None if line.in_code else _DECORATED.fullmatch(line.text)
    if not match:
        return line
    return replace(line, text=(match[2] or match[3]).strip(), level=len(match[1] or "##"))


def _without(template: str, text: str) -> str:
    """Blanks out the template's text. Runs of words are matched, so rewrapping changes nothing."""

    def runs(source: str) -> Iterator[tuple[tuple[str, ...], slice]]:
        found = [word for word in WORD.finditer(source) if word[0].lower() != "todo"]
        for run in zip(*(found[start:] for start in range(TEMPLATE_RUN)), strict=False):
            yield tuple(word[0].lower() for word in run), slice(run[0].start(), run[-1].end())

    known, letters = {words for words, _ in runs(template)}, [*text]
    for words, span in runs(text):
        if words in known:
            letters[span] = re.sub(".", " ", text[span])
    return "".join(letters)
