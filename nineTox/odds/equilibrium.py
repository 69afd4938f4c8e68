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
    tableau = [
        [1 + (stake - low) / span for stake in row]
        + [float(index == of) for of in range(height)]
        + [1]
        for index, row in enumerate(stakes)
    ]
    tableau.append([-1.0] * width + [0.0] * (height + 1))
    basis = list(range(width, width + height))
    while gains := [index for index, cost in enumerate(tableau[-1][:-1]) if cost < -_TOLERANCE]:
        column = gains[0]  # Bland's rule, here and in the tie below, cannot cycle
        limits = [index for index in range(height) if tableau[index][column] > _TOLERANCE]
        row = min(
            limits, key=lambda index: (tableau[index][-1] / tableau[index][column], basis[index])
        )
        tableau = _pivot(tableau, row, column)
        basis[row] = column
    columns = [tableau[basis.index(index)][-1] if index in basis else 0.0 for index in range(width)]
    value = (1 / tableau[-1][-1] - 1) * span + low
    return Solution(_shares(tableau[-1][width:-1]), _shares(columns), value)


def _pivot(tableau: list[list[float]], row: int, column: int) -> list[list[float]]:
    unit = [entry / tableau[row][column] for entry in tableau[row]]
    return [
        unit
        if index == row
        else [old - line[column] * new for old, new in zip(line, unit, strict=True)]
        for index, line in enumerate(tableau)
    ]


def _shares(weights: Sequence[float]) -> tuple[float, ...]:
    weights = [weight if weight > _TOLERANCE else 0.0 for weight in weights]
    return tuple(weight / fsum(weights) for weight in weights)
