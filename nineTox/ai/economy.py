"""The AI's retooling and investing, for as many elite marines as it can supply, plus pickets."""

from collections.abc import Sequence
from typing import Final

from nineTox.ai.marine_groups import groups, is_picket, marines, send
from nineTox.ai.planner import Plan, Turn
from nineTox.ai.prices import has_fronts
from nineTox.ai.style import Style
from nineTox.rules.knowledge.order_building import ready_marines
from nineTox.rules.knowledge.planets import safe_posts
from nineTox.rules.model.army import Goal, Unit, by_place, ids_of
from nineTox.rules.model.orders import Divest, Invest, Levy, Prioritise, Retool
from nineTox.rules.model.terms import (
    EQUIPMENT,
    INPUTS,
    INVESTABLE,
    RESOURCES,
    Place,
    PlanetId,
    Resource,
)
from nineTox.rules.model.view import View
from nineTox.rules.sections.garrison import would_become_trained
from nineTox.rules.sections.population import levies_left
from nineTox.rules.sections.routes import obstacles
from nineTox.rules.sections.units import can_invest_at, is_free_to_invest, may_invest

_METAL_PER_MARINE: Final = sum(raw == "metal" for raw in INPUTS.values())  # an elite one
_PRODUCTS: Final[dict[Resource, Resource]] = {"organics": "medicine", "crystal": "electronics"}
_UNWANTED: Final = 1_000.0  # outranks any real job as the one to take a worker from


def pickets_wanted(view: View, among: Sequence[PlanetId], style: Style) -> int:
    """How many pickets to keep: about one for each planet that a raid could hurt, and besiegers.

    They never take all the starships that these planets make.
    """
    if has_fronts(view):
        return 0
    planets = [view.planets[at] for at in among]
    peopled = sum([planet.population > 2 for planet in planets])
    ships = sum([planet.jobs.get("starships", 0) for planet in planets])
    return min(peopled - 1 + style.besiegers, int(ships * style.fleet.pickets))


def retool(turn: Turn, style: Style) -> Plan:
    """Move workers from the jobs that could keep the most elite marines to those that lag.

    Regions are taken together, since a blockade ends sooner than retooling pays off.
    """
    view = turn.view
    worlds, planets, held = view.galaxy.worlds, view.planets, view.held_by(view.me)
    pickets = 0 if has_fronts(view) else pickets_wanted(view, held, style) + style.fleet.spare_ships
    workers, room = dict.fromkeys(RESOURCES, 0), dict.fromkeys(RESOURCES, 0)
    for at in held:
        for job, count in planets[at].output.items():
            workers[job] += count
        for job, most in worlds[at].most_jobs.items():
            room[job] += min(most, planets[at].population)
        for job, count in work.output.items() if (work := planets[at].work) else ():
            room[job] += count
    for raw, product in _PRODUCTS.items():
        room[raw] = room[product] = min(room[raw], room[product])
    regions = view.supply.regions.values()
    idle = {job: sum([region.left[job] for region in regions]) for job in RESOURCES}

    def marines_kept(job: Resource, count: int) -> float:
        """How many elite marines so many workers in this job could keep."""
        if count > room[job] and job in (*_PRODUCTS, *_PRODUCTS.values()):
            return _UNWANTED
        if job == "metal":
            return (count - pickets) / _METAL_PER_MARINE
        return count - pickets if job == "starships" else count

    for at in held:
        jobs, most_jobs = planets[at].jobs, worlds[at].most_jobs
        short = [job for job in RESOURCES if jobs.get(job, 0) < most_jobs.get(job, 0)]
        if not jobs or not short or planets[at].idle:
            continue
        new = min(short, key=lambda job: marines_kept(job, workers[job] + 1))
        old = max(
            RESOURCES,
            key=lambda job: marines_kept(job, workers[job]) if job in jobs else -_UNWANTED,
        )
        # A worker whose output is in use is moved only for a clear gain.
        margin = 0.1 if idle[old] > 0 else 1.1
        if marines_kept(old, workers[old]) - marines_kept(new, workers[new] + 1) > margin:
            yield Retool(at, old, new)
            workers[old] -= 1
            workers[new] += 1
            idle[old] -= 1


def equip(turn: Turn, style: Style) -> Plan:
    """Give every unit that can use one its resource for the turn, the best marines first."""
    yield from serve_marines_first(turn)
    if not has_fronts(turn.view):
        yield from _return_to_equip(turn)
    for zone in list(turn.view.supply.regions):
        yield from _recruit(turn, zone)
        for _ in range(turn.view.ruleset.units.invests):
            if not style.hasty:
                yield from _strip_guards(turn, zone)
            yield from _invest_spare(turn, zone, style)


def serve_marines_first(turn: Turn) -> Plan:
    """Put marines first in the supply priority, if any of them goes short (E4)."""
    view = turn.view
    flying = sorted(marines(view), key=lambda unit: (not is_picket(unit), -unit.rank))
    if any(unit.id in view.supply.lacks for unit in flying):
        ids = ids_of(flying)
        if tuple(view.army.units)[: len(ids)] != ids:
            yield Prioritise(ids)


def _return_to_equip(turn: Turn) -> Plan:
    """Send marines that need equipment to a working planet of their own, to invest there (U4)."""
    view = turn.view
    away = [
        unit
        for unit in marines(view)
        if not (
            is_picket(unit) or unit.invested or unit.raided or may_invest(view.board, view.me, unit)
        )
    ]
    if all(unit.rank == len(EQUIPMENT) for unit in away):
        return
    zones = view.galaxy.zones(obstacles(view.board, view.me))
    ports = [
        view.galaxy.orbit(at)
        for at in view.held_by(view.me)
        if can_invest_at(view.board, view.me, at)
    ]
    for group in groups(view, ready_marines(view, away)):
        open_ports = [port for port in ports if zones[port] == zones[group[0].place]]
        if open_ports and any(unit.rank < len(EQUIPMENT) for unit in group):
            yield from send(
                group,
                max(open_ports, key=lambda port: len(view.supply.region_at(port).planets)),
            )


