"""Add, rename, archive and merge players."""

from scorekeeper.web.players.views import blueprint

__all__ = ["blueprint"]
