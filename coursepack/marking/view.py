"""Gathers what the templates of a team's page need."""

import platform
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from markupsafe import Markup, escape

from autograder.diagram import compare
from autograder.report.outcome import Outcome
from autograder.report.results_json import from_results
from coursepack.marking.anonymise import Anonymiser
from coursepack.marking.session import ListedTeam, MarkingSession
from coursepack.records.deductions import COMMENT
from coursepack.records.flags import Flag, same_game_flag, with_diagram_flags
from coursepack.records.results import Entry
from coursepack.records.scores import GRADED, refusal_note
from coursepack.uploads.contents import Upload
from coursepack.uploads.ocr import is_quick

# The tab on which a rubric line is judged, by the parts that it has automatic points for.
TABS = {"design": "comments", "comments": "comments", "readme": "readme", "diagram": "diagram"}


@dataclass(frozen=True)
class Findings:
    """The result of comparing the team's diagram with its code."""

    comparison: compare.DiagramComparison
    pending: bool  # OCR is still at work


def team_page(
    session: MarkingSession, team: ListedTeam, hide_names: bool, wait_for_ocr: bool
) -> dict[str, Any]:
    class_list, rendered = session.class_list(), session.rendered(team).result()
    upload, teams = rendered.upload, list(class_list.teams.values())
    findings = _findings(session, upload, wait_for_ocr) if session.has_diagram else None
    flags = team.entry.flags
    # OCR may have been installed since batch ran, so the page's own comparison is the newer.
    if findings and not findings.pending and upload.drawings and team.entry.status == GRADED:
        flags = with_diagram_flags(flags, findings.comparison.flags)
    report = class_list.results.report(team.entry)
    outcome = from_results(report) if report else None
    classes = (box.name for box in upload.parsed.code.classes)
    anonymiser = Anonymiser(team.entry, upload.team_section, classes)
    hide = anonymiser.markup if hide_names else str
    # A comment with a name in it cannot be edited while the name is hidden.
    values = state(session, team, hide_names)
    comment = values["cells"][COMMENT]
    hidden_comment = anonymiser.text(comment) if hide_names else comment
    values["cells"] = values["cells"] | {COMMENT: hidden_comment}
    title = partial(_title, hide_names=hide_names)
    return {
        "session": session,
        "marks_file": class_list.marks_file,
        "team": team,
        "teams": teams,
        "title": title,
        "hide_names": hide_names,
        "anonymise": lambda content: Markup(hide(str(escape(content)))),
        "rendered": rendered,
        "upload": upload,
        "findings": findings,
        "flags": [_with_titles(flag, class_list.everyone, title) for flag in flags],
        "note": _note(team.entry.note, outcome).replace(team.entry.doubts, "").strip(),
        "missing": partial(_missing, team.entry, upload),
        "outcome": outcome,
        "python": platform.python_version(),
        "tab_of": {line.title: _tab(line.automatic) for line in session.assignment.rubric},
        "state": values,
        "comment_is_hidden": hidden_comment != comment,
    }


def state(session: MarkingSession, team: ListedTeam, hide_names: bool) -> dict[str, Any]:
    """What the page's script keeps up to date."""
    progress, teams = session.progress(), list(session.class_list().teams.values())
    name, listed = team.entry.name, {each.entry.name: each for each in teams}

    def shown(owner: ListedTeam, column: str, value: str) -> str:
        return owner.hide(value) if hide_names and column == COMMENT else value

    replaced = [
        {
            "team": other.key,
            "column": each.column,
            "source": each.source,
            "saved": shown(other, each.column, each.saved),
            "now": shown(other, each.column, each.now),
        }
        for each in progress.replaced
        if (other := listed.get(each.submission))
    ]
    return {
        "cells": progress.marks[name].cells,
        "files": team.entry.kept.fingerprint,
        "changed": name in progress.changed,
        "replaced": replaced,
        "lacking": {
            share.column: sum(not progress.marks[each].cells[share.column] for each in listed)
            for share in session.class_list().marks_file.shares
        },
        "unmarked": [each.key for each in teams if each.entry.name in progress.unmarked],
        "phrases": progress.phrases,
    }


def _title(team: ListedTeam, hide_names: bool) -> str:
    return f"Team {team.number}" if hide_names else team.names


def _missing(entry: Entry, upload: Upload, what: str) -> str:
    """What to say in place of something that is not there. Batch's copy may lack it."""
    if upload.problems or entry.kept.copy_is_whole is False:
        return f"No {what} can be shown. The notice beside the marks says what was left out."
    if entry.kept.copy_is_whole is None:
        return (
            f"No {what} is among the files that were kept. Run batch again to see if any was not."
        )
    return f"No {what} was handed in."


def _tab(parts: Iterable[str]) -> str:
    return next((TABS[part] for part in parts if part in TABS), "")


def _findings(session: MarkingSession, upload: Upload, wait_for_ocr: bool) -> Findings:
    assert session.settings
    pictures = upload.pictures
    readings = {path: session.picture(path, data) for path, data in pictures.items()}
    read = {
        path: reading.result()
        for path, reading in readings.items()
        if wait_for_ocr or reading.done() or is_quick(pictures[path])
    }
    drawings = upload.drawings_with(read)
    comparison = compare.compare(upload.parsed.code, drawings, session.settings)
    return Findings(comparison, pending=len(read) < len(readings))


def _with_titles(
    flag: Flag, teams: dict[str, ListedTeam], title: Callable[[ListedTeam], str]
) -> Flag:
    """The flag, with other teams called what the list of teams calls them."""
    if not flag.same_game_as:
        return flag
    names = [title(teams[name]) if name in teams else "another" for name in flag.same_game_as]
    return same_game_flag(names, flag.unnamed)


def _note(note: str, outcome: Outcome | None) -> str:
    """Cuts a refusal to its first line. The rest lists the files, as the Source tab does."""
    if not (outcome and outcome.refused):
        return note
    reason = outcome.refused.partition("\n")[0]
    return note.replace(refusal_note(outcome.refused), refusal_note(reason))
