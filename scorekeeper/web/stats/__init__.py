"""Standings, players’ figures, records and recaps."""

from flask import Blueprint, abort
from markupsafe import Markup

from scorekeeper.store.games import LoadedGame
from scorekeeper.web.access import CLUB_PREFIX

blueprint = Blueprint("stats", __name__, url_prefix=CLUB_PREFIX)


@blueprint.get("/stats")
def standings() -> str:
    abort(404)


@blueprint.get("/players/<int:player_id>")
def player(player_id: int) -> str:
    abort(404)


@blueprint.get("/games/<int:game_id>/recap")
def recap(game_id: int) -> str:
    abort(404)


def club_standings() -> Markup:
    """Short standings of both games, for the club's page."""
    return Markup()


def game_chart(game: LoadedGame) -> Markup:
    """A game's running totals."""
    return Markup()
