"""Start a game."""

from flask import Blueprint, abort

from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("setup", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/games/new")
def new_game() -> str:
    abort(404)
