"""The schema's revisions. Each is a file in migrations/versions, named after its number."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from scorekeeper.core.refusal import Refusal

MIGRATIONS = Path(__file__).parent / "migrations"
VERSION_TABLE = "alembic_version"


def revisions() -> list[str]:
    """Oldest first. Read from the names, so that a start with nothing to do needs no Alembic."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def revision_of(connection: Connection, name: object) -> str | None:
    """None for an empty database. Data that this release cannot read is refused, by `name`."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    found = None
    if {VERSION_TABLE, "clubs"} <= set(tables):
        found = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if found is None:
        raise Refusal("%(name)s holds data that is not Scorekeeper’s.", name=name)
    if found not in revisions():
        raise Refusal(
            "%(name)s is from a newer version of Scorekeeper, and was left as it is. "
            "Upgrade Scorekeeper to open it.",
            name=name,
        )
    return str(found)


def migrate(connection: Connection, revision: str) -> None:
    """Inside `maintenance.alone`, which makes it all or nothing."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
