"""Read the values of a record or a move, refusing each wrong shape by its key."""

import datetime
import json
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from scorekeeper.core.refusal import Refusal

Json = dict[str, Any]
T = TypeVar("T")

EARLIEST_YEAR, LATEST_YEAR = 1900, 2200


def shown(value: object) -> str:
    """A wrong value, short and printable enough to quote in a message."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    text = "".join(char if char.isprintable() else "?" for char in text[:41])
    return text if len(text) <= 40 else text[:40] + "…"


def shown_for_a_number(value: object) -> str:
    """Digits that came as text keep their quotes, since those are what is wrong."""
    quoted = isinstance(value, str) and len(value) < 10 and value.strip().lstrip("-").isdecimal()
    return shown(f'"{value}"' if quoted else value)


def as_whole(value: object) -> int | None:
    """The whole number that a JSON value is, if it is one."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def whole(value: object, key: str, low: int, high: int) -> int:
    number = as_whole(value)
    if number is None or not low <= number <= high:
        raise Refusal(
            "“%(key)s” must be a whole number from %(low)s to %(high)s, not “%(value)s”.",
            key=key,
            low=low,
            high=high,
            value=shown_for_a_number(value),
        )
    return number


def flag(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise Refusal(
            "“%(key)s” must be true or false, not “%(value)s”.", key=key, value=shown(value)
        )
    return value


def choice(value: object, key: str, choices: Sequence[T]) -> T:
    for option in choices:
        if option == value:
            return option
    raise Refusal(
        "“%(key)s” cannot be “%(value)s”. Use one of: %(choices)s.",
        key=key,
        value=shown(value),
        choices=", ".join(map(str, choices)),
    )


def sequence(value: object, key: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise Refusal("“%(key)s” must be a list, not “%(value)s”.", key=key, value=shown(value))
    return list(value)


def mapping(value: object, key: str, known: Collection[str] | None = None) -> Json:
    """An object. With `known`, any other key is refused: a typo would change the scores."""
    if not isinstance(value, dict):
        raise Refusal("“%(key)s” must be an object, not “%(value)s”.", key=key, value=shown(value))
    if known is not None:
        for name in value:
            if name not in known:
                raise Refusal(
                    "“%(name)s” is unknown in “%(key)s”. The known keys are: %(known)s.",
                    name=shown(name),
                    key=key,
                    known=", ".join(known),
                )
    return value


def required(data: Json, key: str) -> Any:
    if data.get(key) is None:
        raise Refusal("“%(key)s” is missing.", key=key)
    return data[key]


def iso_date(value: object) -> datetime.date:
    try:
        day = datetime.date.fromisoformat(value.strip() if isinstance(value, str) else "")
    except ValueError:
        raise Refusal(
            "“%(value)s” is not a date. Write it like 2026-03-14.", value=shown(value)
        ) from None
    if not EARLIEST_YEAR <= day.year <= LATEST_YEAR:
        raise Refusal(
            "The date “%(value)s” is not between %(first)s and %(last)s.",
            value=shown(value),
            first=EARLIEST_YEAR,
            last=LATEST_YEAR,
        )
    return day
