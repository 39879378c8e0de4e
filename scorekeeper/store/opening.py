"""Connect an app to its data, creating or upgrading it first."""

import os
from pathlib import Path

from flask import Flask

from scorekeeper.store import schema
from scorekeeper.store.db import db, prepare

DATABASE_FILE = "scorekeeper.db"


def open_database(app: Flask) -> None:
    folder = Path(app.instance_path)
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    url = app.config.get("DATABASE_URL", os.environ.get("SCOREKEEPER_DATABASE_URL"))
    url = url or f"sqlite:///{folder / DATABASE_FILE}"
    schema.upgrade(url, folder)
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    db.init_app(app)
    with app.app_context():
        prepare(db.engine)
