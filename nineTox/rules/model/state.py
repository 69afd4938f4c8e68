"""`State`, which holds everything about a war, and how to create and hash one."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import NODEFAULT, field
from msgspec.structs import fields, replace

from nineTox.rules.model.agency import Agency, Mole, Sabotage
from nineTox.rules.model.army import Army, Unit
from nineTox.rules.model.battle import Battle, BattleSecrets, RaidPlan
from nineTox.rules.model.board import Board, Planet, Site
from nineTox.rules.model.caching import cache_last, cached
from nineTox.rules.model.galaxy import Galaxy, spot_of
from nineTox.rules.model.orders import AwaitedRoll
from nineTox.rules.model.perks import NO_VARIETY, Variety
from nineTox.rules.model.questions import Question
from nineTox.rules.model.referee import Arrangement, Referee
from nineTox.rules.model.ruleset import CampaignRules, Ruleset
from nineTox.rules.model.scenario import PlanetSetup, Scenario
from nineTox.rules.model.scoreboard import Ending, Scoreboard
from nineTox.rules.model.terms import (
    NEUTRAL,
    CommanderId,
    PlanetId,
    Record,
    Side,
    UnitId,
    replaced_at,
)
from nineTox.rules.model.triggers import TriggerId, Triggers


@cache_last
def _board(_: None, *parts: Any) -> Board:
    """A board, or the last one if that is the same, with all that it has cached."""
    return Board(*parts)


class _SidesRules(NamedTuple):
    """The rules and the perks of each side, and then of the neutrals (P1)."""

    rulesets: tuple[Ruleset, ...]
    perks: tuple[tuple[str, ...], ...]
    have_tokens: bool  # whether any side's fleet can be no force (W4)


@cache_last
def _sides_rules(
    _: None, ruleset: Ruleset, sides: int, variety: Variety, prize_holders: Sequence[Side | None]
) -> _SidesRules:
    common = (variety.twist,) if variety.twist else ()
    prizes = list(zip(prize_holders, variety.prizes.values(), strict=True))
    own = [
        (*common, *variety.held.get(side, ()), *sorted({key for at, key in prizes if at == side}))
        for side in range(sides)
    ]
    perks = (*[tuple(dict.fromkeys(keys)) for keys in own], common)  # no perk counts twice
    rulesets = tuple(map(ruleset.with_perks, perks))
    have_tokens = any(it.campaign.least_force > 1 or it.campaign.raiders_spent for it in rulesets)
    return _SidesRules(rulesets, perks, have_tokens)


class State(Record, frozen=True, dict=True, gc=True):
    """A war at one moment, with every side's secrets. It is immutable, so snapshots are free."""

    scenario: Scenario
    ruleset: Ruleset
    planets: tuple[Planet, ...]
    armies: tuple[Army, ...]  # one for each side, then the neutrals'
    agencies: tuple[Agency, ...]  # likewise
    battle_secrets: dict[Side, BattleSecrets] = field(name="camps")  # as saved hashes name it
    round: int = 1
    turn: Side = 0
    rolls: int = 0  # how many there have been, which picks the next roll's dice
    out: tuple[Side, ...] = ()
    moles: tuple[Mole, ...] = ()
    questions: tuple[Question, ...] = ()  # the first is being asked
    battle: Battle | None = None
    raid: RaidPlan | None = None
    history: tuple[Battle, ...] = ()
    ending: Ending | None = None
    sabotage: tuple[Sabotage, ...] = ()
    scoreboard: Scoreboard = Scoreboard()
    referee: Referee | None = None
    awaited: AwaitedRoll | None = None
    variety: Variety = NO_VARIETY
    triggers: Triggers = ()  # the scenario's, as they now stand
    arranged: tuple[Arrangement, ...] = ()  # by the referee, for battles to come

    @property
    def galaxy(self) -> Galaxy:
        return self.scenario.galaxy

    @property
    def sides(self) -> range:
        return range(len(self.scenario.sides))

    @property
    def question(self) -> Question | None:
        """The open question. If there is none, the side whose turn it is gives orders."""
        return self.questions[0] if self.questions else None

    @property
    def decider(self) -> Side:
        """The side that must give the next order or answer, or that may play on."""
        if self.questions:
            return self.questions[0].side
        ending = self.ending
        return ending.winner if ending and ending.early and ending.winner is not None else self.turn

    @property
    def is_over(self) -> bool:
        """Whether the war has ended for good, so that its secrets no longer matter."""
        return self.ending is not None and not self.ending.provisional

    @property
    def fighting(self) -> Battle:
        """The battle being fought. Raises if there is none."""
        if self.battle is None:
            raise ValueError("no battle is being fought")
        return self.battle

    @property
    def arranged_here(self) -> list[Arrangement]:
        """What the referee has arranged that fits the battle being fought."""
        spot = spot_of(self.galaxy, self.fighting.place)
        return [each for each in self.arranged if each.spot in (None, spot)]

    @property
    def raiding(self) -> RaidPlan:
        """The raid under way. Raises if there is none."""
        if self.raid is None:
            raise ValueError("no raid is under way")
        return self.raid

    def rules_of(self, side: Side) -> Ruleset:
        """The same as the board's, without the cost of making one."""
        return self.ruleset if self.variety is NO_VARIETY else self._rules.rulesets[side]

    @cached
    def _rules(self) -> _SidesRules:
        holders: Sequence[Side | None] = ()
        if prizes := self.variety.prizes:  # one serves nobody while its planet is idle (P4)
            planets = self.planets
            holders = [None if planets[at].idle else planets[at].holder for at in prizes]
        return _sides_rules(None, self.ruleset, len(self.armies) - 1, self.variety, holders)

    @cached
    def board(self) -> Board:
        scenario, armies, first_orbit = self.scenario, self.armies, len(self.planets)
        # Sorted by place, since the order of an army's units is a secret.
        fleets = [
            (place, side)
            for side, army in enumerate(armies[:NEUTRAL])
            for place in army.stacks
            if place >= first_orbit
        ]
        fleets.sort()
        rulesets, perks, have_tokens = self._rules
        tokens = []
        for place, side in fleets if have_tokens else ():
            rules, fleet = rulesets[side].campaign, armies[side].stacks[place]
            if fleet.power < rules.least_force or (rules.raiders_spent and fleet.has_raiders):
                tokens.append(place)
        yet_to_move = self.sides[-1] - self.turn if 0 < scenario.truce == self.round - 1 else 0
        return _board(
            None,
            scenario.galaxy,
            self.planets,
            dict(fleets),
            self.turn,
            self.round <= scenario.truce,
            yet_to_move,
            rulesets[NEUTRAL].campaign,
            rulesets,
            perks,
            self.variety.storms,
            frozenset(tokens),
            scenario.teams,
        )

    def survivors(self, side: Side, ids: Iterable[UnitId]) -> list[Unit]:
        """Those of a side's units with these ids that still exist."""
        units = self.armies[side].units
        return [units[unit] for unit in ids if unit in units]

    # Copies with one part changed, for the `apply` methods of events.

    def with_planet(self, planet: PlanetId, **changes: Any) -> "State":
        changed = replace(self.planets[planet], **changes)
        return replace(self, planets=replaced_at(self.planets, planet, changed))

    def with_army(self, side: Side, **changes: Any) -> "State":
        army = self.armies[side].with_fields(**changes)
        return replace(self, armies=replaced_at(self.armies, side, army))

    def with_units(self, side: Side, ids: Iterable[UnitId], **changes: Any) -> "State":
        units = self.armies[side].units
        return self.with_changed(side, [replace(units[unit], **changes) for unit in ids])

    def with_changed(self, side: Side, units: Sequence[Unit]) -> "State":
        if not units:
            return self
        army = self.armies[side].with_changed(units)
        return replace(self, armies=replaced_at(self.armies, side, army))

    def with_commander(self, side: Side, commander: CommanderId, **changes: Any) -> "State":
        commanders = self.armies[side].commanders
        changed = replace(commanders[commander], **changes)
        return self.with_army(side, commanders=replaced_at(commanders, commander, changed))

    def with_agency(self, side: Side, **changes: Any) -> "State":
        changed = replace(self.agencies[side], **changes)
        return replace(self, agencies=replaced_at(self.agencies, side, changed))

    def with_scoreboard(self, **changes: Any) -> "State":
        return replace(self, scoreboard=replace(self.scoreboard, **changes))

    def with_variety(self, **changes: Any) -> "State":
        return replace(self, variety=replace(self.variety, **changes))

    def with_trigger(self, trigger: TriggerId, **changes: Any) -> "State":
        changed = replace(self.triggers[trigger], **changes)
        return replace(self, triggers=replaced_at(self.triggers, trigger, changed))

    def with_battle(self, **changes: Any) -> "State":
        return replace(self, battle=replace(self.fighting, **changes))

    def with_secrets(self, side: Side, **changes: Any) -> "State":
        changed = replace(self.battle_secrets[side], **changes)
        return replace(self, battle_secrets=self.battle_secrets | {side: changed})


