"""A recorded game on a board, for the site's replay and for the page of a student's report."""

import json
from importlib.resources import files
from typing import Any

from autograder.faults import Crash, Failure
from autograder.rotla.figures import CENTRE, Figures
from autograder.rotla.record import Record
from autograder.rotla.referee.story import Passage, place_of, tell
from autograder.rotla.referee.verdict import Moment
from autograder.rotla.validation import reading
from autograder.text import printable

STYLE = (files(__name__) / "viewer.css").read_text(encoding="utf-8")
SCRIPT = (files(__name__) / "viewer.js").read_text(encoding="utf-8")
MARKUP = """<div class="viewer" data-search-exclude>\
<script type="application/json">{}</script><noscript>The board needs JavaScript.</noscript></div>"""


def game_markup(record: Record, figures: Figures) -> str:
    """HTML that STYLE and SCRIPT turn into a viewer, at the start of the game."""
    return _markup(_game(record, figures, list(tell(record, figures))))


def failure_markup(failure: Failure, rule: str) -> str:
    """A viewer at the step that broke the rule, or nothing if the failure has no game to show."""
    if not isinstance(at := failure.exhibit, Moment):
        return ""
    try:
        with reading([at.record]):
            passages = list(tell(at.record, at.figures))
            game = _game(at.record, at.figures, passages)
    except Crash:  # the submission forged the part of its record that the referee never read
        return ""
    verdict = printable(failure.message.partition("\n")[0], 600).replace("`", "")
    breach = {"at": place_of(at, passages), "allowed": at.allowed, "text": f"{rule}: {verdict}"}
    return _markup(game | {"breach": breach})


def _game(record: Record, figures: Figures, told: list[Passage]) -> dict[str, Any]:
    rooms = figures.map.level
    passages = [
        each._replace(lines=[printable(line, 600) for line in each.lines])._asdict()
        for each in told
    ]
    return {
        "kinds": [printable(kind, 40) for kind in record.kinds],
        "party": record.party,
        "levels": [[room for room in rooms if rooms[room] == n] for n in (0, *figures.map.levels)],
        "stairs": [room for room in rooms if figures.map.spot[room] == CENTRE],
        "passages": passages,
    }


def _markup(game: dict[str, Any]) -> str:
    # With no `<` in it, nothing that a submission names can end the script element.
    return MARKUP.format(json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"))
