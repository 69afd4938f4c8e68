"""Jobs for a sector: whole supply chains, spread so that its planets need one another."""

from collections import Counter
from itertools import islice

from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.terms import RESOURCES, Jobs, Resource
from nineTox.scenarios.parsing import ORDINARY_JOBS


def deal_jobs(planets: int, rng: RandomStream) -> list[Jobs]:
    """The jobs of each planet in a sector.

    There are as many of each job as ordinary planets would have, but dealt in groups of up to three
    workers. The first planet has a shipyard, and no planet has more than one.
    """
    group_size = min(3, (planets + 1) // 2)
    groups: list[list[Resource]] = [
        [job] * min(group_size, planets - first)
        for job in ORDINARY_JOBS
        for first in range(0, planets, group_size)
    ]
    shipyards = (workers for workers in groups if "starships" in workers)
    others = rng.shuffled(workers for workers in groups if "starships" not in workers)
    queue = (job for workers in others for job in workers)
    dealt = []
    for _ in range(planets):
        jobs = Counter(next(shipyards, []))
        jobs.update(islice(queue, len(ORDINARY_JOBS) - jobs.total()))
        dealt.append({job: jobs[job] for job in RESOURCES if jobs[job]})
    return dealt


def move_workers(jobs: Jobs, to: Jobs, left: int) -> None:
    """Move a planet's workers to another, from its biggest jobs, until only `left` remain."""
    while sum(jobs.values()) > left:
        job = max(jobs, key=jobs.__getitem__)
        jobs[job] -= 1
        to[job] = to.get(job, 0) + 1
