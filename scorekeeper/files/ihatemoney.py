"""The ledger as bills that IHateMoney imports."""

import datetime
from collections.abc import Iterator, Mapping

from scorekeeper.core.fields import Json
from scorekeeper.money.amounts import to_major

NO_CURRENCY = "XXX"


def bills(
    label: str,
    date: datetime.date,
    amounts: Mapping[str, int],
    currency: str | None,
    *,
    is_payment: bool,
) -> Iterator[Json]:
    """One ledger row. Each bill has one ower, since IHateMoney splits a bill evenly.

    `label` must be unique, or IHateMoney may take a bill for one that it already has.
    """
    for payer, ower, amount in _pairs(amounts):
        yield {
            "what": label,
            "bill_type": "Reimbursement" if is_payment else "Expense",
            "amount": float(to_major(amount, currency)),
            "currency": currency or NO_CURRENCY,
            "date": date.isoformat(),
            "payer_name": payer,
            "payer_weight": 1.0,
            "owers": [ower],
        }


def _pairs(amounts: Mapping[str, int]) -> Iterator[tuple[str, str, int]]:
    """Match what was gained against what was lost, in order."""
    debts = {name: -amount for name, amount in amounts.items() if amount < 0}
    for payer, credit in amounts.items():
        for ower in debts:
            if (part := min(credit, debts[ower])) > 0:
                credit, debts[ower] = credit - part, debts[ower] - part
                yield payer, ower, part
