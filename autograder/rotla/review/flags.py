"""Raises the flags on one submission's code and captured game."""

from typing import Any

from autograder.documents.comments import Comment, by_term
from autograder.documents.kinds import Question
from autograder.documents.review import review_comments
from autograder.lab import Lab
from autograder.rotla.review import games


def review_code(lab: Lab, survey: dict[str, Any]) -> None:
    review_comments(lab, "OO comments", by_term(Comment(*each) for each in survey["comments"]))
    lab.evidence["Classes in the code"] = [
        f"{name.removesuffix('()')}: {file}, line {line}" for file, line, name in survey["classes"]
    ]
    for question in (Question(*each) for each in survey["questions"][:5]):
        lab.flags.append(
            f"{question.asker} asks which kind it is ({question.file}, line {question.line})"
        )


def review_game(lab: Lab, text: str) -> None:
    if fingerprint := games.game_fingerprint(text):
        lab.evidence[games.HEADING] = [fingerprint]
        if fingerprint == lab.settings.site_game:
            lab.flags.append("captured game is the same as the site's")
