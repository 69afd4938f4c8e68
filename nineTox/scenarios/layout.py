"""Positions for planets that were given none.

Planets are drawn towards distances that match the number of lanes between them (stress, relaxed
pair by pair), set down on a grid with room for their names, and then moved off crossings.
"""

import cmath
from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from typing import Final

from nineTox.odds.random_stream import RandomStream
from nineTox.scenarios.graph import (
    MAX_COORDINATE,
    Lane,
    Links,
    Point,
    cross,
    distances,
    from_origin,
    grazes,
    links_of,
    tangles,
)

_LANE: Final = 12
_ROOM: Final = 10  # between two planets, in x or in y
_STEP: Final = 5  # of the grid
_SWEEPS: Final = 30
_NEAR: Final = 20  # a planet keeps its distance from this many near ones,
_LANDMARKS: Final = 10  # and from this many all over the galaxy
_PASSES: Final = 2
_SQUARES: Final = 121  # that a tangled planet tries
_MENDABLE: Final = 8  # with more tangles than this, the lanes cannot lie flat
_MAX_TRIES: Final = 12
_EFFORT: Final = 250  # in lanes: a small galaxy is tried often, and a large one is not untangled


def lay_out(given: Sequence[Point | None], lanes: Sequence[Lane]) -> list[Point]:
    """The lanes must join all the planets. Given positions are kept, but for a common shift."""
    pinned = {at: point for at, point in enumerate(given) if point}
    if len(pinned) == len(given):
        return from_origin(list(pinned.values()))
    links, luck = links_of(len(given), lanes), RandomStream(0)
    springs = _springs(links, luck)
    tries = min(_MAX_TRIES, _EFFORT // len(lanes))
    drafts = (_set_down(_relax(len(given), springs, pinned, luck), pinned) for _ in count())
    if not tries:
        return from_origin(next(drafts))
    tangled = []
    for points in islice(drafts, tries):
        if not (faults := tangles(points, lanes)):
            return from_origin(points)
        tangled.append((faults, points))
    faults, points = min(tangled)
    if faults <= _MENDABLE:
        _untangle(points, lanes, pinned)
    return from_origin(points)


def _springs(links: Links, luck: RandomStream) -> list[tuple[int, int, int]]:
    """Pairs of planets, with the number of lanes between them."""
    landmarks = luck.shuffled(range(len(links)))[:_LANDMARKS]
    apart: dict[Lane, int] = {}
    for one in range(len(links)):
        away = distances(links, one)
        for other in (*islice(away, _NEAR), *landmarks):
            if other != one:
                apart[min(one, other), max(one, other)] = away[other]
    return luck.shuffled((*pair, lanes) for pair, lanes in apart.items())


def _relax(
    planets: int, springs: list[tuple[int, int, int]], pinned: dict[int, Point], luck: RandomStream
) -> list[complex]:
    spots = [complex(luck.between(0, _LANE), luck.between(0, _LANE)) for _ in range(planets)]
    for at, point in pinned.items():
        spots[at] = complex(*point)
    longest = max(lanes for *_, lanes in springs)
    for sweep in range(_SWEEPS):
        # At first every spring is pulled to its length; in the end only the short ones matter.
        heat = longest**2 * (0.1 / longest**2) ** (sweep / (_SWEEPS - 1))
        for one, other, lanes in springs:
            gap = spots[other] - spots[one] or 1
            pull = gap * (1 - _LANE * lanes / abs(gap)) * min(1, heat / lanes**2) / 2
            if one not in pinned:
                spots[one] += pull
            if other not in pinned:
                spots[other] -= pull
    return spots if pinned else _lying_flat(spots)


def _lying_flat(spots: list[complex]) -> list[complex]:
    """Turned so that the long axis runs across, with the first planet to the west."""
    centre = sum(spots) / len(spots)
    turn = cmath.rect(1, -cmath.phase(sum((spot - centre) ** 2 for spot in spots)) / 2)
    if ((spots[0] - centre) * turn).real > 0:
        turn = -turn
    return [(spot - centre) * turn for spot in spots]


def _set_down(spots: list[complex], pinned: dict[int, Point]) -> list[Point]:
    points = dict(pinned)
    taken = {square for point in pinned.values() for square in _covered(point)}
    for at, spot in enumerate(spots):
        if at not in pinned:
            points[at] = next(point for point in _around(spot) if point not in taken)
            taken.update(_covered(points[at]))
    return [points[at] for at in range(len(spots))]


def _covered(point: Point) -> Iterator[Point]:
    """The squares of the grid that are too near a planet for another."""
    xs, ys = (range((at - _ROOM) // _STEP * _STEP + _STEP, at + _ROOM, _STEP) for at in point)
    return product(xs, ys)


def _around(spot: complex) -> Iterator[Point]:
    """The squares of the grid in widening rings."""
    x, y = (
        max(-MAX_COORDINATE, min(round(at / _STEP) * _STEP, MAX_COORDINATE))
        for at in (spot.real, spot.imag)
    )
    for reach in count(0, _STEP):
        edge = range(-reach, reach + 1, _STEP)
        ring = {(x + dx, y + dy) for dx, dy in product(edge, (-reach, reach))}
        ring |= {(x + dx, y + dy) for dx, dy in product((-reach, reach), edge)}
        inside = [point for point in ring if max(map(abs, point)) <= MAX_COORDINATE]
        yield from sorted(inside, key=lambda point: (abs(complex(*point) - spot), point))


def _untangle(points: list[Point], lanes: Sequence[Lane], pinned: dict[int, Point]) -> None:
    """Each planet that has a part in a tangle takes the nearest square where it has least."""
    for _, at in product(range(_PASSES), range(len(points))):
        if at in pinned or not _tangles_at(at, points[at], points, lanes):
            continue
        others = points[:at] + points[at + 1 :]
        taken = {square for point in others for square in _covered(point)}
        near = islice(_around(complex(*points[at])), _SQUARES)
        squares = [square for square in near if square not in taken]
        points[at] = min(squares, key=lambda square: _tangles_at(at, square, points, lanes))


def _tangles_at(at: int, square: Point, points: list[Point], lanes: Sequence[Lane]) -> int:
    ends = [points[one + other - at] for one, other in lanes if at in (one, other)]
    rest = [(points[one], points[other]) for one, other in lanes if at not in (one, other)]
    others = points[:at] + points[at + 1 :]
    return (
        sum(cross(square, end, *line) for end in ends for line in rest)
        + sum(grazes(square, end, point) for end in ends for point in others)
        + sum(grazes(*line, square) for line in rest)
    )
