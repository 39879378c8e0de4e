"""The ledger in and out: payments and manual entries as JSON, and all of it as rows."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from sqlalchemy import select

from scorekeeper import games
from scorekeeper.actions import payments
from scorekeeper.actions.roster import Roster
from scorekeeper.core import fields
from scorekeeper.core.fields import Json
from scorekeeper.core.i18n import _
from scorekeeper.core.names import clean_name
from scorekeeper.core.refusal import Refusal
from scorekeeper.money import amounts
from scorekeeper.money.covering import Debts
from scorekeeper.money.settle import Transfer
from scorekeeper.store.clubs import players_of
from scorekeeper.store.db import db, writing
from scorekeeper.store.debts import Scope
from scorekeeper.store.ledger import PAYMENT_KINDS, Cover, Payment
from scorekeeper.store.models import Club, Game, Seat
from scorekeeper.store.payments import all_payments

KEYS = (
    *("kind", "date", "from", "to", "amount", "note"),
    *("game", "evening", "reversed", "merged", "covers"),
)
_FACTS = ("kind", "date", "debtor_id", "creditor_id", "amount", "note")


@dataclass(frozen=True)
class LedgerRow:
    date: datetime.date
    kind: Literal["game", "payment", "manual"]
    what: str
    amounts: dict[int, int]
    """By player id, adding up to zero."""


def ledger_rows(club: Club) -> Iterator[LedgerRow]:
    """By date, each day's games first. What was reversed moved nothing, and is left out."""
    seats = (
        select(Game.id, Game.played_on, Game.kind, Seat.player_id, Seat.owed)
        .join(Seat)
        .where(Game.club_id == club.id, Seat.owed != 0)
        .order_by(Game.id, Seat.position)
    )
    by_game: dict[int, LedgerRow] = {}
    for game, day, kind, player, owed in db.session.execute(seats):
        row = by_game.setdefault(game, LedgerRow(day, "game", games.KINDS[kind].title, {}))
        row.amounts[player] = owed
    rows = list(by_game.values())
    for payment in all_payments(club.id):
        if payment.amounts and not payment.reversed_on:
            what = payment.note or _("Payment")
            manual = payment.kind != "payment"
            rows.append(
                LedgerRow(payment.date, "manual" if manual else "payment", what, payment.amounts)
            )
    yield from sorted(rows, key=lambda row: row.date)


def export_ledger(club: Club, game_positions: Mapping[int, int]) -> list[Json]:
    names = {player.id: player.name for player in players_of(club)}
    covers = _covers_by_payment(club.id, game_positions)
    entries = []
    for payment in all_payments(club.id):
        entry = {
            "kind": payment.kind,
            "date": payment.date.isoformat(),
            "from": names[payment.debtor_id],
            "to": names[payment.creditor_id],
            "amount": amounts.to_record(payment.amount, club.currency),
            "note": payment.note or None,
            "game": game_positions.get(payment.game_id or 0),
            "evening": payment.evening and payment.evening.isoformat(),
            "reversed": payment.reversed_on and payment.reversed_on.isoformat(),
            "merged": payment.debtor_id == payment.creditor_id or None,
            "covers": [
                [position, name, amounts.to_record(amount, club.currency)]
                for position, name, amount in sorted(
                    (position, names[player], amount)
                    for (position, player), amount in covers[payment.id].items()
                    if amount
                )
            ],
        }
        entries.append({key: value for key, value in entry.items() if value is not None})
    return entries


def import_ledger(club: Club, value: object, game_ids: Sequence[int], roster: Roster) -> int:
    """Add the entries that the club lacks, and return how many."""
    with writing(club.id):
        read = []
        for number, entry in enumerate(fields.sequence(value, "ledger"), start=1):
            with _in_entry(number):
                data = fields.mapping(entry, "ledger", KEYS)
                payment = _read_payment(club, data, game_ids, roster)
                read.append((number, payment, _read_covers(club, data, game_ids, roster)))
        new = _not_among([payment for _number, payment, _covers in read], all_payments(club.id))
        for number, payment, covers in read:
            if payment in new:
                with _in_entry(number):
                    _add(payment, covers)
        return len(new)


