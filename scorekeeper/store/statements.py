"""Queries that explain the ledger: lists of payments, and what adds up to a balance."""

import datetime
from dataclasses import dataclass

from sqlalchemy import case, exists, func, literal, or_, select, union_all

from scorekeeper.store.db import db
from scorekeeper.store.debts import WHOLE_CLUB, Scope
from scorekeeper.store.ledger import Cover, Payment, Posting
from scorekeeper.store.models import Game, Player, Seat

RECENT_POSTINGS = 100


@dataclass(frozen=True)
class Line:
    """One game or one payment, and what it adds to a balance."""

    date: datetime.date
    amount: int
    game: Game | None
    payment: Payment | None


def all_payments(club_id: int) -> list[Payment]:
    query = select(Payment).where(Payment.club_id == club_id).order_by(Payment.id)
    return list(db.session.scalars(query))


def find_payment(club_id: int, payment_id: int) -> Payment | None:
    query = select(Payment).where(Payment.id == payment_id, Payment.club_id == club_id)
    return db.session.scalar(query)


def latest_payments(club_id: int, scope: Scope, limit: int, offset: int = 0) -> list[Payment]:
    """For a game or an evening, those that went towards it."""
    query = select(Payment).order_by(Payment.id.desc()).limit(limit).offset(offset)
    if scope == WHOLE_CLUB:
        return list(db.session.scalars(query.where(Payment.club_id == club_id)))
    covering = select(Cover.payment_id).where(Cover.game_id.in_(scope.game_ids(club_id)))
    return list(db.session.scalars(query.where(Payment.id.in_(covering))))


def games_covered(payment: Payment, limit: int) -> list[Game]:
    """Newest first."""
    covered = select(Cover.game_id).where(Cover.payment_id == payment.id)
    query = select(Game).where(Game.id.in_(covered))
    return list(
        db.session.scalars(query.order_by(Game.played_on.desc(), Game.id.desc()).limit(limit))
    )


def last_payment_id(club_id: int) -> int:
    return db.session.scalar(select(func.max(Payment.id)).where(Payment.club_id == club_id)) or 0


def last_game_for_money(club_id: int, until: datetime.date | None = None) -> Game | None:
    query = select(Game).where(
        Game.club_id == club_id,
        Game.played_on <= (until or datetime.date.max),
        exists().where(Seat.game_id == Game.id, Seat.owed != 0),
    )
    return db.session.scalar(query.order_by(Game.played_on.desc(), Game.id.desc()).limit(1))


def games_within(club_id: int, scope: Scope, limit: int) -> list[Game]:
    query = select(Game).where(Game.id.in_(scope.game_ids(club_id))).order_by(Game.id)
    return list(db.session.scalars(query.limit(limit)))


def changed_since_paid(club_id: int, scope: Scope) -> list[Game]:
    """Games whose result has moved since the last payment towards them, lately."""
    postings = select(Posting.game_id, Posting.at)
    if scope == WHOLE_CLUB:
        postings = postings.where(Posting.club_id == club_id)
    else:
        postings = postings.where(Posting.game_id.in_(scope.game_ids(club_id)))
    recent = postings.order_by(Posting.id.desc()).limit(RECENT_POSTINGS).subquery()
    paid_at = select(func.max(Payment.at)).join(Cover).where(Cover.game_id == recent.c.game_id)
    changed = (
        select(recent.c.game_id)
        .group_by(recent.c.game_id)
        .having(func.max(recent.c.at) > paid_at.scalar_subquery())
    )
    covered = select(func.coalesce(func.sum(Cover.amount), 0)).where(
        Cover.game_id == Seat.game_id, Cover.player_id == Seat.player_id
    )
    unsettled = exists().where(Seat.game_id == Game.id, Seat.owed + covered.scalar_subquery() != 0)
    query = select(Game).where(Game.id.in_(changed), unsettled).order_by(Game.id.desc())
    return list(db.session.scalars(query.limit(3)))


def balance_parts(player: Player) -> dict[str, int]:
    """A balance, split into what came from "games", "payments" and "manual" entries."""
    side = case((Payment.debtor_id == player.id, Payment.amount), else_=-Payment.amount)
    query = select(Payment.kind, func.sum(side)).where(
        or_(Payment.debtor_id == player.id, Payment.creditor_id == player.id),
        Payment.debtor_id != Payment.creditor_id,
        Payment.reversed_on.is_(None),
    )
    sums = {kind: int(total) for kind, total in db.session.execute(query.group_by(Payment.kind))}
    paid, manual = sums.get("payment", 0), sums.get("forgiven", 0) - sums.get("debt", 0)
    return {"games": player.balance - paid - manual, "payments": paid, "manual": manual}


def balance_lines(player: Player, limit: int, offset: int) -> list[Line]:
    """Newest first. A reversed payment is listed, and adds nothing."""
    played = (
        select(Game.played_on.label("date"), literal(0).label("paid"), Game.id, Seat.owed)
        .join(Seat)
        .where(Game.club_id == player.club_id, Seat.player_id == player.id, Seat.owed != 0)
    )
    paid = select(Payment.date, literal(1), Payment.id, literal(0)).where(
        or_(Payment.debtor_id == player.id, Payment.creditor_id == player.id),
        Payment.debtor_id != Payment.creditor_id,
    )
    both = union_all(played, paid).subquery()
    query = select(both).order_by(both.c.date.desc(), both.c.paid.desc(), both.c.id.desc())
    rows = db.session.execute(query.limit(limit).offset(offset)).all()
    some_games = select(Game).where(Game.id.in_([row.id for row in rows if not row.paid]))
    some_payments = select(Payment).where(Payment.id.in_([row.id for row in rows if row.paid]))
    games = {game.id: game for game in db.session.scalars(some_games)}
    payments = {payment.id: payment for payment in db.session.scalars(some_payments)}
    lines = []
    for row in rows:
        if row.paid:
            payment = payments[row.id]
            amount = 0 if payment.reversed_on else payment.amounts[player.id]
            lines.append(Line(row.date, amount, None, payment))
        else:
            lines.append(Line(row.date, row.owed, games[row.id], None))
    return lines
