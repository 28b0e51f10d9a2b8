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
from sketches.teacher.review import actions
from sketches.teacher.review.selection import Filter
from sketches.teacher.review.sitting import Sitting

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


def listen(sitting: Sitting) -> Listening:
    """Return a server on a free port of this machine alone."""
    secret, ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # Else it prints every address.
    application = _application(sitting, secret, ticket)
    server = werkzeug.serving.make_server(HOST, 0, application, threaded=True)
    root = f"http://{HOST}:{server.port}"
    return Listening(server, f"{root}/{secret}/", f"{root}/{ticket}/")


def _application(sitting: Sitting, secret: str, ticket: str) -> flask.Flask:
    desk = sitting.desk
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
    def first_student() -> werkzeug.Response | bytes:
        wanted = Filter.from_query(flask.request.args)
        with desk.turn():
            if not (rows := wanted.shown(sitting.rows())):
                return sitting.list_page(wanted, shows_changes=False)
            first = (
                min(rows, key=lambda row: not row.is_waiting)
                if wanted._replace(share="") == Filter()
                else rows[0]
            )
        return flask.redirect(f"review/{quote(first.stem)}.html{wanted.query}")

    @application.get(f"/{secret}/changes.html")
    def changes() -> bytes:
        with desk.turn():
            return sitting.list_page(Filter(), shows_changes=True)

    @application.get(f"/{secret}/review/<stem>.html")
    def student(stem: str) -> bytes:
        with desk.turn():
            return sitting.student_page(stem, Filter.from_query(flask.request.args))

    @application.post(f"/{secret}/review/change")
    def change() -> dict[str, str]:
        try:
            request = cattrs.structure(flask.request.json, actions.Request)
        except cattrs.BaseValidationError:
            flask.abort(400)
        if request.action != "undo" and not (
            request.action in actions.ACTIONS and request.students
        ):
            flask.abort(400)
        with desk.turn():
            return sitting.make_change(request)._asdict()

    @application.get(f"/{secret}/<any('report.html', 'projector.html'):name>")
    @application.get(
        f"/{secret}/review/solution.png", defaults={"name": "solution.png", "folder": "review"}
    )
    @application.get(f"/{secret}/<any(feedback):folder>/<name>")
    def file(name: str, folder: str = "") -> flask.Response:
        if sitting.hides_names and folder != "review":
            flask.abort(403, "This page has names in it, and `review` was told to hide them.")
        if not (desk.path / folder / name).is_file():
            with desk.turn():
                desk.write_the_rest()
        return flask.send_from_directory(desk.path.resolve() / folder, name)

    return application
