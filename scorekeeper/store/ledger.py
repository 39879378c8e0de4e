"""The club's one ledger."""

import datetime

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.db import Base
from scorekeeper.store.models import FRESH_IDS, belongs_to


class Posting(Base):
    """A change to one balance. Those made together add up to zero, and are never edited."""

    __tablename__ = "postings"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"), index=True)
    player_id: Mapped[int] = mapped_column(belongs_to("players.id"), index=True)
    amount: Mapped[int] = mapped_column(BigInteger)
    game_id: Mapped[int | None] = mapped_column(belongs_to("games.id"), index=True)
    entry_number: Mapped[int | None]
    at: Mapped[datetime.datetime]
