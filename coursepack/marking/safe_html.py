"""Turns students' Markdown and source into HTML, with none of their tags, links or pictures."""

import html
from collections.abc import Sequence
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import JavaLexer, PythonLexer

from autograder.text import decode, printable

LONGEST_TEXT = 1_000_000
LONGEST_STYLED = 200_000


class Styled(NamedTuple):
    code: dict[str, list[str]]  # each file's lines
    prose: list[str]


def style(sources: dict[str, bytes], prose: list[str], markdown: bool, colour: bool) -> Styled:
    """Hostile text can stall a highlighter or Markdown, so use them only through `isolated`."""
    return Styled(
        {path: _code_lines(path, decode(data), colour) for path, data in sources.items()},
        [text and (from_markdown if markdown else as_typed)(text) for text in prose],
    )


def from_markdown(text: str) -> str:
    renderer = MarkdownIt("js-default", {"html": False, "breaks": False})
    renderer.add_render_rule("image", _picture)
    renderer.add_render_rule("link_open", _link)
    renderer.add_render_rule("link_close", lambda *_: "</u>")
    for rule in ("th_open", "td_open"):  # drops the inline style, which the page's policy forbids
        renderer.add_render_rule(rule, lambda _, tokens, at, *rest: f"<{tokens[at].tag}>")
    return str(renderer.render(printable(text, LONGEST_STYLED)))


def as_typed(text: str) -> str:
    return f"<pre>{html.escape(printable(text, LONGEST_TEXT))}</pre>"


def _code_lines(path: str, text: str, colour: bool) -> list[str]:
    text = printable(text, LONGEST_TEXT).removesuffix("\n")
    if not colour or len(text) > LONGEST_STYLED:
        return html.escape(text).split("\n")
    lexer = JavaLexer if path.endswith(".java") else PythonLexer
    coloured: str = highlight(text, lexer(stripnl=False), HtmlFormatter(nowrap=True))
    return coloured.removesuffix("\n").split("\n")


def _picture(renderer: Any, tokens: Sequence[Token], at: int, *rest: Any) -> str:
    address = str(tokens[at].attrGet("src"))[:100]
    return f"<i>[picture: {html.escape(tokens[at].content or address)}]</i>"


def _link(renderer: Any, tokens: Sequence[Token], at: int, *rest: Any) -> str:
    return f'<u title="{html.escape(str(tokens[at].attrGet("href"))[:300])}">'
