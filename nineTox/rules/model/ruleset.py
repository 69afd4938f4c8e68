"""The schema of a ruleset. The files in `assets/rulesets` give and explain each value."""

from typing import Annotated, Literal

from msgspec import Meta

from nineTox.rules.model.terms import (
    Arena,
    Count,
    Jobs,
    Name,
    Operation,
    Percent,
    Rank,
    Record,
    Small,
    Strategy,
    Text,
)

Positive = Annotated[int, Meta(ge=1, le=100)]
Shift = Annotated[int, Meta(ge=-100, le=100)]


class UnitRules(Record, frozen=True):
    power: tuple[Positive, Positive, Positive, Positive, Positive]
    limited_from: Rank
    heal: Small
    heal_with_medicine: Small
    attrition: Small
    most_guards: Small = 0  # on a planet, however many people it has; 0 for no such limit
    invests: Positive = 1  # resources that a unit may take in a turn


class BattleRules(Record, frozen=True):
    hit_from: Annotated[int, Meta(ge=2, le=9)]
    matchups: dict[Strategy, dict[Strategy, Percent]]
    soak_percent: Small
    opportunistic_leftovers_per_soak: Positive
    losses_per_step: Positive
    fortification: Shift
    deep_strike: Shift
    bombardment: Shift
    most_steps: Small | None = None
    most_engaged: Count = 0  # the most power that rolls dice; 0 for all


class StrikeRules(Record, frozen=True):
    interdictor_percent: Percent
    losses_per_step: Positive


class RaidRules(Record, frozen=True):
    hits_per_step: Positive


class CommandRules(Record, frozen=True):
    dice_lost_per_lane: Small
    tactics_percent: Small
    most_tactics_percent: Small
    points_per_hit: Small
    free_points: Small
    excess_per_soak: Positive
    least_chance: Small
    most_chance: Small
    chance_lost_per_lane: Small
    council_chance: Small
    upkeeps_to_junior: Positive
    junior_figure: Annotated[int, Meta(ge=0, le=4)]
    junior_names: Annotated[tuple[Name, ...], Meta(min_length=1)]
    hunch_percent: Small = 0  # for each point of Strategy; 0 for no hunches


class OperationRules(Record, frozen=True):
    """The numbers of one operation.

    A success is worth `worth`, and 1 more for each `hits_per_more` extra hits. From `great_hits`
    hits on, it is worth `great_worth` instead.
    """

    hits: Positive
    exposure: Annotated[int, Meta(ge=0, le=10)]
    worth: Small = 1
    hits_per_more: Positive | None = None
    great_hits: Positive | None = None
    great_worth: Small = 0
    kills_unit: bool = False  # an assassination destroys the unit that the commander rides with


class AgentRules(Record, frozen=True):
    """The numbers that all operations share, and the limits on what they bank (O1, O6, O11)."""

    dice: Small
    resolve: Annotated[int, Meta(ge=0, le=20)]
    dice_per_resolve: Small
    hits_per_alert: Small
    most_demolition: Small
    least_enemy_percent: Small


class ScoreRules(Record, frozen=True):
    population: Small
    planet: Small
    capital: Small
    fresh: Small = 0


class VictoryRules(Record, frozen=True):
    """The lead that wins a war, and at how many turns running (V3). No turns means never."""

    lead_percent: Annotated[int, Meta(ge=0, le=1_000)] = 0
    turns: Small = 0
    last_stand: bool = False  # losing a planet starts the count of turns again, once in a war


class FlashpointRules(Record, frozen=True):
    """How many flashpoints there are, how long they last and what they pay (W1)."""

    planets_each: Small = 0  # 0 switches them off
    rounds: Positive = 3
    points: Small = 0
    growth: Small = 0


class ManpowerRules(Record, frozen=True):
    """What a planet may do with its people in a turn: levy so many, or win back so many (W6)."""

    levies: Small = 0  # of the fresh alone; 0 for no limit
    rebuilds: Small = 0


class Work(Record, frozen=True):
    """Something that a planet can build: its price in steps and turns, and what it does (W7)."""

    name: Name
    steps: Small
    turns: Positive
    percent: Small = 0  # to its holder's dice, on and above the planet
    fortified: bool = False  # raids can neither hit nor pass it
    output: Jobs = {}  # noqa: RUF012
    heal: Small = 0
    wrecked_by: Small = 0  # steps at once from a raid, strike groups or sabotage; 0 for never


class CampaignRules(Record, frozen=True):
    """The optional rules, W1 to W7. Each is off unless a ruleset sets it."""

    flashpoints: FlashpointRules = FlashpointRules()
    range: Small = 0
    raid_range: Small = 0  # lanes beyond that
    retreat_percent: Small = 0
    retreat_by_pick: dict[Strategy, Small] = {}  # in place of that  # noqa: RUF012
    attackers_retreat: bool = False
    presses_on: tuple[Strategy, ...] = ()  # a winning attacker with one of these is not committed
    overrun: bool = False  # the defenders in a walkover must be aggressive
    ships_lost: bool = False  # an out-guessed side loses whole units
    raiders_spent: bool = False  # raiders cannot have fought, and their fleet is no force
    fixed_mines: bool = False  # a scenario's raw jobs have no room to grow, unless it says so
    least_force: Positive = 1
    siege_percent: Small = 0
    manpower: ManpowerRules = ManpowerRules()
    works_at_once: Small = 0
    first_blow_percent: Small = 0  # off the dice of the first side's attacks as a truce ends (T4)


class Doctrine(Record, frozen=True):
    """A way of picking strategies (C1). `pattern` is cycled until `rule` has past picks to use."""

    description: Text
    rule: Literal["cycle", "answer_last", "answer_commonest", "copy_last", "repeat_win"]
    pattern: Annotated[tuple[Strategy, ...], Meta(min_length=1, max_length=20)]
    school: Name | None = None  # which everybody knows of a commander


class Effect(Record, frozen=True):
    """The best or worst case of a manoeuvre. `harm` is steps added to or taken off the planet's."""

    percent: Percent = 0
    dice: Shift = 0
    enemy_percent: Percent = 0
    enemy_dice: Shift = 0
    soak: Small = 0
    harm: Shift = 0
    strategy: Strategy | None = None  # it does nothing unless the side picks this
    against: Strategy | None = None  # or unless the enemy does

    def applies(self, mine: Strategy, theirs: Strategy) -> bool:
        return self.strategy in (None, mine) and self.against in (None, theirs)


class Manoeuvre(Record, frozen=True):
    name: Name
    arena: Arena
    flavour: Text
    best: Effect
    worst: Effect


class Ruleset(Record, frozen=True):
    """All the numbers, doctrines and manoeuvres that a war is played with."""

    name: Name
    description: Text
    units: UnitRules
    battle: BattleRules
    strike: StrikeRules
    raid: RaidRules
    command: CommandRules
    agents: AgentRules
    operations: dict[Operation, OperationRules]  # any other is switched off
    score: ScoreRules
    doctrines: dict[Name, Doctrine]
    manoeuvres: dict[Name, Manoeuvre]
    victory: VictoryRules = VictoryRules()
    campaign: CampaignRules = CampaignRules()
    works: dict[Name, Work] = {}  # noqa: RUF012
