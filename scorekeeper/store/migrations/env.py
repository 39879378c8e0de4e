"""Alembic's entry point. `store.schema` hands it a connection, already in a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
