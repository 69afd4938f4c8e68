"""The player's rating, on Elo's scale, and the opponent that it suggests."""

from collections.abc import Sequence
from math import fsum, log
from typing import Final

from nineTox.ai import LEVELS

FIRST_RATING: Final = 850
# A step of 150 is winning 7 wars in 10, which each level aims at against the one below.
RATINGS: Final = {
    level: 800 + 150 * step for step, level in enumerate(it for it in LEVELS if it != "random")
}
_FIRST_DOUBT, _LEAST_DOUBT = 300, 100  # standard deviations of a rating
_SLOPE: Final = log(10) / 400


def chance_of_winning(rating: float, enemies: Sequence[str]) -> float:
    """Against these levels at once, each for itself."""
    return 1 / (1 + fsum(10 ** ((RATINGS[level] - rating) / 400) for level in enemies))


def rating_after(rating: int, wars_before: int, enemies: Sequence[str], score: float) -> int:
    """The likeliest rating after a war, in which a win scores 1 and a draw a half.

    The first wars move it far, so that a strong player soon meets a strong opponent.
    """
    variance = max(_LEAST_DOUBT**2, _FIRST_DOUBT**2 / (1 + wars_before / 2))
    reach = round(variance * _SLOPE)
    return min(
        range(max(0, rating - reach), rating + reach + 1),
        key=lambda new: abs(new - rating - reach * (score - chance_of_winning(new, enemies))),
    )


def even_match(rating: int) -> str:
    """The level that is nearest to a rating."""
    return min(RATINGS, key=lambda level: abs(RATINGS[level] - rating))
