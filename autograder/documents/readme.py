"""Finds the parts of a README that H4 and H5 ask for, and describes one that is missing.

No program can tell a name from a title, or an assumption from any other sentence. So text that may
be a part is returned as `Doubtful`: it earns the point, and the staff are asked to look.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice, takewhile
from pathlib import PurePosixPath

from autograder.documents import topics
from autograder.documents.files import DIAGRAM_START, Work, find, text_files
from autograder.documents.outline import WORD, ReadmeLine, read_lines, visible
from autograder.documents.topics import Topic, certainty, is_only_a_topic, mentions, people_in
from autograder.faults import Failure
from autograder.text import decode, printable

MOST_LINES = 2000
MOST_LABELS = 20  # tried for one topic
UNDER_THE_TITLE = 8  # lines
A_PARAGRAPH = 10  # words
_PLACEHOLDERS = {"todo", "tbd", "tba", "fixme", "xxx", "write", "fill", "add", "this", "in", "me"}
_PLACEHOLDERS |= {"later", "here", "your", "name", "names", "coming", "soon", "section"}
_PYTHON = re.compile(
    r"(?i)(?:python\D{0,20}|\bpy\W{0,2})3\.\d+|\b3\.\d+[\d.]*\W{1,3}(?:of )?python"
)
_MAY_BE_A_VERSION = re.compile(r"(?i)(?<![\w.])v?3\.[\dx]|python 3\b")
_A_PLAN = re.compile(r"(?i)\b(?:uml|diagram|2\.1|plan(?:ned)?|design)\b")
_AFTER_A_TITLE = re.compile(r"[:|(,\u2013\u2014]|\s-\s|\bby\b")
_A_FILE = re.compile(r"\w\.[a-zA-Z]{2,}")
_NOTE_FILE = re.compile(
    r"(?i)(?<!ex)change|differences|(?:uml|diagram|design).?(?:update|revision)"
)


class Doubtful(str):
    """Text that may be the part that was sought."""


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
        labelled = [*self._sections(topics.TEAM)]
        named = (text for text in labelled if any(map(people_in, text.split("\n"))))
        bylines = (line.text for line in self._prose if topics.is_byline(line.text))
        credited = filter(people_in, self.section(topics.CREDITS).split("\n"))
        maybe = [*labelled[:1], *self._names_under_the_title(), *credited]
        return next(named, "") or next(bylines, "") or Doubtful("\n".join(dict.fromkeys(maybe)))

    @property
    def version(self) -> str:
        stated = _PYTHON.search(visible(self._text))  # the raw text includes a badge's address
        labelled = (re.search(r"\b3\.\d+", text) for text in self._sections(topics.VERSION))
        if found := stated or next(filter(None, labelled), None):
            return found[0]
        maybe = (line.text for line in self._lines if _MAY_BE_A_VERSION.search(line.own))
        return Doubtful(next(maybe, ""))

    @property
    def assumptions(self) -> str:
        topic = topics.ASSUMPTIONS
        if labelled := "\n".join(dict.fromkeys(self._sections(topic))):
            return labelled
        said = [text for text in self._paragraphs if mentions(text, topic)]
        return Doubtful("\n".join(said) or self._under_an_unknown_heading(topic))

    @property
    def change_note(self) -> str:
        if labelled := self.section(topics.CHANGES):
            return labelled
        by_the_diagram = filter(_says_more_than_where, self._sections(topics.DIAGRAM))
        anywhere = (
            text
            for text in self._paragraphs
            if len(text.split()) >= A_PARAGRAPH
            and (_A_PLAN.search(text) or mentions(text, topics.CHANGES))
        )
        maybe = next(by_the_diagram, "") or "\n".join(anywhere)
        return Doubtful(maybe or self._under_an_unknown_heading(topics.CHANGES))

    def section(self, topic: Topic) -> str:
        return next(self._sections(topic), "")

    def lack(self, wanted: str, topic: Topic) -> Failure:
        """The failure for a missing part, which quotes what the README has instead."""
        if labelled := self._labelled(topic):
            line = self._lines[labelled[0]]
            body = self._body(labelled[0], topic)
            found = f"has '{printable(body, 80)}'" if body else "has no text of your own"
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

    @property
    def _paragraphs(self) -> Iterator[str]:
        """The team's own words in each paragraph, without headings and labels."""
        text = (
            line
            for line, label in zip(self._lines, self._labels, strict=True)
            if not (line.in_code or line.level or _is_only_a_label(line, label))
        )
        for _, lines in groupby(text, key=lambda line: line.paragraph):
            yield " ".join(" ".join(line.own for line in lines).split())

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
            if _own_words(line.own[skip:]) or (topic is topics.VERSION and "3." in line.own):
                is_own = True
                texts.append(line.text[skip:].lstrip(":.|?- ") if index == start else line.text)
        return "\n".join(texts) if is_own else ""

    def _under_an_unknown_heading(self, topic: Topic) -> str:
        """With no label for the topic, any heading that names no other part may be meant as one."""
        if self._labelled(topic):
            return ""
        bodies = (
            self._body(index, topic)
            for index, (line, label) in enumerate(zip(self._lines, self._labels, strict=True))
            if index and line.level and not any(certainty(line, label, t) for t in topics.TOPICS)
        )
        return next((text for text in bodies if len(text.split()) >= A_PARAGRAPH), "")

    def _names_under_the_title(self) -> Iterator[str]:
        for index, line in enumerate(self._lines[:UNDER_THE_TITLE]):
            is_label = _is_only_a_label(line, self._labels[index])
            text = _PYTHON.sub("", line.own.title() if line.text.islower() else line.own)
            if not index and line.level and people_in(text) < 2:
                # A title starts with the name of the program.
                text = "".join(_AFTER_A_TITLE.split(text, maxsplit=1)[1:])
            people = 0 if line.in_code or is_label else people_in(text)
            # Alone in a heading with text under it, two capitalised words name a section.
            below = self._lines[index + 1 : index + 2]
            heads_text = index and line.level and below and not below[0].level
            if people > 1 or (people and not heads_text):
                yield line.text
            elif heads_text and not re.search(r"\d|(?i:rotla|raiders)", line.text):
                break


def _is_only_a_label(line: ReadmeLine, label: str) -> bool:
    """Whether a line names a part and gives none of it, as "Assumptions: TODO" does."""
    is_label = is_only_a_topic(label) or line.text.endswith(":")
    return is_label and not _own_words(line.own[line.label_end :])


def _own_words(text: str) -> set[str]:
    return {word.lower() for word in WORD.findall(text) if not word.isdigit()} - _PLACEHOLDERS


def _says_more_than_where(text: str) -> bool:
    """Whether the text by a diagram does more than point to its file."""
    sentences = re.split(r"\. |\n", text)
    return any(len(each.split()) >= A_PARAGRAPH or not _A_FILE.search(each) for each in sentences)


def change_note(work: Work) -> str:
    """The note in the README, or else in a file named for changes. A changelog is tried last."""
    note, template = "", work.settings.readme_template
    with suppress(Failure):
        note = Readme.of(work).change_note
    paths = [path for path in text_files(work) if _NOTE_FILE.search(PurePosixPath(path).name)]
    for path in sorted(paths, key=lambda path: "log" in PurePosixPath(path).stem.lower())[:5]:
        if not note or isinstance(note, Doubtful) or PurePosixPath(path).name in note:
            text = decode(work.submission.documents[path])
            body = " ".join(line.own for line in read_lines(text, template) if not line.level)
            if _own_words(body):
                return f"{note}\n\n{path}:\n{text.strip()}".strip()
    return note
