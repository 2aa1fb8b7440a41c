"""The marking page's routes. They refuse other sites, and let no student's file run a script."""

from pathlib import PurePosixPath
from typing import Any

import flask
import jinja2
import msgspec
from flask import abort, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from autograder.text import decode, printable
from coursepack.errors import CourseError
from coursepack.marking import view
from coursepack.marking.session import ListedTeam, MarkingSession
from coursepack.records.marks import BadMark, Change, Conflict
from coursepack.records.results import OTHER_FILES
from coursepack.uploads import pictures
from coursepack.uploads.contents import read_file
from coursepack.uploads.isolation import SECONDS, ReadFailed, isolated

PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# For a student's file that is opened by its own address.
FILE_POLICY = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
)
LONGEST_TEXT = 20_000

routes = flask.Blueprint("marking", __name__)


class SaveRequest(msgspec.Struct):
    cells: dict[str, str]  # the new values, by column
    seen: dict[str, str]  # the values that they replace, which reveal a conflict
    files: str  # the fingerprint of what the page was showing


def make_app(session: MarkingSession) -> flask.Flask:
    app = flask.Flask(__name__)
    # TRUSTED_HOSTS stops another site from reading the page by pointing its own name at 127.0.0.1.
    app.config.update(
        SESSION=session, TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=2**20
    )
    app.jinja_options = {
        "undefined": jinja2.StrictUndefined,
        "finalize": lambda value: printable(value, LONGEST_TEXT) if type(value) is str else value,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.register_blueprint(routes)
    return app


def _session() -> MarkingSession:
    session: MarkingSession = flask.current_app.config["SESSION"]
    return session


def _team(key: str) -> ListedTeam:
    return _session().class_list().teams.get(key) or abort(404, "This class has no such team.")


def _hides_names() -> bool:
    return request.cookies.get("hide_names") == "1"


@routes.before_app_request
def refuse_other_pages() -> None:
    """Another site may link to the page, but may not fetch from it or post to it."""
    follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    site = request.headers.get("Sec-Fetch-Site", "none")
    foreign = site not in ("same-origin", "none") and not follows_link
    if foreign or request.origin not in (None, request.host_url.rstrip("/")):
        abort(403)


@routes.after_app_request
def protect(response: flask.Response) -> flask.Response:
    response.headers.setdefault("Content-Security-Policy", PAGE_POLICY)
    response.headers["Cache-Control"] = (
        "max-age=600" if request.endpoint == "static" else "no-store"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    return response


@routes.app_errorhandler(CourseError)
@routes.app_errorhandler(OSError)
@routes.app_errorhandler(ReadFailed)
def explain(error: Exception) -> ResponseReturnValue:
    """Reports a file that cannot be read or written, such as one that a spreadsheet has locked."""
    if request.endpoint in ("marking.save", "marking.marks", "marking.settle"):
        return jsonify(problem=str(error)), 503
    return render_template("problem.html", problem=str(error)), 503


@routes.get("/")
def start() -> ResponseReturnValue:
    first = _session().next_unmarked(None) or next(iter(_session().class_list().teams.values()))
    return redirect(f"/team/{first.key}/")


@routes.get("/team/<key>/")
def page(key: str) -> ResponseReturnValue:
    session, team = _session(), _team(key)
    values = view.team_page(session, team, _hides_names(), wait_for_ocr="read" in request.args)
    html = render_template("team.html", **values)
    teams = values["teams"]
    for likely in (session.next_unmarked(team), teams[(teams.index(team) + 1) % len(teams)]):
        if likely:
            session.prepare(likely)
    return html


@routes.get("/team/<key>/marks")
def marks(key: str) -> ResponseReturnValue:
    return jsonify(view.state(_session(), _team(key), _hides_names()))


@routes.post("/team/<key>/marks")
def save(key: str) -> ResponseReturnValue:
    session, team = _session(), _team(key)
    if not request.is_json:  # a browser lets another site post a form, but not JSON
        abort(415)
    status, problem = 200, ""
    try:
        change = msgspec.json.decode(request.data, type=SaveRequest)
        session.class_list().marks_file.save(
            team.entry.name, change.cells, change.seen, change.files
        )
    except Conflict as conflict:
        status, problem = 409, str(conflict)
    except (BadMark, msgspec.DecodeError) as error:
        status, problem = 422, str(error)
    return jsonify(view.state(session, team, _hides_names()) | {"problem": problem}), status


@routes.post("/team/<key>/replaced")
def settle(key: str) -> ResponseReturnValue:
    """Restores what was saved, or records that the value in the file is meant."""
    session, name, choice = _session(), _team(key).entry.name, request.get_json()
    file = session.class_list().marks_file
    with file.lock:
        progress = session.progress()
        # The choice is about one cell, and does not say that the marks fit the team's new files.
        files = OTHER_FILES if name in progress.changed else ""
        for each in progress.replaced:
            if (each.submission, each.column, each.source) == (
                name,
                choice["column"],
                choice.get("source", ""),
            ):
                value = each.saved if choice["restore"] else each.now
                file.save_all([Change(name, {each.column: value}, files)])
    return jsonify({})


@routes.get("/team/<key>/picture/<int:file_number>/<int:page_number>")
def picture(key: str, file_number: int, page_number: int) -> ResponseReturnValue:
    files = _session().rendered(_team(key)).result().viewer_files
    pages = _item(files, file_number).pages or abort(404)
    data = _item(pages.pictures, page_number)
    quarters = request.args.get("turn", 0, int) % 4
    if quarters and pages.media_type == "image/jpeg":
        data = pictures.turned(data, quarters)
    return data, {"Content-Type": pages.media_type, "Content-Security-Policy": FILE_POLICY}


@routes.get("/team/<key>/file/<int:number>")
def file(key: str, number: int) -> ResponseReturnValue:
    session, team = _session(), _team(key)
    path = _item(session.rendered(team).result().upload.files, number)
    copy = session.class_list().results.files(team.entry) or abort(404)
    data = isolated(SECONDS, read_file, copy, session.settings, path)
    headers = {"Content-Security-Policy": FILE_POLICY}
    text = decode(data)
    if "\0" not in text[:4000] and not data.startswith(b"%PDF"):
        return printable(text, len(text)), headers | {"Content-Type": "text/plain; charset=utf-8"}
    suffix = "".join(filter(str.isalnum, ascii(PurePosixPath(path).suffix)))
    disposition = f"attachment; filename=team-{team.number}-file-{number}.{suffix[:10]}"
    return data, headers | {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": disposition,
    }


def _item(items: list[Any], index: int) -> Any:
    return items[index] if index < len(items) else abort(404)
