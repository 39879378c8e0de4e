"""A clear page for everything that can go wrong."""

from flask import Flask, g, render_template
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError, TimeoutError
from werkzeug.exceptions import HTTPException

from scorekeeper.core.i18n import _
from scorekeeper.core.refusal import Refusal
from scorekeeper.store.db import NotSavedError, db

Page = tuple[str, int]


def error_page(status: int, title: str, message: str) -> Page:
    return render_template("error.html", title=title, message=message), status


def install(app: Flask) -> None:
    @app.errorhandler(HTTPException)
    def http_error(error: HTTPException) -> Page:
        status = error.code or 500
        return error_page(status, *_wording(status))

    @app.errorhandler(CSRFError)
    def expired_form(_error: CSRFError) -> Page:
        message = _("This form has expired, or cookies are off. Reload the page and try again.")
        return error_page(400, _("Not saved"), message)

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Page:
        return error_page(422, _("Not saved"), str(refusal))

    @app.errorhandler(NotSavedError)
    @app.errorhandler(OperationalError)
    @app.errorhandler(TimeoutError)
    def not_saved(error: Exception) -> Page:
        app.logger.warning("The database refused: %r", getattr(error, "orig", error))
        db.session.rollback()
        message = _("The database is busy or its disk is full, so this was not saved. Try again.")
        return error_page(503, _("Not saved"), message)


def _wording(status: int) -> tuple[str, str]:
    if status == 403 and "club" in g:
        return _("Not with this link"), _(
            "Your link does not allow this. Ask the host or a keeper."
        )
    if status == 403:
        return _("You need a link"), _("Ask someone at the table for the club’s link or QR code.")
    if status in (404, 405):
        return _("Page not found"), _("There is nothing at this address.")
    if status == 413:
        return _("Too large"), _("That is more than the server accepts. Nothing was saved.")
    if status < 500:
        return _("Not saved"), _("The request was incomplete. Reload the page and try again.")
    return _("Something went wrong"), _("The server could not finish this. Try again.")
