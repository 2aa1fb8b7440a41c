"""Model-written READMEs in the ways that people write them. Every name is sample data."""

import importlib
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest

from autograder.documents import files
from autograder.documents.readme import Doubtful, Readme, change_note
from autograder.documents.terms import terms_in
from autograder.documents.topics import TEAM, VERSION
from autograder.faults import Failure
from autograder.released import restore_names
from autograder.submission import Submission
from coursepack.records.flags import Flag, flags_cell, read_flags

TEMPLATE = (Path(__file__).parents[2] / "starter/rotla/README.md").read_text()
TITLE = "# Raiders of the Lost Arctangent\n\n"
LATER = "\n\n## How to run\n\nType `python -m rotla` and watch. Enjoy!\n"
NOTE = "We moved the fights out of the engine, and gave Room its own lists."
CALL = "Opponents are fought in the order in which they came into the room."
PARTS = ("team", "version", "assumptions", "change_note")


def read(text):
    return Readme("README.md", text, TEMPLATE)


def work(**documents):
    named = {name.replace("_", "."): text.encode() for name, text in documents.items()}
    settings = SimpleNamespace(readme_template=TEMPLATE)
    return SimpleNamespace(settings=settings, submission=Submission({}, named))


def verdict(found):
    return "none" if not found else "doubt" if isinstance(found, Doubtful) else "sure"


LAYOUTS = [
    "## {}\n\n{}",
    "###### {}:\n{}",
    "#{}\n{}",
    "== {}\n{}",
    "## 2. {} ##\n{}",
    "## :busts_in_silhouette: {}\n{}",
    "### \N{MEMO} **{}**\n* {}",
    "## {}: {}",
    "{}\n====\n{}",
    "Some words first.\n{}\n-----\n{}",
    "<h2>{}</h2>\n{}",
    '<h3 align="center">\n  {}\n</h3>\n<p>{}</p>',
    "<details><summary>{}</summary>\n\n{}\n\n</details>",
    "<b>{}</b><br>{}",
    "**{}.** {}",
    "**{}** {}",
    "__{}__:\n\n{}",
    "*{}*\n> {}",
    "{}: {}",
    "{}. {}",
    "{} - {}",
    "{}\n\n    {}",
    "    {}:\n\t{}",
    "1. {}\n   - {}",
    "1) {}: {}",
    "- **{}**: {}",
    "| Item | Answer |\n|---|---|\n| {} | {} |",
    "| {} | {} |",
    "=== {} ===\n{}",
    "[{}]\n{}",
    "## {}\n```\n{}\n```",
    "## {}\n### First\n{}",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_part_may_be_laid_out_in_many_ways(layout):
    parts = {
        "Team members": "Sample Student",
        "Language version": "3.12",
        "Assumptions": "Fights go in order of arrival",
        "What changed": NOTE,
    }
    for case in (str, str.upper):
        sections = (layout.format(case(label), text) for label, text in parts.items())
        readme = read(TITLE + "A game.\n\n" + "\n\n".join(sections))
        for part, text in zip(PARTS, parts.values(), strict=True):
            assert text in getattr(readme, part), part
            assert verdict(getattr(readme, part)) == "sure", part
    empty = read(TITLE + "\n\n".join(layout.format(label, "") for label in parts))
    if not any(word in layout for word in ("First", "words", "Item")):
        assert [getattr(empty, part) for part in PARTS] == [""] * 4


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Intro.\n\n## Running\nEasy.\n\n## {label}\nsample student"
            for label in (
                *("Teammates", "Team mates", "Authors", "Contributors", "Group 12", "Who we are"),
                *("Meet the team", "Names", "Developers", "Team Memebers", "Partner"),
                *("Team member names and e-mails", "Student(s)", "About us", "Submitted by"),
            )
        ),
        "Sample Student and Other Sample",
        "Sample Student, Other Sample\nCSCI 4448, Fall",
        "CSCI 4448 Project 2\n\nSample Student (sample@example.edu)",
        "### Sample Student & Other Sample",
        "## Project 2.2\nSample Student | Other Sample",
        "- Sample Student\n- Other Sample",
        "*Sample Student · Zoë van Sample*",
        '<p align="center">Sample Student<br>Other Sample</p>',
        "[Sample Student](https://example.edu/a) and [Other Sample](https://example.edu/b)",
        "By Sample Student",
        "by: sample student",
        "A game of chance that plays itself. It was written by Sample Student for this course.",
        "Team 7: Sample Student, Other Sample",
        "Name: Sample Student",
        "## Credits\nSample Student",
        "Authors\n~~~~~~~\n\nSample Student",
        "```\npython -m rotla\n\n## Team\nSample Student",
        "## Team\n| Name | ID |\n|--|--|\n| Sample Student | 1 |",
        "Team:\nSample Student and Other Sample\n---------",
    ],
)
def test_the_team_is_found(text):
    assert "sample student" in read(TITLE + text + LATER).team.lower()


