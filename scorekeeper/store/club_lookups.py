"""Queries behind a club's links and settings."""

from collections.abc import Collection

from sqlalchemy import or_, select

from scorekeeper.store.db import db
from scorekeeper.store.models import Club, Game


def club_with_key(key: str) -> Club | None:
    query = select(Club).where(or_(Club.keeper_key == key, Club.viewer_key == key))
    return db.session.scalar(query)


def clubs_among(ids: Collection[int]) -> list[Club]:
    return list(db.session.scalars(select(Club).where(Club.id.in_(ids)).order_by(Club.identity)))


def open_game_ids(club: Club) -> list[int]:
    """Newest first."""
    query = select(Game.id).where(Game.club_id == club.id, Game.status == "open")
    return list(db.session.scalars(query.order_by(Game.played_on.desc(), Game.id.desc())))


def has_games_in(club: Club, currency: str) -> bool:
    in_currency = Game.setup["currency"].as_string() == currency
    query = select(Game.id).where(Game.club_id == club.id, in_currency).limit(1)
    return db.session.scalar(query) is not None
