"""The web app: a blueprint per area."""

from scorekeeper.web.app import create_app

__all__ = ["create_app"]
