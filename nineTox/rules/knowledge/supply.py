"""Which way supply flows, which planets a side depends on, and why a unit goes short."""

from collections import Counter
from typing import Literal

from nineTox.rules.model.army import Unit
from nineTox.rules.model.supply import Region
from nineTox.rules.model.terms import (
    INPUTS,
    RESOURCES,
    Jobs,
    Place,
    PlanetId,
    Record,
    Resource,
    UnitId,
    rank_of,
)
from nineTox.rules.model.view import View
from nineTox.rules.sections.supply import still_short

Cause = Literal["sabotage", "blockade", "lane", "idle", "drained", "demand"]
_Explanation = tuple[Cause, tuple[Place, ...], str]


class Shortage(Record, frozen=True):
    """A resource that a unit lacks, and why."""

    unit: UnitId
    resource: Resource
    cause: Cause
    places: tuple[Place, ...]  # the lanes or planets to blame
    reason: str  # such as "metal from Khil is stopped at the Khil–Desevro lane"


def shortages(view: View) -> list[Shortage]:
    """A `Shortage` for each resource that each unit lacks, in order of supply priority."""
    explained: dict[tuple[Place, Resource], _Explanation] = {}
    found = []
    for unit in view.army.units.values():
        for resource in view.supply.lacks.get(unit.id, ()):
            if resource in unit.denied:
                why: _Explanation = "sabotage", (), "its convoy was sabotaged"
            elif (key := (view.supply.zones[unit.place], resource)) in explained:
                why = explained[key]
            else:
                why = explained[key] = _explain(view, unit, resource)
            found.append(Shortage(unit.id, resource, *why))
    return found


def _explain(view: View, unit: Unit, resource: Resource) -> _Explanation:
    name, planets, supply = view.galaxy.name, view.planets, view.supply
    region = supply.region_at(unit.place)
    scarce = INPUTS[resource] if region.left[resource] else resource
    if unit.place in view.galaxy.surfaces and planets[unit.place].blockaded:
        return "blockade", (unit.place,), f"{name(unit.place)} is blockaded, and short of {scarce}"

    makers = [planet for planet in view.held_by(view.me) if planets[planet].output.get(scarce)]
    cut_off = [planet for planet in makers if planet not in region.planets]
    for planet in sorted(cut_off, key=lambda planet: -supply.region_at(planet).left[scarce]):
        if planets[planet].blockaded:
            return "blockade", (planet,), f"{scarce} from {name(planet)} is stopped by its blockade"
        if lanes := _lanes_in_the_way(view, unit.place, planet):
            return "lane", lanes, f"{scarce} from {name(planet)} is stopped at {name(lanes[0])}"
    if drained := _drained_makers(view, region.planets, scarce):
        return "drained", drained, f"{name(drained[0])} has lost people, and lacks {scarce}"
    if idle := tuple(planet for planet in makers if planets[planet].idle):
        return "idle", idle, f"{name(idle[0])} was just taken, and makes no {scarce} yet"
    if made := region.workers[scarce]:
        return "demand", (), f"other units take all {made} {scarce} that the network makes"
    return "demand", (), f"no planet of yours in its network makes {scarce}"


def _lanes_in_the_way(view: View, place: Place, maker: PlanetId) -> tuple[Place, ...]:
    closed = view.board.closed_lanes(view.me)
    return tuple(step for step in view.galaxy.route(place, [maker]) or () if step in closed)


def _drained_makers(view: View, among: tuple[PlanetId, ...], job: Resource) -> tuple[PlanetId, ...]:
    """The planets where the side has lost workers in a job, the worst hit first."""
    lost = {planet: view.planets[planet].lost_jobs.get(job, 0) for planet in among}
    return tuple(sorted(filter(lost.get, among), key=lost.__getitem__, reverse=True))


def unable_to_heal(view: View) -> list[Unit]:
    """The hurt marines that a want of supply keeps from healing (E5, E6)."""
    full, supply, army = view.ruleset.units.power, view.supply, view.army
    return [
        unit
        for unit in army.units.values()
        if unit.marine and unit.power < full[unit.rank]
        if rank_of(supply.lacks.get(unit.id, ())) or still_short(view.galaxy, army, supply, unit)
    ]


def ranked_regions(view: View) -> list[Region]:
    """The side's regions, the largest first."""
    return sorted(view.supply.regions.values(), key=lambda region: -len(region.planets))


def raw_needs(jobs: Jobs) -> dict[Resource, int]:
    """The raw inputs that these jobs use (E1)."""
    needs: Counter[Resource] = Counter()
    for job, workers in jobs.items():
        if job in INPUTS and workers:
            needs[INPUTS[job]] += workers
    return needs


def supply_line(view: View, place: Place, resource: Resource) -> tuple[Place, ...] | None:
    """The way to the nearest other planet of the region that makes a resource."""
    makers = {
        planet
        for planet in view.supply.region_at(place).planets
        if planet != place
        and view.planets[planet].output.get(resource)
        and not view.planets[planet].idle
    }
    return view.galaxy.route(place, makers, view.board.closed_lanes(view.me)) if makers else None


def flows(view: View) -> dict[Place, PlanetId]:
    """Each lane that carries supply, and the end that most of it heads for."""
    galaxy = view.galaxy
    loads: dict[Place, Counter[PlanetId]] = {}
    for (place, resource), amount in _imports(view).items():
        way = supply_line(view, place, resource) or ()
        for index, lane in enumerate(way):
            if lane in galaxy.lane_places:
                head = next(end for end in galaxy.ends(lane) if galaxy.orbit(end) != way[index + 1])
                loads.setdefault(lane, Counter())[head] += amount
    return {lane: load.most_common(1)[0][0] for lane, load in loads.items()}


def _imports(view: View) -> Counter[tuple[Place, Resource]]:
    """What each planet and each picket on a lane takes, beyond what is made on the spot."""
    wanted: Counter[tuple[Place, Resource]] = Counter()
    for unit in view.army.units.values():
        planet = view.galaxy.planet_at(unit.place)
        mine = planet is not None and view.supply.zones[planet] == view.supply.zones[unit.place]
        lacks = view.supply.lacks.get(unit.id, ())
        place = planet if planet is not None and mine else unit.place
        wanted.update((place, resource) for resource in unit.kit if resource not in lacks)
    for planet in view.held_by(view.me):
        if not view.planets[planet].idle:
            jobs = view.planets[planet].output
            needs = raw_needs(jobs)
            for resource in RESOURCES:
                wanted[planet, resource] += needs.get(resource, 0) - jobs.get(resource, 0)
    return +wanted


def sole_products(view: View, planet: PlanetId) -> list[Resource]:
    """What a planet makes, its region uses, and no other planet of the side makes."""
    others = [view.planets[other].output for other in view.held_by(view.me) if other != planet]
    region = view.supply.region_at(planet)
    return [
        resource
        for resource, workers in view.planets[planet].output.items()
        if workers and region.used(resource) and others
        if not any(jobs.get(resource) for jobs in others)
    ]


def sharing_metal(region: Region) -> list[Resource]:
    """The products that are each to spare, but not all at once, since they need the same metal."""
    rivals = [job for job in RESOURCES if INPUTS.get(job) == "metal" and region.spare(job)]
    return rivals if sum(map(region.spare, rivals)) > region.left["metal"] else []
