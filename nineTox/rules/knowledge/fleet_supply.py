"""The strongest fleet that some planets' workers could keep supplied, and what limits it."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.supply import NO_WORKERS
from nineTox.rules.model.terms import EQUIPMENT, INPUTS, RESOURCES, PlanetId, Resource
from nineTox.rules.model.view import View

Demand = Counter[Resource]  # of products, in one region
_Counts = frozenset[tuple[Resource, int]]
Limit = Resource | Literal["workers"]
MARGIN: Final = 2  # how much more of each thing is tried, to find the limit


class Means(NamedTuple):
    """What there is to supply a fleet with."""

    room: Counter[Resource]  # the most of each resource that could be made
    workers: int  # of whom a product takes two, with its raw input

    def without(self, demand: Demand) -> "Means":
        return Means(self.room - jobs_for(demand), max(0, self.workers - 2 * demand.total()))


def jobs_for(demand: Demand) -> Counter[Resource]:
    """The workers that make some products and their raw inputs."""
    jobs = Counter(demand)
    for product, count in demand.items():
        jobs[INPUTS[product]] += count
    return jobs


def means_of(view: View, planets: Iterable[PlanetId]) -> Means:
    """The means of some planets, if they retooled as far as they have room to."""
    room, workers, board = NO_WORKERS.copy(), 0, view.board
    for planet_id in planets:
        planet = board.planets[planet_id]
        people = planet.population
        workers += sum(planet.output.values())
        for job, count in planet.work.output.items() if planet.work else ():
            room[job] += count
        for job, most in board.galaxy.worlds[planet_id].most_jobs.items():
            room[job] += most if most < people else people
    return Means(Counter(room), workers)


def best_fleet(ruleset: Ruleset, spare: Means, held: Demand | None = None) -> tuple[int, Demand]:
    """The power and the demand of the best fleet that can be made of what is `held` and `spare`.

    Equipment is worth most when it is piled on a few marines.
    """
    room, kept = frozenset(spare.room.items()), frozenset((held or {}).items())
    power, demand = _best_fleet(ruleset.units.power, room, spare.workers, kept)
    return power, demand.copy()


@lru_cache(maxsize=4096)  # an AI asks about the same means many times in a turn
def _best_fleet(
    power: tuple[int, ...], means: _Counts, workers: int, kept: _Counts
) -> tuple[int, Demand]:
    room, held = Counter(dict(means)), Demand(dict(sorted(kept)))
    best = 0, held
    for new in range(min(room["starships"], room["metal"], workers // 2) + 1):
        ships, metal = held["starships"] + new, room["metal"] - new
        made = {
            job: max(0, min(ships - held[job], room[job], room[INPUTS[job]])) for job in EQUIPMENT
        }
        evenly = -(-(metal + held["machines"] - held["arms"]) // 2)
        made["arms"] = min(made["arms"], metal, max(0, metal - made["machines"], evenly))
        made["machines"] = min(made["machines"], metal - made["arms"])
        while (excess := sum(made.values()) + new - workers // 2) > 0:
            most = max(reversed(made), key=lambda job: made[job] and made[job] + held[job])
            made[most] -= min(made[most], max(1, excess // len(made)))
        counts = sorted([min(ships, made[job] + held[job]) for job in made], reverse=True)
        total = ships * power[0] + sum(
            [count * (power[rank + 1] - power[rank]) for rank, count in enumerate(counts)]
        )
        if total > best[0]:
            best = total, held + Demand(made | {"starships": new})
    return best


def limits(ruleset: Ruleset, spare: Means, held: Demand) -> dict[Limit, int]:
    """The power that a little more of each thing would add to the best fleet, the most first."""
    tried: dict[Limit, Means] = {
        job: Means(spare.room + Counter({job: MARGIN}), spare.workers) for job in RESOURCES
    }
    tried["workers"] = Means(spare.room, spare.workers + MARGIN)
    now = best_fleet(ruleset, spare, held)[0]
    gains = {each: best_fleet(ruleset, means, held)[0] - now for each, means in tried.items()}
    return dict(sorted(gains.items(), key=lambda item: -item[1]))
