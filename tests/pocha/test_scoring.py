import pytest

from scorekeeper.pocha.rules import PochaRules
from scorekeeper.pocha.scoring import points, winnings
from tests.support.playing import pocha, pocha_hand, table_of

CUSTOM = {"hit_base": 20, "per_trick": 3, "miss_base": 7, "per_miss": 2}


@pytest.mark.parametrize(
    ("rules", "bid", "tricks", "trump", "expected"),
    [
        ({}, 3, 4, None, -5),
        ({}, 3, 3, None, 25),
        ({}, 0, 0, None, 10),
        ({}, 5, 2, "oros", -15),
        (CUSTOM, 2, 2, None, 26),
        (CUSTOM, 2, 5, None, -13),
        ({"oros": "double"}, 3, 3, "oros", 50),
        ({"oros": "double"}, 3, 3, "copas", 25),
        (CUSTOM | {"oros": "double"}, 2, 5, "oros", -26),
        ({"oros": "double_except_base"}, 3, 3, "oros", 40),
        (CUSTOM | {"oros": "double_except_base"}, 2, 5, "oros", -19),
        ({"pocha_from": 7}, 7, 7, None, 90),
        ({"pocha_from": 8}, 7, 7, None, 45),
        ({"pocha_from": 5}, 6, 6, None, 40),
        ({"pocha_from": 5}, 6, 7, None, -5),
        ({"pocha_from": 5, "oros": "double"}, 7, 7, "oros", 180),
    ],
)
def test_points_in_a_hand_of_seven(rules, bid, tricks, trump, expected):
    assert points(PochaRules.read(rules), 7, bid, tricks, trump) == expected


def test_an_adjustment_is_added_after_doubling():
    hand = pocha_hand([1, 0, 0, 0], [1, 0, 0, 0], trump="oros", adjustments={"Ana": -50})
    assert table_of(pocha([hand], rules={"oros": "double"})).scores()["Ana"] == 30 - 50


def nets(money, **totals):
    return list(winnings(PochaRules.read({"money": money}, "EUR"), totals).values())


def test_per_point_every_pair_settles_its_difference():
    assert nets({"mode": "per_point", "rate": "0.05"}, a=100, b=60, c=-10) == [750, 150, -900]


@pytest.mark.parametrize(
    ("buy_in", "totals", "expected"),
    [
        ("5.00", (9, 5, 1, 0), [900, 100, -500, -500]),
        ("5.00", (9, 9, 1, 0), [500, 500, -500, -500]),
        ("5.00", (9, 5, 5, 0), [900, -200, -200, -500]),
        # 20.00 among three is 6.66 each, and the two cents left go in bidding order.
        ("5.00", (0, 9, 9, 9), [-500, 167, 167, 166]),
        # Of 4 cents, 2.8 and 1.2: the larger remainder takes the odd one.
        ("0.01", (5, 9, 1, 0), [0, 2, -1, -1]),
    ],
)
def test_a_pot_is_shared_by_places(buy_in, totals, expected):
    money = {"mode": "pot", "buy_in": buy_in, "shares": [70, 30]}
    assert nets(money, **dict(zip("abcd", totals, strict=True))) == expected


def test_an_odd_cent_follows_the_first_hands_bidding_order():
    rules = {"schedule": [1], "money": {"mode": "pot", "buy_in": "1.00", "shares": [100]}}
    hand = pocha_hand([0, 0, 0, 0], [0, 1, 0, 0])
    game = table_of(pocha([hand], rules=rules, currency="EUR", first_dealer="Marta"))
    assert game.net() == {"Pepe": 34, "Ana": 33, "Marta": 33, "Luis": -100}


@pytest.mark.parametrize(
    ("state", "expected"), [({}, 0), ({"ended": True}, 75), ({"ended": True, "abandoned": True}, 0)]
)
def test_money_moves_only_when_the_game_finishes(state, expected):
    rules = {"money": {"mode": "per_point", "rate": "0.05"}}
    game = table_of(
        pocha([pocha_hand([1, 0, 0, 0], [1, 0, 0, 0])], rules=rules, currency="EUR", **state)
    )
    assert (game.net()["Ana"], game.at_stake()["Ana"]) == (expected, 75)