@contextmanager
def _in_entry(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        raise Refusal("In ledger entry %(number)s: %(cause)s", number=number, cause=cause) from None


def _covers_by_payment(
    club_id: int, game_positions: Mapping[int, int]
) -> defaultdict[int, Counter[tuple[int, int]]]:
    query = select(Cover.payment_id, Cover.game_id, Cover.player_id, Cover.amount).join(Payment)
    covers: defaultdict[int, Counter[tuple[int, int]]] = defaultdict(Counter)
    for payment, game, player, amount in db.session.execute(
        query.where(Payment.club_id == club_id)
    ):
        if game in game_positions:
            covers[payment][game_positions[game], player] += amount
    return covers


def _not_among(read: list[Payment], known: list[Payment]) -> set[Payment]:
    """Exact twins pair off first; then an older export's entry with its reversed self."""
    for facts in (attrgetter(*_FACTS, "reversed_on"), attrgetter(*_FACTS)):
        read, known = _without(read, known, facts), _without(known, read, facts)
    return set(read)


def _without(
    these: list[Payment], those: list[Payment], facts: Callable[[Payment], object]
) -> list[Payment]:
    twins = Counter(map(facts, those))
    rest = []
    for payment in these:
        twins[facts(payment)] -= 1
        if twins[facts(payment)] < 0:
            rest.append(payment)
    return rest


def _read_payment(club: Club, data: Json, game_ids: Sequence[int], roster: Roster) -> Payment:
    currency = payments.require_currency(club)
    debtor, creditor = (
        roster.find_or_add(clean_name(fields.required(data, key))).id for key in ("from", "to")
    )
    if debtor == creditor and not fields.flag(data.get("merged", False), "merged"):
        raise payments.same_player(club, debtor)
    amount = amounts.from_record(fields.required(data, "amount"), currency)
    if data.get("game") is not None:
        scope = Scope(game_id=_game_id(data["game"], game_ids))
    else:
        scope = Scope(evening=_optional_date(data.get("evening")))
    kind = fields.choice(data.get("kind", "payment"), "kind", PAYMENT_KINDS)
    payment = payments.draft(
        club, Transfer(debtor, creditor, amount), kind, data.get("note", ""), scope
    )
    payment.date = fields.iso_date(fields.required(data, "date"))
    payment.reversed_on = _optional_date(data.get("reversed"))
    return payment


def _read_covers(club: Club, data: Json, game_ids: Sequence[int], roster: Roster) -> Debts | None:
    if data.get("covers") is None:
        return None
    covers: Counter[tuple[int, int]] = Counter()
    for item in fields.sequence(data["covers"], "covers"):
        if len(fields.sequence(item, "covers")) != 3:
            raise Refusal("Each of “covers” must list a game, a player and an amount.")
        key = (_game_id(item[0], game_ids), roster.find_or_add(clean_name(item[1])).id)
        covers[key] += amounts.signed_from_record(item[2], club.currency)
    return covers


def _game_id(position: object, game_ids: Sequence[int]) -> int:
    index = fields.as_whole(position)
    if index is None or not 0 <= index < len(game_ids):
        raise Refusal("The file has no game at position %(value)s.", value=fields.shown(position))
    return game_ids[index]


def _optional_date(value: object) -> datetime.date | None:
    return None if value is None else fields.iso_date(value)


def _add(payment: Payment, covers: Debts | None) -> None:
    if covers is None and payment.amounts and not payment.reversed_on:
        payments.enter(payment, until=payment.date)
        return
    db.session.add(payment)
    db.session.flush()
    payments.post_payment(payment)
    if payment.reversed_on:
        payments.post_payment(payment, sign=-1)
    else:
        payments.add_covers(payment, covers or {})
