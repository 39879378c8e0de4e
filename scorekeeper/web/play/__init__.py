"""A game at the table: playing it, watching it, and putting it right."""

from scorekeeper.web.play import hands, history, live, options, taps
from scorekeeper.web.play.area import blueprint
from scorekeeper.web.play.polling import answer_unchanged_polls

__all__ = ["answer_unchanged_polls", "blueprint", "hands", "history", "live", "options", "taps"]
