"""The equilibrium of a small zero-sum game, by the simplex method."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

_TOLERANCE = 1e-12


class Solution(NamedTuple):
    """Both players' best mixed strategies, and the mean stake if they play them."""

    rows: tuple[float, ...]  # each row's share, for the player who wants the stake high
    columns: tuple[float, ...]
    value: float


def solve_game(stakes: Sequence[Sequence[float]]) -> Solution:
    """Solve a zero-sum game in which `stakes[row][column]` is what the row player wins.

    >>> solve_game([[1, -1], [-1, 1]]).rows
    (0.5, 0.5)
    """
    height, width = len(stakes), len(stakes[0])
    low = min(map(min, stakes))
    span = max(map(max, stakes)) - low or 1
    # With stakes scaled into 1..2, the column player maximises sum(y) where stakes @ y <= 1.
    table = [
        [1 + (stake - low) / span for stake in row]
        + [float(at == of) for of in range(height)]
        + [1]
        for at, row in enumerate(stakes)
    ]
    table.append([-1.0] * width + [0.0] * (height + 1))
    basis = list(range(width, width + height))
    while gains := [at for at, cost in enumerate(table[-1][:-1]) if cost < -_TOLERANCE]:
        column = gains[0]  # Bland's rule, here and in the tie below, cannot cycle
        limits = [at for at in range(height) if table[at][column] > _TOLERANCE]
        row = min(limits, key=lambda at: (table[at][-1] / table[at][column], basis[at]))
        table = _pivot(table, row, column)
        basis[row] = column
    columns = [table[basis.index(at)][-1] if at in basis else 0.0 for at in range(width)]
    value = (1 / table[-1][-1] - 1) * span + low
    return Solution(_shares(table[-1][width:-1]), _shares(columns), value)


def _pivot(table: list[list[float]], row: int, column: int) -> list[list[float]]:
    unit = [entry / table[row][column] for entry in table[row]]
    return [
        unit
        if at == row
        else [old - line[column] * new for old, new in zip(line, unit, strict=True)]
        for at, line in enumerate(table)
    ]


def _shares(weights: Sequence[float]) -> tuple[float, ...]:
    weights = [weight if weight > _TOLERANCE else 0.0 for weight in weights]
    return tuple(weight / fsum(weights) for weight in weights)
