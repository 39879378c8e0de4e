"""Pick out a sheet's hands from among its titles, headers, totals and notes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorekeeper.core.names import likeness
from scorekeeper.core.refusal import Refusal
from scorekeeper.files.problems import FileRefusal, Place, Problem
from scorekeeper.files.sheets.grid import Row
from scorekeeper.files.sheets.header import SUMS, TOTALS, Header

_WHOLE = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]0{0,2}|[.,]0{4,})?(?:[eE]\+?0+)?")
# A spreadsheet's #DIV/0! is not hand 0.
_HAND = re.compile("(?!#.*/)[^0-9]{0,12}([0-9]{1,9})[^0-9]{0,2}")


def number(text: str) -> int | str | None:
    """A whole number, None for a blank, or else the text, for the rules to refuse by name."""
    found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text))
    return int(found[1]) if found else text or None


@dataclass(frozen=True, slots=True)
class Line:
    """A row under a header."""

    place: Place
    header: Header
    cells: list[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    def __getitem__(self, column: str) -> str:
        return self.cell(self.header.columns.get(column))

    def figures(self, kind: str) -> dict[str, int | str]:
        """The `bids` or `tricks` that are filled in."""
        cells = {name: self.cell(columns[kind]) for name, columns in self.header.players.items()}
        return {
            name: figure for name, cell in cells.items() if (figure := number(cell)) is not None
        }

    @property
    def is_played(self) -> bool:
        players = self.header.players.values()
        return any(self.cell(index) for columns in players for index in columns.values())

    @property
    def hand_number(self) -> int | None:
        found = _HAND.fullmatch(str(number(self["hand"])))
        return int(found[1]) if found else None


def lines_of(rows: Iterable[Row]) -> Iterator[Line]:
    """The rows that stand for hands. A further header starts a table of its own."""
    header: Header | None = None
    above, tab, any_header = list[str](), None, False
    for place, cells in rows:
        if place.tab != tab:
            header, above, tab = None, [], place.tab
        line = Line(place, header, cells) if header else None
        has_cards = line is not None and isinstance(number(line["cards"]), int)
        if not has_cards and (found := _header_at(place, cells, above)):
            header, any_header = found, True
        elif line and not _is_totals(line, has_cards) and (has_cards or _has_figures(line)):
            yield line
        above = cells
    if not any_header:
        raise Refusal(
            "No header was found. A sheet needs a row like: Cards, Ana bid, Ana won, Luis bid, "
            "Luis won."
        )


def _header_at(place: Place, cells: list[str], above: list[str]) -> Header | None:
    try:
        return Header.find(cells, above)
    except Refusal as refusal:
        raise FileRefusal([Problem(refusal, place)]) from None


def _has_figures(line: Line) -> bool:
    """A row of words alone is a note, or the names above another header."""
    figures = [*line.figures("bids").values(), *line.figures("tricks").values()]
    return any(isinstance(figure, int) for figure in figures)


def _is_totals(line: Line, has_cards: bool) -> bool:
    if line.hand_number is not None and has_cards:
        # Summing every column also sums the hands' numbers. But a game may be called "Points".
        return likeness(line["date"]) in TOTALS or likeness(line["game"]) in SUMS
    labels = [
        line["hand"],
        line["cards"],
        line["game"],
        line["date"],
        next(filter(None, line.cells)),
    ]
    if has_cards and "hand" not in line.header.columns:
        # A game's name or a note may well mention points.
        return any(likeness(label) in TOTALS for label in labels if not label.isdigit())
    return any(likeness(word) in TOTALS for label in labels for word in label.split()[:4])
