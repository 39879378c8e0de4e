"""Work out ratings, streaks and bests again, from the earliest game that has changed.

A tap does this for a few games only, so that it stays quick. The rest waits in the backlog for the
first page that needs it.
"""

from sqlalchemy import bindparam, select, tuple_, update

from scorekeeper.stats.periods import period_keys
from scorekeeper.stats.progress import advance
from scorekeeper.stats.results import Position
from scorekeeper.store.db import db, writing
from scorekeeper.store.results import IN_ORDER, progress_before, stored_games
from scorekeeper.store.seasons import named_periods
from scorekeeper.store.statistics import Backlog, ResultRow

RESULTS_AT_A_TIME = 300
"""In one transaction of a catch-up. Taps at other tables get their turn in between."""

_BACKLOGS = select(Backlog).where(Backlog.club_id == bindparam("club_id"))
_SAVE_PROGRESS = update(ResultRow).where(
    ResultRow.game_id == bindparam("game"), ResultRow.player_id == bindparam("player")
)


def backlogs(club_id: int) -> dict[str, Backlog]:
    return {row.kind: row for row in db.session.scalars(_BACKLOGS, {"club_id": club_id})}


def redo_from(club_id: int, starts: dict[str, Position], *, most_results: int) -> None:
    """Inside `writing`: for each kind of game, redo so many results and leave the rest waiting."""
    waiting = backlogs(club_id)
    for kind, start in starts.items():
        backlog = waiting.get(kind)
        start = min(start, backlog.position) if backlog else start
        if rest := _redo(club_id, kind, start, most_results):
            backlog = backlog or Backlog(club_id=club_id, kind=kind)
            backlog.played_on, backlog.game_id = rest
            db.session.add(backlog)
        elif backlog:
            db.session.delete(backlog)
    db.session.flush()


def catch_up(club_id: int, kind: str) -> None:
    """Call it before reading progress. It writes only if something is waiting."""
    while kind in backlogs(club_id):
        with writing(club_id):
            if backlog := backlogs(club_id).get(kind):
                redo_from(club_id, {kind: backlog.position}, most_results=RESULTS_AT_A_TIME)


def _redo(club_id: int, kind: str, start: Position, most_results: int) -> Position | None:
    """Where it stopped, if short of the end."""
    games = stored_games(
        ResultRow.club_id == club_id,
        ResultRow.kind == kind,
        tuple_(*IN_ORDER) >= start,
        limit=most_results + 1,
    )
    # The limit may have cut the last game short.
    rest = games.pop()[0].position if sum(map(len, games)) > most_results else None
    seasons, players = named_periods(club_id), progress_before(club_id, kind, start)
    rows: list[dict[str, object]] = []
    for game in games:
        advance(players, game, period_keys(game[0].played_on, seasons))
        rows += (
            {"game": result.game_id, "player": result.player_id, **vars(players[result.player_id])}
            for result in game
        )
    if rows:
        db.session.connection().execute(_SAVE_PROGRESS, rows)
    return rest
