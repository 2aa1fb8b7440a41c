"""Texts for teams and students, built from named parts so that nothing for staff can slip in."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from autograder.lateness import clock
from autograder.report.results_json import from_results
from autograder.text import printable
from coursepack.config.times import show_time
from coursepack.gradebook.final import Final
from coursepack.gradebook.marked import TIME, MarkedClass
from coursepack.records.results import Entry
from coursepack.records.scores import automatic_points, line_column, report_names
from coursepack.records.tables import csv_bytes, label, read_number, show_number

LONGEST = 200_000  # characters
LIST = ".written"  # names the files that the next run may delete
MAIL_MERGE = "mail-merge.csv"
WORD_JOINER = "\u2060"  # keeps text from being a formula, as an apostrophe does, but does not show


def write_feedback(marked: MarkedClass, finals: Sequence[Final], course: str) -> tuple[Path, int]:
    """Write to each team that has its final scores. Returns the folder and the number of texts."""
    csv, entries = marked.results.csv, marked.results.entries
    folder = csv.with_name(f"{csv.stem}-feedback")
    folder.mkdir(exist_ok=True)
    teams: dict[str, list[Final]] = {name: [] for name in entries}
    for final in finals:
        teams.get(final.grade.submission, []).append(final)
    files = {
        name: f"{entry.kept.report or stem}.txt"
        for (name, entry), stem in zip(entries.items(), report_names(list(entries)), strict=True)
        if all(final.score is not None for final in teams[name])
    }
    earlier = (folder / LIST).read_text("utf-8").split() if (folder / LIST).exists() else []
    for stale in set(earlier) - set(files.values()):
        (folder / Path(stale).name).unlink(missing_ok=True)
    (folder / LIST).write_text("\n".join(files.values()), "utf-8")
    subject = f"Feedback on {marked.assignment.title} ({course})"
    mail = [["Name", "Email", "Subject", "Message"]]
    for name, file in files.items():
        entry, team = entries[name], teams[name]
        checks = list(_checks(marked, entry))
        shared = list(_lines(marked, entry, [*map(_unadjusted, team)] if team[1:] else team))
        # To every team, so that it gives away nobody's.
        if team[1:] and any(final.grade.adjustments for final in finals):
            shared.append("\nAny points for you alone are in your own message, and not here.")
        text = "\n".join(shared + checks)
        (folder / file).write_text(f"{printable(text, LONGEST)}\n", "utf-8")
        for final in team:
            text = "\n".join([*_lines(marked, entry, [final]), *checks])
            mail.append([final.grade.student.name, final.grade.student.email, subject, text])
    (folder / MAIL_MERGE).write_bytes(csv_bytes(mail, text_mark=WORD_JOINER))
    return folder, len(files)


def _unadjusted(final: Final) -> Final:
    """What teammates may see of a student's grade."""
    score = (final.grade.score or Decimal(0)) - sum(each.points for each in final.grade.adjustments)
    return replace(final, grade=replace(final.grade, score=score, adjustments=[]))


def _lines(marked: MarkedClass, entry: Entry, team: list[Final]) -> Iterator[str]:
    assignment, marks = marked.assignment, marked.marks[entry.name]
    yield assignment.title
    yield f"For: {', '.join(student.name or student.email for student in entry.students)}"
    if time := entry.records[0][TIME]:
        yield f"Handed in: {show_time(marked.times.read(time))}"
    if entry.kept.commit:
        yield f"Commit: {entry.kept.commit}"
    yield ""
    table = list(_points(marked, entry))
    if marks.adjustment:
        table.append(("Adjustment", _signed(marks.adjustment)))
    for points, reason in team[0].grade.adjustments:
        table.append(("Your own adjustment", f"{_signed(points)}  {reason}".strip()))
    table.append(("Total", _out_of(team[0].grade.score, assignment.points)))
    width = max(len(title) for title, _ in table)
    yield from (f"{title:{width}}  {points}" for title, points in table)
    yield ""
    endings = [_ending(final, assignment.points) for final in team]
    if len(set(endings)) == 1:
        yield endings[0]
    else:
        for final, ending in zip(team, endings, strict=True):
            yield f"{final.grade.student.name}: {ending}"
    if marks.comment:
        yield f"\nFrom the staff\n{textwrap.indent(marks.comment, '  ')}"


def _points(marked: MarkedClass, entry: Entry) -> Iterator[tuple[str, str]]:
    automatic, labels = automatic_points(marked.assignment), marked.results.table.header.labels
    for line in marked.assignment.rubric:
        if line.title in automatic:
            column = label(line_column(line.title, automatic[line.title]))
            cell = entry.records[0].row[labels.index(column)] if column in labels else ""
            yield f"{line.title}, by the checks", _out_of(read_number(cell), automatic[line.title])
        if line.staff:
            points = marked.marks[entry.name].shares[line.title]
            yield f"{line.title}, by the staff", _out_of(points, line.staff)


def _signed(points: Decimal) -> str:
    return f"{'+' if points > 0 else ''}{show_number(points)}"


def _out_of(points: Decimal | None, most: float) -> str:
    return f"{'?' if points is None else show_number(points)} of {most:g}"


def _ending(final: Final, points: float) -> str:
    score = f"Final score: {_out_of(final.score, points)}"
    if not final.seconds_late:
        return score
    cost = "there is no penalty" if final.per_cent == 0 else "it is too late to be accepted"
    if final.per_cent:
        cost = f"the late penalty is {final.per_cent:g}%"
    return f"Late by {clock(final.seconds_late)} (hours:minutes:seconds), so {cost}. {score}"


def _checks(marked: MarkedClass, entry: Entry) -> Iterator[str]:
    if marked.assignment.visibility == "hidden" or not (report := marked.results.report(entry)):
        return
    outcome, overruled = from_results(report), marked.marks[entry.name].overruled
    if outcome.refused:
        yield f"\nThe checks could not run\n{textwrap.indent(outcome.refused, '  ')}"
        return
    for check in outcome.causes:
        same = [other for other in outcome.failed if other.same_as == check.number]
        lost = sum(other.lost for other in same)
        back = sum(min(other.lost, float(overruled.get(other.number, 0))) for other in same)
        if back and back >= lost:
            yield f"\n{check.number} {check.title} (overruled by the staff: cost 0)"
            continue
        more = f", with the {len(same) - 1} other checks that it stopped" if len(same) > 1 else ""
        more += f", after the staff gave back {show_number(back)}" if back else ""
        yield f"\n{check.number} {check.title} (cost {show_number(lost - back)}{more})"
        yield textwrap.indent(check.text, "  ")
