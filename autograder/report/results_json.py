"""An outcome as Gradescope's results.json, and back."""

from dataclasses import asdict
from typing import Any

from autograder.faults import Failure
from autograder.report.outcome import CheckResult, LineResult, Outcome

AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def to_results(outcome: Outcome, visibility: str = "visible") -> dict[str, Any]:
    tests = [_test(check, visibility) for check in outcome.checks]
    if outcome.grader_fault and not tests:
        tests = [
            {"name": "The grader", "score": 0, "max_score": outcome.max_score, "status": "failed"}
        ]
    return AS_TEXT | {
        "score": outcome.score,
        "output": "\n\n".join(filter(None, [*outcome.notices, outcome.story])),
        "stdout_visibility": "hidden",
        "execution_time": outcome.seconds,
        "tests": tests,
        "extra_data": {
            "lines": [asdict(line) for line in outcome.lines],
            "grader_fault": outcome.grader_fault,
            "refused": outcome.refused,
            "several_solutions": outcome.several_solutions,
            "evidence": outcome.evidence,
            "flags": outcome.flags,
            "confinement_gap": outcome.confinement_gap,
        },
    }


def from_results(results: dict[str, Any]) -> Outcome:
    """What any release's results.json holds. Its failures have their words, and no exhibits."""
    extra = results["extra_data"]
    return Outcome(
        [_check(test) for test in results["tests"] if "extra_data" in test],
        [LineResult(**line) for line in extra["lines"]],
        [results["output"]] if results["output"] else [],
        extra["evidence"],
        extra.get("flags", []),
        extra["refused"],
        extra["grader_fault"],
        extra.get("confinement_gap"),
        results.get("execution_time", 0),
        several_solutions=extra.get("several_solutions", False),
    )


def _test(check: CheckResult, visibility: str) -> dict[str, Any]:
    extra = {"rule": check.rule, "line": check.line, "task": check.task, "same_as": check.same_as}
    if check.failure:
        extra |= {"turn": check.failure.turn, "piece": check.failure.piece}
    return {
        "number": check.number,
        "name": check.title,
        "score": check.score,
        "max_score": check.max_score,
        "status": "passed" if check.passed else "failed",
        "output": check.text,
        "visibility": visibility,
        "tags": [check.part, f"task {check.task}"],
        "extra_data": extra,
    }


def _check(test: dict[str, Any]) -> CheckResult:
    extra, failure = test["extra_data"], None
    if test["status"] != "passed":
        turn, piece = extra.get("turn"), extra.get("piece", "")
        failure = Failure(test["output"], rule=extra["rule"], turn=turn, piece=piece)
        failure.credit = test["score"] and test["score"] / test["max_score"]
    named = test["number"], test["name"], test["tags"][0], extra["task"], extra["line"]
    return CheckResult(*named, test["max_score"], failure, test["output"], extra["same_as"])
