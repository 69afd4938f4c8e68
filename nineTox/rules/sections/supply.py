"""Supply: regions, which units get which resources, healing and attrition (E1, E3 to E7)."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from nineTox.rules.model.army import Army, Demand, Unit
from nineTox.rules.model.board import Board, Holdings
from nineTox.rules.model.caching import cache_last, cached_by_side
from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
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


def with_ships(galaxy: Galaxy, army: Army, supply: Supply, marines: Iterable[Unit]) -> list[Unit]:
    """The marines that are in space or could take off. If starships are short, the first go."""
    taken: dict[Place, int] = {}
    in_action = dict(army.sorties)
    able = []
    for unit in marines:
        if unit.place in galaxy.surfaces and not army.self_sufficient:
            if unit.id in in_action and "starships" not in supply.lacks.get(unit.id, ()):
                able.append(unit)  # it has kept its own ship (E8)
                continue
            zone = supply.zones[unit.place]
            if (
                "starships" in unit.denied
                or taken.get(zone, 0) >= supply.region_at(unit.place).takeoff_ships
            ):
                continue
            taken[zone] = taken.get(zone, 0) + 1
        able.append(unit)
    return able


def supply_zones(board: Board, side: Side) -> tuple[Place, ...]:
    """For each place, a label that it shares with the rest of its region (E3)."""
    return board.galaxy.zones(board.supply_cuts(side))


@cached_by_side
def supply(state: State, side: Side) -> Supply:
    """Which of a side's units get which resources (E4). It is derived, so never stale."""
    board, army = state.board, state.armies[side]
    found = _allocate(
        side, army.demand, board.holdings(side), board.supply_cuts(side), board.galaxy
    )
    if army.sorties and not found.lacks.keys() <= army.units.keys():
        return replace(
            found, lacks={unit: kit for unit, kit in found.lacks.items() if unit in army.units}
        )
    return found


@cache_last
def _allocate(
    side: Side, demand: list[Demand], held: Holdings, cuts: frozenset[Place], galaxy: Galaxy
) -> Supply:
    zones, first_orbit = galaxy.zones(cuts), galaxy.orbits.start
    members, workers = _production(side, held, zones)
    left: dict[Place, Stock] = defaultdict(NO_WORKERS.copy)
    for zone, stock in workers.items():
        left[zone] = stock.copy()

    lacks: dict[UnitId, Kit] = {}
    _serve_fleets(demand, first_orbit, zones, left, lacks)
    ships = {zone: min(left[zone]["starships"], left[zone]["metal"]) for zone in members}
    _serve_by_priority(demand, first_orbit, zones, left, lacks)

    regions = {
        zone: Region(planets, workers[zone], left[zone], ships[zone])
        for zone, planets in members.items()
    }
    return Supply(zones, regions, lacks)


@cache_last
def _production(
    side: Side, held: Holdings, zones: tuple[Place, ...]
) -> tuple[dict[Place, tuple[PlanetId, ...]], dict[Place, Stock]]:
    """Each region's planets, and its workers in each job."""
    members: dict[Place, tuple[PlanetId, ...]] = {}
    workers: dict[Place, Stock] = defaultdict(NO_WORKERS.copy)
    for planet, jobs in zip(held.ids, held.jobs, strict=True):
        members[zones[planet]] = (*members.get(zones[planet], ()), planet)
        stock = workers[zones[planet]]
        if planet not in held.idle:
            for job, count in jobs.items():
                stock[job] += count
    return members, workers


def _serve_fleets(
    demand: list[Demand],
    first_orbit: Place,
    zones: tuple[Place, ...],
    left: dict[Place, Stock],
    lacks: dict[UnitId, Kit],
) -> None:
    for unit, place, _, _, in_action in demand:
        if in_action or place >= first_orbit:
            stock = left[zones[place]]
            if stock["starships"] and stock["metal"]:
                stock["starships"] -= 1
                stock["metal"] -= 1
            else:
                lacks[unit] = ("starships",)


def _serve_by_priority(
    demand: list[Demand],
    first_orbit: Place,
    zones: tuple[Place, ...],
    left: dict[Place, Stock],
    lacks: dict[UnitId, Kit],
) -> None:
    for unit, place, kit, denied, in_action in demand:
        stock = left[zones[place]]
        for resource in kit[1:] if in_action or place >= first_orbit else kit:
            if stock[resource] and stock[raw := INPUTS[resource]]:
                stock[resource] -= 1
                stock[raw] -= 1
            else:
                lacks[unit] = (*lacks.get(unit, ()), resource)
        # A sabotaged convoy was still made and sent, so nobody else gets it (O5).
        if lost := denied and [resource for resource in denied if resource in kit]:
            lacks[unit] = kit_of(*lacks.get(unit, ()), *lost)


def attrition_floor(ruleset: Ruleset, galaxy: Galaxy, unit: Unit, lacks: Kit) -> int:
    """The power at which a unit's attrition stops (E6, E7)."""
    if "starships" in lacks and unit.place not in galaxy.surfaces:
        return 0
    return ruleset.units.power[unit.rank - rank_of(lacks)]


def upkeep_change(ruleset: Ruleset, board: Board, army: Army, supply: Supply, unit: Unit) -> int:
    """The power that a unit would gain or lose at an upkeep now (E5 to E7, C9, W5, W7)."""
    galaxy, lacks = board.galaxy, supply.lacks.get(unit.id, ())
    level = attrition_floor(ruleset, galaxy, unit, lacks)
    if unit.power > level:
        return -min(ruleset.units.attrition, unit.power - level)
    is_resting = not unit.bloodied or ruleset.units.heals_after_battle
    if rank_of(lacks) or not is_resting or still_short(galaxy, army, supply, unit):
        return 0
    heal = ruleset.units.heal_with_medicine if "medicine" in unit.kit else ruleset.units.heal
    if (planet_id := galaxy.planet_at(unit.place)) is not None:
        planet = board.planets[planet_id]
        starves = board.rules.siege_percent and ruleset.campaign.starves
        if planet.blockaded and unit.place == planet_id and starves:
            return 0
        if planet.work and (
            unit.place == planet_id or board.fleets.get(unit.place) == planet.holder
        ):
            heal += planet.work.heal
    for commander in army.commanders:
        gift, rides = commander.gift, commander.unit
        if gift and gift.heal and rides is not None and army.units[rides].place == unit.place:
            heal += gift.heal
    return min(heal, level - unit.power)


def still_short(galaxy: Galaxy, army: Army, supply: Supply, unit: Unit) -> bool:
    """Whether a unit has wasted, and its region still has too little of something that it uses.

    It does not heal meanwhile, so passing a shortage from unit to unit gains nothing (E6).
    """
    if not unit.went_short:
        return False
    zone = supply.zones[unit.place]
    return any(
        resource in unit.kit
        and resource not in other.denied
        and (resource != "starships" or other.place not in galaxy.surfaces)
        for number, lacks in supply.lacks.items()
        if supply.zones[(other := army.units[number]).place] == zone
        for resource in lacks
    )
