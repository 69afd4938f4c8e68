"""Tuning the planner's weights by self-play.

The method is simultaneous perturbation (Spall's SPSA), on the weights' logarithms. Each trial
shifts every weight up or down at random, and plays that side against the opposite shifts.
Only winning and the margin of score count.
"""

from concurrent.futures import Executor
from functools import partial
from random import Random

import numpy as np
from numpy.typing import NDArray

from nineTox.ai.strategist import Skill, Strategist
from nineTox.ai.weights import TRAINED, Weights
from nineTox.play.series import Entrant, Fixture, play_war
from training.wars import duel

_SHIFT = 0.4  # of a logarithm
_FINE = {"attack": 0.25, "growth": 0.3, "reply": 0.7, "capture": 0.7, "care": 0.7}  # shifted less
_TRIALS = 40  # between updates
_RATE = 0.03
_MARGIN_SCALE = 4  # a lead of a quarter of all score is nearly as good as any
_PLANS = 60


def _side(logs: NDArray[np.float64]) -> Entrant:
    return partial(Strategist, skill=Skill(_PLANS), weights=Weights(*np.exp(logs).tolist()))


def reward(war: Fixture) -> float:
    """How well the first entrant does against the second, from -1 to 1."""
    result = play_war(war)
    own, other = (result.ending.scores[result.seats.index(each)] for each in (0, 1))
    won = 0 if result.winning_entrant is None else 1 - 2 * result.winning_entrant
    return float(won + np.tanh(_MARGIN_SCALE * (own - other) / max(1, own + other))) / 2


def tuned(pool: Executor, updates: int, seed: int) -> Weights:
    """The mean of the weights over the last quarter of the updates, starting from today's."""
    random, path = Random(seed), [np.log(TRAINED)]
    sizes = np.array([_SHIFT * _FINE.get(name, 1.0) for name in Weights._fields])
    for update in range(updates):
        shifts = np.array(
            [[random.choice((-size, size)) for size in sizes] for _ in range(_TRIALS)]
        )
        wars = [
            war
            for shift in shifts
            for war in duel(random, _side(path[-1] + shift), _side(path[-1] - shift))
        ]
        rewards = np.reshape(list(pool.map(reward, wars, chunksize=2)), (_TRIALS, 2)).mean(1)
        path.append(path[-1] + _RATE * rewards @ shifts)
        print(f"update {update + 1} of {updates}", flush=True)
    mean = np.exp(np.mean(path[-max(1, updates // 4) :], axis=0))
    return Weights(*(float(f"{weight:.2g}") for weight in mean))
