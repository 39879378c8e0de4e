"""Work out ratings, streaks and bests again, from the earliest game that has changed.

A tap does this for the last few games only, so that it stays quick. Further back, the work waits
for the first page that needs it.
"""

from sqlalchemy import bindparam, select, tuple_, update

from scorekeeper.stats.periods import period_keys
from scorekeeper.stats.progress import advance
from scorekeeper.store.db import db, writing
from scorekeeper.store.results import IN_ORDER, Position, progress_before, stored_games
from scorekeeper.store.seasons import named_periods
from scorekeeper.store.statistics import Backlog, ResultRow

_BACKLOGS = select(Backlog).where(Backlog.club_id == bindparam("club_id"))
_SAVE_PROGRESS = update(ResultRow).where(
    ResultRow.game_id == bindparam("game"), ResultRow.player_id == bindparam("player")
)
_ROWS_A_BATCH = 500


def backlogs(club_id: int) -> dict[str, Backlog]:
    return {row.kind: row for row in db.session.scalars(_BACKLOGS, {"club_id": club_id})}


def redo_from(club_id: int, starts: dict[str, Position], *, most_results: int | None) -> None:
    """Inside `writing`: redo each kind of game now, or later if it has over `most_results`."""
    waiting = backlogs(club_id)
    for kind, start in starts.items():
        backlog = waiting.get(kind)
        start = min(start, backlog.position) if backlog else start
        if not _redo(club_id, kind, start, most_results):
            backlog = backlog or Backlog(club_id=club_id, kind=kind)
            backlog.played_on, backlog.game_id = start
            db.session.add(backlog)
        elif backlog:
            db.session.delete(backlog)
    db.session.flush()


def catch_up(club_id: int, kind: str) -> None:
    """Call it before reading progress. It writes only if something is waiting."""
    if kind in backlogs(club_id):
        with writing(club_id):
            if backlog := backlogs(club_id).get(kind):
                redo_from(club_id, {kind: backlog.position}, most_results=None)


def _redo(club_id: int, kind: str, start: Position, most_results: int | None) -> bool:
    games = stored_games(
        ResultRow.club_id == club_id,
        ResultRow.kind == kind,
        tuple_(*IN_ORDER) >= start,
        limit=most_results and most_results + 1,
    )
    if most_results and sum(map(len, games)) > most_results:
        return False
    seasons, players = named_periods(club_id), progress_before(club_id, kind, start)
    batch: list[dict[str, object]] = []
    for game in games:
        advance(players, game, period_keys(game[0].played_on, seasons))
        batch += (
            {"game": result.game_id, "player": result.player_id, **vars(players[result.player_id])}
            for result in game
        )
        if len(batch) >= _ROWS_A_BATCH or game is games[-1]:
            db.session.connection().execute(_SAVE_PROGRESS, batch)
            batch = []
    return True
