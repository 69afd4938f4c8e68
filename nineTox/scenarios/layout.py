"""Positions for planets that were given none."""

from collections.abc import Sequence

from nineTox.scenarios.graph import Lane, Point


def lay_out(given: Sequence[Point | None], lanes: Sequence[Lane]) -> list[Point]:
    points = [point or (10 * (at % 6), 10 * (at // 6)) for at, point in enumerate(given)]
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return [(x - left, y - top) for x, y in points]
