"""Finds the parts of a README that H4 and H5 ask for, and describes one that is missing."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice, takewhile
from pathlib import PurePosixPath

from autograder.faults import Failure
from autograder.rotla.documents import topics
from autograder.rotla.documents.files import DIAGRAM_START, Work, find, text_files
from autograder.rotla.documents.outline import WORD, ReadmeLine, read_lines, visible
from autograder.rotla.documents.topics import Topic, certainty, is_only_a_topic, people_in
from autograder.text import decode, printable

MOST_LINES = 2000
MOST_LABELS = 20  # tried for one topic
UNDER_THE_TITLE = 8  # lines
_PLACEHOLDERS = {"todo", "tbd", "tba", "fixme", "xxx", "write", "fill", "add", "this", "in", "me"}
_PLACEHOLDERS |= {"later", "here", "your", "name", "names", "coming", "soon", "section"}
_PYTHON = re.compile(
    r"(?i)(?:python\D{0,20}|\bpy\W{0,2})3\.\d+|\b3\.\d+[\d.]*\W{1,3}(?:of )?python"
)
# Sentences such as "We split the work evenly.", which are about the team but name nobody.
_NAMELESS = re.compile(r"(?:(?:We|Our|The|This)(?: [a-z,'-]+){4,}[.!]\s*)+")
# A sentence that starts "We assume" counts as an assumption even without a label.
_WE_ASSUME = re.compile(r"(?i)(?:we|i) (?:\w+ )?assumed? \w")
_A_PLAN = re.compile(r"(?i)\b(?:uml|diagram|2\.1|(?:original|initial|first|our) (?:plan|design))\b")
_CHANGED = re.compile(
    r"(?i)\b(?:(?:un)?changed|changes|differs?|differed|different from|differences?|revised|added"
    r"|removed|replaced|renamed|dropped|no longer|same as|originally|compared (?:to|with)|unlike"
    r"|we (?:\w+ )?(?:updated|moved|split|merged|kept|modified|change)"
    r"|change (?:to|was|is))\b"
)
_NOTE_FILE = re.compile(
    r"(?i)(?<!ex)change|differences|(?:uml|diagram|design).?(?:update|revision)"
)


class Readme:
    """Each public property is the text of one part, or is empty if the README lacks that part."""

    def __init__(self, path: str, text: str, template: str) -> None:
        self.path, self._text = path, text
        self._lines = read_lines(text, template)[:MOST_LINES]
        self._labels = [topics.label_of(line) for line in self._lines]
        self._is_bare = [is_only_a_topic(label) for label in self._labels]

    @classmethod
    def of(cls, work: Work) -> "Readme":
        return cls(*find(work, "README.md"), work.settings.readme_template)

    @property
    def team(self) -> str:
        bylines = (line.text for line in self._prose if topics.is_byline(line.text))
        credited = filter(people_in, self.section(topics.CREDITS).split("\n"))
        listed = (text for text in self._sections(topics.TEAM) if not _NAMELESS.fullmatch(text))
        named = next(listed, "") or next(bylines, "") or "\n".join(credited)
        return named or self._names_under_the_title()

    @property
    def version(self) -> str:
        stated = _PYTHON.search(visible(self._text))  # the raw text includes a badge's address
        labelled = (re.search(r"\b3\.\d+", text) for text in self._sections(topics.VERSION))
        found = stated or next(filter(None, labelled), None)
        return found[0] if found else ""

    @property
    def assumptions(self) -> str:
        said = [line.text for line in self._prose if _WE_ASSUME.match(line.own)]
        return "\n".join(dict.fromkeys(self._sections(topics.ASSUMPTIONS)) or said)

    @property
    def change_note(self) -> str:
        """Under its own label, or else wherever the diagram is said to have changed."""
        by_the_diagram = filter(_CHANGED.search, self._sections(topics.DIAGRAM))
        paragraphs = (
            " ".join(line.own for line in lines)
            for _, lines in groupby(self._prose, key=lambda line: line.paragraph)
        )
        anywhere = (
            text
            for text in paragraphs
            if len(text.split()) >= 10
            and any(_A_PLAN.search(each) and _CHANGED.search(each) for each in text.split(". "))
        )
        return self.section(topics.CHANGES) or next(by_the_diagram, "") or next(anywhere, "")

    def section(self, topic: Topic) -> str:
        return next(self._sections(topic), "")

    def lack(self, wanted: str, topic: Topic) -> Failure:
        """The failure for a missing part, which quotes what the README has instead."""
        if labelled := self._labelled(topic):
            line = self._lines[labelled[0]]
            body = self._body(labelled[0], topic)
            found = f"has '{printable(body, 80)}'" if body else "has nothing of your own"
            seen = f"Under '{printable(line.text[: line.label_end], 60)}' it {found}."
        else:
            names = [
                f"'{printable(line.text[: line.label_end], 60)}'"
                for line, label, bare in zip(self._lines, self._labels, self._is_bare, strict=True)
                if line.level or bare or (label and line.is_marked and not line.in_list)
            ]
            seen = f"Its headings and labels are: {', '.join(names[:20]) or 'none'}."
        return Failure(f"expected {wanted} in {self.path}. {seen}")

    @property
    def _prose(self) -> Iterator[ReadmeLine]:
        return (line for line in self._lines if not line.in_code)

    def _labelled(self, topic: Topic) -> list[int]:
        """The lines whose label names the topic, the surest first."""
        sure = [certainty(*pair, topic) for pair in zip(self._lines, self._labels, strict=True)]
        found = [index for index in range(len(sure)) if sure[index]]
        return sorted(found, key=lambda index: -sure[index])[:MOST_LABELS]

    def _sections(self, topic: Topic) -> Iterator[str]:
        return filter(None, (self._body(index, topic) for index in self._labelled(topic)))

    def _body(self, start: int, topic: Topic) -> str:
        """What follows a label, if any of it is the team's own."""
        head = self._lines[start]

        def belongs(index: int) -> bool:
            line = self._lines[index]
            if line.level and (not head.level or line.level <= head.level):
                # Markdown makes a heading of a line of names that has "---" under it.
                return topic is topics.TEAM and index == start + 1 and people_in(line.text) > 1
            is_next_part = self._is_bare[index] and not certainty(line, self._labels[index], topic)
            return not is_next_part or (line.in_list and not head.in_list)

        below = takewhile(belongs, range(start + 1, len(self._lines)))
        texts, is_own = [], False
        for index in (start, *islice(below, 200)):
            line = self._lines[index]
            if line.in_code and DIAGRAM_START.search(line.text):
                break
            skip = line.label_end if index == start or self._is_bare[index] else 0
            words = {word.lower() for word in WORD.findall(line.own[skip:]) if not word.isdigit()}
            if words - _PLACEHOLDERS or (topic is topics.VERSION and "3." in line.own):
                is_own = True
                texts.append(line.text[skip:].lstrip(":.|?- ") if index == start else line.text)
        return "\n".join(texts) if is_own else ""

    def _names_under_the_title(self) -> str:
        found = []
        for index, line in enumerate(self._lines[:UNDER_THE_TITLE]):
            people = 0 if line.in_code else people_in(line.own)
            # Alone in a heading, two capitalised words are more often a section's name.
            if people > 1 or (people and not line.level and not self._heads_text(index)):
                found.append(line.text)
            elif index and line.level and not re.search(r"\d|(?i:rotla|raiders)", line.text):
                break
        return "\n".join(found)

    def _heads_text(self, index: int) -> bool:
        return self._lines[index].text.endswith(":") or self._is_bare[index]


def change_note(work: Work) -> str:
    """The note in the README, or else in a file named for changes. A changelog is tried last."""
    note, template = "", work.settings.readme_template
    with suppress(Failure):
        note = Readme.of(work).change_note
    paths = [path for path in text_files(work) if _NOTE_FILE.search(PurePosixPath(path).name)]
    for path in sorted(paths, key=lambda path: "log" in PurePosixPath(path).stem.lower())[:5]:
        if not note or PurePosixPath(path).name in note:
            text = decode(work.submission.documents[path])
            body = " ".join(line.own for line in read_lines(text, template) if not line.level)
            if {word.lower() for word in WORD.findall(body)} - _PLACEHOLDERS:
                return f"{note}\n\n{path}:\n{text.strip()}".strip()
    return note
