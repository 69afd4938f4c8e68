"""Finding chokepoints: places that lie on every route from a fleet to something of worth."""

from collections.abc import Container, Mapping

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place


def worth_cut_off(
    galaxy: Galaxy, origin: Place, worths: Mapping[Place, float], barred: Container[Place] = ()
) -> dict[Place, float]:
    """For each place that `origin` can reach, the worth that holding it would put out of reach.

    This is Tarjan's search for cut vertices, without recursion.
    """
    found = {origin: 0}  # the order of discovery
    low = {origin: 0}
    below = {origin: 0.0}
    cut = {origin: 0.0}
    path = [(origin, iter(galaxy.neighbours[origin]))]
    while path:
        place, onward = path[-1]
        for step in onward:
            if step in found:
                low[place] = min(low[place], found[step])
            elif step not in barred:
                found[step] = low[step] = len(found)
                below[step], cut[step] = worths.get(step, 0.0), 0.0
                path.append((step, iter(galaxy.neighbours[step])))
                break
        else:
            path.pop()
            if path:
                parent = path[-1][0]
                low[parent] = min(low[parent], low[place])
                below[parent] += below[place]
                if low[place] >= found[parent]:
                    cut[parent] += below[place]
    return cut
