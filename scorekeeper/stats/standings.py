"""League tables: their columns, and how they are ranked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from scorekeeper.core.i18n import N_
from scorekeeper.stats.progress import Progress
from scorekeeper.stats.tally import Rate, Tally


@dataclass(frozen=True)
class Standing:
    player_id: int
    rank: int
    """Those who are level share one (1, 1, 3)."""
    tally: Tally
    progress: Progress | None
    """After their last game of the period."""


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    shape: Literal["count", "net", "average", "share", "money", "rating"]
    count: str = ""
    sample: str | None = None
    low_is_good: bool = False

    def value(self, standing: Standing) -> float | None:
        """None where there is nothing to go by."""
        if self.shape == "rating":
            return standing.progress.rating if standing.progress else None
        count = standing.tally[self.count]
        if self.shape == "money":
            return count if standing.tally["money_games"] else None
        return Rate(count, standing.tally[self.sample]).value if self.sample else count

    def order(self, standing: Standing) -> tuple[bool, float]:
        """The best first."""
        value = self.value(standing)
        return value is None, (value or 0) * (1 if self.low_is_good else -1)


_GAMES = Column("games", N_("Games"), "count", "games")
_RATING = Column("rating", N_("Rating"), "rating")
_MONEY = Column("money", N_("Money"), "money", "money")
COLUMNS = {
    "pocha": (
        _GAMES,
        Column("wins", N_("Wins"), "count", "wins"),
        Column("place", N_("Avg. place"), "average", "places", "games", low_is_good=True),
        Column("points", N_("Points a hand"), "average", "score", "hands"),
        Column("exact", N_("Exact bids"), "share", "hits", "hands"),
        _RATING,
        _MONEY,
    ),
    "tonk": (
        _GAMES,
        Column("hands", N_("Hands"), "count", "hands"),
        Column("wins", N_("Hands won"), "count", "hands_won"),
        Column("stakes", N_("Net stakes"), "net", "score"),
        _RATING,
        _MONEY,
    ),
}
RANKINGS = {
    "pocha": N_("Ranked by wins, then average place, then points a hand."),
    "tonk": N_("Ranked by net stakes, then hands won."),
}
RACES = {"pocha": "wins", "tonk": "score"}
"""The running total that decides each table."""

_MERIT: dict[str, Callable[[Tally], tuple[float, ...]]] = {
    "pocha": lambda t: (t["wins"], -t["places"] / t["games"], t["score"] / t["hands"]),
    "tonk": lambda t: (t["score"], t["hands_won"]),
}


def ranked(
    kind: str, tallies: Mapping[int, Tally], progress: Mapping[int, Progress]
) -> list[Standing]:
    """The best first. Those who are level keep the order of `tallies`."""
    merits = {player: _MERIT[kind](tally) for player, tally in tallies.items()}
    standings = [
        Standing(
            player,
            1 + sum(other > merit for other in merits.values()),
            tallies[player],
            progress.get(player),
        )
        for player, merit in merits.items()
    ]
    return sorted(standings, key=lambda standing: standing.rank)


def columns_for(kind: str, standings: list[Standing]) -> list[Column]:
    """Money shows only where some was played for."""
    for_money = any(standing.tally["money_games"] for standing in standings)
    return [column for column in COLUMNS[kind] if for_money or column is not _MONEY]
