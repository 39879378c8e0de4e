"""Copy every row between two databases of one revision, each SQLite or PostgreSQL.

The tables are read from the database and not from the models, so any revision can be copied.
"""

from sqlalchemy import (
    JSON,
    Connection,
    MetaData,
    Table,
    Text,
    cast,
    column,
    delete,
    insert,
    select,
    table,
    text,
)

from scorekeeper.store.maintenance import on_sqlite
from scorekeeper.store.schema import VERSION_TABLE

ROWS_AT_ONCE = 2000

_POSTGRESQL_LAST_IDS = text(
    "SELECT table_name, pg_sequence_last_value(pg_get_serial_sequence(table_name, 'id'))"
    " FROM information_schema.columns WHERE table_schema = current_schema() AND column_name = 'id'"
)


def replace_rows(source: Connection, target: Connection) -> None:
    """Make `target` hold what `source` does. Neither's used ids will be given out again."""
    tables = _tables(target)
    used = [_last_ids(source), _last_ids(target)]
    for each in reversed(tables):
        target.execute(delete(each))
    for each in tables:
        _copy_table(each, source, target)
    for each in tables:
        if each.autoincrement_column is not None and "id" in each.columns:
            _skip_ids(target, each, max(last.get(each.name) or 0 for last in used))


def _tables(connection: Connection) -> list[Table]:
    """Parents first."""
    metadata = MetaData()
    metadata.reflect(connection)
    return [each for each in metadata.sorted_tables if each.name != VERSION_TABLE]


def _copy_table(shape: Table, source: Connection, target: Connection) -> None:
    # JSON travels as its text: that is quicker, and keeps a null apart from a missing value.
    is_json = {each.name: isinstance(each.type, JSON) for each in shape.columns}
    columns = [column(c.name, None if is_json[c.name] else c.type.as_generic()) for c in shape.c]
    plain = table(shape.name, *columns)
    query = select(*(cast(c, Text).label(c.name) if is_json[c.name] else c for c in columns))
    # In order, since a row may refer to an earlier one of its own table.
    query = query.order_by(*(plain.c[key.name] for key in shape.primary_key))
    with source.execute(query.execution_options(yield_per=ROWS_AT_ONCE)) as rows:
        for batch in rows.partitions(ROWS_AT_ONCE):
            target.execute(insert(plain), [dict(zip(is_json, row, strict=True)) for row in batch])


def _last_ids(connection: Connection) -> dict[str, int | None]:
    on_file = text("SELECT name, seq FROM sqlite_sequence")
    rows = connection.execute(on_file if on_sqlite(connection) else _POSTGRESQL_LAST_IDS)
    return {name: last for name, last in rows}  # noqa: C416 (a result has keys of its own)


def _skip_ids(connection: Connection, shape: Table, used: int) -> None:
    highest = connection.scalar(select(shape.c.id).order_by(shape.c.id.desc()).limit(1))
    values = {"name": shape.name, "last": max(used, highest or 0)}
    if not values["last"]:
        return
    if on_sqlite(connection):
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    else:
        connection.execute(
            text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"), values
        )
