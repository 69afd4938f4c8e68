"""The schema of a scenario file: its keys, with their limits and defaults."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from nineTox.rules.model.army import Briefing, Figure, Gift
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.perks import Dealt, PerkKeys
from nineTox.rules.model.scoreboard import VICTORIES, Victory
from nineTox.rules.model.terms import (
    EQUIPMENT,
    INVESTABLE,
    MAX_COMMANDERS,
    MAX_LANES,
    MAX_PLANETS,
    MAX_ROUNDS,
    MAX_SIDES,
    MAX_UNITS,
    Count,
    Jobs,
    LostJobs,
    Name,
    People,
    Percent,
    Points,
    Record,
    Resource,
    Round,
    Small,
    Text,
)
from nineTox.rules.model.triggers import (
    MAX_CONDITIONS,
    MAX_EFFECTS,
    MAX_TRIGGERS,
    Happening,
    Line,
    Result,
    Status,
)
from nineTox.scenarios.graph import MAX_COORDINATE
from nineTox.scenarios.schema_reader import Placed

MAX_FLEETS: Final = MAX_PLANETS + MAX_LANES
MAX_TRAITS: Final = 4  # of one sector
# The keys that mean the same in a file as in a `Planet`, and as in a `Commander`.
PLANET_STATE: Final = (
    *("tapped", "drained", "blockaded", "idle", "retooled", "levied", "taken_in", "lost_jobs"),
)
COMMANDER_KEYS: Final = (
    *("character", "brains", "clout", "reaction", "strategy", "headstrong", "gift"),
    *("acted", "transferred"),
)

Offset = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Mark = Literal["invested", "fought", "committed", "raided", "bloodied", "went_short"]  # of a `Unit`


class UnitSchema(Placed, frozen=True):
    """Units written as a table. A plain string is short for a table with only `kind`."""

    kind: Name  # such as "2 elite marines"
    name: Name | None = None
    power: Annotated[int, Meta(ge=1, le=100)] | None = None
    equipment: Annotated[tuple[Resource, ...], Meta(max_length=len(EQUIPMENT))] | None = None
    origin: Name | None = None
    needs_range: bool = False
    priority: Annotated[int, Meta(ge=1, le=MAX_UNITS)] | None = None
    goal: Name | None = None  # such as "elite marine"
    best_class: Name | None = None
    denied: Annotated[tuple[Resource, ...], Meta(max_length=len(INVESTABLE))] = ()
    flown: Annotated[int, Meta(ge=0, le=200)] = 0
    marks: tuple[Mark, ...] = ()
    may_take: Small = 0
    briefing: Briefing | None = None


UnitSchemas = Annotated[tuple[Name | UnitSchema, ...], Meta(max_length=MAX_UNITS)]


class PlanetSchema(Placed, frozen=True):
    name: Name
    side: Name | None = None
    capital: bool = False
    sector: Name | None = None
    position: tuple[Offset, Offset] | None = None
    lanes: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLANETS)] = ()
    population: People = 10
    tapped: People = 0
    jobs: Jobs | None = None
    most_jobs: Jobs | None = None
    units: UnitSchemas | None = None
    fleet: UnitSchemas = ()
    guard_limit: bool = True
    structure: Trait | None = None
    doctrine: Name = "gambler"
    scouted: bool = False
    flashpoint: bool = False
    work: Name | None = None
    drained: People = 0
    blockaded: bool = False
    next_flashpoint: bool = False
    building: Small = 0
    idle: bool = False
    retooled: bool = False
    levied: Count = 0
    taken_in: Round = 0
    lost_jobs: LostJobs | None = None
    prize: Name | None = None


class FleetSchema(Placed, frozen=True):
    """A fleet that starts away from home: `where` is one planet, or a lane's two."""

    side: Name
    where: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2)]
    units: UnitSchemas


class SectorSchema(Placed, frozen=True):
    name: Name
    traits: Annotated[tuple[Trait, ...], Meta(max_length=MAX_TRAITS)] = ()


class CommanderSchema(Placed, frozen=True):
    name: Name
    planet: Name | None = None
    brains: Figure = 2
    clout: Figure = 2
    reaction: Figure = 2
    strategy: Figure = 2
    doctrine: Name = "gambler"
    headstrong: bool = False
    character: Text = ""
    gift: Gift | None = None
    landed: bool | None = None  # whether it must be on the planet, or above it
    fleet: Annotated[int, Meta(ge=1, le=MAX_FLEETS)] | None = None  # in place of `planet`
    rides_with: Annotated[int, Meta(ge=1, le=MAX_UNITS)] | None = None  # a unit's `priority`
    acted: bool = False
    transferred: bool = False


