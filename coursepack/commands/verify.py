"""`coursepack verify`: grade the right solutions, the starters and the wrong ones in full."""

import argparse
import random
import textwrap
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import NamedTuple

from autograder.report.outcome import GRADER_FAULT, Outcome
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate.checks import rules_off_the_page
from coursepack.generate.freshness import require_fresh
from coursepack.generate.settings import make_settings
from coursepack.verification.mistakes import mistakes
from coursepack.verification.specimens import (
    Specimen,
    correct_solutions,
    failed_checks,
    planted_faults,
    variants,
    wrong_figures,
)


class Row(NamedTuple):
    as_it_should_be: bool
    rule: str
    name: str
    outcome: str
    rules_lost: int = 0
    advice: str = ""


def run(course: Course, args: argparse.Namespace) -> int:
    require_fresh(course)
    rows = []
    pool = ProcessPoolExecutor()
    try:
        for assignment in [args.assignment] if args.assignment else course.programs:
            print(f"\n{'':6}{'rule':5}{assignment:58}{'score':>5}  checks that failed")
            for row in _rows(course, assignment, pool, args.sample):
                verdict = "ok" if row.as_it_should_be else "WRONG"
                print(f"{verdict:6}{row.rule:5}{row.name:58}{row.outcome}", flush=True)
                if row.advice and not row.as_it_should_be:
                    print(textwrap.indent(row.advice, " " * 8))
                rows.append(row)
    finally:
        pool.shutdown(cancel_futures=True)
    right, wrong_ones = sum(row.as_it_should_be for row in rows), [row for row in rows if row.rule]
    alone = sum(row.rules_lost == 1 for row in wrong_ones)
    print()
    if wrong_ones:
        print(f"{alone} of the {len(wrong_ones)} wrong solutions lost just one rule.")
    print(f"{right} of {len(rows)} were graded as they should be.")
    return int(right < len(rows))


def _rows(course: Course, assignment: str, pool: Executor, sample: int | None) -> Iterator[Row]:
    settings, reference = make_settings(course, assignment), course.reference(assignment)
    remedies = [remedy for _, remedy in rules_off_the_page(course, assignment)]
    yield Row(not remedies, "", "each check's rule is on the page", "", advice="\n".join(remedies))
    if assignment in course.added_programs:
        found = "\n".join(mistakes(course, assignment))
        yield Row(not found, "", "each check runs, and the starter is whole", "", advice=found)
    edited = [
        Specimen(f"variant: {v.name}", reference, "", v.edits) for v in variants(course, assignment)
    ]
    edited += [
        Specimen(f.name, reference, f.rule, f.edits) for f in planted_faults(course, assignment)
    ]
    if sample is not None:
        chance = random.Random(repr(settings.figures))
        chosen = chance.sample(range(len(edited)), min(max(sample, 0), len(edited)))
        edited = [edited[index] for index in sorted(chosen)]
    solutions = [
        Specimen("the reference" if path == reference else f"correct solution: {path.name}", path)
        for path in correct_solutions(course, assignment)
    ]
    starter = pool.submit(Specimen("the starter", course.starter(assignment)).grade, settings)
    specimens = [*solutions, *edited, *wrong_figures(course, assignment)]
    jobs = [pool.submit(specimen.grade, settings) for specimen in specimens]
    empty = starter.result()
    yield Row(
        not (empty.grader_fault or empty.score),
        "",
        "the starter",
        f"{empty.score:5g}",
        advice=_about_the_starter(empty),
    )
    for specimen, job in zip(specimens, jobs, strict=True):
        try:
            outcome = job.result()
        except CourseError as error:
            yield Row(False, specimen.rule, specimen.name, f"no longer fits the reference: {error}")
            continue
        broken = " (the grader itself failed)" if outcome.grader_fault else ""
        text = f"{outcome.score:5g}  {' '.join(failed_checks(outcome))}{broken}"
        lost = len({check.rule for check in outcome.failed})
        advice = _first_failure(outcome)
        if specimen.rule and not outcome.grader_fault:
            advice = f"No check of {specimen.rule} caught this. Add one, or mend the fault's rule."
        yield Row(
            specimen.is_graded_rightly(outcome), specimen.rule, specimen.name, text, lost, advice
        )


def _about_the_starter(outcome: Outcome) -> str:
    if outcome.grader_fault:
        return _first_failure(outcome)
    passed = ", ".join(check.number for check in outcome.checks if check.score)
    return f"It passes {passed}. Each check must also use something that students write."


def _first_failure(outcome: Outcome) -> str:
    """Or the grader's own fault, which is most often a mistake in a check."""
    failed = sorted(outcome.causes, key=lambda check: not check.text.startswith(GRADER_FAULT))
    if not failed or outcome.refused:
        return outcome.notices[-1] if outcome.notices else ""
    text = failed[0].text.removeprefix(GRADER_FAULT).strip()
    return f"{failed[0].number}: {failed[0].title}\n{text}"
