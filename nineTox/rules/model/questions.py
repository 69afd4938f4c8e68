"""What a side can be asked in the middle of a battle, a raid or a council."""

from typing import Literal

from nineTox.rules.model.terms import (
    CommanderId,
    Count,
    Name,
    Percent,
    Place,
    PlanetId,
    Side,
    Strategy,
    Tagged,
    UnitId,
)


class Ask(Tagged, frozen=True):
    """The base class of questions. `side` is who must answer."""

    side: Side


class AskStrategy(Ask, frozen=True):
    """Asks for a strategy (B1). Answered by `Seal`.

    The later fields tell which of the optional orders may come first.
    """

    strategies: tuple[Strategy, ...]  # just one, if it is forced or a headstrong leader's
    counsel: Strategy | None = None  # what the leader's doctrine would pick
    directors: tuple[CommanderId, ...] = ()  # `Direct`
    can_improvise: bool = False  # `Improvise`
    can_rally: bool = False  # `Rally`
    can_drop_briefing: bool = False  # `DropBriefing`

    @property
    def has_options(self) -> bool:
        """Whether any optional order may come before the seal."""
        return bool(
            self.directors or self.can_improvise or self.can_rally or self.can_drop_briefing
        )


class AskPoints(Ask, frozen=True):
    """Asks which units get the Direct Strategy points (C5). Answered by `GivePoints`."""

    points: Count


class AskManoeuvre(Ask, frozen=True):
    """Asks which manoeuvre to adopt (C6), or to brief `units` on (C7). Answered by `Adopt`."""

    manoeuvres: tuple[Name, ...]
    units: tuple[UnitId, ...] = ()
    hunches: tuple[Percent, ...] = ()  # for each manoeuvre, if the rules have them

    def hunch_of(self, manoeuvre: str) -> int:
        return dict(zip(self.manoeuvres, self.hunches, strict=False)).get(manoeuvre, 0)


class AskSoak(Ask, frozen=True):
    """Asks how many hits to turn into soak (B5). Answered by `Soak`."""

    most: Count


class AskStrike(Ask, frozen=True):
    """Asks where strike groups send their hits (K1). Answered by `Strike`."""

    hits: Count
    lanes: tuple[Place, ...]  # the interdicted lanes that it could run
    targets: tuple[tuple[Place, Count], ...]  # marine power in reach if every lane is run


class AskLosses(Ask, frozen=True):
    """Asks which units take a loss (B7). Answered by `TakeLosses`."""

    cause: Literal["battle", "strike", "breakthrough"]
    place: Place
    units: tuple[UnitId, ...]
    loss: Count


class AskSteps(Ask, frozen=True):
    """Asks which planets take steps. Answered by `PlaceSteps`.

    A raid must place all of them (R1). Strike groups may place fewer (K4).
    """

    cause: Literal["raid", "strike"]
    steps: Count
    planets: tuple[PlanetId, ...]


Question = AskStrategy | AskPoints | AskManoeuvre | AskSoak | AskStrike | AskLosses | AskSteps
