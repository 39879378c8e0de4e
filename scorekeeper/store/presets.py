"""The sets of house rules that a club has saved."""

from sqlalchemy import JSON, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.core.fields import Json
from scorekeeper.store.db import Base, db
from scorekeeper.store.models import FRESH_IDS, Club, belongs_to


class Preset(Base):
    """A game copies its rules and keeps no link here, so changing a preset rescores nothing."""

    __tablename__ = "presets"
    __table_args__ = (UniqueConstraint("club_id", "kind", "identity"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(belongs_to("clubs.id"))
    kind: Mapped[str]
    name: Mapped[str]
    identity: Mapped[str]
    currency: Mapped[str | None]
    """Of any amount in the rules."""
    rules: Mapped[Json] = mapped_column(JSON)


def presets_of(club: Club, kind: str) -> list[Preset]:
    query = select(Preset).where(Preset.club_id == club.id, Preset.kind == kind)
    return sorted(db.session.scalars(query), key=lambda preset: preset.identity)
