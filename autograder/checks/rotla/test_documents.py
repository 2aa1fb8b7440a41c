"""H4 and H5: the README and the diagram."""

import textwrap

import pytest

from autograder.checks import check, require
from autograder.faults import Crash
from autograder.lab import Lab
from autograder.rotla.documents import files, topics
from autograder.rotla.documents.readme import Doubtful, Readme, change_note
from autograder.rotla.play.games import Games
from autograder.rotla.review.flags import review_diagram
from autograder.text import printable


@pytest.fixture(scope="module")
def readme(lab: Lab) -> Readme:
    return Readme.of(lab)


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


@check("H4.1", "readme", task=9, share=1)
def test_readme_team(lab: Lab, readme: Readme) -> None:
    """The README names the team's members"""
    if not (team := readme.team):
        raise readme.lack("names under a heading such as 'Team members'", topics.TEAM)
    _show_staff(lab, "Team", team, "the members' names")


@check("H4.2", "readme", task=9, share=1)
def test_readme_version(lab: Lab, readme: Readme) -> None:
    """The README gives the language version"""
    if not (version := readme.version):
        raise readme.lack("a version such as 'Python 3.12'", topics.VERSION)
    _show_staff(lab, "Language version", version, "the language version")


@check("H4.3", "readme", task=9, share=1)
def test_readme_assumptions(lab: Lab, readme: Readme) -> None:
    """The README states assumptions and error policies"""
    if not (text := readme.assumptions):
        raise readme.lack("your own text under a heading such as 'Assumptions'", topics.ASSUMPTIONS)
    _show_staff(lab, "Assumptions", text, "the assumptions")


@check("H5.1", "diagram", task=9, share=1)
def test_diagram(lab: Lab, games: Games) -> None:
    """There is a class diagram"""
    paths = lab.evidence["Diagram files"] = list(files.diagrams(lab))
    require(paths, f"Could not find a picture, a PDF or a diagram's source. {files.handed_in(lab)}")
    if not isinstance(games.survey, Crash):
        review_diagram(lab, games.survey, paths)


@check("H5.2", "diagram", task=9, share=1)
def test_change_note(lab: Lab) -> None:
    """A paragraph says what changed since Project 2.1"""
    if not (note := change_note(lab)):
        wanted = "a paragraph of your own under a heading such as 'What changed'"
        raise Readme.of(lab).lack(wanted, topics.CHANGES)
    _show_staff(lab, "Change note", note, "the note on what changed")
