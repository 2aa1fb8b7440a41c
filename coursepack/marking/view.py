"""Gathers what the templates of a team's page need."""

import platform
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

from autograder.report.results_json import from_results
from autograder.rotla.diagram import compare
from autograder.rotla.diagram.model import Drawing
from coursepack.marking.desk import OVERRULED, Desk, Team
from coursepack.marking.dossier import Dossier
from coursepack.marking.flags import SAME_GAME
from coursepack.marking.reading import is_quick
from coursepack.marking.veil import Veil
from coursepack.records.scores import GRADED

# The tab on which a rubric line is judged, by the parts that it has automatic points for.
TABS = {"design": "comments", "readme": "readme", "diagram": "diagram"}
# In a refusal. The page has its own list.
LIST_OF_FILES = re.compile(r" The upload holds:(.* more characters\]|( '[^']*')*( and \S+ more)?)")


@dataclass(frozen=True)
class Findings:
    """The diagram against the code."""

    comparison: compare.DiagramComparison
    verdicts: list[tuple[Drawing, str]]
    pending: bool  # OCR is still at work


def team_page(desk: Desk, team: Team, hide_names: bool, wait_for_ocr: bool) -> dict[str, Any]:
    roll = desk.roll()
    dossier = desk.dossier(team).result()
    findings = _findings(desk, dossier, wait_for_ocr) if desk.name == "rotla" else None
    flags = [flag for flag in team.entry.flags.split("; ") if flag]
    if findings and not findings.pending and dossier.study.drawings and team.entry.status == GRADED:
        others = [flag for flag in flags if not flag.startswith(compare.FLAG_START)]
        flags = findings.comparison.flags + others
    report = roll.results.report(team.entry)
    teams = list(roll.teams.values())
    if hide_names:
        numbers = {other.entry.name: f"Team {other.number}" for other in teams}
        flags = [_by_number(flag, numbers) for flag in flags]
    return {
        "desk": desk,
        "file": roll.file,
        "team": team,
        "teams": teams,
        "title": (lambda each: f"Team {each.number}") if hide_names else (lambda each: each.names),
        "hide_names": hide_names,
        "veil": _veil(team, dossier, hide_names),
        "dossier": dossier,
        "work": dossier.study.work,
        "findings": findings,
        "compare": compare,
        "flags": flags,
        "note": LIST_OF_FILES.sub("", team.entry.note),
        "outcome": from_results(report) if report else None,
        "overruled": OVERRULED,
        "python": platform.python_version(),
        "tab_of": {line.title: _tab(line.automatic) for line in desk.assignment.rubric},
        "state": state(desk, team),
    }


def state(desk: Desk, team: Team) -> dict[str, Any]:
    """What the page's script keeps up to date."""
    standing, teams = desk.standing(), list(desk.roll().teams.values())
    name = team.entry.name
    return {
        "cells": standing.marks[name].cells,
        "files": team.entry.kept.fingerprint,
        "changed": name in standing.changed,
        "undone": standing.undone.get(name, {}),
        "undone_elsewhere": [each.key for each in teams if each.entry.name in standing.undone],
        "unmarked": [each.key for each in teams if each.entry.name in standing.unmarked],
        "phrases": standing.phrases,
    }


def next_unmarked(desk: Desk, after: Team | None) -> Team | None:
    teams, unmarked = list(desk.roll().teams.values()), desk.standing().unmarked
    start = after.number if after else 0
    ahead = (team for team in teams[start:] + teams[:start] if team != after)
    return next((team for team in ahead if team.entry.name in unmarked), None)


def _tab(parts: Iterable[str]) -> str:
    return next((TABS[part] for part in parts if part in TABS), "")


def _findings(desk: Desk, dossier: Dossier, wait_for_ocr: bool) -> Findings:
    assert desk.settings
    pictures = dossier.study.pictures
    readings = {path: desk.picture(path, data) for path, data in pictures.items()}
    read = {
        path: reading.result()
        for path, reading in readings.items()
        if wait_for_ocr or reading.done() or is_quick(pictures[path])
    }
    comparison, drawings = dossier.study.compare(desk.settings, read)
    verdicts = list(zip(drawings, comparison.verdicts, strict=True))
    return Findings(comparison, verdicts, pending=len(read) < len(readings))


def _veil(team: Team, dossier: Dossier, hide_names: bool) -> Callable[[object], Markup]:
    hide = Veil(team.entry, dossier.study.work.team) if hide_names else str
    return lambda content: Markup(hide(str(escape(content))))


def _by_number(flag: str, numbers: dict[str, str]) -> str:
    if not flag.startswith(SAME_GAME) or flag.endswith("the site's"):
        return flag
    names = re.split(r", | and (?=\d+ more$)", flag.removeprefix(SAME_GAME))
    return SAME_GAME + ", ".join(numbers.get(name, "another") for name in names)
