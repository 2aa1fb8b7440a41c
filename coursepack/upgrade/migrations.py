"""What course.yml needs if it is from release 1.0.0, whose staff changed figures in the code."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import yaml

from autograder.text import decode
from coursepack.config.course_file import CourseFile
from coursepack.config.schema import load_config, same_title
from coursepack.errors import CourseError
from coursepack.upgrade.plan import COURSE_FILE, Plan

VALUE = r"\s*(\([^()]*\)|(?:tuple\()?range\(1, *\d+\)\)?|[\d./]+(?: / \d+)?)"


@dataclass(frozen=True)
class Spot:
    """Where a figure stood: right after the first match of `before`."""

    file: str
    before: str

    def find(self, data: bytes) -> re.Match[str] | None:
        return re.search(self.before + VALUE, decode(data), re.DOTALL | re.MULTILINE)


def _rotla(in_rules: str, module: str, in_reference: str) -> tuple[Spot, Spot]:
    return (
        Spot("autograder/referee/rules.py", f"^{in_rules}"),
        Spot(f"reference_solution/rotla/rotla/{module}.py", in_reference),
    )


# Each figure's place in the grader, and then in the reference.
FIGURES: dict[tuple[str, str], tuple[Spot, ...]] = {
    ("guessing_game", "max_guesses"): (
        Spot("autograder/checks/guessing_game/remote.py", "^GUESSES *="),
        Spot("reference_solution/guessing_game/guessing_game.py", "MAX_GUESSES_ALLOWED: int *="),
    ),
    ("rotla", "treasure_to_win"): _rotla("TREASURE_TO_WIN *=", "engine", "_TREASURE_TO_WIN *="),
    ("rotla", "fatal_damage"): _rotla("FATAL_DAMAGE *=", "adventurers", "_FATAL_DAMAGE *="),
    ("rotla", "search_target"): _rotla("SEARCH_TARGET *=", "adventurers", "_FIND_TREASURE *="),
    ("rotla", "creatures_of_each_kind"): _rotla("CREATURES_OF_\\w+ *=", "engine", "_EACH_KIND *="),
    ("rotla", "levels"): _rotla("LEVELS *=", "facility", "LEVELS:[^=]*="),
    ("rotla", "brawler_fight_bonus"): _rotla(
        'FIGHT_BONUS[^}]*"Brawler":', "adventurers", r"^class Brawler.*?\.fight_roll\(\) *\+"
    ),
    ("rotla", "thief_fight_bonus"): _rotla(
        'FIGHT_BONUS[^}]*"Thief":', "adventurers", r"^class Thief.*?\.fight_roll\(\) *\+"
    ),
    ("rotla", "thief_search_bonus"): _rotla(
        'SEARCH_BONUS[^}]*"Thief":', "adventurers", r"^class Thief.*?\.search_roll\(\) *\+"
    ),
    ("rotla", "sneak_chance"): _rotla("SNEAK_CHANCE *=", "adventurers", "_CHANCE_TO_AVOID *="),
    ("rotla", "runs"): (Spot("autograder/referee/rules.py", "^RUNS *="),),
}


def migrate(plan: Plan, path: Path) -> None:
    """Edit course.yml, which is at `path`, so that it has the figures of the folder's grader."""
    _number_repeated_titles(plan, path)
    load_config(path, plan.staff[COURSE_FILE])
    for (assignment, key), (grader, *references) in FIGURES.items():
        figure = _figure(grader, plan.staff)
        if figure is None or figure == _figure(grader, plan.base):
            continue
        try:
            plan.staff[COURSE_FILE] = _with_rule(plan, path, assignment, key, figure)
        except CourseError as error:
            plan.listed[COURSE_FILE].append(f"it cannot take your {key} of {figure}: {error}")
            continue
        plan.carried[COURSE_FILE].append(f"{assignment}'s `rules:` now has {key}: {figure}")
        for spot in (grader, *references):
            if _figure(spot, plan.staff) == figure:
                _count_as_released(spot, plan)


def _figure(spot: Spot, files: dict[str, bytes]) -> str | None:
    """The figure as course.yml would have it, if it is written in a way that is understood."""
    if not (found := spot.find(files.get(spot.file, b""))):
        return None
    numbers = [*map(int, re.findall(r"\d+", found[1]))]
    if "range" in found[1]:
        return str(numbers[1] - 1)
    if found[1].startswith("("):
        return str(len(numbers)) if numbers == [*range(1, len(numbers) + 1)] else None
    rest_of_line = found.string[found.end() :].partition("\n")[0]
    if not re.match(r"\s*($|[#,}])", rest_of_line):  # only the start of an expression
        return None
    with suppress(ValueError, ZeroDivisionError):
        return f"{float(Fraction(found[1].replace(' ', ''))):g}"
    return None


def _count_as_released(spot: Spot, plan: Plan) -> None:
    """Put staff's figure in the base too, so that only their other edits are left to merge."""
    mine, released = spot.find(plan.staff[spot.file]), spot.find(plan.base[spot.file])
    if mine and released:
        text = released.string[: released.start(1)] + mine[1] + released.string[released.end(1) :]
        plan.base[spot.file] = text.encode()


def _with_rule(plan: Plan, path: Path, assignment: str, key: str, figure: str) -> bytes:
    file = CourseFile(path, plan.staff[COURSE_FILE])
    place = "assignments", assignment
    if place not in file.nodes:
        raise CourseError(f"course.yml has no {assignment}")
    rubric = file.nodes[(*place, "rubric")][0].start_mark
    indent = " " * rubric.column
    if getattr(file.nodes[place][1], "flow_style", False):
        raise CourseError(f"add it under {assignment}'s `rules:` in course.yml yourself")
    heading = "" if (*place, "rules") in file.nodes else f"{indent}rules:\n"
    start = rubric.index - rubric.column
    data = _edited(plan, file, start, start, f"{heading}{indent}  {key}: {figure}\n")
    load_config(path, data)  # which refuses a figure that is out of range
    return data


def _number_repeated_titles(plan: Plan, path: Path) -> None:
    """Two rubric lines could have one title, which is now refused."""
    file = CourseFile(path, plan.staff[COURSE_FILE])
    titles = [
        (place, node)
        for place, (_, node) in file.nodes.items()
        if place[2::2] == ("rubric", "title") and isinstance(node, yaml.ScalarNode)
    ]
    for n, (place, node) in reversed(list(enumerate(titles))):
        above = [other.value for where, other in titles[:n] if where[:2] == place[:2]]
        if count := sum(same_title(node.value, other) for other in above):
            title = f"{node.value} ({count + 1})"
            quoted = "'{}'".format(title.replace("'", "''"))
            data = _edited(plan, file, node.start_mark.index, node.end_mark.index, quoted)
            plan.staff[COURSE_FILE], file = data, CourseFile(path, data)
            plan.carried[COURSE_FILE].append(f"a rubric line of {place[1]} is now titled {quoted}")


def _edited(plan: Plan, file: CourseFile, start: int, end: int, words: str) -> bytes:
    text = file.text[:start] + words + file.text[end:]
    return text.replace("\n", "\r\n" if b"\r\n" in plan.staff[COURSE_FILE] else "\n").encode()
