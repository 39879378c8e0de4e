"""Payments and settling plans."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _belongs(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")


def _index(table: str, *columns: str) -> None:
    op.create_index(op.f(f"ix_{table}_{'_'.join(columns)}"), table, list(columns))


def upgrade() -> None:
    op.create_table(
        "payments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("debtor_id", sa.Integer(), nullable=False),
        sa.Column("creditor_id", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("evening", sa.Date(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("reversed_on", sa.Date(), nullable=True),
        sa.Column("covered", sa.BigInteger(), nullable=False),
        _belongs("payments", "club_id", "clubs"),
        _belongs("payments", "debtor_id", "players"),
        _belongs("payments", "creditor_id", "players"),
        _belongs("payments", "game_id", "games"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_payments")),
        sqlite_autoincrement=True,
    )
    for column in ("club_id", "debtor_id", "creditor_id", "game_id"):
        _index("payments", column)

    op.create_table(
        "covers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("payment_id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        _belongs("covers", "payment_id", "payments"),
        _belongs("covers", "game_id", "games"),
        _belongs("covers", "player_id", "players"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_covers")),
        sqlite_autoincrement=True,
    )
    _index("covers", "payment_id")
    _index("covers", "game_id")
    _index("covers", "player_id", "game_id", "amount")

    op.create_table(
        "plans",
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("steps", sa.JSON(), nullable=False),
        sa.Column("shortest", sa.Boolean(), nullable=False),
        _belongs("plans", "club_id", "clubs"),
        sa.PrimaryKeyConstraint("club_id", "scope", name=op.f("pk_plans")),
    )

    with op.batch_alter_table("postings", table_kwargs={"sqlite_autoincrement": True}) as postings:
        postings.add_column(sa.Column("payment_id", sa.Integer(), nullable=True))
        postings.create_foreign_key(
            op.f("fk_postings_payment_id"), "payments", ["payment_id"], ["id"], ondelete="CASCADE"
        )
    _index("postings", "payment_id")
