"""`coursepack merge`: adds other markers' files to the marks file."""

import argparse
import sys

from coursepack.course import Course
from coursepack.marking.merge import MarkersFile, merge
from coursepack.records.marks import MarksFile
from coursepack.records.results import read_results
from coursepack.system.terminal import one_line, section


def run(course: Course, args: argparse.Namespace) -> int:
    results = read_results(args.scores)
    _, assignment = results.find_assignment(course.config)
    file = MarksFile(args.scores, assignment, results.entries)
    file.check_columns()
    markers = [MarkersFile(path, file) for path in args.marks]  # all are read before any is added
    count, clashes = merge(results, file, markers)

    marks = file.read()
    complete = sum(map(file.is_complete, marks.values()))
    print(f"Cells added to {file.path}: {count}. Teams marked: {complete} of {len(marks)}.")
    rows = [["", *(share.column for share in file.shares)]]
    rows += ([str(marker.path), *marker.means()] for marker in markers)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if file.shares:
        print("\nMean mark (and how many)")
        for row in rows:
            print("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
    section("Clashes", clashes)
    findings = [finding for marker in markers for finding in marker.findings]
    findings += (
        f"{name} was marked with other files than it has now"
        for name in sorted(results.changed_since_marked(file, marks))
    )
    unread = [f"{m.path}: the column {name!r} was not added" for m in markers for name in m.unread]
    for warning in findings + unread:
        print(one_line(warning, "warning: "), file=sys.stderr)
    return 1 if clashes or findings else 0
