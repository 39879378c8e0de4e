import pytest

from scorekeeper.store.games import last_game


@pytest.mark.parametrize("kind", ["pocha", "tonk"])
def test_start(club, keeper, kind):
    page = keeper.get(f"/clubs/{club.id}/games/new?game={kind}")
    assert page.status == 200
    page = page.press("Start the game", {"players": ["Ana", "Luis"]}, follow_redirects=False)
    assert page.status == 303
    assert keeper.get(page.response.location + "/rules").status == 200
    assert last_game(club.id).kind == kind
