"""Turn a sheet's rows into game records."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from scorekeeper.core.fields import Json, shown
from scorekeeper.core.names import identity, likeness
from scorekeeper.core.refusal import Refusal
from scorekeeper.files import limits
from scorekeeper.files.document import Document, Draft
from scorekeeper.files.problems import Problem, Remedy
from scorekeeper.files.sheets.dates import DateReader
from scorekeeper.files.sheets.grid import Row
from scorekeeper.files.sheets.lines import Line, lines_of, number
from scorekeeper.pocha.rules import MOST_CARDS, MOST_HANDS, SUITS

_ENGLISH_SUITS = dict(zip(("coins", "cups", "swords", "clubs"), SUITS, strict=True))
_ISO_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_NO_TRUMP = ("", "-", "–", "—", "none", "notrump", "sin", "sintriunfo", "sinmuestra")


@dataclass(frozen=True)
class SheetOptions:
    """What a sheet does not say for itself."""

    date_order: str | None = None
    rules: Json = field(default_factory=dict)


@dataclass
class _Game:
    label: str
    date: str
    lines: list[Line]


def read_sheet(rows: Iterable[Row], options: SheetOptions) -> Document:
    lines = list(lines_of(rows))
    limits.check_hands(len(lines))
    reader = _Reader(DateReader((line["date"] for line in lines), options.date_order), options)
    played = [game for game in reader.split(lines) if any(line.is_played for line in game.lines)]
    if not played:
        raise Refusal("The sheet has a header, but no hands under it.")
    limits.check_games(len(played))
    single = len(played) == 1
    drafts = [reader.draft(game, None if single else n) for n, game in enumerate(played, start=1)]
    return Document(drafts, single=single, is_sheet=True, problems=reader.problems)


class _Reader:
    def __init__(self, dates: DateReader, options: SheetOptions) -> None:
        self.dates, self.rules = dates, options.rules
        self.problems: list[Problem] = []

    def split(self, lines: Sequence[Line]) -> list[_Game]:
        """A blank Game or Date cell carries on from the one above."""
        games: list[_Game] = []
        latest: dict[tuple[str, str], _Game] = {}
        game = None
        for line in lines:
            if game and line.header is not game.lines[0].header and not _follows(game, line):
                game, latest = None, {}
            label = str(number(line["game"]) or "").casefold() or (game.label if game else "")
            date = self._day(line["date"]) or (game.date if game else "")
            past_midnight = game and label and label == game.label and _follows(game, line)
            if not past_midnight and (game is None or (label, date) != (game.label, game.date)):
                game = latest.get((label, date)) if label else None
            if game is None or _restarts(game, line):
                game = latest[label, date] = _Game(label, date, [])
                games.append(game)
            game.lines.append(line)
        return games

    def draft(self, game: _Game, game_number: int | None) -> Draft:
        first_problem = len(self.problems)
        lines = self._without_sums(game.lines)
        self._check_numbering(lines)
        last_played = max((i for i, line in enumerate(lines) if line.is_played), default=0)
        hands = [_hand(line) for line in lines[: last_played + 1]]
        present = {name for hand in hands for name in (*hand["bids"], *hand["tricks"])}
        schedule = [self._cards(line, hand) for hand, line in enumerate(lines, start=1)]
        record = {
            "game": "pocha",
            "players": [name for name in lines[0].header.players if name in present],
            "first_dealer": hands[0].get("dealer"),
            "date": self._date(game),
            "rules": self.rules | {"schedule": schedule, "extra_rounds": []},
            "hands": hands,
            "ended": True,
        }
        for problem in self.problems[first_problem:]:
            problem.refusal.game = game_number
        return Draft(record, [line.place for line in lines])

    def _note(self, line: Line, refusal: Refusal, remedy: Remedy | None = None) -> None:
        self.problems.append(Problem(refusal, line.place, remedy))

    def _day(self, text: str) -> str:
        """One spelling for each day. A faulty date is reported once, with its game."""
        try:
            return text and self.dates.read(text).isoformat()
        except Refusal:
            return text

    def _date(self, game: _Game) -> str | None:
        for text, line in {line["date"]: line for line in reversed(game.lines)}.items():
            try:
                if text:
                    self.dates.read(text)
            except Refusal as refusal:
                self._note(line, refusal, "date_order" if self.dates.possible_days(text) else None)
                return None
        return game.date if _ISO_DATE.fullmatch(game.date) else None

    def _without_sums(self, lines: list[Line]) -> list[Line]:
        """A last row with no label is one of totals if it adds up the rows above."""
        *hands, last = lines
        unnumbered = "hand" in last.header.columns and last.hand_number is None
        if len(hands) < 2 or not (unnumbered or not last["cards"]):
            return lines
        for kind in ("bids", "tricks"):
            above = [line.figures(kind) for line in hands]
            for name, total in last.figures(kind).items():
                if total != sum(n for row in above if isinstance(n := row.get(name), int)):
                    return lines
        return hands if any(line.is_played for line in hands) else lines

    def _check_numbering(self, lines: list[Line]) -> None:
        if len(lines) > MOST_HANDS:
            refusal = Refusal(
                "A game has at most %(most)s hands. Tell the games apart with a “Game” column.",
                most=MOST_HANDS,
            )
            self._note(lines[MOST_HANDS], refusal)
            del lines[MOST_HANDS:]
        for before, line in pairwise(lines):
            previous, this = before.hand_number, line.hand_number
            if previous is not None and this not in (None, previous + 1):
                refusal = Refusal(
                    "After hand %(previous)s comes hand %(number)s. Is a row missing, repeated or "
                    "out of order?",
                    previous=previous,
                    number=this,
                )
                self._note(line, refusal)

    def _cards(self, line: Line, hand: int) -> int:
        cards = number(line["cards"])
        if isinstance(cards, int) and 1 <= cards <= MOST_CARDS:
            return cards
        refusal = Refusal(
            "The cards dealt must be a whole number from 1 to %(most)s, not “%(value)s”.",
            most=MOST_CARDS,
            value=shown(line["cards"]),
        )
        refusal.hand = hand
        self._note(line, refusal)
        return 1


def _follows(game: _Game, line: Line) -> bool:
    """Whether the row's number is the game's next, for the same players."""
    last = game.lines[-1]
    same_table = last.header.players.keys() == line.header.players.keys()
    return same_table and last.hand_number is not None and line.hand_number == last.hand_number + 1


def _restarts(game: _Game, line: Line) -> bool:
    return line.hand_number == 1 and game.lines[0].hand_number == 1 and len(game.lines) > 1


def _hand(line: Line) -> Json:
    hand: Json = {"bids": line.figures("bids"), "tricks": line.figures("tricks")}
    if dealer := line["dealer"]:
        names = {identity(name): name for name in line.header.players}
        hand["dealer"] = names.get(identity(dealer), dealer)
    if (trump := likeness(line["trump"])) not in _NO_TRUMP:
        hand["trump"] = _ENGLISH_SUITS.get(trump, trump)
    return hand
