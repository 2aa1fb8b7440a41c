"""Hides a team's names in the page's HTML. Names inside a picture or a PDF are not hidden."""

import html
import re
from collections.abc import Iterator

from coursepack.records.results import Entry
from coursepack.records.roster import WORD, name_parts, plain_letters

HIDDEN = "▒▒▒"
NOT_NAMES = {"team", "group", "and", "the", "members", "student", "sample", "project", "submission"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Anonymiser:
    """Names come from the roster and from the README, which may spell them differently."""

    def __init__(self, entry: Entry, team_section: str = "") -> None:
        folder = entry.name.removesuffix(".zip")
        # Where there is no roster, the folder stands in for a student. Its words are no names.
        names = [one.name for one in entry.students if one.name != folder or one.email or one.sid]
        names += _people(team_section[:1000])
        self._parts = set()
        for name in names:
            parts = name_parts(name)
            self._parts |= {*parts, *name_parts(name.lower().translate(_UMLAUTS)), "".join(parts)}
        self._parts = {part for part in self._parts if len(part) > 1} - NOT_NAMES
        whole = {folder, *re.findall(r"[\w.+-]+@[\w.-]+\w", team_section[:1000])}
        for one in entry.students:
            whole |= {one.sid, one.email, one.email.partition("@")[0]}
        # A script without spaces has no words to look at one by one.
        whole |= {part for part in self._parts if not part.isascii()}
        choices = [re.escape(text) for text in sorted(whole, key=len)[::-1] if len(text) > 1]
        self._whole = re.compile(rf"(?i)(?<![a-z0-9])(?:{'|'.join(choices) or '(?!)'})(?![a-z0-9])")

    def text(self, text: str) -> str:
        def word(found: re.Match[str]) -> str:
            return HIDDEN if plain_letters(found[0]) in self._parts else found[0]

        return WORD.sub(word, self._whole.sub(HIDDEN, text))

    def markup(self, markup: str) -> str:
        def between_tags(found: re.Match[str]) -> str:
            return html.escape(self.text(html.unescape(found[0])), quote=False)

        return re.sub(r"(?:^|(?<=>))[^<]+", between_tags, markup)


def _people(section: str) -> Iterator[str]:
    """The names in a README's part on the team, without the roles or the prose beside them."""
    without_roles = re.sub(r"\(.*?\)|\S+@\S+|(?<=\w) [-–—] .*", "", section)
    for piece in re.split(r"[\n,;&|]|\band\b|\bby\b(?!$)", without_roles):
        # Before a colon there is a name or a label, and after it a role or a name.
        halves = [WORD.findall(half) for half in piece.split(":")]
        for words in sorted(halves, key=lambda words: len(words) < 2):
            is_label = len(words) == 1 and re.search(rf"{words[0]}\W*by\b", section)
            if 0 < len(words) < 6 and not (words[0].islower() or words[-1].islower() or is_label):
                yield " ".join(words)
                break
