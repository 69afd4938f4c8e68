"""Which units on a surface count as guards, as marines, or as over the guard limit (U2, U7)."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple, Protocol

from nineTox.rules.model.army import NO_UNITS, Army, Stack, Unit, ids_of, power_of
from nineTox.rules.model.board import Board
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import MAX_UNITS, Kit, Place, PlanetId, Rank, Refusal, Side, UnitId
from nineTox.rules.sections.supply import supply

NO_LIMIT: Final = MAX_UNITS


class Limited(Protocol):
    """Anything that says if a planet has a guard limit: a `World`, or a scenario file's planet."""

    @property
    def guard_limit(self) -> bool: ...


def guard_limit(ruleset: Ruleset, world: Limited, population: int) -> int:
    """How many trained guards a planet with this population can keep, or `NO_LIMIT`."""
    if not world.guard_limit:
        return NO_LIMIT
    most = ruleset.units.most_guards
    return most if 0 < most < population else population


def limit_on(board: Board, planet_id: PlanetId) -> int:
    """The `guard_limit` of a planet as it is now, under its holder's rules."""
    planet = board.planets[planet_id]
    rules, people = board.rulesets[planet.holder], planet.fresh + planet.tapped
    return guard_limit(rules, board.galaxy.worlds[planet_id], people)


def why_limit(board: Board, base: Ruleset, planet_id: PlanetId) -> str:
    """The perks that set a planet's guard limit, as `Board.why` has them, unless its people do."""
    planet = board.planets[planet_id]
    usual = guard_limit(base, board.galaxy.worlds[planet_id], planet.population)
    return board.why(planet.holder, "most_guards") if usual != limit_on(board, planet_id) else ""


def is_trained(ruleset: Ruleset, rank: Rank) -> bool:
    return rank >= ruleset.units.limited_from


def trained(ruleset: Ruleset, units: Iterable[Unit]) -> list[Unit]:
    """The units whose class counts against the guard limit."""
    least = ruleset.units.limited_from
    return [unit for unit in units if (unit.kit or not least) and unit.rank >= least]


def would_become_trained(ruleset: Ruleset, unit: Unit) -> bool:
    """Whether one more piece of equipment would make a unit count against the limit."""
    return unit.rank + 1 == ruleset.units.limited_from


def best_untrained_rank(ruleset: Ruleset) -> Rank:
    return max(0, ruleset.units.limited_from - 1)


class Garrison(NamedTuple):
    guards: list[Unit]
    marines: list[Unit]
    surplus: list[Unit]  # guards over the limit, who count for nothing


def over_limit(ruleset: Ruleset, army: Army, guards: Iterable[Unit], limit: int) -> list[Unit]:
    """Those of a planet's guards that its limit has no room for: the weakest."""
    counted = [unit for unit in trained(ruleset, guards) if unit.id not in army.graced]
    return sorted(counted, key=lambda unit: -unit.power)[limit:]


def garrison(state: State, planet_id: PlanetId) -> Garrison:
    """Split the units on a planet into guards, marines and guards over the limit."""
    planet = state.planets[planet_id]
    army = state.armies[planet.holder]
    stack = army.stacks.get(planet_id, NO_UNITS)
    guards: list[Unit] = stack
    if marines := flying_marines(state, planet_id):
        flying = {unit.id for unit in marines}
        guards = [unit for unit in stack if unit.id not in flying]
    limit = limit_on(state.board, planet_id)
    if not _could_be_crowded(state, stack, limit):
        return Garrison(guards, marines, [])
    surplus = over_limit(state.ruleset, army, guards, limit)
    surplus_ids = {unit.id for unit in surplus}
    return Garrison([unit for unit in guards if unit.id not in surplus_ids], marines, surplus)


def garrison_power(
    state: State, planet_id: PlanetId, stack: Stack, lacks: Mapping[UnitId, Kit]
) -> tuple[int, int]:
    """The power of the guards that count, and of the marines, in a planet's stack."""
    limit = limit_on(state.board, planet_id)
    if _could_be_crowded(state, stack, limit):
        guards, marines, _ = garrison(state, planet_id)
        return power_of(guards), power_of(marines)
    marine = power_of(_unstranded(stack.marines, lacks)) if stack.marines else 0
    return stack.power - marine, marine


def flying_marines(state: State, planet: PlanetId) -> list[Unit]:
    """The marines on a planet whose starships are delivered (U2)."""
    holder = state.planets[planet].holder
    army = state.armies[holder]
    marines = army.stacks.get(planet, NO_UNITS).marines
    if not marines or army.self_sufficient:
        return marines
    return _unstranded(marines, supply(state, holder).lacks)


def _unstranded(marines: list[Unit], lacks: Mapping[UnitId, Kit]) -> list[Unit]:
    if not lacks:
        return marines
    return [unit for unit in marines if "starships" not in lacks.get(unit.id, ())]


def _could_be_crowded(state: State, stack: Stack, limit: int) -> bool:
    """Whether a stack would be over the limit if all its marines were stranded."""
    return len(stack) > limit and is_trained(state.ruleset, stack.ranks[limit])


def marines_at(state: State, side: Side, place: Place) -> list[Unit]:
    """A side's units in a place that count as marines (U2)."""
    stack = state.armies[side].stacks.get(place, NO_UNITS)
    return flying_marines(state, place) if stack and place in state.galaxy.surfaces else stack


def landed_marines(state: State, side: Side) -> list[Unit]:
    """A side's marines that are on a surface and have their starships delivered (U2)."""
    stacks, count = state.armies[side].stacks, len(state.planets)
    surfaces = [planet for planet, stack in stacks.items() if planet < count and stack.marines]
    return [unit for planet in surfaces for unit in flying_marines(state, planet)]


def refuse_crowding(before: State, after: State, side: Side) -> None:
    """Refuse an order that has put more guards over a planet's limit than there were (U7)."""
    planets, old_planets, old_stacks = after.planets, before.planets, before.armies[side].stacks
    rules, worlds, count = before.rules_of(side), after.galaxy.worlds, len(planets)
    for planet_id, stack in after.armies[side].stacks.items():
        if planet_id >= count:
            break  # the surfaces come first
        planet = planets[planet_id]
        if (
            stack is old_stacks.get(planet_id)
            and planet is old_planets[planet_id]
            and not stack.marines
        ):
            continue  # where nothing has come or gone, only marines can become guards
        limit = guard_limit(rules, worlds[planet_id], planet.fresh + planet.tapped)
        if (
            _could_be_crowded(after, stack, limit)
            and (surplus := garrison(after, planet_id).surplus)
            and len(surplus) > len(garrison(before, planet_id).surplus)
        ):
            kind = "trained guard" if after.ruleset.units.limited_from else "guard"
            most_kept = f"only {limit}" if limit else "no"
            name, plural = after.galaxy.name(planet_id), "s" * (limit != 1)
            why = why_limit(after.board, after.ruleset, planet_id)
            shrinks = limit < limit_on(before.board, planet_id)
            cause = "With the people that this would cost, " * shrinks
            fault = f"{cause}{name} can keep {most_kept} {kind}{plural}{why}."
            landed = set(ids_of(flying_marines(before, planet_id))) & set(ids_of(stack.marines))
            if not landed <= set(ids_of(flying_marines(after, planet_id))):
                fault += " That would strand a marine there, which then counts as one."
            raise Refusal(fault)
