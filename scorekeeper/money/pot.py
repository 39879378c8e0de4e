"""Share a pot by places, to the last minor unit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor


def share_pot(pot: int, shares: Sequence[int], places: Mapping[str, int]) -> dict[str, int]:
    """Each player's prize. Equal remainders are served in the order of `places`."""
    # With fewer players than paid places, the places that exist keep their proportions.
    paid = shares[: len(places)]
    exact = {}
    for player, place in places.items():
        tied = sum(other == place for other in places.values())
        pooled = sum(paid[place - 1 : place - 1 + tied])
        exact[player] = Fraction(pot * pooled, sum(paid) * tied)
    prizes = {player: floor(prize) for player, prize in exact.items()}
    by_remainder = sorted(exact, key=lambda player: prizes[player] - exact[player])
    for player in by_remainder[: pot - sum(prizes.values())]:
        prizes[player] += 1
    return prizes
