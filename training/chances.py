"""Fitting the chances of winning to how wars really end, by multinomial logistic regression."""

from concurrent.futures import Executor
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks.wars import wars_on
from nineTox.ai.chances import Assets, Fit, features
from nineTox.chronicle.war_log import WarLog
from nineTox.play.review import turn_openings
from nineTox.play.series import Fixture, play_war
from nineTox.rules.sections.views import view
from training.wars import MAPS, SEEDS, any_rules

_MAPS = (*MAPS, "skirmish", "republic", "warlords", "12x3", "16x4")
_PENALTIES = (1e-4, 1e-3, 1e-3)  # on the square of each weight, in each part of a fit
_MISSING = -1e3  # the standing of a seat that is empty or out

Sample = tuple[list[list[float]], int]  # each team's features, and which of them won


def _samples_in(log: WarLog) -> list[Sample]:
    ending, found = log.state.ending, []
    for _, state in list(turn_openings(log))[:-1] if ending.winner is not None else ():
        teams = features(view(state, None))
        found.append((list(teams.values()), list(teams).index(log.teams.firsts[ending.winner])))
    return found


def samples(war: Fixture) -> list[Sample]:
    return play_war(war, _samples_in).observed


def fitted(pool: Executor, wars: int, seed: int) -> dict[str, dict[str, float]]:
    random = Random(seed)
    played = [
        wars_on(random.choice(_MAPS), any_rules(random), ["captain"], 1, random.randrange(*SEEDS))[
            0
        ]
        for _ in range(wars)
    ]
    found = [each for war in pool.map(samples, played, chunksize=4) for each in war]
    size, won = len(Assets._fields), np.array([winner for _, winner in found])
    inputs = np.zeros((len(found), max(len(teams) for teams, _ in found), len(Fit._fields) * size))
    absent = np.full(inputs.shape[:2], _MISSING)
    for index, (teams, _) in enumerate(found):
        inputs[index, : len(teams)], absent[index, : len(teams)] = teams, 0
    penalty, rows = np.repeat(_PENALTIES, size) / 10, np.arange(len(found))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs = log_softmax(inputs @ weights + absent, axis=1)
        errors = np.exp(logs)
        errors[rows, won] -= 1
        slope = np.einsum("st,stf->f", errors, inputs) / len(found)
        return penalty @ weights**2 - logs[rows, won].mean(), slope + 2 * penalty * weights

    # A review must not blame a player for gaining an asset.
    signs = [(None, 0) if name == "homeless" else (0, None) for name in Assets._fields]
    bounds = signs + [(None, None)] * (len(penalty) - size)
    best = minimize(loss, np.zeros(len(penalty)), jac=True, bounds=bounds).x.round(2)
    return {
        part: dict(zip(Assets._fields, weights, strict=True))
        for part, weights in zip(Fit._fields, best.reshape(-1, size).tolist(), strict=True)
    }
