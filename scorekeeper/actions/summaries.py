"""Keep the statistics' summaries in step with the games."""

from collections.abc import Sequence

from scorekeeper.store.games import LoadedGame


def summarise(club_id: int, changed: Sequence[LoadedGame]) -> None:
    """Inside `writing`, for games that are finished, or were until this change."""
