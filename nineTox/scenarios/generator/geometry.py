"""Where the planets of one wedge lie, and which of them a lane could join without a crossing.

A planet of the wedge is called a star here, and its position is a complex number.
"""

import cmath
from itertools import count
from math import pi, sin
from typing import Final, NamedTuple

from nineTox.odds.random_stream import RandomStream
from nineTox.scenarios.graph import Lane, Point, grazes

# The unit of length is the distance between two rings.
_JITTER: Final = 0.07
_MAX_LANE_LENGTH: Final = 2.3
_SCALE: Final = (17, 14)  # in x and y: wider than tall, and room for a name at every star


class Wedge(NamedTuple):
    """The positions of one side's slice of the galaxy, and of the core that all sides share."""

    sides: int
    stars: list[complex]  # from the core outwards
    core: list[complex]  # the planets that the sides cannot share out: a hub, then its moons
    gate: int  # the star that faces the hub

    def turned(self, star: complex, turns: int) -> complex:
        """A position rotated round the core by `turns` wedges."""
        return star * cmath.rect(1, 2 * pi * turns / self.sides)

    def inner_lanes(self) -> list[Lane]:
        """The possible lanes between stars of this wedge."""
        return self._clear_lanes(0)

    def border_lanes(self) -> list[Lane]:
        """The possible lanes from a star of this wedge to one of the next."""
        return self._clear_lanes(1)

    def _clear_lanes(self, turns: int) -> list[Lane]:
        """The lanes to the wedge `turns` further round that would cross nothing.

        They are edges of the Gabriel graph, which is planar: no star lies in the circle that has a
        lane as its diameter.
        """
        all_stars = [self.turned(star, turn) for turn in range(self.sides) for star in self.stars]
        first = turns * len(self.stars)
        either_way = turns == 0 or self.sides == 2
        clear = []
        for one, start in enumerate(self.stars):
            near = [star for star in all_stars if abs(star - start) <= _MAX_LANE_LENGTH]
            for other in range(one + 1 if either_way else 0, len(self.stars)):
                end = all_stars[first + other]
                if end not in near:
                    continue
                centre, radius = (start + end) / 2, abs(end - start) / 2
                crowded = sum(abs(star - centre) < radius * 1.05 for star in near) > 2
                if not crowded and not self._passes_core(start, end):
                    clear.append((one, other))
        return clear

    def _passes_core(self, start: complex, end: complex) -> bool:
        return any(
            grazes(on_map(self.turned(start, turn)), on_map(self.turned(end, turn)), on_map(planet))
            for planet in self.core
            for turn in range(self.sides)
        )


def on_map(star: complex) -> Point:
    """A position in the coordinates of a scenario file."""
    return round(star.real * _SCALE[0]), round(star.imag * _SCALE[1])


def scatter(planets: int, sides: int, rng: RandomStream) -> Wedge:
    """A wedge with stars on rings round the core, and random gaps. The first wedge points west."""
    each, spare = divmod(planets, sides)
    span = 2 * pi / sides
    moons = [cmath.rect(1, pi + span * (moon + 0.5)) for moon in range(spare - 1)]
    core = [0j, *moons] if spare else []
    innermost = 2.05 if moons else 1.1 if core else 0.55 / sin(span / 2)
    slots: list[complex] = []
    for ring in count():
        radius = innermost + ring
        room = max(1, int(span * radius))
        offset = rng.between(0, 1) if ring else 0
        for slot in range(-(room // 2), room - room // 2):
            star = cmath.rect(radius, pi + span * (slot + offset) / room)
            slots.append(star + cmath.rect(_JITTER, rng.between(0, 2 * pi)))
        if len(slots) > 3 * each:
            break
    gate = min(slots, key=lambda star: abs(star + innermost))
    # Two wedges still match when the galaxy is flattened, and that suits a screen.
    flatness = 2 if sides == 2 else 1

    def remoteness(star: complex) -> float:
        return abs(complex(star.real, star.imag * flatness)) * rng.between(1, 1.35)

    slots.remove(gate)
    stars = sorted([gate, *sorted(slots, key=remoteness)[: each - 1]], key=abs)
    return Wedge(sides, stars, core, stars.index(gate))
