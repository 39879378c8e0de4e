"""Balances, payments and settling up."""

from flask import Blueprint, abort

from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("money", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/money")
def settle() -> str:
    abort(404)


@blueprint.get("/money/games/<int:game_id>")
def settle_game(game_id: int) -> str:
    abort(404)


@blueprint.get("/money/players/<int:player_id>")
def balance(player_id: int) -> str:
    abort(404)
