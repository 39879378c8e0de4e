"""Create a club, and the secrets that let people in."""

import secrets
from functools import cache
from zoneinfo import available_timezones

from scorekeeper.actions.receipts import once
from scorekeeper.core.fields import shown
from scorekeeper.core.names import clean_name, identity
from scorekeeper.core.refusal import Refusal
from scorekeeper.money.amounts import read_currency
from scorekeeper.store.clubs import find_club
from scorekeeper.store.db import db, writing
from scorekeeper.store.models import Club, Setting

SERVER_SECRETS = ("secret_key", "host_key")


def new_key() -> str:
    """144 random bits."""
    return secrets.token_urlsafe(18)


def ensure_server_secrets() -> None:
    if all(db.session.get(Setting, key) for key in SERVER_SECRETS):
        return
    with writing():
        for key in SERVER_SECRETS:
            if db.session.get(Setting, key) is None:
                db.session.add(Setting(key=key, value=new_key()))


@cache
def timezones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def read_timezone(value: object) -> str:
    if not isinstance(value, str) or value not in timezones():
        raise Refusal("“%(value)s” is not a time zone, such as Europe/Madrid.", value=shown(value))
    return value


def create_club(
    name: str, currency: str | None = None, timezone: str = "UTC", *, token: str | None = None
) -> Club:
    def make() -> int:
        club = Club(
            name=clean_name(name),
            identity=identity(name),
            currency=read_currency(currency),
            timezone=read_timezone(timezone),
            keeper_key=new_key(),
            viewer_key=new_key(),
        )
        if find_club(name):
            raise Refusal("There is already a club named “%(name)s”.", name=club.name)
        db.session.add(club)
        db.session.flush()
        return club.id

    return db.session.get_one(Club, once(0, token, [name, currency, timezone], make))
