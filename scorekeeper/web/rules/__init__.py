"""A game’s rules in plain words."""

from flask import Blueprint, abort

from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("rules", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/games/<int:game_id>/rules")
def game_rules(game_id: int) -> str:
    abort(404)
