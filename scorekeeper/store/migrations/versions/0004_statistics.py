"""Seasons, summaries and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _belongs_to(table: str, owner: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{owner}s.id", name=f"fk_{table}_{owner}_id", ondelete="CASCADE")
    return sa.Column(f"{owner}_id", sa.Integer(), key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.Integer(), nullable=False),
        _belongs_to("seasons", "club"),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_seasons"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_seasons_club_id", "seasons", ["club_id"])
    op.create_table(
        "results",
        _belongs_to("results", "game"),
        _belongs_to("results", "player"),
        _belongs_to("results", "club"),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("played_on", sa.Date(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer()),
        sa.Column("wins", sa.Integer()),
        sa.Column("score", sa.BigInteger()),
        sa.Column("money", sa.BigInteger()),
        sa.Column("mu", sa.Double()),
        sa.Column("sigma", sa.Double()),
        sa.Column("tally", sa.JSON(), nullable=False),
        sa.Column("feats", sa.JSON(), nullable=False),
        sa.Column("runs", sa.JSON()),
        sa.PrimaryKeyConstraint("game_id", "player_id", name="pk_results"),
    )
    for owner in ("club_id", "player_id"):
        columns = [owner, "kind", "played_on", "game_id"]
        op.create_index(f"ix_results_{'_'.join(columns)}", "results", columns)
    op.create_table(
        "totals",
        _belongs_to("totals", "club"),
        sa.Column("period", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        _belongs_to("totals", "player"),
        sa.Column("tally", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("club_id", "period", "kind", "player_id", name="pk_totals"),
    )
    op.create_index("ix_totals_player_id", "totals", ["player_id"])
    op.create_table(
        "backlogs",
        _belongs_to("backlogs", "club"),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("played_on", sa.Date(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("club_id", "kind", name="pk_backlogs"),
    )
