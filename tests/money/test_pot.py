import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.core.table import places
from scorekeeper.money.pot import share_pot


@pytest.mark.parametrize(
    ("pot", "shares", "ranks", "prizes"),
    [
        (2000, [70, 30], [1, 2, 3, 4], [1400, 600, 0, 0]),
        (2000, [70, 30], [1, 1, 3, 4], [1000, 1000, 0, 0]),
        (2000, [70, 30], [2, 1, 2, 2], [200, 1400, 200, 200]),
        (2000, [100], [4, 1, 1, 1], [0, 667, 667, 666]),
        (3, [50, 30, 20], [1, 2, 3], [1, 1, 1]),
        (1000, [50, 30, 20], [1, 2], [625, 375]),
    ],
    ids=["plain", "tied first", "tied second", "equal remainders", "largest remainder", "too few"],
)
def test_places_take_their_shares(pot, shares, ranks, prizes):
    assert list(share_pot(pot, shares, dict(zip("abcd", ranks, strict=False))).values()) == prizes


@given(
    st.integers(1, 10**9),
    st.sampled_from([[100], [70, 30], [50, 30, 20], [34, 33, 33]]),
    st.lists(st.integers(0, 4), min_size=2, max_size=8),
)
def test_a_pot_is_paid_out_to_the_last_unit_and_ties_differ_by_one_at_most(pot, shares, scores):
    ranks = places(dict(enumerate(scores)))
    prizes = share_pot(pot, shares, ranks)
    assert sum(prizes.values()) == pot
    assert all(
        abs(prizes[a] - prizes[b]) <= 1 for a in ranks for b in ranks if ranks[a] == ranks[b]
    )
