"""Which class diagrams are drawn from which reference solution."""

from pathlib import Path

from autograder.submission.documents import DIAGRAM_SOURCES, PICTURES
from coursepack.course import Course
from coursepack.generate.outline import documents_asked_for
from coursepack.generate.reference import references_in_use
from coursepack.generate.uml import (
    HEADER,
    Classes,
    family,
    full_diagram,
    public_diagram,
    read_classes,
)

# What RotLA's grader relies on. The site sets it apart from what the starter only suggests.
REQUIRED = {
    "Dice": ("__init__", "roll"),
    "GameEngine": ("__init__", "rooms", "adventurers", "creatures", "play_turn", "ending"),
    "BoardRenderer": ("__init__", "render"),
    "Room": ("label",),
    "Piece": ("room", "take_turn", "move_to"),
    "Adventurer": ("damage", "treasure"),
}


def generated_diagrams(course: Course) -> dict[Path, str]:
    """The text of each generated diagram, by its path from the course's root."""
    diagrams = {}
    if "guessing_game" in references_in_use(course):
        game = read_classes(course.reference("guessing_game") / "guessing_game.py")
        diagrams[Path("uml/guessing_game.puml")] = public_diagram(game, list(game))
    if "rotla" in references_in_use(course):
        diagrams |= _rotla_diagrams(read_classes(course.reference("rotla") / "rotla"))
    for name in course.added_programs:
        diagrams |= _added_diagrams(course, name)
    return diagrams


def _added_diagrams(course: Course, name: str) -> dict[Path, str]:
    reference, layout = course.reference(name), course.layout(name)
    classes: Classes = {}
    for top in (*layout.packages, *layout.files) if layout else ():
        classes |= read_classes(reference / top)
    public = [each for each in classes if not each.startswith("_")]
    if not public:
        return {}
    diagrams = {Path(f"uml/{name}_starter.puml"): public_diagram(classes, public)}
    # A reference must hand in a diagram too. One that the staff drew is left alone.
    drawn = [path for path in reference.iterdir() if path.suffix in DIAGRAM_SOURCES | PICTURES]
    is_ours = all(HEADER[1].encode() in path.read_bytes() for path in drawn)
    if is_ours and documents_asked_for(course, name)[0]:
        path = reference.relative_to(course.root) / "class_diagram.puml"
        diagrams[path] = full_diagram(classes, classes)
    return diagrams


def _rotla_diagrams(rotla: Classes) -> dict[Path, str]:
    adventurers, creatures = ["Piece", *family(rotla, "Adventurer")], family(rotla, "Creature")
    others = [name for name in rotla if name not in adventurers + creatures]
    whole = full_diagram(rotla, rotla)
    diagrams = {"uml/rotla_as_built": whole, "reference_solution/rotla/class_diagram": whole}
    for part, names in {"game": others, "adventurers": adventurers, "creatures": creatures}.items():
        columns = 2 if names is others else 0
        diagrams[f"uml/rotla_starter_{part}"] = public_diagram(rotla, names, columns, REQUIRED)
        diagrams[f"uml/rotla_as_built_{part}"] = full_diagram(rotla, names)
    return {Path(f"{name}.puml"): text for name, text in diagrams.items()}
