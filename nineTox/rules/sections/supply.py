"""E1, E3 to E7: regions, who gets what, and what upkeep makes of it."""

from collections import defaultdict

from nineTox.rules.model.army import Unit
from nineTox.rules.model.board import Board
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State, per_army
from nineTox.rules.model.supply import NO_WORKERS, Region, Supply
from nineTox.rules.model.terms import (
    INPUTS,
    Kit,
    Place,
    PlanetId,
    Resource,
    Side,
    UnitId,
    kit_of,
    rank_of,
)

Stock = dict[Resource, int]


def supply_zones(board: Board, side: Side) -> tuple[Place, ...]:
    """E3: for each place, a label that it shares with the rest of its region."""
    blockaded = [at for at, planet in enumerate(board.planets) if planet.blockaded]
    return board.galaxy.zones(board.closed_lanes(side).union(blockaded))


@per_army
def supply(state: State, side: Side) -> Supply:
    """E4. It is worked out when first asked for, so it is never stale."""
    zones = supply_zones(state.board, side)
    members: dict[Place, list[PlanetId]] = defaultdict(list)
    left: dict[Place, Stock] = defaultdict(NO_WORKERS.copy)
    for at, planet in enumerate(state.planets):
        if planet.holder == side:
            members[zones[at]].append(at)
            stock = left[zones[at]]
            if not planet.idle:
                for job, count in planet.jobs.items():
                    stock[job] += count
    workers = {zone: stock.copy() for zone, stock in left.items()}

    army = state.armies[side]
    units = [] if army.self_sufficient else [unit for unit in army.units.values() if unit.kit]
    lacks: dict[UnitId, Kit] = {}
    first_orbit = len(state.planets)
    _serve_fleets([unit for unit in units if unit.place >= first_orbit], zones, left, lacks)
    berths = {zone: min(stock["starships"], stock["metal"]) for zone, stock in left.items()}
    _serve_by_priority(units, first_orbit, zones, left, lacks)

    regions = {
        zone: Region(tuple(planets), workers[zone], left[zone], berths[zone])
        for zone, planets in members.items()
    }
    return Supply(zones, regions, lacks)


def _serve_fleets(
    afloat: list[Unit], zones: tuple[Place, ...], left: dict[Place, Stock], lacks: dict[UnitId, Kit]
) -> None:
    for unit in afloat:
        stock = left[zones[unit.place]]
        if stock["starships"] and stock["metal"]:
            stock["starships"] -= 1
            stock["metal"] -= 1
        else:
            lacks[unit.id] = ("starships",)


def _serve_by_priority(
    units: list[Unit],
    first_orbit: Place,
    zones: tuple[Place, ...],
    left: dict[Place, Stock],
    lacks: dict[UnitId, Kit],
) -> None:
    for unit in units:
        stock = left[zones[unit.place]]
        for resource in unit.kit if unit.place < first_orbit else unit.kit[1:]:
            raw = INPUTS[resource]
            if stock[resource] and stock[raw]:
                stock[resource] -= 1
                stock[raw] -= 1
            else:
                lacks[unit.id] = (*lacks.get(unit.id, ()), resource)
        # O5: a sabotaged convoy was still made and sent, so nobody else gets it.
        if lost := unit.denied and [resource for resource in unit.denied if resource in unit.kit]:
            lacks[unit.id] = kit_of(*lacks.get(unit.id, ()), *lost)


def wastes_to(ruleset: Ruleset, galaxy: Galaxy, unit: Unit, lacks: Kit) -> int:
    """E6, E7: the power at which a unit's attrition stops."""
    if "starships" in lacks and unit.place not in galaxy.surfaces:
        return 0
    return ruleset.units.power[unit.rank - rank_of(lacks)]


def upkeep_change(ruleset: Ruleset, galaxy: Galaxy, unit: Unit, lacks: Kit) -> int:
    """E5 to E7: the power that a unit would gain or lose at an upkeep now."""
    level = wastes_to(ruleset, galaxy, unit, lacks)
    if unit.power > level:
        return -min(ruleset.units.attrition, unit.power - level)
    if rank_of(lacks) or unit.bloodied:
        return 0
    heal = ruleset.units.heal_with_medicine if "medicine" in unit.kit else ruleset.units.heal
    return min(heal, level - unit.power)
