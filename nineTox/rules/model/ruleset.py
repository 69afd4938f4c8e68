"""The schema of a ruleset. The files in `assets/rulesets` give and explain each value."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial, reduce
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from nineTox.rules.model.caching import cached
from nineTox.rules.model.perks import MAX_PERKS, SETTINGS, Edge, Number, Perk, Setting
from nineTox.rules.model.terms import (
    MAX_ROUNDS,
    STRATEGIES,
    Arena,
    Count,
    Jobs,
    Name,
    Operation,
    Percent,
    Rank,
    Record,
    Round,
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
    heals_after_battle: bool = False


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
    edges: Annotated[tuple[Edge, ...], Meta(max_length=20)] = ()
    average_dice: bool = False  # every roll scores its mean (D3)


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
    capital: Annotated[int, Meta(ge=0, le=1_000)]
    fresh: Small = 0


class VictoryRules(Record, frozen=True):
    """The lead that wins a war, and at how many turns running (V3). No turns means never."""

    lead_percent: Annotated[int, Meta(ge=0, le=1_000)] = 0
    turns: Small = 0
    first_round: Round = 0  # in which a lead counts, if that is after the truce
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
    support_percent: Small = 0  # to its holder's fleets above it and the planets that adjoin it
    pay: Small = 0  # in each turn, for each lane to a planet of another holder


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
    # The rest are for perks to change (P2).
    halts: bool = True  # units stop at a planet that was not their side's
    blockades: bool = True
    raids: bool = True
    forced_picks: bool = True  # for blockaders, interdictors and raiders
    starves: bool = True  # its garrisons lose power to a siege
    salvage_percent: Small = 0  # of the power that a fleet destroys, which its wounded regain
    rising: Small = 0  # militia who join it on a planet that it takes
    guard_cover: Small = 0  # the guard power that keeps raiders off; 0 for none
    gun: Small = 0  # the power that it destroys in the strongest enemy fleet, as its turn opens
    extra_offers: bool = False  # of upgrades, a round after each usual one
    instant_works: bool = False
    outposts: bool = False  # a flashpoint pays it for holding the planet, as for a fleet above
    storms: Small = 0  # for every dozen lanes


class Bounties(Record, frozen=True):
    """The points that a side scores for its deeds (P2)."""

    raid: Small = 0  # for each step
    kill: Small = 0  # for each power destroyed in a space battle
    capture: Small = 0
    blockade: Small = 0  # for each, as its turn opens
    work: Small = 0  # likewise
    turn: Small = 0
    flashpoint_percent: Percent = 0  # more than they pay others


class DealingRules(Record, frozen=True):
    """What is dealt for a war that asks for it (P3, P4, P6)."""

    # An offer comes as a turn opens, and the first turn of round 1 is open from the start.
    upgrade_rounds: Annotated[
        tuple[Annotated[int, Meta(ge=2, le=MAX_ROUNDS)], ...], Meta(max_length=50)
    ] = ()
    offer: Annotated[int, Meta(ge=1, le=6)] = 3  # upgrades to pick one from
    more_if_behind: Annotated[int, Meta(ge=0, le=3)] = 0
    most_prizes: Small = 0
    openings: bool = False  # the first flashpoints, the neutrals' guards and the commanders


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


class Ruleset(Record, frozen=True, dict=True, gc=True):
    """All the numbers, doctrines, manoeuvres and perks that a war is played with."""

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
    bounties: Bounties = Bounties()
    dealing: DealingRules = DealingRules()
    perks: Annotated[dict[Name, Perk], Meta(max_length=MAX_PERKS)] = {}  # noqa: RUF012

    @cached
    def with_perks(self) -> Callable[[tuple[str, ...]], "Ruleset"]:
        """A cached function from the keys of some perks to the rules of a side that has them."""
        return lru_cache(maxsize=256)(partial(_with_perks, self))

    @cached
    def most_added(self) -> Counter[Number]:
        """The most that perks could add to each number. A side may have lost them since."""
        return sum((+Counter(perk.add) for perk in self.perks.values()), Counter())

    def with_average_dice(self) -> "Ruleset":
        return replace(self, battle=replace(self.battle, average_dice=True))

    def is_changed_by(self, perk: Perk) -> bool:
        """Whether all of a perk would take effect, and nothing that it changes is switched off."""
        steps = accumulate(perk.changes.items(), lambda it, each: _changed(it, *each), initial=self)
        return all(before is not after for before, after in pairwise(steps))


def _with_perks(ruleset: Ruleset, keys: tuple[str, ...]) -> Ruleset:
    """Numbers add up, and are then kept within their limits. The last perk to set a switch wins."""
    switches: dict[Setting, int] = {}
    numbers: dict[Setting, int] = {}
    edges: list[Edge] = []
    for perk in map(ruleset.perks.__getitem__, keys):
        switches.update(perk.set.items())
        numbers |= {name: numbers.get(name, 0) + more for name, more in perk.add.items()}
        edges += [replace(edge, name=perk.name) for edge in perk.edges]
    for setting, change in (switches | numbers).items():
        ruleset = _changed(ruleset, setting, change)
    return _with(ruleset, "battle.edges", (*ruleset.battle.edges, *edges)) if edges else ruleset


def _changed(ruleset: Ruleset, setting: Setting, change: int) -> Ruleset:
    paths, least, most, needs = SETTINGS[setting]
    for path in paths.split() if not needs or value_at(ruleset, needs) else ():
        old = value_at(ruleset, path)
        if setting == "presses_on":
            new: object = STRATEGIES * change
        else:
            new = change if isinstance(change, bool) else max(least, min(most, old + change))
        ruleset = ruleset if new == old else _with(ruleset, path, new)
    return ruleset


def value_at(ruleset: Ruleset, path: str) -> Any:
    """The setting at a path such as "campaign.range"."""
    if path.startswith("campaign.retreat_by_pick."):
        rules: Any = ruleset.campaign
        return rules.retreat_by_pick.get(path.rpartition(".")[2], rules.retreat_percent)
    return reduce(getattr, path.split("."), ruleset)


def _with(record: Any, path: str, value: object) -> Any:
    if isinstance(record, dict):
        return record | {path: value}
    name, _, rest = path.partition(".")
    return replace(record, **{name: _with(getattr(record, name), rest, value) if rest else value})
