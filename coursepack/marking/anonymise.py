"""Hides a team's names in the page's HTML. Names inside a picture or a PDF are not hidden."""

import html
import re
from collections.abc import Callable

from coursepack.records.results import Entry

HIDDEN = "▒▒▒"
NOT_NAMES = {"team", "group", "and", "the", "members", "student", "sample", "project", "submission"}


def anonymiser(entry: Entry, team_section: str) -> Callable[[str], str]:
    """Names come from the roster and from the README, which may spell them differently."""
    whole = {entry.name.removesuffix(".zip")}
    parts: set[str] = set()
    for student in entry.students:
        whole |= {student.name, student.sid, student.email, student.email.partition("@")[0]}
        parts.update(re.findall(r"[^\W\d_]{3,}", student.name))
    for line in team_section[:1000].splitlines():
        capitalised = re.findall(r"[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)+", line)
        whole.update([line.strip(" -*|"), *capitalised, *re.findall(r"\S+@\S+", line)])
    choices = [f"(?i:{_in_html(name)})" for name in sorted(whole, key=len)[::-1] if len(name) > 2]
    # A part of a name must have its capital, or Mark and Will would hide "mark" and "will" too.
    choices += (_in_html(part.capitalize()) for part in parts if part.lower() not in NOT_NAMES)
    # The first group matches tags and entities, which are left as they are.
    pattern = re.compile(
        rf"(<[^<>]*>|&#?\w+;)|(?<![^\W_])(?:{'|'.join(choices) or '(?!)'})(?![^\W_])"
    )
    return lambda markup: pattern.sub(lambda found: found[1] or HIDDEN, markup)


def _in_html(name: str) -> str:
    """A pattern for the escaped name. Libraries differ in how they escape an apostrophe."""
    return re.escape(html.escape(name, quote=False)).replace("'", "(?:'|&#39;|&#x27;)")
