import pytest

from scorekeeper.core.refusal import Refusal
from tests.support.playing import FOUR, table_of, tonk


def nets(hand, players=FOUR, **rules):
    return list(table_of(tonk([hand], players, rules)).net().values())


def counted(ending, *counts, **more):
    given = {
        player: count for player, count in zip(FOUR, counts, strict=False) if count is not None
    }
    return {"ending": ending, "counts": given} | more


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ({"ending": "out", "by": "Ana"}, [3, -1, -1, -1]),
        ({"ending": "tonk", "by": "Luis"}, [-2, 6, -2, -2]),
        ({"ending": "tonk", "by": "Luis", "six_cards": False}, [-2, 6, -2, -2]),
        ({"ending": "knock", "by": "Ana"}, [3, -1, -1, -1]),
        ({"ending": "stock", "by": "Pepe"}, [-1, -1, -1, 3]),
        (counted("stock", 7, 6, 20, 9), [-1, 3, -1, -1]),
        (counted("stock", 6, 6, 20, 9), [0, 0, 0, 0]),
        ({"ending": "draw"}, [0, 0, 0, 0]),
    ],
)
def test_standard_endings(hand, expected):
    assert nets(hand) == expected


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((3, 4, 8, 15), [3, -1, -1, -1]),
        ((10, 4, 8, 15), [-3, 4, 0, -1]),
        ((5, 5), [-2, 2]),
        ((5, 5, 9), [-2, 3, -1]),
        ((9, 4, 4, 20), [-4, 3, 3, -2]),
        ((7, 3, 7), [-2, 3, -1]),
    ],
)
def test_a_knock_is_decided_by_the_counts(counts, expected):
    assert nets(counted("knock", *counts, by="Ana"), FOUR[: len(counts)]) == expected


@pytest.mark.parametrize(
    ("caught", "expected", "when_level", "two_winners"),
    [
        ("each_lower", [-3, 4, 0, -1], [-2, 3, -1], [-4, 3, 3, -2]),
        ("double_each_plus_winner", [-4, 4, 1, -1], [-4, 3, 1], [-4, 3, 3, -2]),
        ("double_each", [-4, 2, 2, 0], [-4, 2, 2], [-4, 2, 2, 0]),
        ("double_winner", [-2, 2, 0, 0], [-2, 2, 0], [-4, 2, 2, 0]),
        ("pays_table", [-3, 3, 0, 0], [-2, 2, 0], [-4, 2, 2, 0]),
    ],
)
def test_the_five_ways_to_pay_a_caught_knock(caught, expected, when_level, two_winners):
    named = {"ending": "caught", "by": "Ana", "winners": ["Luis"], "also": ["Marta"]}
    assert nets(named, caught=caught) == expected
    assert nets(counted("knock", 10, 4, 8, 15, by="Ana"), caught=caught) == expected
    assert nets(counted("knock", 7, 3, 7, by="Ana"), FOUR[:3], caught=caught) == when_level
    assert nets(counted("knock", 9, 4, 4, 20, by="Ana"), caught=caught) == two_winners


@pytest.mark.parametrize(
    ("hand", "rules", "expected"),
    [
        ({"ending": "tonk", "by": "Ana"}, {"six_card_tonk": True}, [6, -2, -2, -2]),
        (
            {"ending": "tonk", "by": "Ana", "six_cards": False},
            {"six_card_tonk": True},
            [3, -1, -1, -1],
        ),
        ({"ending": "double_double", "by": "Ana"}, {"double_double": True}, [12, -4, -4, -4]),
        (counted("dealt", 49), {"dealt_high": "49_or_50"}, [6, -2, -2, -2]),
        (counted("dealt", 50), {"dealt_high": "50", "dealt_high_pays": 3}, [9, -3, -3, -3]),
        (counted("dealt", 49, 50), {"dealt_high": "49_or_50"}, [0, 0, 0, 0]),
        (counted("dealt", 49, 50), {"dealt_high": "49_waits"}, [-2, 6, -2, -2]),
        (counted("dealt", 49), {"dealt_high": "49_waits"}, [6, -2, -2, -2]),
        (
            counted("dealt", 49, 13),
            {"dealt_high": "49_waits", "dealt_high_pays": 5, "dealt_low": "13"},
            [-2, 6, -2, -2],
        ),
        (counted("dealt", 9), {"dealt_low": "13"}, [6, -2, -2, -2]),
        (counted("dealt", 10), {"dealt_low": "13_and_9"}, [6, -2, -2, -2]),
        (
            counted("dealt", 50, 13, 9),
            {"dealt_high": "50", "dealt_low": "13_and_9"},
            [-3, -3, 9, -3],
        ),
        (counted("dealt", 50, 13), {"dealt_high": "50", "dealt_low": "13"}, [0, 0, 0, 0]),
        (counted("knock", 60, 50, 50, 50, by="Ana"), {"knock_when": "any_time"}, [-6, 2, 2, 2]),
        (counted("stock", 70, 69, 70, 70), {"cards": 7}, [-1, 3, -1, -1]),
        (counted("stock", 80, 50, 1, 50), {"joker_value": 25}, [-1, -1, 3, -1]),
    ],
)
def test_house_endings(hand, rules, expected):
    assert nets(hand, **rules) == expected