def _free_to_invest(view: View, zone: Place) -> list[Unit]:
    """The units in a region that may invest now."""
    zones, full = view.supply.zones, view.ruleset.units.power
    return [
        unit
        for place, stack in by_place(view.army.units.values()).items()
        if zones[place] == zone and can_invest_at(view.board, view.me, place)
        for unit in stack
        if is_free_to_invest(unit)
        and unit.power <= full[unit.rank]  # not a simulation's merged one
    ]


def _recruit(turn: Turn, zone: Place) -> Plan:
    """Levy, if ships would otherwise go unused for want of anybody to give them to."""
    view = turn.view
    region = view.supply.region_at(zone)
    if not (ships := region.spare("starships")):
        return
    short = ships - sum([not unit.marine for unit in _free_to_invest(view, zone)])
    for at in sorted(region.planets, key=lambda at: -view.planets[at].fresh):
        planet = view.planets[at]
        count = min(short, planet.fresh or planet.population // 3, levies_left(view.board, at))
        if count > 0 and not planet.idle:
            yield Levy(at, count, Goal(0, marine=True) if view.ruleset.units.most_guards else None)
            short -= count


def _strip_guards(turn: Turn, zone: Place) -> Plan:
    """Take from guards the equipment that marines are waiting for."""
    view = turn.view
    region, zones = view.supply.region_at(zone), view.supply.zones
    donors = [
        unit
        for unit in view.army.units.values()
        if unit.kit and "starships" not in unit.kit and zones[unit.place] == zone
    ]
    if not donors:
        return
    donors.sort(key=lambda unit: unit.rank)
    waiting = [
        unit
        for unit in _free_to_invest(view, zone)
        if unit.marine
        and 0 < unit.rank < len(EQUIPMENT)
        and not any(region.spare(each) for each in EQUIPMENT if each not in unit.kit)
    ]
    stripped: dict[Resource, list[Unit]] = {}
    for unit in sorted(waiting, key=lambda unit: -unit.rank):
        for donor in donors:
            lacking = view.supply.lacks.get(donor.id, ())
            wanted = [each for each in donor.kit if each not in unit.kit and each not in lacking]
            if wanted and donor.rank <= unit.rank + 1:
                stripped.setdefault(wanted[0], []).append(donor)
                donors.remove(donor)
                break
    for resource, units in stripped.items():
        yield Divest(ids_of(units), resource)


def _invest_spare(turn: Turn, zone: Place, style: Style) -> Plan:
    """Invest a region's spare resources: in new pickets, then in marines, then in guards."""
    view = turn.view
    region = view.supply.region_at(zone)
    if not any(region.spare(resource) for resource in INVESTABLE):
        return
    left = dict(region.left)
    grants: dict[Resource, list[Unit]] = {}

    def spare(resource: Resource) -> int:
        return min(left[resource], left[INPUTS[resource]])

    def grant(unit: Unit, choices: Sequence[Resource]) -> bool:
        offered = [each for each in choices if each not in unit.kit and spare(each)]
        if offered:
            resource = max(offered, key=spare)
            left[resource] -= 1
            left[INPUTS[resource]] -= 1
            grants.setdefault(resource, []).append(unit)
        return bool(offered)

    full = view.ruleset.units.power
    takers = sorted(
        _free_to_invest(view, zone), key=lambda u: (-u.rank, abs(full[u.rank] - u.power))
    )
    pickets = [unit for unit in takers if is_picket(unit)]
    guards = [unit for unit in takers if not unit.marine]
    short = pickets_wanted(view, region.planets, style) - len(pickets)
    for unit in _for_picket_duty(view, guards)[: max(0, short)]:
        if grant(unit, ("starships",)):
            guards.remove(unit)
    for unit in takers:
        if unit.marine and unit.rank:
            grant(unit, EQUIPMENT)
    for unit in pickets[: max(0, -short)]:
        grant(unit, EQUIPMENT)
    for unit in guards:
        if not (unit.rank and grant(unit, ("starships",))) and not grant(unit, EQUIPMENT):
            grant(unit, ("starships",))
    for resource in INVESTABLE:
        if resource in grants:
            yield Invest(
                ids_of(_within_guard_limit(turn.view, grants[resource], resource)), resource
            )


def _for_picket_duty(view: View, guards: Sequence[Unit]) -> list[Unit]:
    """Militia guards, beginning with one on each planet that has no marines."""
    stacks = by_place([unit for unit in guards if not unit.kit])
    covered = {place for place, bars in view.bars.items() if bars.marine}
    first = [stack.pop(0) for at, stack in stacks.items() if at not in covered]
    return first + [unit for stack in stacks.values() for unit in stack]


def _within_guard_limit(view: View, units: Sequence[Unit], resource: Resource) -> list[Unit]:
    """The units, without the guards whose training would take their planet over its limit (U7)."""
    room: dict[Place, int] = {}
    kept = []
    for unit in units:
        equipped_on_a_surface = resource != "starships" and unit.place in view.galaxy.surfaces
        if equipped_on_a_surface and would_become_trained(view.ruleset, unit):
            if unit.place not in room:
                room[unit.place] = safe_posts(view, unit.place)
            room[unit.place] -= 1
            if room[unit.place] < 0:
                continue
        kept.append(unit)
    return kept
