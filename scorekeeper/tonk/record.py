"""A Tonk record as moves, and a game as a record or a result."""

from collections.abc import Iterator

from scorekeeper.core import fields
from scorekeeper.core.fields import Json
from scorekeeper.core.table import Move
from scorekeeper.money import amounts
from scorekeeper.tonk.game import TonkGame

KEYS = ("in_play", "paid_at_table")


def moves(game: TonkGame, record: Json) -> Iterator[Move]:
    """The record's moves. The caller plays each on `game` before taking the next."""
    for hand in fields.sequence(record["hands"], "hands"):
        yield {"move": "hand", "hand": hand}
    in_play = fields.mapping(record.get("in_play", {}), "in_play", ("players", "stake", "dealer"))
    if "players" in in_play:
        yield {"move": "seat", "players": in_play["players"]}
    elif game.hands and len(game.seated) > game.rules.most_players:
        yield {"move": "seat", "players": list(game.hands[-1].players)}
    game.rules.check_table_size(len(game.seated))
    if "stake" in in_play:
        yield {"move": "stake", "stake": in_play["stake"]}
    if "dealer" in in_play:
        yield {"move": "dealer", "player": in_play["dealer"]}
    if fields.flag(record.get("paid_at_table", False), "paid_at_table"):
        yield {"move": "paid_at_table", "value": True}
    if fields.flag(record.get("ended", True), "ended"):
        yield {"move": "end"}


def write(game: TonkGame) -> Json:
    """The keys of the record that are Tonk's own."""
    hands = []
    deal_after = game.players[game.players.index(game.first_dealer) - 1]
    for hand in game.hands:
        table = _table(game, list(hand.players), hand.stake, hand.dealer, deal_after)
        hands.append(hand.facts(game.name) | table)
        deal_after = hand.dealer
    record: Json = {"players": [game.name(player) for player in game.players], "hands": hands}
    if in_play := _table(game, game.seated, game.stake, game.dealer, deal_after):
        record["in_play"] = in_play
    if game.paid_at_table:
        record["paid_at_table"] = True
    if game.status == "open":
        record["ended"] = False
    return record


def result(game: TonkGame) -> Json:
    nothing = dict.fromkeys(game.players, 0)
    return {
        "hands": [
            {"dealer": game.name(hand.dealer), "net": game.named(nothing | hand.net)}
            for hand in game.hands
        ]
    }


def _table(game: TonkGame, players: list[str], stake: int, dealer: str, deal_after: str) -> Json:
    """Only what differs from the game's own players, stake and rotation."""
    written: Json = {}
    if players != game.players:
        written["players"] = [game.name(player) for player in players]
    if stake != game.rules.stake:
        written["stake"] = amounts.to_record(stake, game.currency)
    if dealer != game.dealer_among(players, deal_after):
        written["dealer"] = game.name(dealer)
    return written
