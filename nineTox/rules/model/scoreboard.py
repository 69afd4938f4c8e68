"""The public record of the race for victory: flashpoints, who leads, and how a war ended."""

from typing import Final, Literal, get_args

from nineTox.rules.model.terms import Count, PlanetId, Record, Score, Side

Victory = Literal["conquest", "score", "dominance"]  # the ordinary ways to win (V1 to V3)
VICTORIES: Final[tuple[Victory, ...]] = get_args(Victory)
How = Literal[Victory, "concession", "objective"]


class Ending(Record, frozen=True):
    how: How
    winner: Side | None  # None in a draw
    scores: tuple[Score, ...]
    early: bool = False  # the loser is still in the field, so the winner may play on (V4)
    allies: tuple[Side, ...] = ()  # of the winner, who win with it (G5)
    provisional: bool = False  # a person who has won early has yet to say whether to play on

    @property
    def winners(self) -> list[Side]:
        return [] if self.winner is None else sorted([self.winner, *self.allies])


class Scoreboard(Record, frozen=True):
    """What the score and an early victory depend on, apart from the planets (W1, V3, V4)."""

    flashpoints: tuple[PlanetId, ...] = ()
    worth: Count = 0  # what each of them pays
    coming: tuple[PlanetId, ...] = ()  # the flashpoints from the next round on, once named
    points: dict[Side, Score] = {}  # paid so far  # noqa: RUF012
    opening_scores: tuple[Score, ...] = ()
    leads: dict[Side, Count] = {}  # turns running opened with a winning lead  # noqa: RUF012
    checked: tuple[Side, ...] = ()  # those whose lead a last stand has broken
    played_on_from: Ending | None = None
    turned_off: tuple[Victory, ...] = ()  # by the scenario (X4)
