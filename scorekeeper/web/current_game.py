"""The game that an address names."""

from flask import abort, g

from scorekeeper.store.games import LoadedGame, load_game


def game_or_404(game_id: int) -> LoadedGame:
    return load_game(g.club_id, game_id) or abort(404)
