"""The club's one ledger."""

import datetime
from typing import Literal

from sqlalchemy import JSON, BigInteger, Index, String, select
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.db import Base, db
from scorekeeper.store.models import FRESH_IDS, belongs_to

PaymentKind = Literal["payment", "debt", "forgiven"]
PAYMENT_KINDS: tuple[PaymentKind, ...] = ("payment", "debt", "forgiven")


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
    payment_id: Mapped[int | None] = mapped_column(belongs_to("payments.id"), index=True)


class Payment(Base):
    """A payment, or a manual entry: the debtor paid, came to owe, or was forgiven the amount."""

    __tablename__ = "payments"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"), index=True)
    kind: Mapped[PaymentKind] = mapped_column(String)
    debtor_id: Mapped[int] = mapped_column(belongs_to("players.id"), index=True)
    creditor_id: Mapped[int] = mapped_column(belongs_to("players.id"), index=True)
    amount: Mapped[int] = mapped_column(BigInteger)
    note: Mapped[str]
    date: Mapped[datetime.date]
    game_id: Mapped[int | None] = mapped_column(belongs_to("games.id"), index=True)
    evening: Mapped[datetime.date | None]
    """With `game_id`, the view that it was made in. Both are None for the whole club."""
    at: Mapped[datetime.datetime]
    reversed_on: Mapped[datetime.date | None]
    covered: Mapped[int] = mapped_column(BigInteger, default=0)
    """The sizes of its covers, added up: they cannot be replayed, so `check` goes by this."""

    @property
    def amounts(self) -> dict[int, int]:
        """What it adds to each balance while it stands. A merge may have made its two one."""
        if self.debtor_id == self.creditor_id:
            return {}
        gain = -self.amount if self.kind == "debt" else self.amount
        return {self.debtor_id: gain, self.creditor_id: -gain}


class Cover(Base):
    """What a payment settled of one player's result in one game. It moves no balance."""

    __tablename__ = "covers"
    __table_args__ = (Index(None, "player_id", "game_id", "amount"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    payment_id: Mapped[int] = mapped_column(belongs_to("payments.id"), index=True)
    game_id: Mapped[int] = mapped_column(belongs_to("games.id"), index=True)
    player_id: Mapped[int] = mapped_column(belongs_to("players.id"))
    amount: Mapped[int] = mapped_column(BigInteger)


class StoredPlan(Base):
    """The plan that a view last showed. It holds for as long as it settles that view exactly."""

    __tablename__ = "plans"

    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"), primary_key=True)
    scope: Mapped[str] = mapped_column(primary_key=True)
    steps: Mapped[list[list[int]]] = mapped_column(JSON)
    """Each is a payer, a payee, the amount left and the amount planned."""
    shortest: Mapped[bool]


def has_postings(club_id: int) -> bool:
    query = select(Posting.id).where(Posting.club_id == club_id).limit(1)
    return db.session.scalar(query) is not None
