"""Where the planets of one wedge lie, and which of them a lane could join without a crossing.

A planet of the wedge is called a star here, and its position is a complex number. No two stars are
less than 1 apart.
"""

import cmath
from itertools import count
from math import hypot, pi, sin, sqrt
from typing import Final, NamedTuple

from nineTox.odds.random_stream import RandomStream
from nineTox.scenarios.generator.shapes import Shape
from nineTox.scenarios.graph import Lane, Point, grazes

_SCALE: Final = (17, 14)  # in x and y: wider than tall, and room for a name at every star
_AREA_EACH: Final = 1.3
_GOLDEN: Final = (sqrt(5) - 1) / 2  # its multiples, less their whole parts, are evenly spread
_JITTER: Final = 0.15
_SEARCH_STEP: Final = 0.03
_NEIGHBOURS: Final = 14  # a lane leads to one of a star's nearest
_CLUSTER_ROOM: Final = 3.5  # between the middles of two


class Wedge(NamedTuple):
    """The positions of one side's slice of the galaxy, and of the core that all sides share."""

    sides: int
    stars: list[complex]  # the neutral ones first
    neutrals: int
    cluster_of: list[int]  # for each star
    core: list[complex]  # the planets that the sides cannot share out: a hub, then its moons
    gate: int  # the star that faces the hub
    hollow: float  # the radius of the space in the middle

    def all_stars(self) -> list[complex]:
        """The stars of every wedge, in turn."""
        return [star * turn for turn in _turns(self.sides) for star in self.stars]

    def possible_lanes(self) -> tuple[list[Lane], list[Lane]]:
        """The lanes that would cross nothing: within this wedge, and from it to the next.

        They are edges of the Gabriel graph, which is planar: no star lies in the circle that has a
        lane as its diameter. Two clusters have only the shortest lane between them.
        """
        stars, lanes = self.all_stars(), []
        for one, start in enumerate(self.stars):
            distances = [abs(star - start) for star in stars]
            near = sorted(range(len(stars)), key=distances.__getitem__)[1 : _NEIGHBOURS + 1]
            for end in near:
                turns, other = divmod(end, len(self.stars))
                either_way = turns == 0 or self.sides == 2
                if turns > 1 or (either_way and other <= one):
                    continue
                centre, radius = (start + stars[end]) / 2, distances[end] / 2 * 1.05
                crowded = any(abs(stars[at] - centre) < radius for at in near if at != end)
                if not crowded and not self._passes_core(start, stars[end]):
                    lanes.append((distances[end], turns, (one, other)))
        inner: list[Lane] = []
        borders: list[Lane] = []
        joined = set()
        for _, turns, lane in sorted(lanes):
            clusters = frozenset(self.cluster_of[star] for star in lane)
            if len(clusters) == 1 or (turns, clusters) not in joined:
                joined.add((turns, clusters))
                (borders if turns else inner).append(lane)
        return sorted(inner), sorted(borders)

    def _passes_core(self, start: complex, end: complex) -> bool:
        return abs(start + end) < self.hollow or any(
            grazes(on_map(start * turn), on_map(end * turn), on_map(planet))
            for planet in self.core
            for turn in _turns(self.sides)
        )


def on_map(star: complex) -> Point:
    """A position in the coordinates of a scenario file."""
    return round(star.real * _SCALE[0]), round(star.imag * _SCALE[1])


def scatter(planets: int, sides: int, shape: Shape, rng: RandomStream) -> Wedge:
    """A wedge with its stars spread over a shape. The first wedge points west."""
    each, spare = divmod(planets, sides)
    # About enough for one row from the core to the rim.
    neutrals = round(0.7 * sqrt(each)) if each > 2 else 0
    held, span = each - neutrals, 2 * pi / sides
    scale = sqrt(each * sides * _AREA_EACH / pi)
    core_room = 2.05 if spare > 1 else 1.1 if spare else 0
    hollow = shape.hollow * scale
    innermost = max(core_room, hollow, 0.51 / sin(span / 2))

    def distance(share: float) -> float:
        return hypot(core_room, share * scale)

    space = _Space(sides, innermost, rng)
    stars = []
    for star in range(neutrals):
        radius = distance(_part_way(shape.neutrals, (star + 0.5) / neutrals))
        stars.append(space.take(cmath.rect(radius, pi + span / 2)))

    clusters = max(min(2, held), round(held / shape.cluster))
    middles, first = [], rng.between(0, 1)
    for cluster in range(clusters):
        depth, across = (cluster + 0.5) / clusters, (first + cluster * _GOLDEN) % 1 - 0.5
        if shape.tapers:
            radius, across = _part_way(shape.realm, depth), across * (1 - depth) ** 2
        else:  # by area, since a fan has more room further out
            radius = sqrt(_part_way((shape.realm[0] ** 2, shape.realm[1] ** 2), depth))
        angle = pi + span * shape.width * across + shape.twist * depth**2
        middles.append(cmath.rect(distance(radius), angle))
    if shape.cluster > 1:
        apart = _Space(sides, innermost, rng, _CLUSTER_ROOM)
        middles = [apart.take(middle) for middle in middles]
    members = sorted(star % clusters for star in range(held))
    stars += [space.take(middles[cluster]) for cluster in members]
    cluster_of = [*range(clusters, clusters + neutrals), *members]

    gate = min(range(each), key=lambda star: abs(stars[star]))
    facing = cmath.phase(stars[gate])
    moons = [cmath.rect(1, facing + span * (moon + 0.5)) for moon in range(spare - 1)]
    return Wedge(sides, stars, neutrals, cluster_of, [0j, *moons] if spare else [], gate, hollow)


class _Space:
    """The places taken so far, in every wedge."""

    def __init__(self, sides: int, innermost: float, rng: RandomStream, room: float = 1) -> None:
        self._turns, self._innermost, self._rng, self._room = _turns(sides), innermost, rng, room
        self._taken: list[complex] = []

    def take(self, wanted: complex) -> complex:
        """Take a free place near the one wanted, searching in a spiral."""
        first = self._rng.between(0, 1)
        spiral = (
            wanted + cmath.rect(_JITTER + _SEARCH_STEP * step, 2 * pi * (first + step * _GOLDEN))
            for step in count()
        )
        nearest_first = sorted(self._taken, key=lambda other: abs(other - wanted))
        place = next(
            place
            for place in spiral
            if abs(place) >= self._innermost
            and abs(place - place * self._turns[1]) >= self._room
            and all(abs(place - other) >= self._room for other in nearest_first)
        )
        self._taken += [place * turn for turn in self._turns]
        return place


def _turns(sides: int) -> list[complex]:
    """For each wedge, the factor that turns a position of the first wedge into its own."""
    return [cmath.rect(1, 2 * pi * turn / sides) for turn in range(sides)]


def _part_way(ends: tuple[float, float], share: float) -> float:
    return ends[0] + share * (ends[1] - ends[0])
