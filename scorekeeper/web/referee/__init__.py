"""Settle arguments about cards."""

from flask import Blueprint, abort

from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("referee", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/games/<int:game_id>/referee")
def page(game_id: int) -> str:
    abort(404)
