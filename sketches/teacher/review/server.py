"""The web server. Its addresses are those of the files in --out, below a secret."""

import logging
import secrets
import threading
from typing import NamedTuple
from urllib.parse import quote

import cattrs
import flask
import werkzeug
import werkzeug.serving

from sketches.errors import SketchError
from sketches.teacher.marking.row import STATUSES, WAITING
from sketches.teacher.review import actions
from sketches.teacher.review.desk import Desk
from sketches.teacher.review.selection import Filter, Selection

HOST = "127.0.0.1"

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Listening(NamedTuple):
    """A server, and two addresses of its first page."""

    server: werkzeug.serving.BaseWSGIServer
    address: str
    single_use_address: str  # For a browser's command line, which the machine's other users see.


def listen(desk: Desk) -> Listening:
    """Return a server on a free port of this machine alone."""
    secret, ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # Else it prints every address.
    application = _application(desk, secret, ticket)
    server = werkzeug.serving.make_server(HOST, 0, application, threaded=True)
    root = f"http://{HOST}:{server.port}"
    return Listening(server, f"{root}/{secret}/", f"{root}/{ticket}/")


def _application(desk: Desk, secret: str, ticket: str) -> flask.Flask:
    application = flask.Flask(__name__, static_folder=None)
    application.config.update(TRUSTED_HOSTS=[HOST], MAX_CONTENT_LENGTH=2_000_000)
    ticket_use = threading.Lock()  # The first request with the ticket takes this for good.

    @application.before_request
    def refuse_strangers() -> werkzeug.Response | None:
        request = flask.request
        code = request.path.split("/")[1].encode()
        is_ours = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        if is_ours and request.origin in (None, request.host_url.rstrip("/")):
            if secrets.compare_digest(code, secret.encode()):
                return None
            if secrets.compare_digest(code, ticket.encode()) and ticket_use.acquire(blocking=False):
                return flask.redirect(f"/{secret}/")
        flask.abort(403, "Paste the whole address that `review` printed into the browser.")

    @application.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    @application.errorhandler(SketchError)
    def explain(error: SketchError) -> flask.Response:
        status = 409 if isinstance(error, actions.ClashError) else 422
        return flask.Response(str(error), status, mimetype="text/plain")

    @application.get(f"/{secret}/")
    def first_student() -> werkzeug.Response:
        wanted = Filter.from_query(flask.request.args)
        with desk.turn():
            rows = [row for row in desk.graded.rows if wanted.shows(row)] or desk.graded.rows
            first = (
                rows[0] if wanted.query else min(rows, key=lambda row: row.status not in WAITING)
            )
        return flask.redirect(f"review/{quote(first.stem)}.html{wanted.query}")

    @application.get(f"/{secret}/review/<stem>.html")
    def student(stem: str) -> bytes:
        with desk.turn():
            return _student_page(desk, stem, Filter.from_query(flask.request.args))

    @application.post(f"/{secret}/review/change")
    def change() -> dict[str, str]:
        try:
            request = cattrs.structure(flask.request.json, actions.Request)
        except cattrs.BaseValidationError:
            flask.abort(400)
        if request.action not in actions.ACTIONS or not request.students:
            flask.abort(400)
        with desk.turn():
            rows = [desk.row(stem) for stem in request.students]
            return actions.ACTIONS[request.action](desk, rows, request)._asdict()

    @application.get(f"/{secret}/<any('report.html', 'projector.html'):name>")
    def class_page(name: str) -> flask.Response:
        desk.catch_up()
        return flask.send_from_directory(desk.path.resolve(), name)

    @application.get(f"/{secret}/<any(feedback, review):folder>/<name>")
    def file(folder: str, name: str) -> flask.Response:
        return flask.send_from_directory(desk.path.resolve() / folder, name)

    return application


def _student_page(desk: Desk, stem: str, wanted: Filter) -> bytes:
    row, rows = desk.row(stem), desk.graded.rows
    selection = Selection(rows, row, wanted)
    group = [row, *(member for member in desk.group_of(row) if member is not row)]
    live = {
        "filter": wanted,
        "statuses": STATUSES,
        "knows_lateness": row.student.is_late is not None,
        "waiting": selection.waiting,
        "shown": [shown.stem for shown in selection.shown],
        "group": group,
        "seen": [(member.stem, member.marks.texts()) for member in group],
        "comments": desk.comments,
        "notices": list(dict.fromkeys(desk.notices)),
    }
    desk.notices = []
    return desk.pages_of(row).review(
        position=selection.position,
        previous=selection.previous,
        following=selection.following,
        live=live,
    )