def opening_state(scenario: Scenario, ruleset: Ruleset) -> State:
    """The state in which a war starts, with the first turn already open."""

    def army(units: tuple[Unit, ...], **rest: Any) -> Army:
        raised = max((unit.id for unit in units), default=0)
        return Army({unit.id: unit for unit in units}, raised, **rest)

    def agency(side: Side) -> Agency:
        held = tuple(
            planet_id for planet_id, planet in enumerate(scenario.planets) if planet.holder == side
        )
        has_agents = scenario.operations and side != NEUTRAL
        resolve = state.rules_of(side).agents.resolve if has_agents else 0
        return Agency(resolve, held, {}, {}, {})

    def planet(setup: PlanetSetup) -> Planet:
        work = ruleset.works.get(setup.work or "")
        site = Site(work, setup.building) if work and setup.building else None
        return Planet(
            setup.holder,
            setup.jobs,
            sum(setup.jobs.values()) - setup.tapped,
            setup.tapped,
            setup.drained,
            setup.blockaded,
            setup.idle,
            setup.retooled,
            setup.taken_in,
            lost_jobs=setup.lost_jobs,
            levied=setup.levied,
            work=None if site else work,
            site=site,
        )

    planets = tuple(map(planet, scenario.planets))
    armies = [
        army(side.units, commanders=side.commanders, briefings=side.briefings)
        for side in scenario.sides
    ]
    armies.append(army(scenario.neutrals, self_sufficient=True))
    state = State(
        scenario,
        ruleset,
        planets,
        tuple(armies),
        agencies=(),
        battle_secrets={},
        round=scenario.round,
        turn=scenario.turn,
        out=tuple(index for index, side in enumerate(scenario.sides) if side.out),
        scoreboard=_opening_scoreboard(scenario, ruleset, planets),
        variety=_opening_variety(scenario, ruleset),
        triggers=scenario.triggers,
    )
    return replace(state, agencies=tuple(map(agency, [*state.sides, NEUTRAL])))


