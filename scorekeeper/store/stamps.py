"""The one query of a poll. It goes straight to the driver, which takes a tenth of the time."""

from contextlib import closing
from typing import NamedTuple

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

_QUERY = """
SELECT games.stamp, clubs.keeper_key, clubs.viewer_key, settings.value
FROM games JOIN clubs ON clubs.id = games.club_id JOIN settings ON settings.key = 'host_key'
WHERE clubs.id = ? AND games.id = ?
"""
_BY_DIALECT = {"sqlite": _QUERY, "postgresql": _QUERY.replace("?", "%s")}


class StampAndKeys(NamedTuple):
    stamp: str
    keeper_key: str
    viewer_key: str
    host_key: str


def stamp_and_keys(engine: Engine, club_id: int, game_id: int) -> StampAndKeys | None:
    """None if there is no such game, or the database cannot say just now."""
    try:
        with closing(engine.raw_connection()) as connection, closing(connection.cursor()) as cursor:
            cursor.execute(_BY_DIALECT[engine.dialect.name], (club_id, game_id))
            row = cursor.fetchone()
    except (SQLAlchemyError, engine.dialect.loaded_dbapi.Error):
        return None
    return StampAndKeys(*row) if row else None
