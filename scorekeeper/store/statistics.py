"""Named seasons, and the summaries that statistics are read from. Summaries can be rebuilt."""

import datetime

from sqlalchemy import JSON, BigInteger, Double, Index
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.core.fields import Json
from scorekeeper.stats.periods import Period
from scorekeeper.store.db import Base
from scorekeeper.store.models import FRESH_IDS, belongs_to


class Season(Base):
    __tablename__ = "seasons"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"), index=True)
    name: Mapped[str]
    first_day: Mapped[datetime.date]
    last_day: Mapped[datetime.date]

    @property
    def period(self) -> Period:
        return Period(f"s{self.id}", self.name, self.first_day, self.last_day)


class ResultRow(Base):
    """A `Result`, and the player's `Progress` after it, which is unset while in the backlog."""

    __tablename__ = "results"
    __table_args__ = (
        Index(None, "club_id", "kind", "played_on", "game_id"),
        Index(None, "player_id", "kind", "played_on", "game_id"),
    )

    game_id: Mapped[int] = mapped_column(belongs_to("games.id"), primary_key=True)
    player_id: Mapped[int] = mapped_column(belongs_to("players.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"))
    kind: Mapped[str]
    played_on: Mapped[datetime.date]
    place: Mapped[int]
    games: Mapped[int | None]
    wins: Mapped[int | None]
    score: Mapped[int | None] = mapped_column(BigInteger)
    money: Mapped[int | None] = mapped_column(BigInteger)
    mu: Mapped[float | None] = mapped_column(Double)
    sigma: Mapped[float | None] = mapped_column(Double)
    tally: Mapped[Json] = mapped_column(JSON)
    feats: Mapped[Json] = mapped_column(JSON)
    runs: Mapped[Json | None] = mapped_column(JSON)


class Total(Base):
    """The sum of a player's results in one period."""

    __tablename__ = "totals"

    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"), primary_key=True)
    period: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(belongs_to("players.id"), primary_key=True, index=True)
    tally: Mapped[Json] = mapped_column(JSON)


class Backlog(Base):
    """From this day and game on, the progress in a club's results has to be worked out again."""

    __tablename__ = "backlogs"

    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    played_on: Mapped[datetime.date]
    game_id: Mapped[int]

    @property
    def position(self) -> tuple[datetime.date, int]:
        return self.played_on, self.game_id
