"""Add results up, by period and player."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from scorekeeper.stats.periods import Period, period_keys
from scorekeeper.stats.results import Games, with_rivals
from scorekeeper.stats.tally import Tally

Totals = dict[tuple[str, str, int], Tally]
"""By period key, kind of game and player."""


def add_up(games: Games, seasons: Sequence[Period], less: Games = ()) -> Totals:
    # Results that count in the same periods are added together first, so each is added once.
    parts: dict[tuple[tuple[str, ...], str, int], Tally] = defaultdict(Counter)
    for group, count in ((games, Counter.update), (less, Counter.subtract)):
        for game in group:
            for result in game:
                periods = tuple(period_keys(result.played_on, seasons))
                count(parts[periods, result.kind, result.player_id], with_rivals(result, game))
    totals: Totals = defaultdict(Counter)
    for (periods, kind, player_id), tally in parts.items():
        for period in periods:
            totals[period, kind, player_id].update(tally)
    return dict(totals)
