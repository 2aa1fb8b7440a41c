"""`coursepack gradebook`: final grades, from batch's results or Gradescope's grades file."""

import argparse
import sys
from collections import Counter

from coursepack.course import Course
from coursepack.gradebook.adjustments import adjust, read_adjustments, with_adjustments
from coursepack.gradebook.canvas import canvas_import
from coursepack.gradebook.feedback import MAIL_MERGE, write_feedback
from coursepack.gradebook.final import ADDED, apply_policy, doubts
from coursepack.gradebook.grades import read_grades
from coursepack.gradebook.marked import MarkedClass, is_from_batch
from coursepack.records.extensions import read_extensions
from coursepack.records.tables import csv_bytes, label
from coursepack.system.terminal import one_line


def run(course: Course, args: argparse.Namespace) -> int:
    name, assignment = args.assignment, course.config.assignments[args.assignment]
    extensions = read_extensions(args.extensions, course.config, name)
    marked = MarkedClass(args.grades, name, assignment) if is_from_batch(args.grades) else None
    book = marked.book(extensions) if marked else read_grades(args.grades, assignment.points)
    for column in ADDED:
        if label(column) in book.header.labels:
            raise book.header.error(
                f"there is a column {column!r} already. Give batch's or Gradescope's own file."
            )
    adjustments = (
        read_adjustments(args.adjustments, course.config, name) if args.adjustments else {}
    )
    grades, unapplied = adjust(book.grades, adjustments)
    hours = extensions.hours
    finals = [apply_policy(one, hours.get(one.email), assignment.windows) for one in grades]
    rows = [book.header.cells + ADDED, *(final.grade.cells + final.cells for final in finals)]
    if args.adjustments:
        rows = with_adjustments(rows, grades)
    statuses = Counter(grade.status for grade in book.grades)
    counts = ", ".join(f"{count} {status}" for status, count in sorted(statuses.items()))
    done = [f"Rows: {counts or 'none'}."]
    remarks = [*extensions.remarks, *book.remarks, *doubts(grades, hours, assignment.points)]
    findings = [*extensions.unapplied({one.email for one in grades}), *unapplied, *book.findings]
    if args.canvas:
        canvas = canvas_import(args.canvas, finals, course.config, name)
        rows, remarks, findings = canvas.rows, remarks + canvas.remarks, findings + canvas.findings
        done.append(f"Students for Canvas's column {canvas.column}: {len(rows) - 1}.")
    if marked:
        if marked.file.shares and not marked.file.path.exists():  # as after the first release
            marked.file.add_rows()
            done.append(f"Made {marked.file.path}, for you to fill in.")
        folder, count = write_feedback(marked, finals, course.config.name)
        done.append(f"Feedback for {count} of {len(marked.marks)} submissions: {folder}")
        if lacking := sum(not one.email and one.score is not None for one in grades):
            remarks.append(f"{MAIL_MERGE} has no address for {lacking} of its students")

    sys.stdout.buffer.write(csv_bytes(rows))
    sys.stdout.buffer.flush()
    for line in [*done, *(f"warning: {warning}" for warning in remarks + findings)]:
        print(one_line(line, ""), file=sys.stderr)
    return 1 if findings else 0
