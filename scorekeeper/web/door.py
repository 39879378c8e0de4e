"""The way in: links, the list of clubs, and creating one."""

import hmac

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import or_, select

from scorekeeper.actions.clubs import create_club
from scorekeeper.core.refusal import Refusal
from scorekeeper.store.clubs import all_clubs, setting
from scorekeeper.store.db import db
from scorekeeper.store.models import Club
from scorekeeper.web import access, cookies
from scorekeeper.web.access import Role, public
from scorekeeper.web.club_form import ClubForm

blueprint = Blueprint("door", __name__)


@blueprint.get("/")
@public
def index() -> ResponseReturnValue:
    clubs = [club for club in all_clubs() if access.role_in(club) > Role.STRANGER]
    if not clubs:
        return redirect(url_for(".new_club")) if access.is_host() else abort(403)
    return render_template("door/clubs.html", clubs=clubs)


@blueprint.get("/host/<key>")
@public
def host(key: str) -> ResponseReturnValue:
    if not hmac.compare_digest(key.encode(), setting("host_key").encode()):
        abort(403)
    response = redirect(url_for(".index"), 303)
    cookies.keep(response, access.HOST_COOKIE, access.ticket(key))
    return response


@blueprint.get("/join/<key>")
@public
def join(key: str) -> ResponseReturnValue:
    club = db.session.scalar(
        select(Club).where(or_(Club.keeper_key == key, Club.viewer_key == key))
    )
    if club is None:
        abort(403)
    response = redirect(url_for("club.home", club_id=club.id), 303)
    if access.role_in(club) < Role.KEEPER or key == club.keeper_key:
        cookies.keep(response, access.club_cookie(club.id), access.ticket(key))
    return response


@blueprint.route("/clubs/new", methods=["GET", "POST"])
def new_club() -> ResponseReturnValue:
    form, problem = ClubForm(), None
    if request.method == "POST":
        try:
            club = create_club(
                form.name.data or "",
                form.currency.data,
                form.timezone.data or "",
                token=form.sent_token,
            )
            return redirect(url_for("setup.new_game", club_id=club.id), 303)
        except Refusal as refusal:
            problem = refusal
    page = render_template("door/new_club.html", form=form, problem=problem)
    return page, 422 if problem else 200