class PerksSchema(Placed, frozen=True):
    """The perks that a side starts with, and any upgrades that it is offered."""

    side: Name
    has: PerkKeys = ()
    offer: PerkKeys = ()


class StormSchema(Placed, frozen=True):
    lane: tuple[Name, Name]
    coming: bool = False


Least = Annotated[int, Meta(ge=1, le=10_000_000)]


class ConditionSchema(Placed, frozen=True):
    """It has just one of the keys from `round` to `event`, and the rest say more about that."""

    round: Annotated[int, Meta(ge=1, le=MAX_ROUNDS + 1)] | None = None
    holds: Name | None = None
    blockades: Name | None = None
    commander: Name | None = None
    fleet: Least | None = None
    guards: Least | None = None
    score: Least | None = None
    event: Happening | None = None
    side: Name | None = None
    planet: Name | None = None
    times: Least | None = None
    seen: Count | None = None


class AwardSchema(Record, frozen=True):
    percent: Percent = 0
    dice: Annotated[int, Meta(ge=-100, le=100)] = 0
    soak: Small = 0
    sight: bool = False


class EffectSchema(Placed, frozen=True):
    """It has just one of the keys from `give` to `show`, and the rest say more about that."""

    give: Name | None = None
    units: Name | None = None
    fleet: Name | None = None
    damage: Annotated[int, Meta(ge=1, le=200)] | None = None
    work: Name | None = None
    perk: Name | None = None
    lose_perk: Name | None = None
    points: Least | None = None
    award: AwardSchema | None = None
    show: Name | None = None
    side: Name | None = None
    planet: Name | None = None


ConditionSchemas = Annotated[tuple[ConditionSchema, ...], Meta(max_length=MAX_CONDITIONS // 2)]
TriggerNames = Annotated[tuple[Name, ...], Meta(max_length=MAX_TRIGGERS)]


class TriggerSchema(Placed, frozen=True):
    name: Name | None = None
    side: Name | None = None
    goal: Line = ""
    hint: Text = ""
    after: TriggerNames = ()
    until: TriggerNames = ()
    by: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None = None
    when: ConditionSchemas = ()
    unless: ConditionSchemas = ()
    per_turn: bool = False
    text: Text = ""
    secret: bool = False
    do: Annotated[tuple[EffectSchema, ...], Meta(max_length=MAX_EFFECTS)] = ()
    result: Result | None = None
    repeat: bool = False
    status: Status = "waiting"


class WithoutRangeSchema(Record, frozen=True):
    """What differs under rules with no range, where a fleet can strike anywhere at once."""

    truce: Round | None = None
    militia_percent: Annotated[int, Meta(ge=100, le=1_000)] = 100


class ScenarioSchema(Record, frozen=True):
    name: Name
    description: Text = ""
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 20
    truce: Round = 2
    without_range: WithoutRangeSchema = WithoutRangeSchema()
    operations: bool = False
    sides: Annotated[tuple[Name, ...], Meta(max_length=MAX_SIDES)] | None = None
    teams: Annotated[tuple[Name, ...], Meta(max_length=MAX_SIDES)] = ()
    points: Annotated[tuple[Points, ...], Meta(max_length=MAX_SIDES)] = ()
    under_way: bool = False  # a position from a war, which may be one that no war would start in
    round: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 1
    turn: Name | None = None
    out: Annotated[tuple[Name, ...], Meta(max_length=MAX_SIDES)] = ()
    opening_scores: Annotated[tuple[Points, ...], Meta(max_length=MAX_SIDES)] = ()
    leads: Annotated[tuple[Small, ...], Meta(max_length=MAX_SIDES)] = ()
    checked: Annotated[tuple[Name, ...], Meta(max_length=MAX_SIDES)] = ()
    flashpoint_pay: Count | None = None
    deal: Annotated[tuple[Dealt, ...], Meta(max_length=20)] = ()
    twist: Name | None = None
    victory: Annotated[tuple[Victory, ...], Meta(max_length=20)] = VICTORIES
    trigger: Annotated[tuple[TriggerSchema, ...], Meta(max_length=MAX_TRIGGERS)] = ()
    perks: Annotated[tuple[PerksSchema, ...], Meta(max_length=MAX_SIDES)] = ()
    storm: Annotated[tuple[StormSchema, ...], Meta(max_length=MAX_LANES)] = ()
    fleet: Annotated[tuple[FleetSchema, ...], Meta(max_length=MAX_FLEETS)] = ()
    planet: Annotated[tuple[PlanetSchema, ...], Meta(max_length=MAX_PLANETS)] = ()
    sector: Annotated[tuple[SectorSchema, ...], Meta(max_length=MAX_PLANETS)] = ()
    commander: Annotated[
        tuple[CommanderSchema, ...], Meta(max_length=MAX_SIDES * MAX_COMMANDERS)
    ] = ()