@pytest.mark.parametrize(
    ("winner", "expected"), [("Luis", [-2, 9, -6, -1]), (None, [3, -1, -1, -1])]
)
def test_the_side_pot_moves_among_its_entrants_however_the_hand_ends(winner, expected):
    hand = {"ending": "out", "by": "Ana", "spades": {"in": FOUR[:3], "winner": winner}}
    assert nets(hand, spades="5") == expected


def side_pot(**spades):
    return {"ending": "draw", "spades": spades}


@pytest.mark.parametrize(
    ("hand", "rules", "cause"),
    [
        (counted("knock", 5, 51, 9, 9, by="Ana"), {}, "Luis cannot count “51”"),
        (counted("knock", 5, -1, 9, 9, by="Ana"), {}, "Luis cannot count “-1”"),
        (counted("knock", 5, 0, 9, 9, by="Ana"), {"jokers": False}, "Luis cannot count “0”"),
        (counted("knock", 5, 51, 9, 9, by="Ana"), {"knock_when": "any_time"}, "Luis cannot count"),
        (counted("knock", 5, 6, 9, by="Ana"), {}, "Pepe’s count is missing"),
        (counted("stock", 5, 5, 9, 9, by="Ana"), {}, "Ana does not have the lowest count alone"),
        (counted("dealt", 50), {}, "do not allow the ending “dealt”"),
        (counted("dealt", 49), {"dealt_high": "50"}, "Ana’s 49 does not win"),
        (counted("dealt", 14), {"dealt_low": "13"}, "Ana’s 14 does not win"),
        (counted("dealt", 2), {"dealt_low": "13"}, "Ana cannot count “2”"),
        ({"ending": "double_double", "by": "Ana"}, {}, "do not allow the ending"),
        ({"ending": "gin", "by": "Ana"}, {}, "“ending” cannot be “gin”"),
        ({"ending": "out"}, {}, "Say who ended"),
        ({"ending": "out", "by": "Eva"}, {}, "Eva is not in this game"),
        ({"ending": "out", "by": "Ana", "players": FOUR[1:]}, {}, "Ana is not dealt into"),
        ({"ending": "out", "by": "Ana", "players": ["Ana"]}, {}, "2 to 4 players, not 1"),
        ({"ending": "out", "by": "Ana", "stake": "-1"}, {}, "negative"),
        ({"ending": "caught", "by": "Ana"}, {}, "Say who caught Ana"),
        ({"ending": "caught", "by": "Ana", "winners": ["Ana"]}, {}, "Ana knocked and was caught"),
        (
            {"ending": "caught", "by": "Ana", "winners": ["Luis"], "also": ["Luis"]},
            {},
            "Luis is both",
        ),
        (side_pot(**{"in": FOUR}, winner="Ana"), {}, "does not play the high-spade"),
        (side_pot(**{"in": FOUR[:2]}, winner="Pepe"), {"spades": "1"}, "Pepe did not enter"),
        (side_pot(**{"in": FOUR[:1]}, winner="Ana"), {"spades": "1"}, "at least two"),
        (side_pot(**{"in": FOUR}), {"spades": "1"}, "who had the highest spade"),
    ],
)
def test_a_hand_that_cannot_have_happened_is_refused(hand, rules, cause):
    with pytest.raises(Refusal, match=f"hand 1: .*{cause}"):
        nets(hand, **rules)
