"""What is unsettled in each game: its results, less what payments have covered."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, func, select, union_all

from scorekeeper.money.covering import Debts
from scorekeeper.store.db import db
from scorekeeper.store.ledger import Cover
from scorekeeper.store.models import Game, Player, Seat


@dataclass(frozen=True)
class Scope:
    """What is being settled: one game, one evening, or else the whole club."""

    game_id: int | None = None
    evening: datetime.date | None = None

    @property
    def key(self) -> str:
        if self.game_id:
            return f"game {self.game_id}"
        return f"evening {self.evening}" if self.evening else "club"

    def game_ids(self, club_id: int) -> Select[int]:
        within = Game.id == self.game_id if self.game_id else Game.played_on == self.evening
        return select(Game.id).where(Game.club_id == club_id, within)


WHOLE_CLUB = Scope()


def club_balances(club_id: int) -> dict[int, int]:
    query = select(Player.id, Player.balance).where(Player.club_id == club_id).order_by(Player.id)
    return dict(db.session.execute(query).all())


def debts_within(club_id: int, scope: Scope) -> Debts:
    """Of a game or an evening, for everyone who was there, zeros included."""
    games = scope.game_ids(club_id)
    query = _debts(Seat.game_id.in_(games), Cover.game_id.in_(games))
    return {(game, player): int(amount) for game, player, amount in db.session.execute(query)}


def debts_of(players: Collection[int], until: datetime.date | None = None) -> Debts:
    """In every game that these players have not settled."""
    query = _debts(Seat.player_id.in_(players), Cover.player_id.in_(players), unsettled=True)
    if until:
        query = query.where(Game.played_on <= until)
    return {(game, player): int(amount) for game, player, amount in db.session.execute(query)}


def results_within(club_id: int, scope: Scope) -> dict[int, int]:
    """What a game or an evening posted to each balance."""
    return _results(scope.game_ids(club_id))


def results_after(club_id: int, day: datetime.date) -> dict[int, int]:
    return _results(select(Game.id).where(Game.club_id == club_id, Game.played_on > day))


def _results(games: Select[int]) -> dict[int, int]:
    query = select(Seat.player_id, func.sum(Seat.owed)).where(Seat.game_id.in_(games))
    return {
        player: int(owed) for player, owed in db.session.execute(query.group_by(Seat.player_id))
    }


def _debts(
    seats: ColumnElement[bool], covers: ColumnElement[bool], *, unsettled: bool = False
) -> Select[int, int, int]:
    parts = union_all(
        select(Seat.game_id, Seat.player_id, Seat.owed.label("amount")).where(seats),
        select(Cover.game_id, Cover.player_id, Cover.amount).where(covers),
    ).subquery()
    left = func.sum(parts.c.amount)
    sums = select(parts.c.game_id, parts.c.player_id, left.label("amount"))
    sums = sums.group_by(parts.c.game_id, parts.c.player_id)
    debts = (sums.having(left != 0) if unsettled else sums).subquery()
    return (
        select(debts.c.game_id, debts.c.player_id, debts.c.amount)
        .join(Game, Game.id == debts.c.game_id)
        .order_by(Game.played_on, Game.id, debts.c.player_id)
    )
