"""Queries about clubs and their players."""

from sqlalchemy import bindparam, select

from scorekeeper.core.fields import shown
from scorekeeper.core.names import clean_name, identity
from scorekeeper.core.refusal import Refusal
from scorekeeper.store.db import db
from scorekeeper.store.models import Club, Player, Setting

_PLAYERS = select(Player).where(Player.club_id == bindparam("club_id")).order_by(Player.identity)


def setting(key: str) -> str:
    return db.session.scalars(select(Setting.value).where(Setting.key == key)).one()


def all_clubs() -> list[Club]:
    return list(db.session.scalars(select(Club).order_by(Club.identity)))


def find_club(name: str) -> Club | None:
    return db.session.scalar(select(Club).where(Club.identity == identity(clean_name(name))))


def club_named(name: str) -> Club:
    club = find_club(name)
    if club is None:
        raise Refusal("There is no club named “%(name)s”.", name=shown(name))
    return club


def players_of(club: Club) -> list[Player]:
    """Everyone, archived or not, by name."""
    return list(db.session.scalars(_PLAYERS, {"club_id": club.id}))


def players_by_id(club: Club) -> dict[int, Player]:
    return {player.id: player for player in players_of(club)}


def names_by_id(club: Club) -> dict[int, str]:
    return {player.id: player.name for player in players_of(club)}
