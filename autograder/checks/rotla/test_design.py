"""H1 to H3: the design."""

from typing import Any

from autograder.checks import check, require
from autograder.documents.comments import Comment, by_term
from autograder.faults import Crash
from autograder.lab import Lab
from autograder.rotla import names
from autograder.rotla.captures import parse
from autograder.rotla.play.games import Games
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.review.flags import review_code
from autograder.rotla.rules import OWN_RULE

MAIN_STATEMENTS = 60
GAME_METHODS = {"take_turn", "move_to", "roll"}
CLASSES = {"classes": {str: {"bases": [str], "defines": [str]}}}


def surveyed(games: Games) -> dict[str, Any]:
    if isinstance(games.survey, Crash):
        raise games.survey
    return games.survey


@check("H1", "design", task=9, share=2)
def test_oo_terms(lab: Lab, games: Games, verdicts: Verdicts) -> None:
    """Comments point out each of the six OO terms"""
    survey = surveyed(games)
    review_code(lab, survey)
    # Structure earns points only in a program that plays. Staff get the evidence regardless.
    verdicts.require_play()
    found = by_term(Comment(*each) for each in survey["comments"])
    missing = [term for term, comments in found.items() if not comments]
    require(not missing, f"expected a comment or docstring that points out: {', '.join(missing)}.")


@check("H2", "design", task=9, share=1)
def test_hierarchies(games: Games, verdicts: Verdicts) -> None:
    """Adventurers and Creatures are two hierarchies, with the special behaviour in subclasses"""
    verdicts.require_play()
    classes = games.ask("set_up", CLASSES, 0, detail=True)["classes"]
    idle = surveyed(games)["idle_overrides"]
    for kind in (*names.ADVENTURERS, *names.CREATURES):
        require(kind in classes, f"expected the game to have a piece of class {kind}.")
        require(
            any(f"{kind}.{member}" not in idle for member in classes[kind]["defines"])
            or verdicts.broke(OWN_RULE[kind]),  # then that rule has lost the point
            f"expected class {kind} to hold its special behaviour, but it adds nothing.",
        )
    for family, others in (
        (names.ADVENTURERS, names.CREATURES),
        (names.CREATURES, names.ADVENTURERS),
    ):
        shared = set.intersection(*({*classes[kind]["bases"]} for kind in family))
        own = shared.difference(*(classes[kind]["bases"] for kind in others))
        require(own, f"expected {', '.join(family)} to share a base class of their own.")


@check("H3", "design", task=9, share=1)
def test_thin_main(lab: Lab, games: Games, verdicts: Verdicts) -> None:
    """main holds no significant logic, and importing plays no game"""
    verdicts.require_play()
    if lab.remote.import_crashes:
        raise lab.remote.import_crashes[0]
    imported = parse(lab.remote.import_output, games.term)
    require(
        not (imported.boards or imported.runs or imported.ending),
        "a game was played while your modules were being imported. Code that plays belongs under "
        '`if __name__ == "__main__":`.',
    )
    main = surveyed(games)["main"]
    require(
        main and main["statements"],
        "expected rotla/__main__.py to hold a program that Python can read.",
    )
    require(not main["unwritten"], "`main` in rotla/__main__.py is not written yet.")
    size = main["statements"]
    require(
        size <= MAIN_STATEMENTS,
        f"expected at most {MAIN_STATEMENTS} statements in __main__.py, not {size}.",
    )
    for method in sorted(GAME_METHODS.intersection(main["calls"])):
        require(False, f"__main__.py calls `{method}`. Expected the engine to run the game.")
