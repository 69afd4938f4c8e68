"""Consistency checks for rulesets, scenarios and states. Each lists every fault it finds."""

from collections.abc import Iterable, Iterator

from nineTox.rules.model.army import Unit
from nineTox.rules.model.perks import MAX_PERKS
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    MAX_POPULATION,
    MAX_UNITS,
    NEUTRAL,
    STRATEGIES,
    Side,
    kit_of,
)


def ruleset_faults(ruleset: Ruleset) -> list[str]:
    """List the faults in a ruleset that the types of its fields cannot rule out."""
    matchups, command = ruleset.battle.matchups, ruleset.command
    checks = {
        "a class has less power than the one below it": (
            list(ruleset.units.power) == sorted(ruleset.units.power)
        ),
        "a pair of strategies has no matchup": all(
            theirs in matchups.get(mine, {}) for mine in STRATEGIES for theirs in STRATEGIES
        ),
        "a manoeuvre's least chance is above its most": command.least_chance <= command.most_chance,
        "there is no doctrine": bool(ruleset.doctrines),
        f"there are more than {MAX_PERKS} perks": len(ruleset.perks) <= MAX_PERKS,
    }
    return [fault for fault, holds in checks.items() if not holds]


def are_side_perks(ruleset: Ruleset, keys: Iterable[str]) -> bool:
    """Whether these are different perks of a ruleset's, which one side could hold."""
    found = [ruleset.perks.get(key) for key in keys]
    return len({id(perk) for perk in found if perk and perk.kind != "twist"}) == len(found)


def scenario_faults(scenario: Scenario, ruleset: Ruleset) -> list[str]:
    """List a scenario's broken references and impossible figures.

    If there are none, its `opening_state` can be built and checked.
    """
    galaxy, planets = scenario.galaxy, scenario.planets
    commanders = [each for side in scenario.sides for each in side.commanders]
    doctrines = {each.doctrine for each in planets} | {each.doctrine for each in commanders}
    doctrines |= {each.doctrine for each in scenario.sides if each.doctrine}
    armies = [side.units for side in scenario.sides] + [scenario.neutrals]
    playing = [index for index, side in enumerate(scenario.sides) if not side.out]
    checks = {
        "the planets do not match the map": len(planets) == len(galaxy.worlds) > 0,
        "a lane leads nowhere": all(
            one != other and max(one, other) < len(planets) for one, other in galaxy.lanes
        ),
        "a planet is in no sector": all(
            each.sector < len(galaxy.sectors) for each in galaxy.worlds
        ),
        "a sector has no capital": all(planet < len(planets) for planet in galaxy.capitals),
        "a planet has too many people": all(
            each.tapped <= sum(each.jobs.values()) <= MAX_POPULATION - each.drained
            for each in planets
        ),
        "a doctrine is not in the ruleset": doctrines <= ruleset.doctrines.keys(),
        "a work is not in the ruleset": {each.work for each in planets} <= {None, *ruleset.works},
        "a side or a planet has a perk that it cannot have": all(
            are_side_perks(ruleset, keys)
            for keys in [keys for side in scenario.sides for keys in (side.perks, side.offer)]
            + [(each.prize,) for each in planets if each.prize]
        ),
        "the twist is not in the ruleset": scenario.twist in (None, *ruleset.perks),
        "a storm is on no lane": {*scenario.storms, *scenario.coming_storms}
        <= {*galaxy.lane_places},
        "an earlier battle has no picks, or is not between two sides": all(
            each.revealed_sides
            and each == each.for_later_wars
            and len({*each.sides} & {*range(len(scenario.sides)), NEUTRAL}) == 2
            for each in scenario.earlier
        ),
        "all the sides are allies": scenario.teams.count(playing) > 1,
        "a side that is out has units": not any(side.out and side.units for side in scenario.sides),
        "two units have one number": all(
            len({unit.id for unit in units}) == len(units) for units in armies
        ),
    }
    return [fault for fault, holds in checks.items() if not holds]


def broken_invariants(state: State, since: State | None = None) -> list[str]:
    """List every invariant that a state breaks.

    `since` is an earlier state that broke none. The parts shared with it are not checked again.
    """
    if since is not None and since.out != state.out:
        since = None
    return [*_planet_faults(state, since), *_army_faults(state, since), *_turn_faults(state)]


