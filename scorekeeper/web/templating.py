"""The filters and functions that every template may use."""

import datetime
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import segno
from babel import dates
from flask import Flask, request
from flask.templating import Environment
from jinja2 import StrictUndefined
from markupsafe import Markup

from scorekeeper import games
from scorekeeper.actions import clock
from scorekeeper.core import i18n
from scorekeeper.money.amounts import format_amount
from scorekeeper.web import access, assets, forms


@lru_cache(maxsize=2048)
def _format_day(day: datetime.date, style: str, locale: str) -> str:
    return dates.format_date(day, style, locale)


def format_day(day: datetime.date, style: str = "medium") -> str:
    return _format_day(day, style, i18n.language.get())


def format_time(moment: datetime.datetime) -> str:
    """A stored time, on the club's clock."""
    return f"{clock.local(access.current_club(), moment):%H:%M:%S}"


def local_day(moment: datetime.datetime) -> datetime.date:
    return clock.local(access.current_club(), moment).date()


def format_number(number: int, *, signed: bool = False) -> str:
    """Points, with a real minus sign."""
    return format_amount(number, None, signed=signed)


def tone(number: float) -> str:
    """The class that colours a gain or a loss."""
    return "gain" if number > 0 else "loss" if number < 0 else "even"


@lru_cache(maxsize=64)
def qr_code(url: str, title: str) -> Markup:
    svg = segno.make(url, error="m").svg_inline(
        omitsize=True, border=3, dark="#000", light="#fff", svgclass="qr", lineclass=None
    )
    labelled = Markup('<svg role="img" aria-label="%s"') % title
    return labelled + Markup(svg.removeprefix("<svg"))


def this_page(**changes: object) -> str:
    """A link to this page with some of its query changed; None removes a key."""
    query = request.args.to_dict(flat=False) | {"lang": None} | changes
    return "?" + urlencode({k: v for k, v in query.items() if v is not None}, doseq=True)


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Each include and import goes through them, which takes far longer in Jinja's ChainMap.
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    app.jinja_environment = Templates
    app.jinja_options = {
        "extensions": ["jinja2.ext.i18n"],
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    env = app.jinja_env
    env.install_gettext_callables(  # type: ignore[attr-defined]
        i18n.lookup, i18n.lookup_plural, newstyle=True
    )
    env.filters.update(
        amount=format_amount,
        day=format_day,
        listed=i18n.listed,
        local_day=local_day,
        number=format_number,
        time=format_time,
        tone=tone,
    )
    env.globals.update(
        KINDS=games.KINDS,
        LANGUAGES=i18n.LANGUAGES,
        asset=assets.asset,
        can_write=access.can_write,
        form_token=forms.form_token,
        htmx_source=assets.htmx_source,
        is_host=access.is_host,
        language=i18n.language.get,
        qr_code=qr_code,
        this_page=this_page,
    )
