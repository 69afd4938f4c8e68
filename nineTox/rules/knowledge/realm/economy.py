"""The retooling that would meet a demand for products, and the largest fleet that it allows."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from nineTox.rules.knowledge.fleet_supply import Demand, Means, best_fleet, jobs_for, means_of
from nineTox.rules.model.orders import Retool
from nineTox.rules.model.terms import Jobs, Place, PlanetId, Resource
from nineTox.rules.model.view import View


class Retooling(NamedTuple):
    """The workers to move, a worker a planet in each turn, and the jobs left short after all."""

    now: list[Retool]
    workers: int  # in all turns
    turns: int
    short: Counter[Resource]


def main_region(view: View) -> Place | None:
    """The key of the side's region with the most workers, where its fleet is raised (E3)."""
    regions = view.supply.regions
    return max(regions, key=lambda zone: sum(regions[zone].workers.values()), default=None)


def planets_in(view: View, zone: Place | None) -> list[PlanetId]:
    return [planet for planet in view.held_by(view.me) if view.supply.zones[planet] == zone]


def retool_for(view: View, demands: Mapping[Place | None, Demand]) -> Retooling:
    """The retooling for each region's demand. No region can supply another (E3)."""
    plans = [_retool_region(view, zone, demand) for zone, demand in demands.items()]
    return Retooling(
        [order for plan in plans for order in plan.now],
        sum(plan.workers for plan in plans),
        max((plan.turns for plan in plans), default=0),
        sum((plan.short for plan in plans), Counter()),
    )


def retool_realm(view: View, demand: Demand) -> list[Retool]:
    """This turn's retooling for the demand of the whole realm, as if nothing were cut off."""
    return _retool(view, view.held_by(view.me), demand, turns=1).now


def _retool_region(view: View, zone: Place | None, demand: Demand) -> Retooling:
    return _retool(view, planets_in(view, zone), demand, view.last_round - view.round + 1)


def _retool(view: View, held: list[PlanetId], demand: Demand, turns: int) -> Retooling:
    """Move the workers whom nobody needs into the jobs that are short, on some planets."""
    jobs = {planet_id: Counter(view.planets[planet_id].jobs) for planet_id in held}
    spare: Counter[Resource] = Counter()
    for planet_id in held:
        spare.update(view.planets[planet_id].output)
    spare.subtract(needed := jobs_for(demand))
    moves: list[tuple[int, Retool]] = []
    for turn in range(turns):
        before = len(moves)
        for planet_id in held:
            planet, most = view.planets[planet_id], view.galaxy.worlds[planet_id].most_jobs
            short = [job for job in most if spare[job] < 0 and jobs[planet_id][job] < most[job]]
            idle = [job for job in +jobs[planet_id] if spare[job] > 0]
            if short and idle and (turn or not (planet.idle or planet.retooled)):
                # The jobs fill in step with each other, so that whole kits come soonest.
                old = max(idle, key=spare.__getitem__)
                new = min(short, key=lambda job: (100 * spare[job] // needed[job], spare[job]))
                for counts in (jobs[planet_id], spare):
                    counts.update({old: -1, new: 1})
                moves.append((turn, Retool(planet_id, old, new)))
        if turn and len(moves) == before:
            break
    now = [order for turn, order in moves if not turn]
    return Retooling(now, len(moves), moves[-1][0] + 1 if moves else 0, -spare)


def most_elites(view: View, demand_of: Callable[[int], Demand]) -> int:
    """The most elite marines that retooling could supply, given the main region's demand."""
    workers = means_of(view, view.held_by(view.me)).workers
    sizes = range(workers + len(view.army.units) + 1)  # some may be supplied in other regions
    return bisect_left(sizes, True, lo=1, key=lambda size: bool(lacking(view, demand_of(size)))) - 1


def lacking(view: View, demand: Demand) -> Counter[Resource]:
    """The jobs that the main region would be short of for a demand, however long it retooled."""
    return _retool_region(view, main_region(view), demand).short


def strongest_fleet(view: View, pickets: int = 0, more: Jobs = {}) -> tuple[int, Demand]:  # noqa: B006
    """The most marine power that retooling could supply beside some pickets, and what that uses.

    `more` is output that the side does not have yet.
    """
    ships, means = Demand({"starships": pickets}), means_of(view, view.held_by(view.me))
    means = Means(means.room + Counter(more), means.workers + sum(more.values()))
    power, demand = best_fleet(view.ruleset, means.without(ships))
    return power, demand + ships


def fleet_gain(view: View, planet: PlanetId) -> int:
    """The power that holding another planet would add to the side's strongest fleet."""
    means = means_of(view, [*view.held_by(view.me), planet])
    return best_fleet(view.ruleset, means)[0] - strongest_fleet(view)[0]
