"""The form for a club's name, currency and time zone."""

from functools import cache

from babel import numbers
from babel.core import get_global
from wtforms import SelectField, StringField

from scorekeeper.actions.clubs import timezones
from scorekeeper.core.i18n import _, language
from scorekeeper.web.forms import Form

USUAL_CURRENCIES = ("EUR", "USD", "GBP", "MXN")


@cache
def _currencies(locale: str) -> list[tuple[str, str]]:
    """The usual ones, then every other that is legal tender somewhere."""
    in_use = {
        code
        for territory in get_global("territory_currencies")
        for code in numbers.get_territory_currencies(territory)
    }
    codes = [*USUAL_CURRENCIES, *sorted(in_use - set(USUAL_CURRENCIES))]
    return [(code, f"{code} · {numbers.get_currency_name(code, locale=locale)}") for code in codes]


class ClubForm(Form):
    name = StringField()
    currency = SelectField(
        choices=lambda: [("", _("Points only")), *_currencies(language.get())], default="EUR"
    )
    timezone = SelectField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in timezones()], default="UTC"
    )
