"""Answer "nothing new" before Flask is entered: nearly every request is that poll."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.http import parse_cookie

from scorekeeper.store.db import db
from scorekeeper.store.stamps import stamp_and_keys
from scorekeeper.web.access import HOST_COOKIE, club_cookie, holds

_PATH = re.compile(r"/clubs/([0-9]{1,9})/games/([0-9]{1,9})/poll\Z")
_STAMP = re.compile(r"(?:^|&)stamp=([0-9a-f]+)(?:&|\Z)")


def answer_unchanged_polls(app: Flask) -> None:
    """Anything but a sure 204 goes on to the `poll` view, which knows every other answer."""
    whole_app = app.wsgi_app
    with app.app_context():
        engine = db.engine

    def is_unchanged_poll(environ: WSGIEnvironment) -> bool:
        path = _PATH.search(environ.get("PATH_INFO", ""))
        seen = path and _STAMP.search(environ.get("QUERY_STRING", ""))
        if not path or not seen or environ["REQUEST_METHOD"] != "GET":
            return False
        club_id, game_id = map(int, path.groups())
        found = stamp_and_keys(engine, club_id, game_id)
        if found is None or found.stamp != seen[1]:
            return False
        cookies = parse_cookie(environ)
        ticket = cookies.get(club_cookie(club_id))
        return (
            holds(ticket, found.keeper_key)
            or holds(ticket, found.viewer_key)
            or holds(cookies.get(HOST_COOKIE), found.host_key)
        )

    def wsgi_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_unchanged_poll(environ):
            start_response("204 No Content", [("Cache-Control", "no-store")])
            return []
        return whole_app(environ, start_response)

    app.wsgi_app = wsgi_app  # type: ignore[method-assign]
