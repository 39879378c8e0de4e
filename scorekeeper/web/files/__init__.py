"""A club’s history, in and out."""

from flask import Blueprint, Response, abort

from scorekeeper.actions.exporting import club_text
from scorekeeper.web.access import CLUB_PREFIX, current_club

blueprint = Blueprint("files", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/files")
def index() -> str:
    abort(404)


@blueprint.get("/files/club.json")
def club_json() -> Response:
    return Response("".join(club_text(current_club())), mimetype="application/json")
