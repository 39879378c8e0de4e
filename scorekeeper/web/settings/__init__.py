"""A club’s links and settings."""

from flask import Blueprint, abort

from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("settings", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/settings")
def index() -> str:
    abort(404)


@blueprint.get("/links")
def links() -> str:
    abort(404)
