"""What any assignment's checks can ask of a README, of comments and of a class diagram."""

import re
import textwrap
from contextlib import suppress

from autograder.assignments import assignment_of
from autograder.documents import files, topics
from autograder.documents.comments import by_term, find_comments
from autograder.documents.outline import WORD
from autograder.documents.readme import Doubtful, Readme, change_note
from autograder.documents.review import review_comments, review_diagram
from autograder.faults import Crash, Failure
from autograder.lab import Lab
from autograder.text import decode, printable

OWN_TEXT = "your own text under a heading such as {!r}"


def readme_part(lab: Lab, heading: str) -> None:
    """Four parts are known in many wordings. Any other needs a heading with these words."""
    label = " ".join(WORD.findall(heading.lower()))

    def is_about(topic: topics.Topic) -> bool:
        return bool(re.fullmatch(f"{topic.plain}|{topic.alone}", label))

    if is_about(topics.CHANGES):
        return _note_on_changes(lab)
    readme = Readme.of(lab)
    if is_about(topics.TEAM):
        text, topic, kept_as, called = readme.team, topics.TEAM, "Team", "the members' names"
        wanted = f"names under a heading such as {heading!r}"
    elif is_about(topics.VERSION):
        text, topic, kept_as = readme.version, topics.VERSION, "Language version"
        called, wanted = "the language version", "a version such as 'Python 3.12'"
    elif is_about(topics.ASSUMPTIONS):
        text, topic, kept_as = readme.assumptions, topics.ASSUMPTIONS, "Assumptions"
        called, wanted = "the assumptions", OWN_TEXT.format(heading)
    else:
        words = " ".join(f"{re.escape(word.removesuffix('s'))}s?" for word in label.split())
        topic = topics.Topic(words, words)
        text, kept_as, called, wanted = readme.section(topic), heading, "", OWN_TEXT.format(heading)
    if not text:
        raise readme.lack(wanted, topic)
    return _show_staff(lab, kept_as, text, called)


def _note_on_changes(lab: Lab) -> None:
    """It may be in a file of its own."""
    if not (note := change_note(lab)):
        wanted = "a paragraph of your own under a heading such as 'What changed'"
        raise Readme.of(lab).lack(wanted, topics.CHANGES)
    _show_staff(lab, "Change note", note, "the note on what changed")


def _show_staff(lab: Lab, heading: str, text: str, wanted: str) -> None:
    """Keep what earned the point. If it is in doubt, ask the staff to look, and tell the team."""
    lab.evidence[heading] = [str(text)]
    if isinstance(text, Doubtful):
        # A semicolon would end the flag in scores.csv.
        start = textwrap.shorten(text[:500].replace(";", ","), 100, placeholder=" ...")
        lab.flags.append(f'README may lack {wanted}: the point was given for "{start}"')
        lab.notices.append(
            f'The checks took "{printable(start)}" in your README for {wanted}, and gave the '
            "point. They cannot be sure of that, so the staff will look."
        )


def comments_on(lab: Lab, terms: tuple[str, ...]) -> None:
    """A line that the starter has already is no comment of the student's."""
    given, comments = {line.strip("\"' ") for line in lab.settings.starter_lines}, []
    for path, data in lab.submission.program.items():
        if path.endswith(".py") and path != "check.py":
            for comment in find_comments(path, decode(data), None, terms):
                own = [line for line in comment.text.split("\n") if line.strip("\"' ") not in given]
                comments.append(comment._replace(text="\n".join(own)))
    found = by_term(comments, terms)
    review_comments(lab, "Comments", found)
    if missing := [term for term in terms if not found[term]]:
        raise Failure(f"expected a comment of your own that points out: {', '.join(missing)}.")


def class_diagram(lab: Lab) -> None:
    """It only has to be there. How it differs from the code is told to the staff and the team."""
    paths = lab.evidence["Diagram files"] = list(files.diagrams(lab))
    if not paths:
        raise Failure(
            f"Could not find a picture, a PDF or a diagram's source. {files.handed_in(lab)}"
        )
    with suppress(Crash):
        modules = assignment_of(lab.settings).layout.modules
        review_diagram(lab, lab.ask("classes", {}, 3, modules=modules), paths)
