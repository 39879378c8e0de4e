"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, Engine, MetaData, event, func, select
from sqlalchemy.orm import DeclarativeBase

LOCK_WAIT_SECONDS = 5.0


class Base(DeclarativeBase):
    # Named constraints are what lets a later migration change them on SQLite.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


class NotSavedError(Exception):
    """The database could not take a write just now. Nothing changed, and a retry is safe."""


db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})

# SQLite makes a waiting writer sleep and retry; this wakes the process's own at once.
_sqlite_writer = threading.Lock()


def prepare(engine: Engine) -> None:
    """Make SQLite durable, and stop its driver from starting transactions too late."""
    if engine.dialect.name != "sqlite":
        return

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None
        connection.execute(f"PRAGMA busy_timeout={int(LOCK_WAIT_SECONDS * 1000)}")
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A write that starts as a read fails at once, without waiting, if another got in first.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


@contextmanager
def writing(club_id: int = 0) -> Iterator[None]:
    """One all-or-nothing change, alone among its club's writers (0: the list of clubs).

    Rows read earlier are read again when next used. A nested call joins the outer one.
    """
    session = db.session()
    if session.info.get("writing"):
        _lock_club(club_id)
        yield
        return
    session.rollback()
    session.expire_all()
    with _turn_to_write():
        session.info["writing"] = True
        try:
            session.connection(execution_options={"writes": True})
            _lock_club(club_id)
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            session.info["writing"] = False


def _lock_club(club_id: int) -> None:
    if db.engine.dialect.name == "postgresql":
        db.session.execute(select(func.pg_advisory_xact_lock(club_id)))


@contextmanager
def _turn_to_write() -> Iterator[None]:
    if db.engine.dialect.name != "sqlite":
        yield
        return
    if not _sqlite_writer.acquire(timeout=LOCK_WAIT_SECONDS):
        raise NotSavedError
    try:
        yield
    finally:
        _sqlite_writer.release()
