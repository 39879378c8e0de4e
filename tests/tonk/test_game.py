import pytest

from scorekeeper.core.refusal import Refusal
from tests.support.playing import FOUR, table_of, tonk

DRAW, ANA_OUT = {"ending": "draw"}, {"ending": "out", "by": "Ana"}
SIX = [*FOUR, "Eva", "Íker"]


def open_game(hands=(), players=FOUR, **rules):
    return table_of(tonk(hands, players, rules, ended=False))


def dealers(game):
    return [hand.dealer for hand in game.hands] + [game.dealer]


def test_the_deal_passes_after_every_hand_and_skips_those_sitting_out():
    game = open_game([DRAW, DRAW | {"players": FOUR[1:]}, DRAW, DRAW | {"dealer": "Ana"}])
    assert dealers(game) == ["Pepe", "Luis", "Marta", "Ana", "Luis"]


def test_a_hands_players_and_stake_hold_for_that_hand_alone():
    hands = [ANA_OUT | {"players": FOUR[:2], "stake": "2.00"}, ANA_OUT]
    game = table_of(tonk(hands, rules={"stake": "0.50"}, currency="USD"))
    assert game.net() == {"Ana": 350, "Luis": -250, "Marta": -50, "Pepe": -50}


def test_players_come_and_go_and_the_stake_changes():
    game = open_game([ANA_OUT])
    game.play({"move": "seat", "players": ["Ana", "Luis"]})
    game.play({"move": "join", "player": "Eva", "after": "Ana"})
    game.play({"move": "stake", "stake": "10"})
    game.play({"move": "hand", "hand": ANA_OUT})
    assert game.net() == {"Ana": 23, "Eva": -10, "Luis": -11, "Marta": -1, "Pepe": -1}
    assert game.dealer == "Eva"


@pytest.mark.parametrize(
    ("move", "expected", "ana"),
    [
        ({"move": "void", "number": 2}, ["Pepe", "Luis", "Marta"], 6),
        ({"move": "void", "number": 3}, ["Pepe", "Ana", "Marta"], 6),
        ({"move": "correct", "number": 2, "hand": DRAW}, ["Pepe", "Ana", "Luis", "Marta"], 6),
        (
            {"move": "insert", "number": 2, "hand": ANA_OUT},
            ["Pepe", "Ana", "Ana", "Luis", "Marta"],
            12,
        ),
    ],
)
def test_changing_an_old_hand_moves_no_dealer(move, expected, ana):
    game = open_game([ANA_OUT] * 3).after(move)
    assert (dealers(game), game.net()["Ana"]) == (expected, ana)


def test_each_hit_bars_one_more_turn_until_the_hand_ends():
    game = open_game(hit_blocks_knock=True)
    for move in ("hit", "hit", "pass"):
        game.play({"move": move, "player": "Luis"})
    assert game.barred == {"Luis": 1}
    assert game.after({"move": "hand", "hand": DRAW}).barred == {}


def test_only_unpaid_money_is_owed():
    assert table_of(tonk([ANA_OUT], currency="EUR")).owed()["Ana"] == 300
    for game in (tonk([ANA_OUT]), tonk([ANA_OUT], currency="EUR", paid_at_table=True)):
        assert table_of(game).net()["Ana"] > 0
        assert set(table_of(game).owed().values()) == {0}


def test_a_large_table_seats_six():
    assert open_game([ANA_OUT], SIX, large_table=True).net()["Ana"] == 5


@pytest.mark.parametrize(
    ("players", "rules", "cause"),
    [
        (SIX[:5], {}, "2 to 4 players, not 5"),
        (SIX[:1], {}, "2 to 4 players, not 1"),
        ([*SIX, "Zoe"], {"large_table": True}, "2 to 6 players, not 7"),
        (FOUR, {"large_table": True, "cards": 9}, "5 or 7 cards"),
        (FOUR, {"cards": 6}, "“cards” cannot be “6”"),
        (FOUR, {"stake": "-1"}, "“stake”.*negative"),
        (FOUR, {"stake": "0.5"}, "“stake”.*whole number: with no currency"),
        (FOUR, {"dealt_high_pays": "2"}, 'not “"2"”'),
        (FOUR, {"dealt_high_pays": 0}, "dealt_high_pays"),
        (FOUR, {"steak": "1"}, "“steak” is unknown"),
        (["Ana", " ana "], {}, "ana is named twice"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(players, rules, cause):
    with pytest.raises(Refusal, match=cause):
        open_game(players=players, **rules)
