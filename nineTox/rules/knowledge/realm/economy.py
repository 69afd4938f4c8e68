"""The retooling that would meet a demand for products, and the largest fleet that it allows."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from nineTox.rules.model.orders import Retool
from nineTox.rules.model.terms import EQUIPMENT, INPUTS, Jobs, Place, PlanetId, Resource
from nineTox.rules.model.view import View

Demand = Counter[Resource]  # of products, in one region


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
    held = [planet for planet in view.held_by(view.me) if view.supply.zones[planet] == zone]
    return _retool(view, held, demand, view.last_round - view.round + 1)


def _retool(view: View, held: list[PlanetId], demand: Demand, turns: int) -> Retooling:
    """Move the workers whom nobody needs into the jobs that are short, on some planets."""
    jobs = {planet_id: Counter(view.planets[planet_id].jobs) for planet_id in held}
    spare: Counter[Resource] = Counter()
    for planet_id in held:
        spare.update(view.planets[planet_id].output)
    for product, count in demand.items():
        spare.subtract({product: count, INPUTS[product]: count})
    moves: list[tuple[int, Retool]] = []
    for turn in range(turns):
        before = len(moves)
        for planet_id in held:
            planet, most = view.planets[planet_id], view.galaxy.worlds[planet_id].most_jobs
            short = [job for job in most if spare[job] < 0 and jobs[planet_id][job] < most[job]]
            idle = [job for job in +jobs[planet_id] if spare[job] > 0]
            if short and idle and (turn or not (planet.idle or planet.retooled)):
                old, new = max(idle, key=spare.__getitem__), min(short, key=spare.__getitem__)
                for counts in (jobs[planet_id], spare):
                    counts.update({old: -1, new: 1})
                moves.append((turn, Retool(planet_id, old, new)))
        if turn and len(moves) == before:
            break
    now = [order for turn, order in moves if not turn]
    return Retooling(now, len(moves), moves[-1][0] + 1 if moves else 0, -spare)


def largest_fleet(
    view: View, demands_of: Callable[[int], Mapping[Place | None, Demand]]
) -> tuple[int, Resource]:
    """The most elite marines that retooling could supply, and the job that is short for more."""
    zone = main_region(view)

    def short(fleet: int) -> Counter[Resource]:
        return _retool_region(view, zone, demands_of(fleet)[zone]).short

    workers = sum([sum(view.planets[planet].output.values()) for planet in view.held_by(view.me)])
    sizes = range(workers + len(view.army.units) + 1)  # some may be supplied in other regions
    too_many = bisect_left(sizes, True, lo=1, key=lambda fleet: bool(short(fleet)))
    return too_many - 1, short(too_many).most_common(1)[0][0]


def strongest_fleet(view: View, pickets: int = 0, more: Jobs = {}) -> tuple[int, Demand]:  # noqa: B006
    """The most marine power that retooling could supply beside some pickets, and what that uses.

    `more` is output that the side does not have yet.
    """
    room, people = Counter(more), sum(more.values())
    for planet_id in view.held_by(view.me):
        planet = view.planets[planet_id]
        people += sum(planet.output.values())
        room.update(planet.work.output if planet.work else {})
        for job, most in view.galaxy.worlds[planet_id].most_jobs.items():
            room[job] += min(most, planet.population)
    power, best = view.ruleset.units.power, (0, Demand({"starships": pickets}))
    for ships in range(pickets + 1, min(room["starships"], room["metal"], people // 2) + 1):
        marines, metal = ships - pickets, room["metal"] - ships
        made = {job: min(marines, room[job], room[INPUTS[job]]) for job in EQUIPMENT}
        made["arms"] = min(made["arms"], max(metal - made["machines"], -(-metal // 2)))
        made["machines"] = min(made["machines"], metal - made["arms"])
        for _ in range(sum(made.values()) + ships - people // 2):
            made[max(reversed(made), key=made.__getitem__)] -= 1
        counts = sorted(made.values(), reverse=True)
        total = marines * power[0] + sum(
            [n * (power[rank + 1] - power[rank]) for rank, n in enumerate(counts)]
        )
        if total > best[0]:
            best = total, Demand(made | {"starships": ships})
    return best
