"""Parses students' XML and unpacks their compressed data, within limits on size and depth."""

import re
import zlib
from html import unescape
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from autograder.diagram.model import Unreadable

MAX_BYTES = 8 * 2**20
MAX_ELEMENTS = 50_000
MAX_DEPTH = 100


def parse_xml(text: str) -> Element:
    """The tree, with no namespace in its tags. Nothing is fetched and no entity is expanded."""
    builder = TreeBuilder()
    count = depth = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count, depth
        count, depth = count + 1, depth + 1
        if count > MAX_ELEMENTS:
            raise Unreadable(f"it is over the limit of {MAX_ELEMENTS:,} elements")
        if depth > MAX_DEPTH:
            raise Unreadable(f"its elements are nested more than {MAX_DEPTH} deep")
        builder.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def doctype(name: str, system: str | None, public: str | None, has_subset: int) -> None:
        if has_subset:
            raise Unreadable("it declares XML entities, which are never expanded")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(text.strip(), True)
    except (expat.ExpatError, ValueError) as error:
        raise Unreadable(f"it is not well-formed XML ({error})") from None
    return builder.close()


def inflate(data: bytes, limit: int = MAX_BYTES, bits: int = -zlib.MAX_WBITS) -> bytes:
    try:
        inflated = zlib.decompressobj(bits).decompress(data, limit + 1)
    except zlib.error:
        raise Unreadable("its compressed data is damaged") from None
    if len(inflated) > limit:
        raise Unreadable(f"it unpacks to more than the limit of {MAX_BYTES // 2**20} MB")
    return inflated


def html_lines(label: str) -> list[str]:
    """The lines of a label, which may be HTML."""
    text = re.sub(r"<<([^<>]{0,40})>>", r"«\1»", label[:20_000])
    text = re.sub(r"(?i)</?(br|p|div|hr|tr|li|h\d)\b[^<>]*>", "\n", text)
    # Very long numbers are dropped, because `unescape` would pass them to int(), which raises.
    text = re.sub(r"\d{100,}", "", re.sub(r"</?[a-z][^<>]*>", "", text))
    return [line.strip() for line in unescape(text).splitlines() if line.strip()]
