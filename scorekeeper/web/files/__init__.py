"""A club’s history, in and out."""

from flask import Blueprint, abort

from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("files", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/files")
def index() -> str:
    abort(404)
