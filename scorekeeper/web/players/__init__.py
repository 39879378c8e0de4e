"""Rename, archive and merge players."""

from flask import Blueprint, abort

from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("players", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/players")
def index() -> str:
    abort(404)


@blueprint.get("/players/<int:player_id>/edit")
def edit(player_id: int) -> str:
    abort(404)
