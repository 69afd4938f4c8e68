"""Fitting the evaluation to the results of wars.

It is a conditional logit: each side's standing is a weighted sum of its features as a turn opens,
and its chance of winning is the softmax of the standings. Who won says little of what one turn was
worth, so the fit is repeated with targets that lean on its own later chances, as in TD(λ). A last
step scales the weights so that the chances come true.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar
from scipy.special import softmax

from nineTox.ai.evaluation import Assets, features
from nineTox.ai.playbook import Fit
from nineTox.chronicle.history import History
from nineTox.play.review import turn_openings
from nineTox.rules.model.terms import Side
from nineTox.rules.sections.views import view

Array = NDArray[np.float64]

PENALTY = 0.02  # on the squares of the weights
LAMBDA = 0.6  # the share of a target that comes from beyond the next turn
PASSES = 5
PHASES = 3
# A winning side leaves its planets open because it can afford to. Left free, the fit would take
# that for a cause, so each weight is held to the sign that the rules give it.
HARMFUL = ("unsettled", "open", "weak", "besieged", "wounds", "exposed", "outgunned", "homeless")
EITHER = ("to_move",)


class Sample(NamedTuple):
    """A war's winner, and the features of each side still in as each of its turns opened."""

    winner: Side
    positions: list[dict[Side, list[float]]]


def sample(history: History) -> Sample | None:
    """A finished war as a sample, or None if it was drawn."""
    ending = history.state.ending
    if ending is None or ending.winner is None:
        return None
    states = [state for _, state in turn_openings(history) if not state.ending]
    return Sample(ending.winner, [features(view(state, None)) for state in states])


def fit(samples: Sequence[Sample]) -> Fit:
    """The weights that best predict the winners."""
    positions = [each for war in samples for each in war.positions]
    sides = 1 + max(max(each) for each in positions)
    rows = np.zeros((len(positions), sides, PHASES * len(Assets._fields)))
    absent = np.full(rows.shape[:2], -np.inf)
    for at, position in enumerate(positions):
        rows[at, list(position)], absent[at, list(position)] = list(position.values()), 0
    won = np.eye(sides)[[war.winner for war in samples for _ in war.positions]]
    goes_on = [at + 1 < len(war.positions) for war in samples for at in range(len(war.positions))]
    many = np.array([len(each) > 2 for each in positions])

    def scale(standings: Array, among: NDArray[np.bool_]) -> float:
        def loss(factor: float) -> float:
            return _surprise(softmax(factor * standings + absent, 1)[among], won[among])

        return float(minimize_scalar(loss, bounds=(0.1, 3)).x) if among.any() else 1.0

    weights, targets, factors = np.zeros(rows.shape[2]), won, np.ones(len(rows))
    for _ in range(PASSES):
        weights = _regression(rows * factors[:, None, None], absent, targets, weights)
        weights *= scale(rows @ weights, ~many)
        among_many = scale(rows @ weights, many)
        factors = np.where(many, among_many, 1)
        chances = softmax(factors[:, None] * (rows @ weights) + absent, 1)
        targets = won.copy()
        for at in reversed(np.flatnonzero(goes_on)):
            targets[at] = LAMBDA * targets[at + 1] + (1 - LAMBDA) * chances[at + 1]
    early, middle, late = (
        {name: weight for name, weight in zip(Assets._fields, phase, strict=True) if weight}
        for phase in weights.round(2).reshape(PHASES, -1).tolist()
    )
    return Fit(early, middle, late, round(among_many, 2))


def _surprise(chances: Array, targets: Array) -> float:
    return float(-(targets * np.log(chances + 1e-12)).sum())


def _regression(rows: Array, absent: Array, targets: Array, start: Array) -> Array:
    def loss(weights: Array) -> tuple[float, Array]:
        chances = softmax(rows @ weights + absent, 1)
        slope = np.tensordot(chances - targets, rows, 2) + 2 * PENALTY * weights
        return _surprise(chances, targets) + PENALTY * weights @ weights, slope

    signs = [
        (None, None) if name in EITHER else (None, 0) if name in HARMFUL else (0, None)
        for name in Assets._fields
    ]
    return minimize(loss, start, jac=True, bounds=signs * PHASES).x
