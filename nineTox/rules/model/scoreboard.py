"""The public record of the race for victory: flashpoints, their points, and who leads."""

from nineTox.rules.model.ending import Ending
from nineTox.rules.model.terms import Count, PlanetId, Record, Score, Side


class Scoreboard(Record, frozen=True):
    """What the score and an early victory depend on, apart from the planets (W1, V3, V4)."""

    flashpoints: tuple[PlanetId, ...] = ()
    worth: Count = 0  # what each of them pays
    coming: tuple[PlanetId, ...] = ()  # the flashpoints from the next round on, once named
    points: dict[Side, Score] = {}  # paid so far  # noqa: RUF012
    opening_scores: tuple[Score, ...] = ()
    leads: dict[Side, Count] = {}  # turns running opened with a winning lead  # noqa: RUF012
    played_on_from: Ending | None = None
