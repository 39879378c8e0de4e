"""Entries in words, for the history and for a phone that missed some."""

from collections.abc import Callable

from scorekeeper.core.fields import Json, iso_date
from scorekeeper.core.i18n import N_, _, gettext, listed
from scorekeeper.core.names import tidy
from scorekeeper.core.table import Move, Table
from scorekeeper.money.amounts import from_record
from scorekeeper.store.games import LoadedGame, entries_between
from scorekeeper.web.play.tonk_words import ENDINGS, stake_words
from scorekeeper.web.templating import format_day, format_number

Namer = Callable[[str], str]

MISSED_ENTRIES_SHOWN = 2

_SENTENCES = {
    "bid": N_("Hand %(hand)s: %(player)s bid %(value)s."),
    "tricks": N_("Hand %(hand)s: %(player)s took %(value)s."),
    "trump": N_("Hand %(hand)s: trump is %(suit)s."),
    "adjust": N_("Hand %(hand)s: %(points)s points for %(player)s."),
    "hand": N_("Hand %(hand)s: %(facts)s."),
    "correct": N_("Hand %(number)s was corrected to: %(facts)s. It was: %(was)s."),
    "insert": N_("A hand was inserted as number %(number)s: %(facts)s."),
    "void": N_("Hand %(number)s was voided. It was: %(was)s."),
    "dealer": N_("Hand %(hand)s: %(player)s deals."),
    "schedule": N_("The hands left are now: %(cards)s."),
    "join": N_("%(player)s joined."),
    "leave": N_("%(player)s left."),
    "seat": N_("Now dealt in: %(players)s."),
    "stake": N_("The stake is now %(stake)s."),
    "hit": N_("Hand %(hand)s: %(player)s was hit."),
    "pass": N_("Hand %(hand)s: a turn of %(player)s’s passed."),
    "date": N_("The date is now %(date)s."),
    "end": N_("The game was ended."),
    "abandon": N_("The game was abandoned."),
    "reopen": N_("The game was reopened."),
}


def entry_words(table: Table, move: Move, context: Json) -> str:
    kind = move["move"]
    if kind == "undo":
        return _(
            "Undone: %(entry)s", entry=entry_words(table, context["undone"], context["context"])
        )
    if kind == "paid_at_table":
        return _("Marked as paid at the table.") if move["value"] else _("Marked as not yet paid.")

    def name(player: str) -> str:
        return table.name(tidy(player))

    wordings: dict[str, Callable[..., object]] = {
        "player": name,
        "players": lambda players: listed(list(map(name, players))),
        "cards": lambda sizes: ", ".join(map(str, sizes)),
        "suit": lambda suit: suit or _("not recorded"),
        "points": lambda points: format_number(int(points), signed=True),
        "stake": lambda stake: stake_words(from_record(stake, table.currency), table.currency),
        "date": lambda day: format_day(iso_date(day)),
        "facts": lambda facts: _hand_words(facts, name, table.currency),
        "was": lambda facts: _hand_words(facts, name, table.currency),
    }
    given = {"facts" if key == "hand" else key: value for key, value in move.items()} | context
    values = {key: wordings.get(key, str)(value) for key, value in given.items()}
    return gettext(_SENTENCES[kind], **values)


def what_was_missed(game: LoadedGame, since: int) -> str:
    version = game.row.version
    missed = entries_between(game.row, max(since, version - MISSED_ENTRIES_SHOWN), version)
    entries = " ".join(entry_words(game.table, entry.move, entry.context) for entry in missed)
    return _("Not saved: another entry came first. %(entries)s", entries=entries)


def what_was_undone(game: LoadedGame) -> str | None:
    """None unless the last entry is an undo."""
    (last,) = entries_between(game.row, game.row.version - 1, game.row.version)
    return entry_words(game.table, last.move, last.context) if "undone" in last.context else None


def _hand_words(facts: Json, name: Namer, currency: str | None) -> str:
    parts = _tonk_parts(facts, name, currency) if "ending" in facts else _pocha_parts(facts, name)
    return " · ".join(part for part in parts if part)


def _pocha_parts(facts: Json, name: Namer) -> list[str]:
    tricks = {name(player): taken for player, taken in facts["tricks"].items()}
    each = (f"{name(player)} {bid}/{tricks[name(player)]}" for player, bid in facts["bids"].items())
    adjustments = (facts.get("adjustments") or {}).items()
    return [
        _("bid/won %(each)s", each=", ".join(each)),
        facts.get("trump") or "",
        ", ".join(f"{name(p)} {format_number(int(n), signed=True)}" for p, n in adjustments),
        _("as written") if facts.get("as_written") else "",
    ]


def _tonk_parts(facts: Json, name: Namer, currency: str | None) -> list[str]:
    def names(key: str) -> str:
        return listed([name(player) for player in facts[key]])

    counts, spade = facts.get("counts") or {}, (facts.get("spades") or {}).get("winner")
    by_counts = facts["ending"] == "knock" and counts
    return [
        name(facts["by"]) if facts.get("by") else "",
        _("Knocked") if by_counts else gettext(ENDINGS[facts["ending"]]),
        ", ".join(f"{name(player)} {count}" for player, count in counts.items()),
        _("lowest: %(names)s", names=names("winners")) if facts.get("winners") else "",
        _("also owed: %(names)s", names=names("also")) if facts.get("also") else "",
        _("under six cards") if facts.get("six_cards") is False else "",
        _("highest spade: %(player)s", player=name(spade)) if spade else "",
        stake_words(from_record(facts["stake"], currency), currency) if facts.get("stake") else "",
    ]
