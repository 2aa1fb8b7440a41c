"""A text for each team. It is built from named parts, so nothing for staff alone can slip in."""

import textwrap
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from autograder.lateness import clock
from autograder.report.outcome import Outcome
from autograder.report.results_json import from_results
from autograder.text import printable
from coursepack.config.times import show_time
from coursepack.gradebook.final import Final
from coursepack.gradebook.marked import TIME, MarkedClass
from coursepack.records.results import Entry
from coursepack.records.scores import automatic_points, line_column, report_names
from coursepack.records.tables import label, read_number, show_number

LONGEST = 200_000  # characters
LIST = ".written"  # names the files that the next run may delete


def write_feedback(marked: MarkedClass, finals: Sequence[Final]) -> tuple[Path, int]:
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
    for name, file in files.items():
        text = "\n".join(_lines(marked, entries[name], teams[name]))
        (folder / file).write_text(f"{printable(text, LONGEST)}\n", "utf-8")
    return folder, len(files)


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
        table.append(
            ("Adjustment", f"{'+' if marks.adjustment > 0 else ''}{show_number(marks.adjustment)}")
        )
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
    if assignment.visibility != "hidden" and (report := marked.results.report(entry)):
        yield from _checks(from_results(report))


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


def _checks(outcome: Outcome) -> Iterator[str]:
    if outcome.refused:
        yield f"\nThe checks could not run\n{textwrap.indent(outcome.refused, '  ')}"
        return
    for check in outcome.causes:
        same = [other for other in outcome.failed if other.same_as == check.number]
        lost = show_number(sum(other.lost for other in same))
        more = f", with the {len(same) - 1} other checks that it stopped" if len(same) > 1 else ""
        yield f"\n{check.number} {check.title} (cost {lost}{more})"
        yield textwrap.indent(check.text, "  ")
