"""A player's figures, read from their tally."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.stats.tally import Rate, Tally, rates_by

WINNING_ENDINGS = ("out", "tonk", "knock", "caught", "stock", "dealt", "double_double")
_HOUSE_ENDINGS = ("dealt", "double_double")
COUNT_BANDS = ((0, 3), (4, 6), (7, 10), (11, 15), (16, None))


@dataclass(frozen=True)
class Rivalry:
    """The games that two players were both in, by who finished higher."""

    rival_id: int
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


def rivalries(tally: Tally, players: Iterable[int]) -> list[Rivalry]:
    """The most played first."""
    found = (
        Rivalry(rival, *(tally[f"{side} {rival}"] for side in ("ahead", "level", "behind")))
        for rival in players
    )
    return sorted((rivalry for rivalry in found if rivalry.games), key=lambda r: -r.games)


def accuracy_by_size(tally: Tally) -> dict[int, Rate]:
    return rates_by(tally, "size", "size_hits")


def accuracy_by_bid(tally: Tally) -> dict[int, Rate]:
    return rates_by(tally, "bid", "bid_hits")


def bidding(tally: Tally) -> dict[str, Rate]:
    hands, misses = tally["hands"], tally["over"] + tally["under"]
    return {
        "exact": Rate(tally["hits"], hands),
        "dealing": Rate(tally["deal_hits"], tally["deals"]),
        "not_dealing": Rate(tally["hits"] - tally["deal_hits"], hands - tally["deals"]),
        "over": Rate(tally["over"], misses),
        "under": Rate(tally["under"], misses),
        "zero_bids": Rate(tally["bid 0"], hands),
        "zeros_made": Rate(tally["bid_hits 0"], tally["bid 0"]),
    }


def knocking(tally: Tally) -> dict[str, Rate]:
    return {
        "won": Rate(tally["hands_won"], tally["hands"]),
        "knocks": Rate(tally["knocks"], tally["hands"]),
        "caught": Rate(tally["caught"], tally["knocks"]),
        "pots_entered": Rate(tally["pots"], tally["hands"]),
        "pots_won": Rate(tally["pots_won"], tally["pots"]),
    }


def wins_by_ending(tally: Tally) -> dict[str, Rate]:
    """`caught` is a win by catching someone else's knock."""
    return {
        ending: Rate(tally[f"won {ending}"], tally["hands_won"])
        for ending in WINNING_ENDINGS
        if tally[f"won {ending}"] or ending not in _HOUSE_ENDINGS
    }


def knocks_by_count(tally: Tally) -> dict[str, Rate]:
    """How often a knock stood, in bands of the knocker's count."""
    rates = rates_by(tally, "count", "count_won")
    bands = {}
    for low, high in COUNT_BANDS:
        within = [rate for count, rate in rates.items() if low <= count <= (high or count)]
        bands[f"{low}–{high}" if high else f"{low}+"] = Rate(
            sum(rate.count for rate in within), sum(rate.sample for rate in within)
        )
    return bands
