"""Which way supply flows along the lanes, and which planets a side depends on.

A region pools what it makes (E3), so a resource is taken to come from its nearest maker.
"""

from collections import Counter

from nineTox.rules.model.supply import Region
from nineTox.rules.model.terms import INPUTS, RESOURCES, Jobs, Place, PlanetId, Resource
from nineTox.rules.model.view import View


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
        at
        for at in view.supply.region_at(place).planets
        if at != place and view.planets[at].output.get(resource) and not view.planets[at].idle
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
        at = view.galaxy.planet_at(unit.place)
        mine = at is not None and view.supply.zones[at] == view.supply.zones[unit.place]
        lacks = view.supply.lacks.get(unit.id, ())
        place = at if at is not None and mine else unit.place
        wanted.update((place, resource) for resource in unit.kit if resource not in lacks)
    for at in view.held_by(view.me):
        if not view.planets[at].idle:
            jobs = view.planets[at].output
            needs = raw_needs(jobs)
            for resource in RESOURCES:
                wanted[at, resource] += needs.get(resource, 0) - jobs.get(resource, 0)
    return +wanted


def sole_products(view: View, at: PlanetId) -> list[Resource]:
    """What a planet makes, its region uses, and no other planet of the side makes."""
    others = [view.planets[other].output for other in view.held_by(view.me) if other != at]
    region = view.supply.region_at(at)
    return [
        resource
        for resource, workers in view.planets[at].output.items()
        if workers and region.used(resource) and others
        if not any(jobs.get(resource) for jobs in others)
    ]


def sharing_metal(region: Region) -> list[Resource]:
    """The products that are each to spare, but not all at once, since they need the same metal."""
    rivals = [job for job in RESOURCES if INPUTS.get(job) == "metal" and region.spare(job)]
    return rivals if sum(map(region.spare, rivals)) > region.left["metal"] else []
