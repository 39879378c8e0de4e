from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.money.settle import plan


def tables(most, size):
    amounts = st.lists(st.integers(-size, size), max_size=most - 1)
    return amounts.map(lambda found: dict(enumerate([*found, -sum(found)])))


def brute_force(amounts):
    """Hand the first balance whole to each person on the other side, in turn."""
    amounts = [amount for amount in amounts if amount]
    if not amounts:
        return 0
    first, *rest = amounts
    return 1 + min(
        brute_force([*rest[:index], other + first, *rest[index + 1 :]])
        for index, other in enumerate(rest)
        if other * first < 0
    )


def assert_settles(balances, transfers):
    left = Counter(balances)
    for payer, payee, amount in transfers:
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    assert not any(left.values())
    assert not {t.payer for t in transfers} & {t.payee for t in transfers}


@settings(max_examples=300)
@given(tables(9, 9))
def test_the_plan_is_as_short_as_a_brute_force_search_finds(balances):
    found = plan(balances)
    assert_settles(balances, found.transfers)
    assert found.shortest
    assert len(found.transfers) == brute_force(balances.values())


@given(tables(60, 10**12))
def test_paying_any_plan_leaves_exact_zeros_in_fewer_transfers_than_people(balances):
    transfers = plan(balances).transfers
    assert_settles(balances, transfers)
    assert len(transfers) <= max(sum(map(bool, balances.values())) - 1, 0)


def test_it_beats_paying_the_largest_debt_first():
    balances = {"a": -7, "b": -6, "c": 4, "d": 3, "e": 5, "f": 1}
    assert set(plan(balances).transfers) == {
        ("a", "c", 4),
        ("a", "d", 3),
        ("b", "e", 5),
        ("b", "f", 1),
    }


def hidden_groups():
    """Five groups of four, too far apart in size for any other subset to add up to zero."""
    amounts = [amount * 100**group for amount in (-9, 5, -2, 6) for group in range(5)]
    assert all(sum(few) for size in (2, 3) for few in combinations(amounts, size))
    return dict(enumerate(amounts))


def test_twenty_people_still_get_the_shortest_plan():
    balances = hidden_groups() | {"square": 0}
    found = plan(balances)
    assert_settles(balances, found.transfers)
    assert (len(found.transfers), found.shortest) == (15, True)


def test_twenty_one_people_get_a_plan_that_says_it_is_not_proved():
    balances = dict.fromkeys(range(20), -1) | {"winner": 20}
    found = plan(balances)
    assert (len(found.transfers), found.shortest) == (20, False)


def test_balances_that_do_not_add_up_are_a_fault():
    with pytest.raises(ValueError, match="zero"):
        plan({"Ana": 1})
