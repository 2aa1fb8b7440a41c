"""Shares out the points, and puts each failure into words."""

import textwrap

from autograder.faults import Case, CrashCount
from autograder.report.outcome import GRADER_FAULT, CheckResult, LineResult, Outcome
from autograder.runner import Check
from autograder.settings import Settings
from autograder.text import printable

MESSAGE_LIMIT = 6_000
FUNCTIONS_NAMED = 3
DO_NOTHING = (
    "A piece that does nothing there costs less than one that crashes. It breaks a rule either "
    "way, but your games finish, so your output earns its points."
)


def score(settings: Settings, checks: list[Check]) -> Outcome:
    cents = _cents(settings, checks)
    line_of = {part: line.title for line in settings.rubric for part in line.automatic}
    selected, results = [check for check in checks if check.selected], []
    # A cause is explained under the rule that it breaks, and not under one that it only hinders.
    ordered = sorted(
        selected, key=lambda check: not check.failure or check.failure.rule != check.rule
    )
    first_with = {check.failure.cause: check.number for check in reversed(ordered) if check.failure}
    for check in selected:
        cause = check.failure.cause if check.failure else ""
        same_as = first_with[cause] if cause else check.number
        text = _explain(settings, check, same_as)
        named = check.number, check.title, check.part, check.task, line_of[check.part]
        results.append(CheckResult(*named, cents[check.number] / 100, check.failure, text, same_as))
    lines = [
        LineResult(
            line.title,
            round(sum(each.score for each in results if each.part in line.automatic), 2),
            round(sum(each.max_score for each in results if each.part in line.automatic), 2),
            line.staff,
        )
        for line in settings.rubric
    ]
    broken = any(check.selected and check.grader_fault for check in checks)
    return Outcome(results, lines, [GRADER_FAULT] if broken else [], grader_fault=broken)


def about_the_worst_crash(counts: list[CrashCount], outcome: Outcome) -> list[str]:
    """The notice that leads a report, if crashes stop games."""
    if not counts:
        return []
    (crash, stopped, played, unit), *others = sorted(counts, key=lambda c: -c.stopped / c.played)
    if crash.is_unwritten and not crash.piece:  # earlier tasks may have more to write first
        return []
    causes = {each.crash.cause for each in counts}
    lost = sum(c.lost for c in outcome.failed if c.failure and c.failure.cause in causes)
    if not lost:  # as in the replay of one check
        return []
    more = " With your other crashes, that" if others else " That"
    what, actor = crash.message.partition("\n")[0], f"while the {crash.piece} was acting: "
    what = actor + what.removeprefix(actor) if crash.piece else what
    lines = [
        f"Fix this first. It stops {stopped:,} of {played:,} {unit} "
        f"({stopped / played:.1%}).{more} holds back {lost:.2f} points.",
        what[:1].upper() + what[1:],
        *map(str, crash.source if crash.fatal else crash.source[-1:]),  # a hang has no one line
        *([DO_NOTHING] if crash.piece else []),
    ]
    return [printable("\n".join(lines), MESSAGE_LIMIT)]


def grader_failure(settings: Settings | None, reason: str) -> Outcome:
    """The outcome when not even the list of checks could be had."""
    rubric = settings.rubric if settings else []
    lines = [LineResult(line.title, 0, line.maximum, line.staff) for line in rubric]
    return Outcome([], lines, [GRADER_FAULT, printable(reason, MESSAGE_LIMIT)], grader_fault=True)


def _cents(settings: Settings, checks: list[Check]) -> dict[str, int]:
    """Each part's points, shared out by weight in hundredths that add up exactly."""
    cents = {}
    for part, points in (pair for line in settings.rubric for pair in line.automatic.items()):
        members = [check for check in checks if check.part == part]
        total, so_far, given = sum(check.weight for check in members), 0.0, 0
        for check in members:
            so_far += check.weight
            cents[check.number] = round(points * 100 * so_far / total) - given
            given += cents[check.number]
    return cents


def _explain(settings: Settings, check: Check, same_as: str) -> str:
    if check.failure is None:
        return ""
    message = printable(check.failure.message, MESSAGE_LIMIT)
    if check.grader_fault:
        return f"{GRADER_FAULT}\n\n{message}"
    if check.failure.credit:
        held = f"This check found nothing wrong, but {check.failure.message}"
        return printable(held + ("" if same_as == check.number else f" See {same_as}."), 2000)
    if same_as != check.number:
        return f"Stopped by the same problem as {same_as}."
    parts = [f"{check.rule}: {message}"]
    if trace := check.failure.trace:
        places = [f"  {f.file}, line {f.first}, in {f.name}" for f in trace.lines][:FUNCTIONS_NAMED]
        parts.append("\n".join([f"Among your code that ran {trace.when}:", *places]))
    if rule := settings.rules.get(check.rule):
        quoted = rule.quote(check.failure.requirement)
        parts.append(textwrap.fill(f"The rule: {quoted}", 96) + f"\n{rule.url}")
    verb = "Replay" if check.failure.case else "Check again"
    return "\n\n".join([*parts, f"{verb}: {command_to_repeat(check.number, check.failure.case)}"])


def command_to_repeat(number: str, case: Case | None) -> str:
    if not case:
        return f"python check.py {number}"
    index = "all" if case.index is None else case.index
    return f"python check.py --replay {number}:{case.batch}:{index}:{case.seed}"
