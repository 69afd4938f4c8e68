"""Every order that a side can give, in its turn or in answer to a question.

An order comes from the side whose decision it is, but for a `TableOrder`, which comes from none.
"""

from nineTox.rules.model.agency import Target
from nineTox.rules.model.army import Goal, StandingOrders, Wishes
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.referee import Edit, Referee, WantedRoll
from nineTox.rules.model.terms import (
    Amount,
    CommanderId,
    Count,
    Name,
    Operation,
    Place,
    PlanetId,
    Players,
    Record,
    Resource,
    Side,
    Strategy,
    Tagged,
    Text,
    UnitId,
)

Units = tuple[UnitId, ...]


class Levy(Tagged, frozen=True):
    """Raise militia guards on a planet, for a step each (U3)."""

    planet: PlanetId
    count: Count = 1
    goal: Goal | None = None


class Invest(Tagged, frozen=True):
    """Give each of the units a resource (U4)."""

    units: Units
    resource: Resource


class Divest(Tagged, frozen=True):
    """Take a resource back from each of the units (U5)."""

    units: Units
    resource: Resource


class Disband(Tagged, frozen=True):
    units: Units


class SetGoal(Tagged, frozen=True):
    """Set or clear the units' goal. They invest towards it now and as each turn opens."""

    units: Units
    goal: Goal | None


class Prioritise(Tagged, frozen=True):
    """Put these units, in this order, first or last in the queue for supply."""

    units: Units
    last: bool = False


class Retool(Tagged, frozen=True):
    """Move one of a planet's workers from the `old` job to the `new` (E2)."""

    planet: PlanetId
    old: Resource
    new: Resource


class Build(Tagged, frozen=True):
    """Begin a work on a planet (W7). `work` is a key of `Ruleset.works`."""

    planet: PlanetId
    work: Name


class Ferry(Tagged, frozen=True):
    """Carry guards to another of the side's planets (U6)."""

    units: Units
    planet: PlanetId


class Move(Tagged, frozen=True):
    """Move marines to a place that they can reach without a battle (M1)."""

    units: Units
    place: Place


class Attack(Tagged, frozen=True):
    """Attack the fleet in an orbit or a lane, or invade a surface, moving up to it first."""

    units: Units
    place: Place


class Blockade(Tagged, frozen=True):
    """Declare or lift the blockade of a planet (M5)."""

    planet: PlanetId
    lift: bool = False


class Raid(Tagged, frozen=True):
    """Raid with these marines, past the given interdictors. Landed ones take off first (R1)."""

    units: Units
    passages: tuple[Passage, ...] = ()


class Transfer(Tagged, frozen=True):
    """Move a commander to another unit in its region (C1)."""

    commander: CommanderId
    unit: UnitId


class Council(Tagged, frozen=True):
    """Have a commander roll for manoeuvres to brief these units on (C7)."""

    commander: CommanderId
    units: Units


class Operate(Tagged, frozen=True):
    """Attempt any operation but a rally (O1)."""

    operation: Operation
    target: Target
    resolve: Count = 1


class Upgrade(Tagged, frozen=True):
    """Take one of the upgrades on offer (P3). `perk` is a key of `Ruleset.perks`."""

    perk: Name


class SetStandingOrders(Tagged, frozen=True):
    standing: StandingOrders


class SetWishes(Tagged, frozen=True):
    wishes: Wishes


class EndTurn(Tagged, frozen=True):
    pass


class Concede(Tagged, frozen=True):
    pass


class PlayOn(Tagged, frozen=True):
    """Go on with a war that the side has won early (V4)."""


class Direct(Tagged, frozen=True):
    """Have a commander roll for Direct Strategy points (C5)."""

    commander: CommanderId


class Improvise(Tagged, frozen=True):
    """Have the leader roll for manoeuvres in the field (C6)."""


class Rally(Tagged, frozen=True):
    """Spend resolve to roll for free soak, before sealing (O8)."""

    resolve: Count = 1


class DropBriefing(Tagged, frozen=True):
    """Discard the briefing that would be carried out in this battle (C7)."""


class Seal(Tagged, frozen=True):
    """Pick this battle's strategy in secret (B1)."""

    strategy: Strategy
    own_losses: bool = False  # whether a defender wants to be asked how to spread its losses


class GivePoints(Tagged, frozen=True):
    """Share out Direct Strategy points among units (C5)."""

    points: tuple[tuple[UnitId, Count], ...]


class Adopt(Tagged, frozen=True):
    """Choose one of the manoeuvres on offer, or none (C6, C7)."""

    manoeuvre: Name | None


class Soak(Tagged, frozen=True):
    """Spend some of the side's hits on cancelling the enemy's (B5)."""

    hits: Count


class Strike(Tagged, frozen=True):
    """Run lanes, and send hits at distant marines (K1). Unsent hits are kept for the armada."""

    run: tuple[Place, ...] = ()
    targets: tuple[tuple[Place, Count], ...] = ()


class TakeLosses(Tagged, frozen=True):
    """Say how much power each unit loses (B7)."""

    losses: tuple[tuple[UnitId, Count], ...]


class PlaceSteps(Tagged, frozen=True):
    """Put the steps from a raid or from strike groups on enemy planets (R1, K4)."""

    steps: tuple[tuple[PlanetId, Count], ...]


class Begin(Tagged, frozen=True):
    """Fire the triggers whose conditions hold as the war opens (X4)."""


class Reseat(Tagged, frozen=True):
    """Change who plays each side. The rules only record it."""

    players: Players


class Appoint(Tagged, frozen=True):
    """Give the war a referee, or change the referee's name or dice (X1)."""

    referee: Referee


class Act(Tagged, frozen=True):
    """A referee's edit, with its note. It is told to one side, or else to all (X2)."""

    edit: Edit
    note: Text
    told_to: Side | None = None


class TypeHits(Tagged, frozen=True):
    """Give the hits, less the botches, of the pool that the table has rolled (X3)."""

    hits: Amount


class RetractRoll(Tagged, frozen=True):
    """Put it on the record that the referee has taken back a roll of so many hits (X3)."""

    hits: Amount


class OfferPlayOn(Tagged, frozen=True):
    """Keep a war that was won early open, until the winner says whether to play on (V4)."""


class DeclinePlayOn(Tagged, frozen=True):
    """End such a war for good (V4)."""


TurnOrder = (
    Levy
    | Invest
    | Divest
    | Disband
    | SetGoal
    | Prioritise
    | Retool
    | Build
    | Ferry
    | Move
    | Attack
    | Blockade
    | Raid
    | Transfer
    | Council
    | Operate
    | Upgrade
    | SetStandingOrders
    | SetWishes
    | EndTurn
    | Concede
    | PlayOn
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
TableOrder = Begin | Reseat | Appoint | Act | TypeHits | RetractRoll | OfferPlayOn | DeclinePlayOn
AfterEnding = PlayOn | OfferPlayOn | DeclinePlayOn
Order = TurnOrder | Answer | TableOrder


class AwaitedRoll(Record, frozen=True):
    """An order that waits for the table's dice, with the hits of its earlier pools (X3)."""

    order: TurnOrder | Answer
    hits: tuple[Amount, ...]
    roll: WantedRoll
