"""Games as sheets, with a row for each hand."""

from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.core.i18n import language
from scorekeeper.core.table import Table
from scorekeeper.files.spreadsheets import Cell, Spreadsheet
from scorekeeper.money.amounts import to_major
from scorekeeper.pocha.game import PochaGame
from scorekeeper.tonk.game import TonkGame

_ENGLISH = "Game Date Hand Cards Dealer Trump Ending By Stake Currency Total bid won points"
_SPANISH = (
    "Partida Fecha Mano Cartas Reparte Muestra Final Quién Apuesta Moneda Total pide hace puntos"
)
# Not in the catalogue: these words are the file's format, which the reader must know too.
_WORDS = {"es": dict(zip(_ENGLISH.split(), _SPANISH.split(), strict=True))}


def blank_sheet(players: Sequence[str], schedule: Sequence[int]) -> Spreadsheet:
    headings = _headings("Game Date Hand Cards", players, "bid won")
    rows = ([1, None, hand, cards] for hand, cards in enumerate(schedule, start=1))
    return Spreadsheet("Pocha", headings, rows)


def games_sheet(kind: str, players: Sequence[str], tables: Iterable[Table]) -> Spreadsheet:
    """Games of one kind. `players` names everyone who sat in any of them."""
    rows = (
        [number, table.date, *row]
        for number, table in enumerate(tables, start=1)
        for row in _hands(table, players)
    )
    if kind == "pocha":
        own = _headings("Game Date Hand Cards Dealer Trump", players, "bid won points")
        return Spreadsheet("Pocha", own, rows)
    own = _headings("Game Date Hand Dealer Ending By Stake Currency")
    return Spreadsheet("Tonk", [*own, *players], rows)


def game_sheet(table: Table) -> Spreadsheet:
    """One game, with its totals."""
    scores = table.named(table.scores())
    sheet = games_sheet(table.kind, list(scores), [table])
    totals: list[Cell] = []
    for score in scores.values():
        totals += (
            [None, None, score] if table.kind == "pocha" else [to_major(score, table.currency)]
        )
    padding = [None] * (len(sheet.headings) - len(totals) - 1)
    return Spreadsheet(
        sheet.title, sheet.headings, [*sheet.rows, [_word("Total"), *padding, *totals]]
    )


def _word(english: str) -> str:
    return _WORDS.get(language.get(), {}).get(english, english)


def _headings(own: str, players: Sequence[str] = (), each: str = "") -> list[str]:
    theirs = [f"{player} {_word(word)}" for player in players for word in each.split()]
    return [*map(_word, own.split()), *theirs]


def _hands(table: Table, players: Sequence[str]) -> Iterator[list[Cell]]:
    if isinstance(table, PochaGame):
        yield from _pocha_hands(table, players)
    elif isinstance(table, TonkGame):
        yield from _tonk_hands(table, players)


def _pocha_hands(game: PochaGame, players: Sequence[str]) -> Iterator[list[Cell]]:
    for number, hand in enumerate(game.hands, start=1):
        figures = [game.named(each) for each in (hand.bids, hand.tricks, hand.points)]
        theirs = [each.get(player) for player in players for each in figures]
        yield [number, hand.cards, game.name(hand.dealer), hand.trump, *theirs]


def _tonk_hands(game: TonkGame, players: Sequence[str]) -> Iterator[list[Cell]]:
    for number, hand in enumerate(game.hands, start=1):
        verdict, net = hand.verdict, game.named(hand.net)
        by = [verdict.knocker] if verdict.knocker else verdict.winners
        yield [
            number,
            game.name(hand.dealer),
            verdict.ending,
            ", ".join(map(game.name, by)),
            to_major(hand.stake, game.currency),
            game.currency,
            *(to_major(net[p], game.currency) if p in net else None for p in players),
        ]
