"""Everything that a side can say. An order always comes from the side whose decision it is."""

from nineTox.rules.model.agency import Target
from nineTox.rules.model.army import Goal, StandingOrders
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.terms import (
    CommanderId,
    Count,
    Name,
    Operation,
    Place,
    PlanetId,
    Resource,
    Strategy,
    Tagged,
    UnitId,
)

Units = tuple[UnitId, ...]


class Levy(Tagged, frozen=True):
    planet: PlanetId
    count: Count = 1
    goal: Goal | None = None


class Invest(Tagged, frozen=True):
    units: Units
    resource: Resource


class Divest(Tagged, frozen=True):
    units: Units
    resource: Resource


class Disband(Tagged, frozen=True):
    units: Units


class SetGoal(Tagged, frozen=True):
    """The units invest towards it now, and whenever their turn opens."""

    units: Units
    goal: Goal | None


class Prioritise(Tagged, frozen=True):
    """Put these units, in this order, first or last in the queue for supply."""

    units: Units
    last: bool = False


class Retool(Tagged, frozen=True):
    planet: PlanetId
    old: Resource
    new: Resource


class Ferry(Tagged, frozen=True):
    units: Units
    planet: PlanetId


class Move(Tagged, frozen=True):
    units: Units
    place: Place


class Attack(Tagged, frozen=True):
    """Attack the fleet in an orbit or a lane, or invade a surface, moving up to it first."""

    units: Units
    place: Place


class Blockade(Tagged, frozen=True):
    planet: PlanetId
    lift: bool = False


class Raid(Tagged, frozen=True):
    """Landed marines take off first."""

    units: Units
    passages: tuple[Passage, ...] = ()


class Transfer(Tagged, frozen=True):
    commander: CommanderId
    unit: UnitId


class Council(Tagged, frozen=True):
    commander: CommanderId
    units: Units


class Operate(Tagged, frozen=True):
    """Any operation but a rally."""

    operation: Operation
    target: Target
    resolve: Count = 1


class SetStandingOrders(Tagged, frozen=True):
    standing: StandingOrders


class EndTurn(Tagged, frozen=True):
    pass


class Concede(Tagged, frozen=True):
    pass


class Direct(Tagged, frozen=True):
    """C5: roll for points."""

    commander: CommanderId


class Improvise(Tagged, frozen=True):
    """C6: the leader rolls for manoeuvres."""


class Rally(Tagged, frozen=True):
    resolve: Count = 1


class DropBriefing(Tagged, frozen=True):
    pass


class Seal(Tagged, frozen=True):
    strategy: Strategy
    own_losses: bool = False  # a defender's wish to be called back to spread its losses


class GivePoints(Tagged, frozen=True):
    points: tuple[tuple[UnitId, Count], ...]


class Adopt(Tagged, frozen=True):
    manoeuvre: Name | None


class Soak(Tagged, frozen=True):
    hits: Count


class Strike(Tagged, frozen=True):
    """Hits that are not sent anywhere are kept for the armada."""

    run: tuple[Place, ...] = ()
    targets: tuple[tuple[Place, Count], ...] = ()


class TakeLosses(Tagged, frozen=True):
    losses: tuple[tuple[UnitId, Count], ...]


class PlaceSteps(Tagged, frozen=True):
    steps: tuple[tuple[PlanetId, Count], ...]


TurnOrder = (
    Levy
    | Invest
    | Divest
    | Disband
    | SetGoal
    | Prioritise
    | Retool
    | Ferry
    | Move
    | Attack
    | Blockade
    | Raid
    | Transfer
    | Council
    | Operate
    | SetStandingOrders
    | EndTurn
    | Concede
)
Answer = (
    Direct
    | Improvise
    | Rally
    | DropBriefing
    | Seal
    | GivePoints
    | Adopt
    | Soak
    | Strike
    | TakeLosses
    | PlaceSteps
)
Order = TurnOrder | Answer
