"""Fitting the evaluation to the results of wars.

It is a conditional logit: a side's chance of winning is the softmax of the standings as a turn
opens. Who won says little of what one turn was worth, so the fit is repeated with targets that
lean on its own later chances, as in TD(λ). The weighted sums are fitted first, and then again
with the network. A last step scales the standings so that the chances come true.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize, minimize_scalar
from scipy.special import softmax

from nineTox.ai.features import Assets, Features, features
from nineTox.ai.playbook import Fit, Neuron
from nineTox.chronicle.war_log import WarLog
from nineTox.play.review import turn_openings
from nineTox.rules.model.terms import Side
from nineTox.rules.sections.views import view

Array = NDArray[np.float64]

PENALTY = 0.02  # on the squares of the weights
LAMBDA = 0.6  # the share of a target that comes from beyond the next turn
PASSES = 4
OUTPUTS = np.array([0.5, -0.5] * 6)  # a fixed weight for each neuron
NETWORK_PENALTY = 5  # on the squares of its weights, for inputs with a variance of 1
NETWORK_STEPS = 250
# A winning side leaves its planets open because it can afford to. Left free, the fit would take
# that for a cause, so each weight is held to the sign that the rules give it. That also keeps the
# network sensible in positions unlike any that it has seen.
HARMFUL = (
    *("unsettled", "open", "weak", "besieged", "wounds"),
    *("exposed", "outgunned", "homeless", "raid_toll", "later_toll"),
)
EITHER = ("to_move", "paid")
SIGNS = np.array([0 if name in EITHER else -1 if name in HARMFUL else 1 for name in Assets._fields])


class Sample(NamedTuple):
    """A war's winner, and its features as each turn opened."""

    winner: Side
    positions: list[Features]


def sample(log: WarLog) -> Sample | None:
    """A finished war as a sample, or None if it was drawn."""
    ending = log.state.ending
    if ending is None or ending.winner is None:
        return None
    states = [state for _, state in turn_openings(log) if not state.ending]
    return Sample(ending.winner, [features(view(state, None)) for state in states])


