"""Add results up, by period and player."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from scorekeeper.stats.periods import Period, period_keys
from scorekeeper.stats.results import Result, with_rivals
from scorekeeper.stats.tally import Tally

Totals = dict[tuple[str, str, int], Tally]
"""By period key, kind of game and player."""


def add_up(
    games: Iterable[Sequence[Result]],
    seasons: Sequence[Period],
    less: Iterable[Sequence[Result]] = (),
) -> Totals:
    totals: Totals = defaultdict(Counter)
    for group, count in ((games, Counter.update), (less, Counter.subtract)):
        for game in group:
            for result in game:
                tally = with_rivals(result, game)
                for period in period_keys(result.played_on, seasons):
                    count(totals[period, result.kind, result.player_id], tally)
    return dict(totals)
