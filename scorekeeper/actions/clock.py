"""The time, and the date where a club plays."""

import datetime
from zoneinfo import ZoneInfo

from scorekeeper.store.models import Club


def now() -> datetime.datetime:
    """In UTC and without a zone, as the database holds it."""
    return datetime.datetime.now(datetime.UTC).replace(tzinfo=None)


def local(club: Club, moment: datetime.datetime) -> datetime.datetime:
    return moment.replace(tzinfo=datetime.UTC).astimezone(ZoneInfo(club.timezone))


def today(club: Club) -> datetime.date:
    return local(club, now()).date()
