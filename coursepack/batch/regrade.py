"""Sets a run beside the one before it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import tzinfo
from pathlib import Path

from autograder.report.outcome import Outcome
from autograder.report.results_json import from_results
from autograder.text import printable
from coursepack.batch.rows import ScoreRow
from coursepack.config.times import TimeReader
from coursepack.records.deductions import ADJUSTMENT, mark_of
from coursepack.records.marks import Mark
from coursepack.records.results import Index, Kept, Results, load_report
from coursepack.records.tables import LONGEST_CELL, read_number, show_number

MOST_RULES = 8


def to_keep(
    rows: Sequence[ScoreRow], earlier: Index | None, marks: Mapping[str, Mark]
) -> dict[str, Kept]:
    """Each submission's entry in the index, with the files that its marks were given for."""
    before = earlier.submissions if earlier else {}
    # One that is left out of this run may be back in the next, and its marks with it.
    kept = {
        name: Kept(
            "", old.fingerprint, old.marked_files, old.marked_digest, repository=old.repository
        )
        for name, old in before.items()
    }
    for row in rows:
        name, team = row.submission.name, row.submission.team
        old = before.get(name, Kept(""))
        kept[name] = new = Kept(row.submission.report, row.fingerprint or old.fingerprint)
        new.commit, new.flags = team.commit, row.flags
        new.repository = team.repository
        new.doubts = printable(" ".join(filter(None, [team.doubts, *row.left_out])), LONGEST_CELL)
        new.copy_is_whole = not row.left_out
        new.extensions = {s.email.casefold(): s.extension for s in team.students if s.extension}
        if not marks[name].is_blank:
            new.marked_digest = marks[name].digest
            # Marks that are new since the last run were given for that run's files.
            files = old.marked_files if old.marked_digest == new.marked_digest else old.fingerprint
            new.marked_files = files if name in before else new.fingerprint
    return kept


def moves(
    rows: Sequence[ScoreRow],
    earlier: Results,
    reports: Path,
    marks: Mapping[str, Mark],
    zone: tzinfo | None,
) -> Iterator[str]:
    """A line for each submission whose points or time moved, came or went."""
    for row in rows:
        name, now = row.submission.name, _shown(row.score, row.status)
        entry = earlier.entries.get(name)
        if entry is None:
            yield f"{_who(row)}: new, {now}"
            continue
        score = read_number(entry.records[0]["Score"])
        then = _shown(None if score is None else float(score), entry.status)
        rules, verdicts_differ = [], False
        if score is not None and row.score is not None and (report := earlier.report(entry)):
            old, new = map(from_results, (report, load_report(reports, row.submission.report)))
            verdicts_differ = _failed(old) != _failed(new)
            # By what was lost, since a new weight shifts what every check that passed earns.
            gains = _lost_by_rule(old)
            gains.subtract(_lost_by_rule(new))
            rules = [f"{rule} {cents / 100:+g}" for rule, cents in gains.items() if cents]
        if len(rules) > MOST_RULES:
            rules[MOST_RULES:] = [f"{len(rules) - MOST_RULES} more"]
        if then != now or verdicts_differ:
            changed = entry.kept.fingerprint not in ("", row.fingerprint) and row.fingerprint
            why = f" ({', '.join(rules)})" if rules else ""
            yield f"{_who(row)}: {then} to {now}{why}{', with other files' if changed else ''}"
            # It may have overruled the very check that has now given its points back.
            if read_number(adjustment := mark_of(marks[name].cells[ADJUSTMENT])):
                yield f"{_who(row)}: is its {ADJUSTMENT} of {adjustment} still meant?"
        times = entry.records[0]["Submission Time"], row.submission.team.submitted
        if _time_moved(*times, zone):
            yield f"{_who(row)}: handed in {times[1] or 'at no known time'}, and not {times[0]}"
    present = {row.submission.name for row in rows}
    yield from (f"{name}: no longer there" for name in earlier.entries if name not in present)


def _time_moved(then: str, now: str, zone: tzinfo | None) -> bool:
    read = TimeReader(zone).read
    try:
        return bool(then) and (not now or read(then) != read(now))
    except ValueError:  # as a spreadsheet wrote it
        return False


def _shown(score: float | None, status: str) -> str:
    return status.lower() if score is None else show_number(score)


def _who(row: ScoreRow) -> str:
    names = ", ".join(student.name for student in row.submission.team.students)
    return names if names == row.submission.name else f"{row.submission.name} ({names})"


def _failed(outcome: Outcome) -> set[str]:
    return {check.number for check in outcome.checks if not check.passed}


def _lost_by_rule(outcome: Outcome) -> Counter[str]:
    """In hundredths of a point."""
    cents: Counter[str] = Counter()
    for check in outcome.checks:
        cents[check.rule] += round((check.max_score - check.score) * 100)
    return cents
