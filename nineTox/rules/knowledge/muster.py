"""How much marine power a side could field, as far as public figures show."""

from itertools import pairwise

from nineTox.rules.model.terms import EQUIPMENT, INPUTS, RESOURCES, Side
from nineTox.rules.model.view import View


def marine_power(view: View, side: Side) -> int:
    return sum([bars.marine for bars in view.bars.values() if bars.side == side])


def suppliable_power(view: View, side: Side) -> int:
    """The marine power that a side's planets could keep supplied, with their jobs as they are."""
    workers = dict.fromkeys(RESOURCES, 0)
    for jobs in view.board.holdings(side).jobs:
        for job, count in jobs.items():
            workers[job] += count
    made = {job: min(workers[job], workers[raw]) for job, raw in INPUTS.items()}
    ships, power = made["starships"], view.ruleset.units.power
    # The scarcest equipment makes the last class, and so on down.
    counts = sorted((min(ships, made[job]) for job in EQUIPMENT), reverse=True)
    kept = ships * power[0] + sum([n * (power[at + 1] - power[at]) for at, n in enumerate(counts)])
    return min(kept, workers["metal"] * power[-1] // 3)


def mustered(view: View, side: Side, marines: int, guards: int) -> int:
    """The most that so much of a side's marine and guard power could become in one turn.

    Marines heal or rise a class, and guards are given starships, as far as its output allows.
    """
    power = view.ruleset.units.power
    grown = max(marines * above // below for below, above in pairwise(power))
    room = max(0, suppliable_power(view, side) - marine_power(view, side))
    return marines + min(room, grown - marines + guards)
