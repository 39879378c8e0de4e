"""A game at the table."""

from flask import Blueprint, abort

from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("play", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/games/<int:game_id>")
def game(game_id: int) -> str:
    abort(404)


@blueprint.get("/games/<int:game_id>/sheet")
def sheet(game_id: int) -> str:
    abort(404)


@blueprint.get("/games/<int:game_id>/history")
def history(game_id: int) -> str:
    abort(404)
