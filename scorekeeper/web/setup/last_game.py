"""Start the form from the club's last rules for its game, and whoever last sat at its table."""

from dataclasses import replace

from scorekeeper.core.fields import Json
from scorekeeper.core.table import Table
from scorekeeper.pocha.game import PochaGame
from scorekeeper.pocha.rules import SCHEDULES
from scorekeeper.store.games import LoadedGame, last_game, load_game
from scorekeeper.store.models import Club
from scorekeeper.web.rules.book import Case
from scorekeeper.web.rules.pocha_examples import deals
from scorekeeper.web.setup.form import SetupForm


def fill_from_last_game(form: SetupForm, club: Club) -> None:
    latest = same_kind = _last(club)
    if latest and latest.row.kind != form.kind:
        same_kind = _last(club, form.kind)
    if form.kind == "tonk" and (same_kind is None or same_kind.table.currency):
        form.play_for.data = "money"
    if same_kind:
        form.fill(_rules(same_kind.table), same_kind.table.currency)
    for game in (latest, same_kind):
        if game and len(game.table.seated) <= form.book.seats:
            seated = (game.players[key] for key in game.table.seated)
            form.players.data = [player.name for player in seated if not player.archived]
            break


def _last(club: Club, kind: str | None = None) -> LoadedGame | None:
    row = last_game(club.id, kind)
    return load_game(club.id, row.id) if row else None


def _rules(table: Table) -> Json:
    """An imported sheet lists its hands. Their name, if they have one, suits any size of table."""
    rules: Json = table.rematch_setup()["rules"]
    if isinstance(table, PochaGame) and isinstance(rules["schedule"], list):
        for name in SCHEDULES:
            named = replace(table.rules, schedule=name, extra_rounds=())
            sizes = [deal.cards for deal in deals(Case(named, len(table.first_seats), None))]
            if sizes == rules["schedule"]:
                return rules | {"schedule": name}
    return rules
