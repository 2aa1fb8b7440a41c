"""Grades each submission in a process of its own, and saves its report."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from autograder.grading import grade
from autograder.report.results_json import from_results, to_results
from autograder.report.terminal import format_report
from autograder.settings import Settings
from autograder.submission import Refused
from coursepack.batch.copies import keep_copy
from coursepack.batch.rows import ScoreRow, score_row
from coursepack.batch.submissions import Submission
from coursepack.batch.trees import Tree, Unusable
from coursepack.batch.workers import Lost, run_all
from coursepack.records.scores import HANDED_IN, NOT_GRADED
from coursepack.system.signals import signals_held
from coursepack.system.terminal import progress


class Reply(msgspec.Struct):
    """What a worker sends back."""

    fingerprint: str = ""
    results: dict[str, Any] | None = None
    problem: str = ""  # why there are no results
    left_out: list[str] = []  # why files are not in the copy


def grade_all(
    settings: Settings | None, tree: Tree, submissions: list[Submission], draft: Path
) -> list[ScoreRow]:
    """Without settings, for an assignment that has no checks, the files are only copied."""
    done = {one.name: ScoreRow(one, NOT_GRADED, one.problem) for one in submissions if one.problem}
    usable = [submission for submission in submissions if not submission.problem]
    work = partial(_grade_one, settings, tree, draft)
    with progress(len(submissions), "Grading" if settings else "Listing") as show:
        with closing(run_all(work, usable, lambda: show(len(done)))) as finished:
            for submission, sent in finished:
                reply = (
                    Reply(problem=str(sent)) if isinstance(sent, Lost) else Reply(*json.loads(sent))
                )
                done[submission.name] = row = _record(submission, reply, draft)
                row.fingerprint, row.left_out = reply.fingerprint, reply.left_out
        show(len(done))
    return [done[submission.name] for submission in submissions]


def _grade_one(
    settings: Settings | None, tree: Tree, draft: Path, submission: Submission, scratch: Path
) -> bytes:
    """In a child."""
    reply = Reply()
    try:
        upload = tree.fetch(submission.place, scratch)
        document = submission.name if submission.is_document else ""
        try:
            copy = draft / f"{submission.report}.zip"
            reply.fingerprint, reply.left_out = keep_copy(upload, document, copy)
        except Refused as refusal:
            if not settings:  # else the grader refuses it too, in a report
                raise Unusable(str(refusal)) from None
        if settings:
            reply.results = to_results(grade(settings, upload), settings.visibility)
    except Unusable as error:
        reply.problem = str(error)
    except Exception as error:
        reply.problem = f"The grader failed: {error!r}"
    # By json, since msgspec refuses the lone surrogates that a file's name may have.
    return json.dumps(msgspec.structs.astuple(reply)).encode()


def _record(submission: Submission, reply: Reply, draft: Path) -> ScoreRow:
    if not reply.fingerprint:
        (draft / f"{submission.report}.zip").unlink(missing_ok=True)  # half a copy, if anything
    if reply.problem:
        return ScoreRow(submission, NOT_GRADED, reply.problem)
    if reply.results is None:
        return ScoreRow(submission, HANDED_IN, score=0)
    outcome = from_results(reply.results)
    with signals_held():
        (draft / f"{submission.report}.json").write_text(json.dumps(reply.results))
        text = f"{format_report(outcome, colour=False)}\n"
        (draft / f"{submission.report}.txt").write_text(text, "utf-8", "backslashreplace")
    return score_row(submission, outcome)
