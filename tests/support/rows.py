"""Every stored row, for showing that something changed nothing, or left nothing."""

from sqlalchemy import select

from scorekeeper.store.db import Base, db


def all_rows(but=()):
    return {
        table.name: db.session.execute(select(table).order_by(*table.primary_key)).all()
        for table in Base.metadata.sorted_tables
        if table.name not in but
    }