class Table:
    """The samples as arrays, with a row for each position and a column for each side."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        positions = [each for war in samples for each in war.positions]
        sides = 1 + max(max(each.teams) for each in positions)
        self.assets = np.zeros((len(positions), sides, len(Assets._fields)))
        self.present = np.zeros((len(positions), sides), bool)
        for at, (_, teams) in enumerate(positions):
            self.assets[at, list(teams)], self.present[at, list(teams)] = list(teams.values()), True
        self.phases = np.array([each.phases for each in positions])
        self.many = self.present.sum(1) > 2
        self._won = np.eye(sides)[[war.winner for war in samples for _ in war.positions]]
        self._goes_on = np.flatnonzero(
            [at + 1 < len(war.positions) for war in samples for at in range(len(war.positions))]
        )
        self.targets, self.among_many = self._won, 1.0

    def _chances(self, standings: Array) -> Array:
        """From the standings of the sides that are present, in one flat array."""
        padded = np.full(self.present.shape, -np.inf)
        padded[self.present] = standings
        return softmax(padded * np.where(self.many, self.among_many, 1)[:, None], 1)

    def loss(self, standings: Array) -> tuple[float, Array]:
        """The surprise at the targets, and its slope in each standing."""
        chances = self._chances(standings)
        slope = (chances - self.targets) * np.where(self.many, self.among_many, 1)[:, None]
        return _surprise(chances, self.targets), slope[self.present]

    def calibrate(self, standings: Array) -> float:
        """Find the scale at which the chances come true, and from those, new targets."""

        def best_scale(among: NDArray[np.bool_]) -> float:
            def loss(scale: float) -> float:
                return _surprise(self._chances(scale * standings)[among], self._won[among])

            return float(minimize_scalar(loss, bounds=(0.1, 3)).x) if among.any() else 1.0

        self.among_many = 1.0
        scale = best_scale(~self.many)
        self.among_many = best_scale(self.many) / scale
        chances, self.targets = self._chances(scale * standings), self._won.copy()
        for at in reversed(self._goes_on):
            self.targets[at] = LAMBDA * self.targets[at + 1] + (1 - LAMBDA) * chances[at + 1]
        return scale


def fit(samples: Sequence[Sample]) -> Fit:
    """The weights that best predict the winners."""
    table = Table(samples)
    rows, own = np.nonzero(table.present)[0], table.assets[table.present]
    by_phase = (table.phases[rows, :, None] * own[:, None]).reshape(len(own), -1)
    weights = np.zeros(by_phase.shape[1])
    for _ in range(PASSES):
        weights = _fit_sums(table, by_phase, weights)
        weights *= table.calibrate(by_phase @ weights)

    scores = np.where(table.present, table.assets[..., 0], -np.inf)
    best, second = np.argsort(-scores, stable=True)[rows, :2].T
    rivals = np.where(best == np.nonzero(table.present)[1], second, best)
    inputs = np.c_[own, table.assets[rows, rivals], table.phases[rows]]
    weights, hidden = _fit_together(table, by_phase, inputs, weights)
    scale = table.calibrate(by_phase @ weights + np.maximum(inputs @ hidden, 0) @ OUTPUTS)

    early, middle, late = map(_named, np.split(scale * weights, 3))
    neurons = [
        Neuron(*map(_named, np.split(each[:-3], 2)), tuple(each[-3:].round(3).tolist()), output)
        for each, output in zip(hidden.T, (scale * OUTPUTS).round(3).tolist(), strict=True)
    ]
    return Fit(early, middle, late, tuple(neurons), round(table.among_many, 2))


def _named(weights: Array) -> dict[str, float]:
    pairs = zip(Assets._fields, weights.round(3).tolist(), strict=True)
    return {name: weight for name, weight in pairs if weight}


def _surprise(chances: Array, targets: Array) -> float:
    return float(-(targets * np.log(chances + 1e-12)).sum())


def _fit_sums(table: Table, by_phase: Array, start: Array) -> Array:
    spread = by_phase.std(0) + 1e-3  # the search is far quicker with features of one size
    scaled = by_phase / spread

    def loss(found: Array) -> tuple[float, Array]:
        (surprise, slope), weights = table.loss(scaled @ found), found / spread
        return (
            surprise + PENALTY * weights @ weights,
            slope @ scaled + 2 * PENALTY * weights / spread,
        )

    bounds = _bounds(np.tile(SIGNS, 3))
    return minimize(loss, start * spread, jac=True, bounds=bounds, tol=1e-6).x / spread


def _bounds(signs: Array) -> Bounds:
    return Bounds(np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf))


def _fit_together(
    table: Table, by_phase: Array, inputs: Array, start: Array
) -> tuple[Array, Array]:
    """The weights of the sums, and of the network, with a column for each neuron."""
    sizes, mean, spread = by_phase.std(0) + 1e-3, inputs.mean(0), inputs.std(0) + 1e-3
    mean[-3:], spread[-3:] = 0, 0.3  # the phases add up to 1, so their weights are the biases
    summed, scaled = by_phase / sizes, (inputs - mean) / spread

    def parts(found: Array) -> tuple[Array, Array]:
        return found[: len(start)], found[len(start) :].reshape(-1, len(OUTPUTS))

    def loss(found: Array) -> tuple[float, Array]:
        weights, hidden = parts(found)
        active, plain = np.maximum(scaled @ hidden, 0), weights / sizes
        surprise, slope = table.loss(summed @ weights + active @ OUTPUTS)
        in_hidden = scaled.T @ (np.outer(slope, OUTPUTS) * (active > 0))
        slopes = (
            slope @ summed + 2 * PENALTY * plain / sizes,
            in_hidden + 2 * NETWORK_PENALTY * hidden,
        )
        penalty = PENALTY * plain @ plain + NETWORK_PENALTY * (hidden * hidden).sum()
        return surprise + penalty, np.concatenate(slopes, None)

    signs = np.outer(np.r_[SIGNS, -SIGNS, 0, 0, 0], np.sign(OUTPUTS))
    first = np.random.default_rng(0).normal(0, 0.1, signs.shape)
    first *= first * signs >= 0
    found = minimize(
        loss,
        np.concatenate((start * sizes / 2, first), None),
        jac=True,
        bounds=_bounds(np.concatenate((np.tile(SIGNS, 3), signs), None)),
        options={"maxiter": NETWORK_STEPS},
    )
    weights, hidden = parts(found.x)
    hidden = hidden / spread[:, None]
    hidden[-3:] -= mean @ hidden
    return weights / sizes, hidden