@pytest.mark.parametrize(
    "names",
    [
        *("An Nguyen", "Summer Lee", "Sample Winter", "A Sample", "Dr Sample Ta", "Sample, An"),
        *("\u793a\u4f8b", "An Sample and The Sample made this game"),
    ],
)
@pytest.mark.parametrize("layout", [TITLE + "{}", TITLE + "### {}", "# RotLA - {}", "RotLA\n{}"])
def test_no_word_keeps_a_name_under_the_title_from_counting(layout, names):
    team = read(layout.format(names) + LATER).team
    assert names in team
    assert verdict(team) == "doubt"


@pytest.mark.parametrize(
    "text",
    [
        "University of Sample, Fall Term",
        "Instructor: Sample Lecturer",
        "sample student and other sample",
        "Team name: The Dice Rollers",
        "## Team\nWe worked as a team and split it evenly.",
    ],
)
def test_what_may_name_the_team_is_in_doubt(text):
    assert verdict(read(TITLE + text + LATER).team) == "doubt"


@pytest.mark.parametrize(
    "text",
    [
        "## Getting Going\nInstall it.",
        "Project name: arctan",
        "Requires Python 3.12",
        "Team: 12",
        "## Credits\nThe dice are from https://example.edu",
        "- Team:\nChanges to the diagram:\nNone",
        "## Class names\nBrawler, Sneaker",
        "## Party members\nBrawler, Sneaker, Runner and Thief",
        "Run by typing its name",
        "The board is created by BoardRenderer.",
        "## Team members\nTBD",
        "## Team members\n<!-- Sample Student -->",
        "```\n# Authors\nSample Student\n```",
    ],
)
@pytest.mark.parametrize("title", [TITLE, "# Dungeon Game: a game of dice\n\n"])
def test_what_names_nobody_is_no_team(title, text):
    assert read(title + text + LATER).team == ""


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Written in Python 3.12.1.", "sure"),
        ("Needs python3.10 or later", "sure"),
        ("![badge](https://example.edu/python-3.11-blue)", "sure"),
        ("## Environment\nWe both use 3.13", "sure"),
        ("Tested on version 3.12 of Python", "sure"),
        ("Tested with 3.12 on a laptop.", "doubt"),
        ("## Language\nPython 3", "doubt"),
        ("## Language\nPython", "none"),
        ("Type `python3 -m rotla`.", "none"),
        ("<!-- Python 3.12 -->", "none"),
    ],
)
def test_the_version(text, wanted):
    assert verdict(read(TITLE + text + LATER).version) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("## Assumtions\nTies do nothing.", "sure"),
        ("## Design decisions\nTies do nothing.", "sure"),
        ("## Comments, issues and assumptions made during development\nTies do nothing.", "sure"),
        ("## Error handling\nA bad option prints the usage.", "sure"),
        ("We made the following assumptions about the rules:\n- Ties do nothing.", "sure"),
        ("## Assumptions\n- Names: rooms are named by their place.", "sure"),
        ("## Assumptions\nWhat happens on bad input: it exits.", "sure"),
        ("## Assumptions\nNone.", "sure"),
        ("## Comments\nWe assumed that ties do nothing.", "doubt"),
        ("On bad input it prints the usage.", "doubt"),
        (f"## Judgement calls\n{CALL}", "doubt"),
        (f"## Overview\n{CALL}", "none"),
        (f"## Assumptions\nTODO\n## Features\n{CALL}", "none"),
        ("## AI policy\nWe followed it.", "none"),
        ("```\nerror: --runs must be positive\n```", "none"),
        ("## Assumptions\nTODO: fill this in later", "none"),
    ],
)
def test_the_assumptions(text, wanted):
    assert verdict(read(TITLE + text + LATER).assumptions) == wanted


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"## {label}\n{NOTE}"
            for label in (
                *("UML update", "Changes", "Changes from 2.1", "Differences from the first design"),
                *("Design evolution", "Revisions", "Diagram modifications", "What's different"),
                *("Plan vs. reality", "How our design changed", "Updates since Project 2.1"),
                *("Deviations from the plan", "Updated UML diagram", "Class diagram"),
            )
        ),
        f"## UML\n![diagram](uml.png)\n\n{NOTE}",
        f"**UML changes** {NOTE}",
        f"Changes made to the UML diagram since part 1: {NOTE}",
        f"## Notes\nOur diagram differs from the one in 2.1 in two ways. {NOTE}",
        f"## Changelog\n- Fixed a typo\n\n## What changed since 2.1\n{NOTE}",
    ],
)
def test_the_change_note_is_found(text):
    assert NOTE in read(TITLE + text + LATER).change_note


@pytest.mark.parametrize(
    "text",
    [
        "## UML\nSee uml.png. Facility is new.",
        "## Then and now\nThe engine once ran the fights, and they now belong to the pieces.",
        "In the plan the engine ran the fights, which now belong to the pieces.",
    ],
)
def test_what_may_be_a_change_note_is_in_doubt(text):
    assert verdict(read(TITLE + text + LATER).change_note) == "doubt"


