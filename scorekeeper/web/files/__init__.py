"""A club’s history, in and out."""

from scorekeeper.web.files import downloads, imports
from scorekeeper.web.files.routes import blueprint

__all__ = ["blueprint", "downloads", "imports"]
