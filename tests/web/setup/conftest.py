import pytest

from scorekeeper.store.games import last_game


@pytest.fixture
def new_game(club, keeper):
    return lambda kind="pocha": keeper.get(f"/clubs/{club.id}/games/new?game={kind}")


@pytest.fixture
def started(club):
    """Presses the main button, and gives the set-up of the game that this starts."""

    def start(page, values=None):
        answer = page.press("Start the game", values, follow_redirects=False)
        assert answer.status == 303, answer.problem
        game = last_game(club.id)
        assert answer.response.location == f"/clubs/{club.id}/games/{game.id}"
        return game.setup

    return start
