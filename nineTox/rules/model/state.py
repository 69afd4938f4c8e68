"""The whole truth about a war. It is immutable, so a past state is a free snapshot."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from nineTox.rules.model.agency import Agency, Mole
from nineTox.rules.model.army import Army, Unit
from nineTox.rules.model.battle import Battle, Camp, RaidPlan
from nineTox.rules.model.board import Board, Planet
from nineTox.rules.model.ending import Ending
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.questions import Question
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import (
    NEUTRAL,
    CommanderId,
    PlanetId,
    Record,
    Side,
    T,
    UnitId,
    put,
)


class State(Record, frozen=True, dict=True):
    scenario: Scenario
    ruleset: Ruleset
    planets: tuple[Planet, ...]
    armies: tuple[Army, ...]  # one for each side, then the neutrals'
    agencies: tuple[Agency, ...]  # likewise
    camps: dict[Side, Camp]
    round: int = 1
    turn: Side = 0
    rolls: int = 0
    out: tuple[Side, ...] = ()
    moles: tuple[Mole, ...] = ()
    questions: tuple[Question, ...] = ()  # the first is being asked
    battle: Battle | None = None
    raid: RaidPlan | None = None
    history: tuple[Battle, ...] = ()
    ending: Ending | None = None

    @property
    def galaxy(self) -> Galaxy:
        return self.scenario.galaxy

    @property
    def sides(self) -> range:
        return range(len(self.scenario.sides))

    @property
    def question(self) -> Question | None:
        """What is being asked; with nothing, the side whose turn it is gives orders."""
        return self.questions[0] if self.questions else None

    @property
    def decider(self) -> Side:
        return self.questions[0].side if self.questions else self.turn

    @property
    def fighting(self) -> Battle:
        if self.battle is None:
            raise ValueError("no battle is being fought")
        return self.battle

    @property
    def raiding(self) -> RaidPlan:
        if self.raid is None:
            raise ValueError("no raid is under way")
        return self.raid

    @cached_property
    def board(self) -> Board:
        first_orbit = len(self.planets)
        afloat = [
            (place, side)
            for side in self.sides
            for place in self.armies[side].stacks
            if place >= first_orbit
        ]
        fleets = dict(sorted(afloat))  # by place, since the order of an army's units is a secret
        return Board(self.galaxy, self.planets, fleets, self.round <= self.scenario.truce)

    def survivors(self, side: Side, ids: Iterable[UnitId]) -> list[Unit]:
        units = self.armies[side].units
        return [units[unit] for unit in ids if unit in units]

    # Copies with one part changed, for events to apply themselves with.

    def with_planet(self, planet: PlanetId, **changes: Any) -> "State":
        changed = replace(self.planets[planet], **changes)
        return replace(self, planets=put(self.planets, planet, changed))

    def with_army(self, side: Side, **changes: Any) -> "State":
        return replace(self, armies=put(self.armies, side, replace(self.armies[side], **changes)))

    def with_units(self, side: Side, ids: Iterable[UnitId], **changes: Any) -> "State":
        units = self.armies[side].units.copy()
        for unit in ids:
            units[unit] = replace(units[unit], **changes)
        return self.with_army(side, units=units)

    def with_commander(self, side: Side, commander: CommanderId, **changes: Any) -> "State":
        commanders = self.armies[side].commanders
        changed = replace(commanders[commander], **changes)
        return self.with_army(side, commanders=put(commanders, commander, changed))

    def with_agency(self, side: Side, **changes: Any) -> "State":
        changed = replace(self.agencies[side], **changes)
        return replace(self, agencies=put(self.agencies, side, changed))

    def with_battle(self, **changes: Any) -> "State":
        return replace(self, battle=replace(self.fighting, **changes))

    def with_camp(self, side: Side, **changes: Any) -> "State":
        return replace(self, camps={**self.camps, side: replace(self.camps[side], **changes)})


def opening_state(scenario: Scenario, ruleset: Ruleset) -> State:
    """The first side's first turn."""

    def army(units: tuple[Unit, ...], **rest: Any) -> Army:
        raised = max((unit.id for unit in units), default=0)
        return Army({unit.id: unit for unit in units}, raised, **rest)

    def agency(side: Side) -> Agency:
        held = tuple(at for at, planet in enumerate(scenario.planets) if planet.holder == side)
        has_agents = scenario.operations and side != NEUTRAL
        return Agency(ruleset.agents.resolve if has_agents else 0, held, {}, {}, {})

    planets = tuple(
        Planet(setup.holder, setup.jobs, sum(setup.jobs.values()) - setup.tapped, setup.tapped)
        for setup in scenario.planets
    )
    armies = [army(side.units, commanders=side.commanders) for side in scenario.sides]
    armies.append(army(scenario.neutrals, self_sufficient=True))
    agencies = tuple(map(agency, [*range(len(scenario.sides)), NEUTRAL]))
    return State(scenario, ruleset, planets, tuple(armies), agencies, camps={})


def state_hash(state: State) -> str:
    """A fingerprint that is the same for the same war in any process."""
    # Sorting makes the dicts' order irrelevant, but that of the units is their priority.
    priorities = [list(army.units) for army in state.armies]
    packed = msgspec.json.encode(
        msgspec.to_builtins((state, priorities), str_keys=True), order="sorted"
    )
    return hashlib.blake2b(packed, digest_size=16).hexdigest()


def per_army(work_out: Callable[[State, Side], T]) -> Callable[[State, Side], T]:
    """Keep a result for as long as the army, the planets and its closed lanes stay the same.

    Most orders touch one army, so what is known of the others is carried from state to state.
    """

    @wraps(work_out)
    def remembered(state: State, side: Side) -> T:
        memo = state.armies[side].memo
        given = (state.planets, state.board.closed_lanes(side))
        known = memo.get(work_out)
        if known is None or known[0] != given:
            known = memo[work_out] = (given, work_out(state, side))
        return cast(T, known[1])

    return remembered
