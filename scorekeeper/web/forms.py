"""What every form shares."""

import re
import secrets
from typing import Any

from flask import abort, g, request
from flask_wtf import FlaskForm
from wtforms import Form as PlainForm
from wtforms import HiddenField

from scorekeeper.core.i18n import language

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


def page_number() -> int:
    number = typed_number(request.args.get("page"))
    return min(max(number, 1), LAST_PAGE) if isinstance(number, int) else 1
