from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.stats.charts import LABEL_HEIGHT, Scale, apart, thinned


def test_a_scale_has_round_ticks():
    assert list(Scale.spanning(-15, 170).ticks) == [-50, 0, 50, 100, 150, 200]


@given(st.integers(-(10**15), 10**15), st.integers(0, 10**15))
def test_a_scale_holds_its_values(low, spread):
    scale = Scale.spanning(low, low + spread)
    assert 2 <= len(scale.ticks) <= 6
    assert 100 >= scale.y(low) >= scale.y(low + spread) >= 0


@given(st.integers(1, 5000))
def test_thinning_keeps_both_ends(length):
    kept = thinned(length, 41)
    assert (kept[0], kept[-1], len(set(kept))) == (0, length - 1, min(length, 41))


@given(st.lists(st.floats(0, 100), min_size=1, max_size=10))
def test_labels_stay_in_the_plot_and_apart(wanted):
    heights = sorted(apart(wanted))
    assert 0 <= heights[0] <= heights[-1] <= 100
    assert all(lower - upper > LABEL_HEIGHT - 0.2 for upper, lower in pairwise(heights))