def _opening_variety(scenario: Scenario, ruleset: Ruleset) -> Variety:
    sides = dict(enumerate(scenario.sides))
    variety = Variety(
        scenario.twist,
        held={side: it.perks for side, it in sides.items() if it.perks},
        prizes={planet: it.prize for planet, it in enumerate(scenario.planets) if it.prize},
        upgrades="upgrades" in scenario.deal and bool(ruleset.dealing.upgrade_rounds),
        offers={side: it.offer for side, it in sides.items() if it.offer},
        storms=scenario.storms,
        coming_storms=scenario.coming_storms,
    )
    return NO_VARIETY if variety == NO_VARIETY else variety


def _opening_scoreboard(
    scenario: Scenario, ruleset: Ruleset, planets: tuple[Planet, ...]
) -> Scoreboard:
    sides, setups = dict(enumerate(scenario.sides)), dict(enumerate(scenario.planets))
    scores: Counter[Side] = Counter()
    for planet_id, planet in enumerate(planets):
        scores[planet.holder] += planet.score(
            ruleset.score, capital=planet_id in scenario.galaxy.capitals
        )
    opening = [
        scores[side] if it.opening_score is None else it.opening_score for side, it in sides.items()
    ]
    flashpoints = tuple(planet for planet in setups if setups[planet].flashpoint)
    if (pay := scenario.flashpoint_pay) is None:
        pay = ruleset.campaign.flashpoints.points if flashpoints else 0
    return Scoreboard(
        flashpoints,
        worth=pay,
        coming=tuple(planet for planet in setups if setups[planet].next_flashpoint),
        points={side: it.points for side, it in sides.items() if it.points},
        opening_scores=tuple(opening) if ruleset.victory.turns else (),
        leads={side: it.lead for side, it in sides.items() if it.lead},
        checked=tuple(side for side, it in sides.items() if it.checked),
        turned_off=scenario.turned_off,
    )


def state_hash(state: State) -> str:
    """A fingerprint that is the same for the same war in any process."""
    # Sorting makes the dicts' order irrelevant, but that of the units is their priority.
    priorities = [list(army.units) for army in state.armies]
    bare = _with_own_defaults(state)
    if (campaign := state.ruleset.campaign) == CampaignRules():  # as 0.2.0 hashed classic wars
        bare = replace(bare, ruleset=replace(bare.ruleset, campaign=campaign))
    plain = msgspec.to_builtins(bare, str_keys=True)
    packed = msgspec.json.encode((plain, priorities), order="sorted")
    return hashlib.blake2b(packed, digest_size=16).hexdigest()


def _with_own_defaults(value: Any) -> Any:
    """A copy in which each field that equals its default, at any depth, is that very object.

    msgspec leaves out only the default itself, and loading or pickling makes copies of it.
    """
    if isinstance(value, Record):
        given = [(name, getattr(value, name), default) for name, default in _defaults(type(value))]
        return type(value)(
            **{name: _with_own_defaults(it) for name, it, default in given if it != default}
        )
    if isinstance(value, dict):
        return {key: _with_own_defaults(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_with_own_defaults(each) for each in value]
    return value


@cache
def _defaults(kind: type[Record]) -> list[tuple[str, Any]]:
    """Each field of a kind of record with its default, which may be `NODEFAULT`."""
    return [
        (it.name, it.default if it.default_factory is NODEFAULT else it.default_factory())
        for it in fields(kind)
    ]
