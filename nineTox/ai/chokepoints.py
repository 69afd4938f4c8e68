"""Finding chokepoints: places that lie on every route from a fleet to something of worth."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place

_CACHE_SIZE: Final = 512

# A place, the place that it was reached from, and whether every route to it passes there.
Branch = tuple[Place, Place, bool]


def worth_cut_off(
    galaxy: Galaxy,
    origin: Place,
    worths: Mapping[Place, float],
    barred: frozenset[Place] = frozenset(),
) -> dict[Place, float]:
    """For each place that shields any from `origin`, the worth that holding it would cut off."""
    below, cut = dict(worths), dict[Place, float]()
    for place, parent, only_way in _search_tree(galaxy, origin, barred):
        if worth := below.get(place):
            below[parent] = below.get(parent, 0.0) + worth
            if only_way:
                cut[parent] = cut.get(parent, 0.0) + worth
    return cut


@lru_cache(maxsize=_CACHE_SIZE)
def _search_tree(galaxy: Galaxy, origin: Place, barred: frozenset[Place]) -> list[Branch]:
    """The branches of Tarjan's search for cut vertices, each after all those beyond it."""
    found = {origin: 0}  # the order of discovery
    low = {origin: 0}
    branches = []
    path = [(origin, iter(galaxy.neighbours[origin]))]
    while path:
        place, onward = path[-1]
        for step in onward:
            if step in found:
                low[place] = min(low[place], found[step])
            elif step not in barred:
                found[step] = low[step] = len(found)
                path.append((step, iter(galaxy.neighbours[step])))
                break
        else:
            path.pop()
            if path:
                parent = path[-1][0]
                low[parent] = min(low[parent], low[place])
                branches.append((place, parent, low[place] >= found[parent]))
    return branches
