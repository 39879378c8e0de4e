"""Playing cards of any deck, for the referees."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from scorekeeper.core.fields import shown
from scorekeeper.core.refusal import Refusal


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def code(self) -> str:
        """As an address has it: `12-oros`."""
        return f"{self.rank}-{self.suit}"


def read_card(code: str, known: Collection[Card]) -> Card:
    for card in known:
        if card.code == code:
            return card
    raise Refusal("“%(value)s” is not a card.", value=shown(code))


def check_cards(cards: Sequence[Card], deck: Collection[Card], name: Callable[[Card], str]) -> None:
    """Refuse cards that one deck cannot have dealt."""
    for index, card in enumerate(cards):
        if card not in deck:
            raise Refusal("%(card)s is not in this table’s deck.", card=name(card))
        if card in cards[:index]:
            raise Refusal("%(card)s is picked twice, and the deck has only one.", card=name(card))