def _planet_faults(state: State, since: State | None) -> Iterator[str]:
    for planet_id, planet in enumerate(state.planets):
        if since is not None and planet is since.planets[planet_id] and not planet.blockaded:
            continue
        name = state.galaxy.name(planet_id)
        if planet.holder != NEUTRAL and (
            planet.holder not in state.sides or planet.holder in state.out
        ):
            yield f"{name} is held by a side that is not in the war"
        former = planet.holder if since is None else since.planets[planet_id].holder
        if former != planet.holder and planet_id in state.armies[former].stacks:
            yield f"{name} changed hands with its old garrison on it"
        if sum(planet.jobs.values()) != planet.population:
            yield f"{name} does not have one job for each of its people"
        setup = state.scenario.planets[planet_id]
        at_first = sum(setup.jobs.values()) + setup.drained
        if planet.drained < 0 or planet.population + planet.drained != at_first:
            yield f"{name} has gained or mislaid people"
        if planet.blockaded and (
            planet.holder == NEUTRAL
            # Any fleet will do, since 0.2.0 let one that was divested to a token keep it up.
            or (above := state.board.fleets.get(state.galaxy.orbit(planet_id))) is None
            or not state.board.hostile(above, planet.holder)
        ):
            yield f"{name} is blockaded without an enemy fleet"


def _army_faults(state: State, since: State | None) -> Iterator[str]:
    most_resolve = state.ruleset.agents.resolve + state.ruleset.most_added["resolve"]
    for side in (*state.sides, NEUTRAL):
        army = state.armies[side]
        if not 0 <= state.agencies[side].resolve <= most_resolve:
            yield f"side {side} has impossible resolve"
        if since is not None and army is since.armies[side]:
            continue
        if len(army.units) > MAX_UNITS:
            yield f"side {side} has too many units"
        checked = {} if since is None else since.armies[side].units
        for unit in [
            unit for number, unit in army.units.items() if unit is not checked.get(number)
        ]:
            if fault := _unit_fault(state, side, unit):
                yield f"unit {unit.id} of side {side} {fault}"
            if any(other is not army and unit.place in other.stacks for other in state.armies):
                yield f"place {unit.place} holds units of two sides"
        for commander in army.commanders:
            if commander.unit is not None and commander.unit not in army.units:
                yield f"{commander.name} rides with a unit that is gone"
            if commander.doctrine not in state.ruleset.doctrines:
                yield f"{commander.name} follows no known doctrine"
        if any(each.manoeuvre not in state.ruleset.manoeuvres for each in army.briefings):
            yield f"side {side} was briefed on an unknown manoeuvre"


def _unit_fault(state: State, side: Side, unit: Unit) -> str | None:
    galaxy, army = state.galaxy, state.armies[side]
    if unit.place not in galaxy.places or unit.origin >= len(galaxy.sectors):
        return "is from or in a place that does not exist"
    if unit.kit != kit_of(*unit.kit) or unit.best_rank < unit.rank:
        return "has an impossible set of equipment"
    if not 1 <= unit.power <= state.ruleset.units.power[unit.rank]:
        return "has impossible power"
    if unit.may_take >= state.ruleset.units.invests + state.ruleset.most_added["invests"]:
        return "may take too many resources"
    if unit.id > army.raised or (unit.briefing or 0) > max(0, len(army.briefings) - 1):
        return "was never levied or briefed"
    if unit.place in galaxy.surfaces:
        return None if state.planets[unit.place].holder == side else "is on another's surface"
    return None if unit.marine and side != NEUTRAL else "is a guard in space"


def _turn_faults(state: State) -> Iterator[str]:
    if not 1 <= state.round <= state.scenario.rounds:
        yield "the round is outside the war"
    if state.ending is None and (state.decider not in state.sides or state.decider in state.out):
        yield "the decision is with a side that is not in the war"
    if (state.battle or state.raid) and not state.questions:
        yield "a battle or raid is waiting for nobody"
    if state.battle_secrets.keys() != set(state.battle.sides if state.battle else ()):
        yield "the secrets do not match the battle"
