"""Fitting the evaluation to the results of wars.

It is a conditional logit: a side's chance of winning is the softmax of the standings as a turn
opens. Who won says little of what one turn was worth, so the fit is repeated with targets that
lean on its own later chances, as in TD(λ). The weighted sums are fitted first, and then the
network on what they leave. A last step scales the standings so that the chances come true.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar
from scipy.special import softmax

from nineTox.ai.features import Assets, Features, features
from nineTox.ai.playbook import Fit, Neuron
from nineTox.chronicle.history import History
from nineTox.play.review import turn_openings
from nineTox.rules.model.terms import Side
from nineTox.rules.sections.views import view

Array = NDArray[np.float64]

PENALTY = 0.02  # on the squares of the weights
LAMBDA = 0.6  # the share of a target that comes from beyond the next turn
PASSES = 4
NEURONS = 12
NETWORK_PENALTY = 10  # on the squares of its weights, for inputs with a variance of 1
NETWORK_STEPS = 150
# A winning side leaves its planets open because it can afford to. Left free, the fit would take
# that for a cause, so each weight is held to the sign that the rules give it.
HARMFUL = (
    *("unsettled", "open", "weak", "besieged", "wounds"),
    *("exposed", "outgunned", "homeless", "raid_toll", "later_toll"),
)
EITHER = ("to_move", "paid")


class Sample(NamedTuple):
    """A war's winner, and its features as each turn opened."""

    winner: Side
    positions: list[Features]


def sample(history: History) -> Sample | None:
    """A finished war as a sample, or None if it was drawn."""
    ending = history.state.ending
    if ending is None or ending.winner is None:
        return None
    states = [state for _, state in turn_openings(history) if not state.ending]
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

    sums = np.full(table.present.shape, -np.inf)
    sums[table.present] = by_phase @ weights
    best, second = np.argsort(-sums)[rows, :2].T
    rivals = np.where(best == np.nonzero(table.present)[1], second, best)
    inputs = np.c_[own, table.assets[rows, rivals], table.phases[rows]]
    hidden, outputs = _fit_network(table, inputs, by_phase @ weights)
    scale = table.calibrate(by_phase @ weights + np.maximum(inputs @ hidden, 0) @ outputs)

    early, middle, late = map(_named, np.split(scale * weights, 3))
    neurons = [
        Neuron(*map(_named, np.split(each[:-3], 2)), tuple(each[-3:].round(3).tolist()), output)
        for each, output in zip(hidden.T, (scale * outputs).round(3).tolist(), strict=True)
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

    signs = [
        (None, None) if name in EITHER else (None, 0) if name in HARMFUL else (0, None)
        for name in Assets._fields
    ]
    return minimize(loss, start * spread, jac=True, bounds=signs * 3, tol=1e-6).x / spread


def _fit_network(table: Table, inputs: Array, sums: Array) -> tuple[Array, Array]:
    """The weights of the hidden layer, with a column for each neuron, and of the output."""
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-3
    mean[-3:], spread[-3:] = 0, 0.3  # the phases add up to 1, so their weights are the biases
    scaled = (inputs - mean) / spread

    def layers(found: Array) -> tuple[Array, Array]:
        return found[NEURONS:].reshape(-1, NEURONS), found[:NEURONS]

    def loss(found: Array) -> tuple[float, Array]:
        hidden, outputs = layers(found)
        active = np.maximum(scaled @ hidden, 0)
        surprise, slope = table.loss(sums + active @ outputs)
        slopes = np.r_[slope @ active, (scaled.T @ (np.outer(slope, outputs) * (active > 0))).flat]
        return surprise + NETWORK_PENALTY * found @ found, slopes + 2 * NETWORK_PENALTY * found

    start = np.random.default_rng(0).normal(0, 0.05, (1 + len(mean)) * NEURONS)
    options = {"maxiter": NETWORK_STEPS}
    hidden, outputs = layers(minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x)
    hidden = hidden / spread[:, None]
    hidden[-3:] -= mean @ hidden
    return hidden, outputs
