"""The retooling that would meet a demand for products, and the largest fleet that it allows."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from nineTox.rules.model.orders import Retool
from nineTox.rules.model.terms import INPUTS, Resource
from nineTox.rules.model.view import View

Demand = Counter[Resource]  # of products


class Retooling(NamedTuple):
    """The workers to move, a worker a planet in each turn, and the jobs left short after all."""

    now: list[Retool]
    workers: int  # in all turns
    turns: int
    short: Counter[Resource]


def retool_for(view: View, demand: Demand) -> Retooling:
    """Move workers whom nobody needs into the jobs that are short. Blockades are ignored."""
    held = view.held_by(view.me)
    jobs = {at: Counter(view.planets[at].jobs) for at in held}
    spare: Counter[Resource] = Counter()
    for at in held:
        spare.update(view.planets[at].output)
    for product, count in demand.items():
        spare.subtract({product: count, INPUTS[product]: count})
    moves: list[tuple[int, Retool]] = []
    for turn in range(view.last_round - view.round + 1):
        before = len(moves)
        for at in held:
            planet, most = view.planets[at], view.galaxy.worlds[at].most_jobs
            short = [job for job in most if spare[job] < 0 and jobs[at][job] < most[job]]
            idle = [job for job in +jobs[at] if spare[job] > 0]
            if short and idle and (turn or not (planet.idle or planet.retooled)):
                old, new = max(idle, key=spare.__getitem__), min(short, key=spare.__getitem__)
                for counts in (jobs[at], spare):
                    counts.update({old: -1, new: 1})
                moves.append((turn, Retool(at, old, new)))
        if turn and len(moves) == before:
            break
    now = [order for turn, order in moves if not turn]
    return Retooling(now, len(moves), moves[-1][0] + 1 if moves else 0, -spare)


def largest_fleet(view: View, demand_of: Callable[[int], Demand]) -> tuple[int, Resource]:
    """The most elite marines that retooling could supply, and the job that is short for more."""

    def short(fleet: int) -> Counter[Resource]:
        return retool_for(view, demand_of(fleet)).short

    workers = sum([sum(view.planets[at].output.values()) for at in view.held_by(view.me)])
    too_many = bisect_left(range(workers + 1), True, lo=1, key=lambda fleet: bool(short(fleet)))
    return too_many - 1, short(too_many).most_common(1)[0][0]
