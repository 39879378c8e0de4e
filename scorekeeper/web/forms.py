"""What every form shares."""

import re
import secrets
from collections.abc import Mapping
from typing import Any, TypeAlias

from flask import abort, g, request
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import Form as PlainForm
from wtforms import HiddenField

from scorekeeper.core.i18n import language
from scorekeeper.store.models import Player

Typed: TypeAlias = "MultiDict[str, str]"
"""A form's fields as they were sent, or are to be shown."""

LAST_PAGE = 100_000


def form_token() -> str:
    """The one-use token of the page being rendered."""
    if "form_token" not in g:
        g.form_token = secrets.token_urlsafe(12)
    return str(g.form_token)


class Form(FlaskForm):  # type: ignore[misc]
    """Fields check their shape; what the values mean is for the engine to judge."""

    token = HiddenField()

    class Meta:
        # CSRFProtect has checked every POST before a view runs.
        csrf = False

        def get_translations(self, form: PlainForm) -> Any:
            self.locales = [language.get()]
            return super().get_translations(form)  # type: ignore[misc]

    @property
    def sent_token(self) -> str:
        if not self.token.data:
            abort(400)
        return self.token.data


def typed_number(text: str | None) -> int | str | None:
    """A whole number; None for a blank; or else the text, for the engine to refuse by name."""
    text = (text or "").strip().replace("−", "-")
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text or None


def numbers_by_player(
    typed: Typed, prefix: str, players: Mapping[str, Player]
) -> dict[str, int | str]:
    """The filled fields of a column that has one for each player, named `prefix-<id>`."""
    numbers = {key: typed_number(typed.get(f"{prefix}-{p.id}")) for key, p in players.items()}
    return {key: number for key, number in numbers.items() if number is not None}


def page_number() -> int:
    number = typed_number(request.args.get("page"))
    return min(max(number, 1), LAST_PAGE) if isinstance(number, int) else 1
