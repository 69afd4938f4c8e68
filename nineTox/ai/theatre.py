"""Choosing the part of a large galaxy in which the admiral searches."""

from typing import Final

from nineTox.ai.outlook import power_in_reach
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.rules.sections.routes import in_range

_WHOLE_UP_TO: Final = 100  # planets times sides
_PLANETS: Final = 14  # in a theatre


def theatre_of(view: View) -> frozenset[Place] | None:
    """The places around where most of both sides' marines could meet, or None in a small war."""
    galaxy = view.galaxy
    if len(view.planets) * (len(view.side_names) - len(view.out)) <= _WHOLE_UP_TO:
        return None
    own, theirs = (power_in_reach(view, in_range, each) for each in ([view.me], view.enemies))

    def clash(place: Place) -> tuple[int, int, int]:
        ours = view.power_at(place) * (place in view.army.stacks)
        return min(own.get(place, 0), theirs.get(place, 0)), own.get(place, 0), ours

    nearest = galaxy.distances([max(galaxy.orbits, key=clash)])
    orbits = [place for place in nearest if place in galaxy.orbits][:_PLANETS]
    return frozenset(orbits).union(*(galaxy.neighbours[orbit] for orbit in orbits))
