"""Automatic layout: positions for the planets that a scenario file gives none.

Planets are pulled towards distances that match the number of lanes between them (stress, relaxed
pair by pair), snapped to a grid with room for their names, and then moved to undo tangles. A tangle
is a lane that crosses another or runs through a planet.
"""

import cmath
from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from typing import Final

from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.galaxy import steps_from
from nineTox.scenarios import graph
from nineTox.scenarios.graph import MAX_COORDINATE, Lane, Links, Point

_LANE_LENGTH: Final = 12
_MIN_GAP: Final = 10  # between two planets, in x or in y
_GRID_STEP: Final = 5
_RELAX_ITERATIONS: Final = 30
_NEIGHBOURS: Final = 20  # a planet keeps its distance from this many near ones,
_LANDMARKS: Final = 10  # and from this many all over the galaxy
_UNTANGLE_PASSES: Final = 2
_UNTANGLE_SQUARES: Final = 121  # how many squares a tangled planet tries
_MAX_FIXABLE_TANGLES: Final = 8  # with more, the lanes are taken to have no untangled layout
_MAX_TRIES: Final = 12
_LANE_BUDGET: Final = 250  # lanes times tries: a galaxy with more lanes is not untangled


def lay_out(given: Sequence[Point | None], lanes: Sequence[Lane]) -> list[Point]:
    """A position for every planet. Those in `given` are kept, but for a common shift.

    The lanes must join all the planets.
    """
    pinned = {index: point for index, point in enumerate(given) if point}
    if len(pinned) == len(given):
        return graph.from_origin(list(pinned.values()))
    rng = RandomStream(0)
    springs = _springs(graph.links_of(len(given), lanes), rng)
    tries = min(_MAX_TRIES, _LANE_BUDGET // len(lanes))
    layouts = (_snap_to_grid(_relax(len(given), springs, pinned, rng), pinned) for _ in count())
    if not tries:
        return graph.from_origin(next(layouts))
    tangled = []
    for points in islice(layouts, tries):
        if not (faults := graph.tangles(points, lanes)):
            return graph.from_origin(points)
        tangled.append((faults, points))
    faults, points = min(tangled)
    if faults <= _MAX_FIXABLE_TANGLES:
        _untangle(points, lanes, pinned)
    return graph.from_origin(points)


def _springs(links: Links, rng: RandomStream) -> list[tuple[int, int, int]]:
    """The pairs of planets whose distance is controlled, each with the number of lanes between."""
    landmarks = rng.shuffled(range(len(links)))[:_LANDMARKS]
    apart: dict[Lane, int] = {}
    for one in range(len(links)):
        away = steps_from(links, [one])
        for other in (*islice(away, _NEIGHBOURS), *landmarks):
            if other != one:
                apart[min(one, other), max(one, other)] = away[other]
    return rng.shuffled((*pair, lanes) for pair, lanes in apart.items())


def _relax(
    planets: int, springs: list[tuple[int, int, int]], pinned: dict[int, Point], rng: RandomStream
) -> list[complex]:
    """Positions found by pulling each spring towards its length, from a random start."""
    spots = [
        complex(rng.between(0, _LANE_LENGTH), rng.between(0, _LANE_LENGTH)) for _ in range(planets)
    ]
    for planet, point in pinned.items():
        spots[planet] = complex(*point)
    longest = max(lanes for *_, lanes in springs)
    for iteration in range(_RELAX_ITERATIONS):
        # At first every spring is pulled to its length; in the end only the short ones matter.
        step_size = longest**2 * (0.1 / longest**2) ** (iteration / (_RELAX_ITERATIONS - 1))
        for one, other, lanes in springs:
            gap = spots[other] - spots[one] or 1
            pull = gap * (1 - _LANE_LENGTH * lanes / abs(gap)) * min(1, step_size / lanes**2) / 2
            if one not in pinned:
                spots[one] += pull
            if other not in pinned:
                spots[other] -= pull
    return spots if pinned else _rotate_to_horizontal(spots)


def _rotate_to_horizontal(spots: list[complex]) -> list[complex]:
    """Rotate positions so that the long axis runs across, with the first planet to the west."""
    centre = sum(spots) / len(spots)
    rotation = cmath.rect(1, -cmath.phase(sum((spot - centre) ** 2 for spot in spots)) / 2)
    if ((spots[0] - centre) * rotation).real > 0:
        rotation = -rotation
    return [(spot - centre) * rotation for spot in spots]


def _snap_to_grid(spots: list[complex], pinned: dict[int, Point]) -> list[Point]:
    """Move each planet that is not pinned to a free square of the grid close by."""
    points = dict(pinned)
    taken = {square for point in pinned.values() for square in _blocked_squares(point)}
    for index, spot in enumerate(spots):
        if index not in pinned:
            points[index] = next(point for point in _squares_around(spot) if point not in taken)
            taken.update(_blocked_squares(points[index]))
    return [points[index] for index in range(len(spots))]


def _blocked_squares(point: Point) -> Iterator[Point]:
    """The squares of the grid that are too near a planet for another."""

    def near(at: int) -> range:
        first = (at - _MIN_GAP) // _GRID_STEP * _GRID_STEP + _GRID_STEP
        return range(first, at + _MIN_GAP, _GRID_STEP)

    return product(near(point[0]), near(point[1]))


def _squares_around(spot: complex) -> Iterator[Point]:
    """The squares of the grid around a position, in widening rings."""
    x, y = (
        max(-MAX_COORDINATE, min(round(at / _GRID_STEP) * _GRID_STEP, MAX_COORDINATE))
        for at in (spot.real, spot.imag)
    )
    for radius in count(0, _GRID_STEP):
        edge = range(-radius, radius + 1, _GRID_STEP)
        ring = {(x + dx, y + dy) for dx, dy in product(edge, (-radius, radius))}
        ring |= {(x + dx, y + dy) for dx, dy in product((-radius, radius), edge)}
        inside = [point for point in ring if max(map(abs, point)) <= MAX_COORDINATE]
        yield from sorted(inside, key=lambda point: (abs(complex(*point) - spot), point))


def _untangle(points: list[Point], lanes: Sequence[Lane], pinned: dict[int, Point]) -> None:
    """Move each tangled planet, unless it is pinned, to the nearest square with fewest tangles."""
    for _, planet in product(range(_UNTANGLE_PASSES), range(len(points))):
        if planet in pinned or not _tangles_at(planet, points[planet], points, lanes):
            continue
        others = points[:planet] + points[planet + 1 :]
        taken = {square for point in others for square in _blocked_squares(point)}
        near = islice(_squares_around(complex(*points[planet])), _UNTANGLE_SQUARES)
        squares = [square for square in near if square not in taken]
        points[planet] = min(squares, key=lambda square: _tangles_at(planet, square, points, lanes))


def _tangles_at(index: int, square: Point, points: list[Point], lanes: Sequence[Lane]) -> int:
    """How many tangles planet `index` and its lanes would be part of if it stood on `square`."""
    ends = [points[one + other - index] for one, other in lanes if index in (one, other)]
    rest = [(points[one], points[other]) for one, other in lanes if index not in (one, other)]
    others = points[:index] + points[index + 1 :]
    return (
        sum(graph.cross(square, end, *line) for end in ends for line in rest)
        + sum(graph.grazes(square, end, point) for end in ends for point in others)
        + sum(graph.grazes(*line, square) for line in rest)
    )
