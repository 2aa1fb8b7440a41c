"""`coursepack merge`: adds other markers' files to the marks file."""

import argparse
import sys

from coursepack.course import Course
from coursepack.marking.merge import MarkersFile, merge, offered_so_far
from coursepack.records.deductions import on_one_line
from coursepack.records.marks import MarksFile
from coursepack.records.results import read_results
from coursepack.system.terminal import one_line, section


def run(course: Course, args: argparse.Namespace) -> int:
    results = read_results(args.scores)
    _, assignment = results.find_assignment(course.config)
    file = MarksFile(args.scores, assignment, results.entries)
    file.check_columns()
    markers = [MarkersFile(path, file) for path in args.marks]  # all are read before any is added
    count = merge(results, file, markers)

    marks, offered = file.read(), offered_so_far(file)
    clashes = [
        f"{each.submission}, {each.column}: {on_one_line(each.now)} was kept, and "
        f"{each.source} has {on_one_line(each.saved)}"
        for each in file.replaced(marks)
        if each.source
    ]
    complete = sum(map(file.is_complete, marks.values()))
    print(f"Cells added to {file.path}: {count}. Teams marked: {complete} of {len(marks)}.")
    rows = [["", *(share.column for share in file.shares)]]
    rows += ([str(marker.path), *marker.means(offered)] for marker in markers)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if file.shares:
        print("\nMean mark (and how many)")
        for row in rows:
            print("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
    section("Clashes, to settle with `coursepack mark`", clashes)
    findings = [finding for marker in markers for finding in marker.findings]
    findings += (
        f"{name} was marked with other files than it has now"
        for name in sorted(results.changed_since_marked(file, marks))
    )
    for warning in findings + [remark for marker in markers for remark in marker.remarks]:
        print(one_line(warning, "warning: "), file=sys.stderr)
    return 1 if clashes or findings else 0
