"""A skill rating, from the order in which the players of each game finish."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL_GAMES = 10

# openskill's default, Plackett-Luce, rates places 1, 1, 3, 4 as if the third had also won (6.2).
_MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everyone's skill after a game. Equal places are a tie."""
    teams = [[_MODEL.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(team[0].mu, team[0].sigma) for team in rated]


def rating_points(mu: float) -> int:
    """As people see it: a newcomer has 1000."""
    return round(1000 + 20 * (mu - _MODEL.mu))
