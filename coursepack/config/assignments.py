"""What each assignment has on the site. `autograder.assignments` has what the grader needs."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Pages:
    """Paths from docs/. A prefix covers every file whose path starts with it."""

    first: str  # where the home page sends a student
    solution: str
    prefixes: tuple[str, ...]  # published once the assignment is open
    solution_prefixes: tuple[str, ...]  # published once it is solved
    staff_prefixes: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()  # the pages whose rules the failures quote, if not all of its own


# Both parts of Project 2 are about the game, so either one publishes these.
GAME = ("rotla/rules", "rotla/replay")
SHIPPED = {
    "guessing_game": Pages(
        first="guessing-game.md",
        solution="solutions/guessing-game.md",
        prefixes=("guessing-game", "downloads/guessing_game-starter"),
        solution_prefixes=("solutions/guessing-game",),
        rules=("guessing-game.md",),
    ),
    "written": Pages(
        first="written.md",
        solution="solutions/written.md",
        prefixes=("written", *GAME),
        solution_prefixes=("solutions/written",),
        staff_prefixes=("staff/marking-written",),
    ),
    "rotla": Pages(
        first="rotla/tasks.md",
        solution="solutions/rotla-design.md",
        prefixes=("rotla", "downloads/rotla-starter", *GAME),
        solution_prefixes=("solutions/rotla",),
        staff_prefixes=("staff/captured-runs", "staff/marking-rotla"),
        rules=("rotla/rules.md", "rotla/hand-in.md"),
    ),
}
# The site's own pages and folders, which an added assignment's name would claim.
RESERVED = """
    assets diagrams downloads faq grading guessing-game index rules rulings search solutions staff
    submitting
""".split()  # noqa: SIM905


def pages_of(assignment: str) -> Pages:
    """An assignment that staff added, such as project3, owns the files named after it."""
    if assignment in SHIPPED:
        return SHIPPED[assignment]
    spellings = {assignment, assignment.replace("_", "-")}
    prefixes = tuple(name + end for name in sorted(spellings) for end in "./-_")
    return Pages(
        first=f"{assignment}.md",
        solution=f"solutions/{assignment}.md",
        prefixes=prefixes,
        solution_prefixes=tuple(f"solutions/{prefix}" for prefix in prefixes),
        staff_prefixes=(f"staff/marking-{assignment}.",),
    )


def owners(path: str, assignments: Iterable[str]) -> list[str]:
    """The assignments that a file of the site belongs to: those with the longest prefix of it."""
    matches = [
        (len(prefix), name)
        for name, pages in ((name, pages_of(name)) for name in assignments)
        for prefix in (*pages.prefixes, *pages.solution_prefixes, *pages.staff_prefixes)
        if path.lower().startswith(prefix)
    ]
    return [name for length, name in matches if length == max(matches)[0]]
