"""`coursepack referee FILE`: judges a captured run of RotLA."""

import argparse
import json

from autograder.rotla.captures import judge, parse
from autograder.text import counted, decode, printable
from coursepack.course import Course
from coursepack.errors import CourseError

LARGEST_FILE_MB = 8  # a game of 1,000 turns takes 2 MB as UTF-16


def run(course: Course, args: argparse.Namespace) -> int:
    name = printable(str(args.file))
    with args.file.open("rb") as file:
        data = file.read(LARGEST_FILE_MB * 2**20 + 1)
    if len(data) > LARGEST_FILE_MB * 2**20:
        raise CourseError(f"{name} is over {LARGEST_FILE_MB} MB, too large for a captured run")
    transcript = parse(decode(data), course.figures("rotla"))
    findings = judge(transcript)
    boards, runs = len(transcript.boards), len(transcript.runs)
    if args.json:
        violations = [{"rule": f.rule, "line": f.line, "message": f.message} for f in findings]
        print(json.dumps({"boards": boards, "runs": runs, "violations": violations}, indent=2))
    else:
        for finding in findings:
            print(f"{name}:{finding.line}: {finding.rule}: {finding.message}")
        totals = {"board": boards, "run": runs, "violation": len(findings)}
        print(", ".join(counted(number, noun) for noun, number in totals.items()))
    return 1 if findings else 0
