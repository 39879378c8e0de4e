"""The note on a payment, and the one on how to pay a player."""

from scorekeeper.core.fields import shown
from scorekeeper.core.names import is_showable, tidy
from scorekeeper.core.refusal import Refusal

LONGEST_NOTE = 200


def clean_note(value: object) -> str:
    """One line, which may be empty."""
    if not isinstance(value, str):
        raise Refusal("A note must be text, not “%(value)s”.", value=shown(value))
    note = tidy(value)
    if len(note) > LONGEST_NOTE:
        raise Refusal("The note is longer than %(most)s characters.", most=LONGEST_NOTE)
    if not is_showable(note):
        raise Refusal("The note has a character that cannot be shown.")
    return note
