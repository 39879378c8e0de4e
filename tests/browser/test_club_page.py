from tests.support.phone import assert_usable
from tests.support.playing import add, pocha, pocha_hand, start


def test_the_way_in_and_the_clubs_page_are_usable(club, phone):
    add(club, pocha([pocha_hand([1, 0, 0, 0], [1, 0, 0, 0])], ended=True))
    start(club, "tonk")
    page = phone(role="host")
    for path in ("/", "/clubs/new", f"/clubs/{club.id}/", f"/clubs/{club.id}/games", "/nowhere"):
        page.goto(path)
        assert_usable(page)
