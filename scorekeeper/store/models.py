"""Clubs, players and games. Times are in UTC, and amounts in minor units."""

import datetime

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from scorekeeper.core.fields import Json
from scorekeeper.store.db import Base

# An id is never used twice, so an old page or cookie cannot point at someone else's row.
FRESH_IDS = {"sqlite_autoincrement": True}


def belongs_to(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


class Setting(Base):
    """The server's secrets, kept here so that every process on one database shares them."""

    __tablename__ = "settings"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Club(Base):
    __tablename__ = "clubs"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    identity: Mapped[str] = mapped_column(unique=True)
    currency: Mapped[str | None]
    """None for a club that plays for points."""
    timezone: Mapped[str]
    keeper_key: Mapped[str] = mapped_column(unique=True)
    viewer_key: Mapped[str] = mapped_column(unique=True)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("club_id", "identity"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"))
    name: Mapped[str]
    identity: Mapped[str]
    former_names: Mapped[list[str]] = mapped_column(JSON, default=list)
    """Their identities before a renaming or a merge, by which an old export knows them."""
    colour: Mapped[int]
    archived: Mapped[bool] = mapped_column(default=False)
    pay_note: Mapped[str] = mapped_column(default="")
    balance: Mapped[int] = mapped_column(BigInteger, default=0)
    """Derived: the sum of the player's postings. Positive is owed money."""


class Game(Base):
    """`setup` and the entries are the facts; `status`, `played_on` and `hands` are derived."""

    __tablename__ = "games"
    __table_args__ = (
        Index(None, "club_id", "played_on", "id"),
        Index(None, "club_id", "status", "played_on", "id"),
        Index(None, "club_id", "kind", "id"),
        Index(None, "club_id", "fingerprint"),
        FRESH_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"))
    kind: Mapped[str]
    setup: Mapped[Json] = mapped_column(JSON)
    status: Mapped[str]
    played_on: Mapped[datetime.date]
    hands: Mapped[int]
    version: Mapped[int]
    """The number of its last entry."""
    stamp: Mapped[str]
    """Random, and new with each entry: unlike a version, it cannot recur after a restore."""
    last_played_at: Mapped[datetime.datetime | None]
    """None for an imported game that nobody has touched."""
    fingerprint: Mapped[str | None]
    """Of the record that it was imported from."""

    seats: Mapped[list["Seat"]] = relationship(
        order_by="Seat.position", cascade="all, delete-orphan", passive_deletes=True
    )


class Seat(Base):
    """Which player a game's key stands for, and (derived) how they stand in that game."""

    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("player_id", "game_id"),)

    game_id: Mapped[int] = mapped_column(belongs_to("games.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(belongs_to("players.id"))
    position: Mapped[int] = mapped_column(default=0)
    score: Mapped[int] = mapped_column(BigInteger, default=0)
    place: Mapped[int | None]
    """None until they have played a hand."""
    net: Mapped[int] = mapped_column(BigInteger, default=0)
    owed: Mapped[int] = mapped_column(BigInteger, default=0)
    """What the game has posted to their balance."""

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Entry(Base):
    """One move. Entries are only ever added: a correction or an undo is one more."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("game_id", "token"),)

    game_id: Mapped[int] = mapped_column(belongs_to("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str | None]
    move: Mapped[Json] = mapped_column(JSON)
    context: Mapped[Json] = mapped_column(JSON)
    at: Mapped[datetime.datetime]


class Receipt(Base):
    """What a form made, so that sending it again makes nothing more."""

    __tablename__ = "receipts"

    token: Mapped[str] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"), index=True)
    made_id: Mapped[int]
