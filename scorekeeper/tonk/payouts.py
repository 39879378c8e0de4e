"""Who wins a Tonk hand, and who pays whom how many stakes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.tonk.rules import TonkRules

Stakes = dict[tuple[str, str], int]
"""Stakes owed, by payer and payee."""


@dataclass(frozen=True)
class Verdict:
    """How a hand came out, once any counts have been compared."""

    ending: str
    """As in a record, but a knock that failed is `caught`, and no result is `draw`."""
    winners: tuple[str, ...] = ()
    multiple: int = 1
    knocker: str | None = None
    also: tuple[str, ...] = ()
    """The non-winners whom a caught knocker owes."""


DRAW = Verdict("draw")


def judge_knock(rules: TonkRules, knocker: str, counts: Mapping[str, int]) -> Verdict:
    own = counts[knocker]
    others = {player: count for player, count in counts.items() if player != knocker}
    lowest = min(others.values())
    if own < lowest:
        return Verdict("knock", (knocker,), knocker=knocker)
    highest_owed = own - 1 if rules.caught == "each_lower" else own
    also = tuple(player for player, count in others.items() if lowest < count <= highest_owed)
    winners = tuple(player for player, count in others.items() if count == lowest)
    return caught(rules, knocker, winners, also)


def caught(
    rules: TonkRules, knocker: str, winners: tuple[str, ...], also: tuple[str, ...]
) -> Verdict:
    return Verdict(
        "caught", winners, knocker=knocker, also=also if rules.pays_lower_players else ()
    )


def judge_stock(counts: Mapping[str, int]) -> Verdict:
    lowest = tuple(player for player, count in counts.items() if count == min(counts.values()))
    return Verdict("stock", lowest) if len(lowest) == 1 else DRAW


def dealt_multiple(rules: TonkRules, count: int) -> int:
    """What being dealt a count wins from each player; 0 if it is no win at this table."""
    if rules.dealt_high != "off" and (count == 50 or (count == 49 and rules.dealt_high != "50")):
        return rules.dealt_high_pays
    if rules.dealt_low == "13_and_9" and count <= 9:
        return 3
    return 2 if rules.dealt_low != "off" and count <= 13 else 0


def judge_dealt(rules: TonkRules, claims: Mapping[str, int]) -> Verdict:
    if rules.dealt_high == "49_waits":
        claims = {player: count for player, count in claims.items() if count != 49} or claims
    pays = {player: dealt_multiple(rules, count) for player, count in claims.items()}
    best = tuple(player for player, multiple in pays.items() if multiple == max(pays.values()))
    return Verdict("dealt", best, pays[best[0]]) if len(best) == 1 else DRAW


def stakes_owed(rules: TonkRules, players: Sequence[str], verdict: Verdict) -> Stakes:
    losers = [player for player in players if player not in verdict.winners]
    if verdict.ending != "caught" or verdict.knocker is None:
        return {(loser, winner): verdict.multiple for winner in verdict.winners for loser in losers}
    to_winner = len(losers) if rules.caught == "pays_table" else 2
    to_lower = 1 if rules.caught == "each_lower" else 2
    owed = {(verdict.knocker, winner): to_winner for winner in verdict.winners}
    owed |= {(verdict.knocker, player): to_lower for player in verdict.also}
    if rules.caught in ("each_lower", "double_each_plus_winner"):
        bystanders = [loser for loser in losers if loser != verdict.knocker]
        owed |= {(loser, winner): 1 for loser in bystanders for winner in verdict.winners}
    return owed


def nets(players: Sequence[str], owed: Stakes) -> dict[str, int]:
    moved: Counter[str] = Counter()
    for (payer, payee), stakes in owed.items():
        moved[payer] -= stakes
        moved[payee] += stakes
    return {player: moved[player] for player in players}
