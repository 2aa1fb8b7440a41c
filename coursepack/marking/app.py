"""The marking page's addresses. It answers only itself, and what it serves can run nothing."""

from pathlib import PurePosixPath
from typing import Any

import flask
import jinja2
import msgspec
from flask import abort, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from autograder.text import printable
from coursepack.errors import CourseError
from coursepack.marking import handin, pictures, view
from coursepack.marking.desk import Desk, Team
from coursepack.marking.isolation import Failed, isolated
from coursepack.marking.study import SECONDS
from coursepack.records.marks import BadMark, Conflict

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


class Change(msgspec.Struct):
    cells: dict[str, str]
    seen: dict[str, str]
    files: str  # the fingerprint of what the page was showing


def make_app(desk: Desk) -> flask.Flask:
    app = flask.Flask(__name__)
    # A name that another site points at this machine is refused.
    app.config.update(DESK=desk, TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=2**20)
    app.jinja_options = {
        "undefined": jinja2.StrictUndefined,
        "finalize": lambda value: printable(value, LONGEST_TEXT) if type(value) is str else value,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.register_blueprint(routes)
    return app


def _desk() -> Desk:
    desk: Desk = flask.current_app.config["DESK"]
    return desk


def _team(key: str) -> Team:
    return _desk().roll().teams.get(key) or abort(404, "This class has no such team.")


@routes.before_app_request
def refuse_other_pages() -> None:
    """A link from another page may open this one, and that is all."""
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
@routes.app_errorhandler(Failed)
def explain(error: Exception) -> ResponseReturnValue:
    """A file that cannot be read or written just now, such as one that a spreadsheet holds."""
    if request.endpoint in ("marking.save", "marking.marks"):
        return jsonify(problem=str(error)), 503
    return render_template("problem.html", problem=str(error)), 503


@routes.get("/")
def start() -> ResponseReturnValue:
    teams = list(_desk().roll().teams)
    first = view.next_unmarked(_desk(), None)
    return redirect(f"/team/{first.key if first else teams[0]}/")


@routes.get("/team/<key>/")
def page(key: str) -> ResponseReturnValue:
    desk, team = _desk(), _team(key)
    hide_names = request.cookies.get("hide_names") == "1"
    values = view.team_page(desk, team, hide_names, wait_for_ocr="read" in request.args)
    html = render_template("team.html", **values)
    teams = values["teams"]
    for likely in (view.next_unmarked(desk, team), teams[team.number % len(teams)]):
        if likely:
            desk.prepare(likely)
    return html


@routes.get("/team/<key>/marks")
def marks(key: str) -> ResponseReturnValue:
    return jsonify(view.state(_desk(), _team(key)))


@routes.post("/team/<key>/marks")
def save(key: str) -> ResponseReturnValue:
    desk, team = _desk(), _team(key)
    if not request.is_json:  # which another page cannot send without asking
        abort(415)
    status, problem = 200, ""
    try:
        change = msgspec.json.decode(request.data, type=Change)
        desk.roll().file.save(team.entry.name, change.cells, change.seen, change.files)
    except Conflict as conflict:
        status, problem = 409, str(conflict)
    except (BadMark, msgspec.DecodeError) as error:
        status, problem = 422, str(error)
    return jsonify(view.state(desk, team) | {"problem": problem}), status


@routes.get("/team/<key>/picture/<int:exhibit>/<int:number>")
def picture(key: str, exhibit: int, number: int) -> ResponseReturnValue:
    pages = _item(_desk().dossier(_team(key)).result().exhibits, exhibit).pages or abort(404)
    data = _item(pages.pictures, number)
    quarters = request.args.get("turn", 0, int) % 4
    if quarters and pages.media_type == "image/jpeg":
        data = pictures.turned(data, quarters)
    return data, {"Content-Type": pages.media_type, "Content-Security-Policy": FILE_POLICY}


@routes.get("/team/<key>/file/<int:number>")
def file(key: str, number: int) -> ResponseReturnValue:
    desk, team = _desk(), _team(key)
    path = _item(desk.dossier(team).result().study.work.files, number)
    upload = desk.roll().results.files(team.entry) or abort(404)
    data = isolated(SECONDS, handin.read_file, upload, desk.name, path)
    headers = {"Content-Security-Policy": FILE_POLICY}
    if (text := handin.as_text(data)) is not None:
        return printable(text, len(text)), headers | {"Content-Type": "text/plain; charset=utf-8"}
    suffix = "".join(filter(str.isalnum, ascii(PurePosixPath(path).suffix)))
    disposition = f"attachment; filename=team-{team.number}-file-{number}.{suffix[:10]}"
    return data, headers | {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": disposition,
    }


def _item(items: list[Any], index: int) -> Any:
    return items[index] if index < len(items) else abort(404)
