"""Graph and geometry helpers for planets and lanes: connectivity and crossings."""

from collections.abc import Iterable, Sequence
from typing import Final

from nineTox.rules.model.galaxy import steps_from

MAX_COORDINATE: Final = 2_500  # from the origin, in x or in y

Lane = tuple[int, int]
Point = tuple[int, int]
Links = list[list[int]]  # for each planet, its neighbours


def links_of(planets: int, lanes: Iterable[Lane]) -> Links:
    """Each planet's neighbours, as adjacency lists."""
    links: Links = [[] for _ in range(planets)]
    for one, other in lanes:
        links[one].append(other)
        links[other].append(one)
    return links


def islands(links: Links) -> list[list[int]]:
    """The connected groups of planets, the largest first."""
    groups: list[list[int]] = []
    seen: set[int] = set()
    for planet in range(len(links)):
        if planet not in seen:
            groups.append(sorted(steps_from(links, [planet])))
            seen.update(groups[-1])
    return sorted(groups, key=len, reverse=True)


def from_origin(points: Sequence[Point]) -> list[Point]:
    """The points, shifted so that the least x and the least y are 0."""
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return [(x - left, y - top) for x, y in points]


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the lines from a to b and from c to d cross, away from their ends."""
    return (
        _cross_product(a, b, c) * _cross_product(a, b, d) < 0
        and _cross_product(c, d, a) * _cross_product(c, d, b) < 0
    )


def grazes(a: Point, b: Point, planet: Point) -> bool:
    """Whether the line from a to b passes within 4 of a planet, and so through its label."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    length_squared = dx * dx + dy * dy
    along = (planet[0] - a[0]) * dx + (planet[1] - a[1]) * dy
    return 0 < along < length_squared and _cross_product(a, b, planet) ** 2 < 16 * length_squared


def tangles(points: Sequence[Point], lanes: Sequence[Lane]) -> int:
    """How often a lane crosses another or runs through a planet."""
    lines = [(points[one], points[other]) for one, other in lanes]
    crossings = sum(
        cross(*line, *other) for index, line in enumerate(lines) for other in lines[:index]
    )
    return crossings + sum(grazes(*line, point) for line in lines for point in points)


def _cross_product(a: Point, b: Point, c: Point) -> int:
    """The cross product of b - a and c - a, whose sign says which side of the line ab has c."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
