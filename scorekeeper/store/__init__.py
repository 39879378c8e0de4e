"""The database: connections, models, queries and migrations."""
