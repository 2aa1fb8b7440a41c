"""Hides a team's names in the page's HTML. Names inside a picture or a PDF are not hidden."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise

from coursepack.records.results import Entry
from coursepack.records.roster import WORD, name_parts, plain_letters

HIDDEN = "▒▒▒"
NOT_NAMES = {"team", "group", "and", "the", "members", "student", "sample", "project", "submission"}
NOT_NAMES |= {"name", "names", "role", "email", "written", "by"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Anonymiser:
    """Names come from the roster and from the README, which may spell them differently."""

    def __init__(self, entry: Entry, team_section: str = "", classes: Iterable[str] = ()) -> None:
        """A word in the name of one of the team's `classes` is taken for no README's person."""
        folder, section = entry.name.removesuffix(".zip"), team_section[:1000]
        # Where there is no roster, the folder stands in for a student, and may be named after one.
        listed = [one.name for one in entry.students if one.name != folder or one.email or one.sid]
        guessed = list(_people(section))
        if not listed and len(words := name_parts(folder)) > 1 and NOT_NAMES.isdisjoint(words):
            guessed.append(folder)
        in_code = {word.lower() for name in classes for word in re.findall("[A-Z][a-z]+", name)}
        self._parts = (_parts(listed) | (_parts(guessed) - in_code)) - NOT_NAMES
        # Its addresses, and whatever has digits in it as a login or an SID has.
        whole = {folder, *re.findall(r"[\w.+-]+@[\w.-]+\w|\b[a-z]{3,}\d+\b|\d{5,}", section)}
        for one in entry.students:
            whole |= {one.sid, one.email, one.email.partition("@")[0]}
        # A script without spaces has no words to look at one by one.
        whole |= {part for part in self._parts if not part.isascii()}
        choices = [re.escape(text) for text in sorted(whole, key=len)[::-1] if len(text) > 1]
        self._whole = re.compile(rf"(?i)(?<![a-z0-9])(?:{'|'.join(choices) or '(?!)'})(?![a-z0-9])")

    def text(self, text: str) -> str:
        def word(found: re.Match[str]) -> str:
            spellings = found[0], found[0].lower().translate(_UMLAUTS)
            return found[0] if self._parts.isdisjoint(map(plain_letters, spellings)) else HIDDEN

        return WORD.sub(word, self._whole.sub(HIDDEN, text))

    def markup(self, markup: str) -> str:
        def between_tags(found: re.Match[str]) -> str:
            return html.escape(self.text(html.unescape(found[0])), quote=False)

        return re.sub(r"(?:^|(?<=>))[^<]+", between_tags, markup)


def _parts(names: list[str]) -> set[str]:
    """Each word, and each two run together, as in OBrien."""
    spellings = (
        spelling for name in names for spelling in (name, name.lower().translate(_UMLAUTS))
    )
    words = [name_parts(spelling) for spelling in spellings]
    pairs = (first + second for each in words for first, second in pairwise(each))
    return {part for part in chain(*words, pairs) if len(part) > 1}


def _people(section: str) -> Iterator[str]:
    """What is shaped like a name in a README's part on the team, without the prose beside it."""
    for line in re.sub(r"\S+@\S+|\S*\d\S*", " ", section).split("\n"):
        for piece in re.split(r"[,;:&|/()–—]|\s-\s|\band\b", line):
            words = WORD.findall(piece)
            if line.islower():
                yield from [piece] if len(words) in (2, 3) else []
                continue
            for is_lower, run in groupby(words, lambda word: word[0].islower()):
                name = list(run)
                # Alone, a capital may only start a sentence.
                is_name = len(name) > 1 or name == words
                if is_name and not is_lower and name[0].lower() not in ("team", "group"):
                    yield " ".join(name)
