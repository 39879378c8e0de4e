import shutil
import subprocess
import sys

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from scorekeeper.core.refusal import Refusal
from scorekeeper.store import schema
from scorekeeper.store.db import Base, db, look_again
from scorekeeper.store.opening import make_ready
from tests.support.databases import on_sqlite
from tests.support.playing import add, tonk
from tests.support.server import ROOT
from tests.support.stored import all_rows, location_of, schema_differences, tamper

REBUILD_CLUBS = """
    with op.batch_alter_table("clubs", recreate="always" if sqlite else "auto") as clubs:
        clubs.add_column(sa.Column("motto", sa.String()))
"""


@pytest.fixture
def location(club, database_url):
    add(club, tonk([{"ending": "out", "by": "Ana"}], currency="EUR"))
    look_again()
    return location_of(database_url)


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds one more migration with the given body, and returns the revision before it."""

    def add_migration(body):
        latest = schema.revisions()[-1]
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "100% migrations")
        (folder / "versions/9999_next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '9999', '{latest}'\n"
            f"def upgrade():\n    sqlite = op.get_bind().dialect.name == 'sqlite'{body}"
        )
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        return latest

    return add_migration


def test_the_migrations_give_exactly_the_models(club):
    connection = db.session.connection()
    assert schema_differences() == []
    # Alembic compares no primary keys.
    for name, table in Base.metadata.tables.items():
        stored = inspect(connection).get_pk_constraint(name)["constrained_columns"]
        assert stored == table.primary_key.columns.keys(), name


@on_sqlite
def test_no_table_gives_an_id_out_twice(club):
    stored = db.session.connection().exec_driver_sql("SELECT name, sql FROM sqlite_master")
    fresh = {name for name, sql in stored if "AUTOINCREMENT" in (sql or "")}
    assert fresh == {name for name, table in Base.metadata.tables.items() if "id" in table.columns}


def test_the_file_names_give_the_order_of_the_migrations():
    newest_first = ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()
    assert [script.revision for script in newest_first] == schema.revisions()[::-1]


def test_a_migration_keeps_the_children_of_a_rebuilt_table_and_a_backup(location, next_release):
    before = all_rows(location)
    old = next_release(REBUILD_CLUBS)
    make_ready(location)
    after = all_rows(location)
    assert after["clubs"] == [before["clubs"][0] | {"motto": None}]
    assert len(after["entries"]) == 2
    assert after["postings"] == before["postings"]
    assert all_rows(location.backups / f"before-upgrade-from-{old}.db") == before


@pytest.mark.parametrize(
    "fault",
    ["DELETE FROM no_such_table", "UPDATE players SET club_id = 99"],
    ids=["error", "orphan"],
)
def test_a_migration_that_fails_changes_nothing(location, next_release, fault):
    before = all_rows(location)
    next_release(f"{REBUILD_CLUBS}    op.execute('{fault}')")
    with pytest.raises(
        Refusal, match=r"upgraded, and was left as it is: .*(no_such_table|foreign)"
    ):
        make_ready(location)
    assert all_rows(location) == before


def test_there_is_no_migration_without_its_backup(location, next_release):
    before = all_rows(location)
    next_release(REBUILD_CLUBS)
    location.backups.write_text("in the way")
    with pytest.raises(Refusal, match="could not be made"):
        make_ready(location)
    assert all_rows(location) == before


def test_data_from_a_newer_version_is_refused_untouched(location):
    tamper(location, "UPDATE alembic_version SET version_num = '9999'")
    before = all_rows(location)
    with pytest.raises(Refusal, match="from a newer version"):
        make_ready(location)
    assert all_rows(location) == before
    assert not location.backups.exists()


def test_opening_current_data_loads_no_migrations_and_makes_no_backup(location):
    code = "import sys, scorekeeper.web as w; w.create_app(); sys.exit('alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
    assert not location.backups.exists()
