import pytest

from coursepack.marking.anonymise import HIDDEN, Anonymiser
from coursepack.records.results import Entry, Kept
from coursepack.records.roster import Student


def hidden(text, name="", readme=""):
    student = Student(name, "00123", "s.one@example.edu") if name else Student("java-team")
    entry = Entry("java-team", [student], "Graded", "", [], Kept(""), [])
    return Anonymiser(entry, readme, ["GameEngine", "RoomClass"]).markup(text).replace(HIDDEN, "#")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Éxa Mp", "exa, ÉXA and E\u0301xa; mp. Example", "#, # and #; #. Example"),
        ("Exa Łøm", "Éxa lom exa_lom ExaLom", "# # #_# #"),
        (
            "Exa Müs-O'Pl",
            "Mues, O&#39;Pl &amp; <b class='exa'>mus</b>",
            "#, O'# &amp; <b class='exa'>#</b>",
        ),
        ("样本", "作者样本写", "作者#写"),
        ("Exa Mp", "S.One@example.edu 00123 java-team java", "# # # java"),
        ("", "java-team wrote Java, not java", "# wrote Java, not java"),
    ],
)
def test_each_part_of_a_name_is_hidden_whatever_its_case_or_accents(name, text, expected):
    assert hidden(text, name) == expected


@pytest.mark.parametrize(
    "readme",
    [
        "- Exa Mp (Game Engine)\n- Plé - Room Class",
        "Written by Exa Mp and Plé",
        "- Exa Mp wrote the engine\nEngine - Plé Mp",
        "Team Have Fun (Exa Mp / Plé Mp)",
        "exa mp, plé mp",
        "Exa Mp: Game Engine\nName: Plé Mp",
        "| Exa Mp | exa@example.edu |\n| Plé | |",
    ],
)
def test_the_readmes_names_are_hidden_but_not_their_roles(readme):
    text = "exa, MP and ple have written the game engine, by name"
    assert hidden(text, readme=readme) == "#, # and # have written the game engine, by name"
