"""The generated diagrams show what the code says, and students' diagrams show no more than that."""

import re
from pathlib import Path

import pytest

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.diagrams import generated_diagrams

ROOT = Path(__file__).parents[2]
TRAP = """

class Trap(Creature):
    LIMIT = 3

    def __init__(self, dice: Dice, lair: Room | None = None) -> None:
        self._dice = dice
        self._lair = lair
        self._spare = Facility()
        self._seen: list[Room] = []
        self._armed = True

    @staticmethod
    def _noise(volume: float) -> str: ...

    @abstractmethod
    def spring(self) -> None: ...


class Pit(Trap):
    def spring(self) -> None:
        self._armed = False
"""


def diagrams(root):
    return {path.stem: text for path, text in generated_diagrams(Course(root)).items()}


def test_a_new_class_is_drawn_with_its_types_marks_and_links(copy):
    copy.append("reference_solution/rotla/rotla/creatures.py", TRAP)
    lines = [" ".join(line.split()) for line in diagrams(copy.root)["rotla_as_built"].splitlines()]
    for expected in (
        "abstract class Trap {",
        "{static} +LIMIT : int = 3",
        "-_seen : list[Room]",
        "#_armed : bool",
        "+Trap(dice : Dice, lair : Room | None = None)",
        "{static} -_noise(volume : float) : str",
        "{abstract} +spring()",
        "Creature <|-- Trap",
        "Trap <|-- Pit",
        'Trap --> " 1 " Dice : _dice',
        'Trap --> " 0..1 " Room : _lair',
        'Trap --> " * " Room : _seen',
        'Trap *--> " 1 " Facility : _spare',
    ):
        assert expected in lines


def test_the_handed_in_diagram_and_the_three_parts_hold_every_class():
    drawn = diagrams(ROOT)
    code = "".join(path.read_text() for path in ROOT.glob("reference_solution/rotla/rotla/*.py"))
    parts = "".join(text for name, text in drawn.items() if name.startswith("rotla_as_built_"))
    classes = set(re.findall(r"\nclass (\w+)", code))
    for text in (drawn["class_diagram"], parts):
        assert set(re.findall(r"(?:class|interface) (\w+).* \{", text)) == classes


def test_students_diagrams_hold_only_names_from_the_starter_and_no_links():
    starter = "".join(path.read_text() for path in (ROOT / "starter").rglob("*.py"))
    public = [text for name, text in diagrams(ROOT).items() if re.search("starter|guessing", name)]
    assert len(public) == 4
    for text in public:
        members = re.findall(r"^  (?:\{\w+\} )*([-+#])(?:<b>)?(\w+)", text, re.MULTILINE)
        assert {visibility for visibility, _ in members} == {"+"}
        assert [name for _, name in members if name not in starter] == []
        assert not re.search(r"[-.]>", text)


@pytest.mark.parametrize("file", ["rotla/rotla/dice.py", "guessing_game/guessing_game.py"])
def test_a_syntax_error_in_the_reference_is_an_error_and_not_a_smaller_diagram(copy, file):
    copy.append(f"reference_solution/{file}", "def (")
    with pytest.raises(CourseError, match=Path(file).name):
        diagrams(copy.root)
