"""Hides a team's names in what it wrote. Those inside a picture or a PDF stay."""

import html
import re

from coursepack.records.results import Entry

HIDDEN = "▒▒▒"
NOT_NAMES = {"team", "group", "and", "the", "members", "student", "sample", "project", "submission"}


class Veil:
    def __init__(self, entry: Entry, team_section: str) -> None:
        """`team_section` is where the README names its authors, perhaps as no roster does."""
        whole = {entry.name.removesuffix(".zip")}
        parts: set[str] = set()
        for student in entry.students:
            whole |= {student.name, student.sid, student.email, student.email.partition("@")[0]}
            parts.update(re.findall(r"[^\W\d_]{3,}", student.name))
        for line in team_section[:1000].splitlines():
            pairs = re.findall(r"[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)+", line)
            whole.update([line.strip(" -*|"), *pairs, *re.findall(r"\S+@\S+", line)])
        # A part of a name only with its capital, or Mark and Will would take common words along.
        names = {part.capitalize() for part in parts if part.lower() not in NOT_NAMES}
        choices = [f"(?i:{_literal(name)})" for name in sorted(whole, key=len)[::-1] if name[2:]]
        choices += map(_literal, names)
        self._pattern = re.compile(
            rf"(<[^<>]*>|&#?\w+;)|(?<![^\W_])(?:{'|'.join(choices) or '(?!)'})(?![^\W_])"
        )

    def __call__(self, markup: str) -> str:
        return self._pattern.sub(lambda found: found[1] or HIDDEN, markup)


def _literal(name: str) -> str:
    """A pattern for it in HTML, whichever library escaped it."""
    return re.escape(html.escape(name, quote=False)).replace("'", "(?:'|&#39;|&#x27;)")
