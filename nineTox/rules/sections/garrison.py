"""U2, U7, I1: which units count as guards, which as marines, and the bars that show it."""

from typing import NamedTuple

from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.board import Bars, Board
from nineTox.rules.model.state import State, per_army
from nineTox.rules.model.terms import NEUTRAL, Place, PlanetId, Refusal, Side, Strategy
from nineTox.rules.sections.supply import supply


class Garrison(NamedTuple):
    guards: list[Unit]
    marines: list[Unit]
    surplus: list[Unit]  # guards over the limit, who count for nothing


def garrison(state: State, at: PlanetId) -> Garrison:
    planet = state.planets[at]
    army = state.armies[planet.holder]
    stack = army.stacks.get(at, [])
    marines = [unit for unit in stack if "starships" in unit.kit]
    guards = stack
    if marines:
        lacks = supply(state, planet.holder).lacks
        marines = [unit for unit in marines if "starships" not in lacks.get(unit.id, ())]
        flying = {unit.id for unit in marines}
        guards = [unit for unit in stack if unit.id not in flying]
    if len(guards) <= planet.population or not state.galaxy.worlds[at].guard_limit:
        return Garrison(guards, marines, [])
    counted = [unit for unit in limited(state, guards) if unit.id not in army.graced]
    strongest_first = sorted(counted, key=lambda unit: -unit.power)
    surplus = strongest_first[planet.population :]
    idle = {unit.id for unit in surplus}
    return Garrison([unit for unit in guards if unit.id not in idle], marines, surplus)


def limited(state: State, units: list[Unit]) -> list[Unit]:
    """Those of a class that counts against the guard limit."""
    least = state.ruleset.units.limited_from
    return [unit for unit in units if len(unit.kit) >= least and unit.rank >= least]


def refuse_crowding(before: State, after: State, side: Side) -> None:
    """U7: an order may not put more guards over a planet's limit than there were."""
    planets = after.planets
    for at, stack in after.armies[side].stacks.items():
        if at >= len(planets) or len(stack) <= (room := planets[at].population):
            continue
        if len(limited(after, stack)) > room and (
            len(garrison(after, at).surplus) > len(garrison(before, at).surplus)
        ):
            raise Refusal(
                f"{after.galaxy.name(at)} would have more trained guards than its "
                f"{room} population can keep."
            )


def forced_strategy(board: Board, side: Side, place: Place, fleet: list[Unit]) -> Strategy | None:
    """M4, M5, R3: what a fleet must pick when it is attacked."""
    if place in board.galaxy.lane_places:
        return "cautious"
    if board.keeps_blockade(side, place):
        return "aggressive"
    return "opportunistic" if any(unit.raided for unit in fleet) else None


@per_army
def _bars_of(state: State, side: Side) -> dict[Place, Bars]:
    found = {}
    surfaces = state.galaxy.surfaces
    for place, stack in state.armies[side].stacks.items():
        if place in surfaces:
            guards, marines, _ = garrison(state, place)
            if guards or marines:
                found[place] = Bars(side, power_of(guards), power_of(marines))
        else:
            forced = forced_strategy(state.board, side, place, stack)
            found[place] = Bars(side, 0, power_of(stack), forced)
    return found


def all_bars(state: State) -> dict[Place, Bars]:
    """In order of place: the order of an army's units is its own secret."""
    found: dict[Place, Bars] = {}
    for side in (*state.sides, NEUTRAL):
        found |= _bars_of(state, side)
    return {place: found[place] for place in sorted(found)}


def marines_at(state: State, side: Side, place: Place) -> list[Unit]:
    stack = state.armies[side].stacks.get(place, [])
    return garrison(state, place).marines if stack and place in state.galaxy.surfaces else stack


def is_covered(board: Board, bars: dict[Place, Bars], at: PlanetId) -> bool:
    """R1, K4: whether a planet has any of its holder's marines on or above it."""
    if board.fleets.get(board.galaxy.orbit(at)) == board.planets[at].holder:
        return True
    return board.planets[at].sheltered or (at in bars and bars[at].marine > 0)


def landed_marines(state: State, side: Side) -> list[Unit]:
    """U2: those on a surface that have their starships."""
    surfaces = [at for at in sorted(state.armies[side].stacks) if at in state.galaxy.surfaces]
    return [unit for at in surfaces for unit in garrison(state, at).marines]
