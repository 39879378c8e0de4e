"""What stood out in one game."""

from dataclasses import dataclass

from scorekeeper.core.table import Table
from scorekeeper.stats.results import count_game

_WORTH_TELLING = {
    "pocha": {"hits": 1, "run": 3, "comeback": 1, "bid_hits 0": 2},
    "tonk": {"hands_won": 1, "run": 2, "comeback": 1, "won tonk": 1, "caught": 1},
}
"""Keys of a tally or feats, each with the least that makes it a highlight."""


@dataclass(frozen=True)
class Highlight:
    key: str
    value: int
    players: list[str]


def highlights(table: Table) -> list[Highlight]:
    figures = {player: {**tally, **feats} for player, (tally, feats) in count_game(table).items()}
    found = []
    for key, least in _WORTH_TELLING[table.kind].items():
        most = max((own.get(key, 0) for own in figures.values()), default=0)
        players = [player for player, own in figures.items() if own.get(key) == most]
        if most >= least and len(players) < len(figures):
            found.append(Highlight(key, most, players))
    return found
