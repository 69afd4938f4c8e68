"""Why a unit lacks a resource: which lane, blockade or drained planet is to blame."""

from typing import Literal

from nineTox.rules.model.army import Unit
from nineTox.rules.model.terms import INPUTS, Place, PlanetId, Record, Resource, UnitId
from nineTox.rules.model.view import View

Cause = Literal["sabotage", "blockade", "lane", "idle", "drained", "demand"]


class Shortage(Record, frozen=True):
    """A resource that a unit lacks, and why."""

    unit: UnitId
    resource: Resource
    cause: Cause
    places: tuple[Place, ...]  # the lanes or planets to blame
    reason: str  # such as "metal from Khil is stopped at the Khil–Desevro lane"


def shortages(view: View) -> list[Shortage]:
    """A `Shortage` for each resource that each unit lacks, in order of supply priority."""
    explained: dict[tuple[Place, Resource], tuple[Cause, tuple[Place, ...], str]] = {}
    found = []
    for unit in view.army.units.values():
        for resource in view.supply.lacks.get(unit.id, ()):
            if resource in unit.denied:
                found.append(
                    Shortage(unit.id, resource, "sabotage", (), "its convoy was sabotaged")
                )
                continue
            key = (view.supply.zones[unit.place], resource)
            if key not in explained:
                explained[key] = _explain(view, unit, resource)
            found.append(Shortage(unit.id, resource, *explained[key]))
    return found


def _explain(view: View, unit: Unit, resource: Resource) -> tuple[Cause, tuple[Place, ...], str]:
    name, planets, supply = view.galaxy.name, view.planets, view.supply
    region = supply.region_at(unit.place)
    scarce = INPUTS[resource] if region.left[resource] else resource
    if unit.place in view.galaxy.surfaces and planets[unit.place].blockaded:
        return "blockade", (unit.place,), f"{name(unit.place)} is blockaded, and short of {scarce}"

    makers = [at for at in view.held_by(view.me) if planets[at].output.get(scarce)]
    cut_off = [at for at in makers if at not in region.planets]
    for at in sorted(cut_off, key=lambda at: -supply.region_at(at).left[scarce]):
        if planets[at].blockaded:
            return "blockade", (at,), f"{scarce} from {name(at)} is stopped by its blockade"
        if lanes := _lanes_in_the_way(view, unit.place, at):
            return "lane", lanes, f"{scarce} from {name(at)} is stopped at {name(lanes[0])}"
    if drained := _drained_makers(view, region.planets, scarce):
        return "drained", drained, f"{name(drained[0])} is drained, and makes too little {scarce}"
    if idle := tuple(at for at in makers if planets[at].idle):
        return "idle", idle, f"{name(idle[0])} was just taken, and makes no {scarce} yet"
    if made := region.workers[scarce]:
        return "demand", (), f"units ahead of it take all {made} {scarce} that the region makes"
    return "demand", (), f"no planet of yours in its region makes {scarce}"


def _lanes_in_the_way(view: View, place: Place, maker: PlanetId) -> tuple[Place, ...]:
    closed = view.board.closed_lanes(view.me)
    return tuple(step for step in view.galaxy.route(place, [maker]) or () if step in closed)


def _drained_makers(view: View, among: tuple[PlanetId, ...], job: Resource) -> tuple[PlanetId, ...]:
    """The planets where the side has lost workers in a job, the worst hit first."""
    lost = {at: view.planets[at].lost_jobs.get(job, 0) for at in among}
    return tuple(sorted((at for at in among if lost[at]), key=lost.__getitem__, reverse=True))
