"""Jobs for a sector: whole supply chains, spread so that its planets need one another."""

from collections import Counter
from itertools import islice

from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.terms import RESOURCES, Jobs, Resource
from nineTox.scenarios.parsing import ORDINARY_JOBS


def deal_jobs(planets: int, luck: RandomStream) -> list[Jobs]:
    """As many of each job as ordinary planets would have, but in trades of up to three workers.

    The first planet has a shipyard, and no planet has more than one.
    """
    trade = min(3, (planets + 1) // 2)
    trades: list[list[Resource]] = [
        [job] * min(trade, planets - first)
        for job in ORDINARY_JOBS
        for first in range(0, planets, trade)
    ]
    yards = (workers for workers in trades if "starships" in workers)
    others = luck.shuffled(workers for workers in trades if "starships" not in workers)
    queue = (job for workers in others for job in workers)
    dealt = []
    for _ in range(planets):
        staff = Counter(next(yards, []))
        staff.update(islice(queue, len(ORDINARY_JOBS) - staff.total()))
        dealt.append({job: staff[job] for job in RESOURCES if staff[job]})
    return dealt
