"""What a side can be asked in the middle of a battle, a raid or a council."""

from typing import Literal

from nineTox.rules.model.terms import (
    CommanderId,
    Count,
    Name,
    Place,
    PlanetId,
    Side,
    Strategy,
    Tagged,
    UnitId,
)


class Ask(Tagged, frozen=True):
    side: Side


class AskStrategy(Ask, frozen=True):
    """Answered by `Seal`. The flags tell which of the optional orders may come first."""

    strategies: tuple[Strategy, ...]  # just one, if it is forced or a headstrong leader's
    counsel: Strategy | None = None  # what the leader's doctrine would pick
    directors: tuple[CommanderId, ...] = ()  # `Direct`
    can_improvise: bool = False  # `Improvise`
    can_rally: bool = False  # `Rally`
    can_drop_briefing: bool = False  # `DropBriefing`

    @property
    def has_options(self) -> bool:
        return bool(
            self.directors or self.can_improvise or self.can_rally or self.can_drop_briefing
        )


class AskPoints(Ask, frozen=True):
    """C5. Answered by `GivePoints`."""

    points: Count


class AskManoeuvre(Ask, frozen=True):
    """C6, or C7 when there are `units` to brief. Answered by `Adopt`."""

    manoeuvres: tuple[Name, ...]
    units: tuple[UnitId, ...] = ()


class AskSoak(Ask, frozen=True):
    """B5. Answered by `Soak`."""

    most: Count


class AskStrike(Ask, frozen=True):
    """K1. Answered by `Strike`."""

    hits: Count
    lanes: tuple[Place, ...]  # those that it could run
    targets: tuple[tuple[Place, Count], ...]  # marine power in reach, were they all run


class AskLosses(Ask, frozen=True):
    """B7. Answered by `TakeLosses`."""

    cause: Literal["battle", "strike", "breakthrough"]
    place: Place
    units: tuple[UnitId, ...]
    loss: Count


class AskSteps(Ask, frozen=True):
    """R1, where all must be placed, and K4, where any may be. Answered by `PlaceSteps`."""

    cause: Literal["raid", "strike"]
    steps: Count
    planets: tuple[PlanetId, ...]


Question = AskStrategy | AskPoints | AskManoeuvre | AskSoak | AskStrike | AskLosses | AskSteps