@pytest.mark.parametrize(
    "text",
    [
        "- Different seeds give different games",
        "- Different seeds: each gives its own game",
        "- **Change the seed** with `--seed`",
        "## How to change the seed\nUse `--seed`.",
        "We may change it later",
        "## Updated UML diagram\n![what changed](uml.png)\nSee uml.png.",
        "## What changed\n```plantuml\n@startuml\nclass Adventurer\n@enduml\n```",
        "## Exchange format\nPlain text.",
    ],
)
def test_other_talk_of_change_is_no_note(text):
    assert read(TITLE + text + LATER).change_note == ""


@pytest.mark.parametrize("width", [12, 25, 40, 60, 1000])
@pytest.mark.parametrize("todo", ["TODO: ", "", "- "])
def test_the_template_earns_nothing_however_it_is_wrapped(width, todo):
    lines = TEMPLATE.replace("TODO: ", todo).splitlines()
    wrapped = "\n".join(x if x.startswith("#") else textwrap.fill(x, width) for x in lines)
    for text in (wrapped, wrapped.replace("## ", ""), wrapped.upper()):
        assert [getattr(read(text), part) for part in PARTS] == [""] * 4


def test_own_words_beside_the_templates_count():
    assert "Sample Student" in read(TEMPLATE.replace("the team.", "the team. Sample Student")).team


def test_the_readmes_own_note_wins_over_a_file():
    others = {"CHANGELOG_md": "- Fixed a typo", "changes_txt": "A file's note."}
    assert change_note(work(README_md=f"## What changed\n{NOTE}", **others)) == NOTE
    assert "A file's note." in change_note(work(README_md=TEMPLATE, **others))
    assert "A file's note." in change_note(work(README_md="Changes: see changes.txt", **others))
    assert change_note(work(changes_md="# What changed\n\nTODO")) == ""


def test_an_exact_name_wins_and_a_missing_file_has_one_cause():
    both = work(**{"README-old_md": "old", "readme_txt": "new"})
    assert files.find(both, "README.md") == ("readme.txt", "new")
    with pytest.raises(Failure, match="handed in are: MultipleGameRun.txt") as missing:
        files.find(work(MultipleGameRun_txt="Run 1"), "SingleGameRun.txt")
    assert missing.value.cause == "SingleGameRun.txt"


def test_a_failure_says_what_was_found():
    readme = read("# Our game\n## Usage\nRun it.\n## Python version\nThe newest")
    labels = "Its headings and labels are: 'Our game', 'Usage', 'Python version'."
    assert str(readme.lack("names", TEAM)) == f"expected names in README.md. {labels}"
    assert "Under 'Python version' it has 'The newest'." in str(readme.lack("3.x", VERSION))


def test_the_first_releases_names_find_a_section_of_staffs_choosing(course_settings):
    restore_names(course_settings["rotla"])
    released = importlib.import_module("autograder.checks.rotla.documents")
    lines = released.readme_lines(work(README_md=f"{TEMPLATE}\n## Citations\nNone."))
    assert released.section(lines, r"\bcitations?\b") == "None."
    assert released.section(lines, released.TEAM) == ""


@pytest.mark.parametrize(
    ("term", "spellings"),
    [
        ("Inheritance", "inhertiance inheretence INHERITENCE inheritted inhritance"),
        ("Polymorphism", "polymorfism polimorphism ploymorphism polymophic"),
        ("Cohesion", "cohesoin cohension coheison"),
        ("Identity", "indentity idenity identiy"),
        ("Encapsulation", "incapsulation encapuslation encapsualted ecapsulation"),
        ("Abstraction", "abstarction abstration absraction"),
    ],
)
def test_a_plainly_misspelt_term_counts(term, spellings):
    for spelling in spellings.split():
        assert terms_in(f"# {spelling}: here") == {term}, spelling


def test_other_words_are_no_misspelt_terms():
    words = "identify identifies identical entity subtraction attraction interaction instance"
    assert terms_in(f"{words} inherent collision coherent @abstractmethod polynomial") == set()


def test_staff_see_what_earned_each_point_and_a_flag_for_each_doubt(graded, edited):
    def grade(folder):
        return graded("rotla", folder, "H4", "H5.2").outcome

    folder = edited("rotla")
    sure = grade(folder)
    assert (sure.failed, sure.flags) == ([], [])
    parts = {
        "Team": "Summer Lee",
        "Language version": "Tested with 3.12",
        "Assumptions": "We assume little; ties do nothing.",
        "Change note": "In the plan the engine ran the fights, which now belong to the pieces.",
    }
    (folder / "README.md").write_text(TITLE + "\n\n".join(parts.values()))
    doubt = grade(folder)
    assert doubt.failed == []
    assert {heading: doubt.evidence[heading][0] for heading in parts} == parts
    assert len(read_flags(flags_cell(map(Flag, doubt.flags)), [])) == len(parts)
    assert '"Summer Lee"' in doubt.flags[0]
    assert any('"Summer Lee"' in notice for notice in doubt.notices)
    (folder / "README.md").write_text(TEMPLATE)
    assert len(grade(folder).failed) == len(parts)
