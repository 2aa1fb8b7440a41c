"""`coursepack mark`: the marking page."""

import argparse
import logging
import socket
from contextlib import closing, suppress

from werkzeug.serving import make_server

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.marking.app import make_app
from coursepack.marking.session import MarkingSession
from coursepack.uploads.ocr import NO_OCR, ocr_version

HOST = "127.0.0.1"


def run(course: Course, args: argparse.Namespace) -> int:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    marking = closing(MarkingSession(course, args.scores, args.part))
    with marking as session, _listen(args.port) as listener:
        teams, marks_file = session.class_list().teams, session.class_list().marks_file
        left = len(session.progress().unmarked & {team.entry.name for team in teams.values()})
        part = " in part {}/{}".format(*args.part) if args.part[1] > 1 else ""
        if not teams:
            raise CourseError(f"{args.scores} has no submissions{part}")
        app = make_app(session)
        server = make_server(HOST, args.port, app, threaded=True, fd=listener.fileno())
        print(f"{session.assignment.title}: {left} of {len(teams)} left to mark{part}.")
        if session.has_diagram and not ocr_version():
            print(f"Pictures are shown but not read: {NO_OCR}.")
        print(f"Marks are saved to {marks_file.path} as you type. Ctrl-C stops the page.")
        print(f"Open http://{HOST}:{listener.getsockname()[1]}/", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise CourseError(
            f"cannot use port {port} ({error}). Choose another with --port."
        ) from None
