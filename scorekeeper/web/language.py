"""Choose each request's language: the switch, or else the browser's preference."""

from flask import Flask, Response, request

from scorekeeper.core.i18n import LANGUAGES, language
from scorekeeper.web.cookies import keep

COOKIE = "lang"


def install(app: Flask) -> None:
    @app.before_request
    def choose() -> None:
        chosen = request.args.get(COOKIE) or request.cookies.get(COOKIE)
        if chosen not in LANGUAGES:
            preferred = (code[:2].lower() for code, quality in request.accept_languages if quality)
            chosen = next((code for code in preferred if code in LANGUAGES), "en")
        language.set(chosen)

    @app.after_request
    def keep_the_switch(response: Response) -> Response:
        if request.args.get(COOKIE) in LANGUAGES:
            keep(response, COOKIE, request.args[COOKIE])
        return response

    @app.teardown_request
    def forget(_error: BaseException | None) -> None:
        language.set("en")
