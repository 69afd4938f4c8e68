"""Fit the admiral's evaluation to the results of wars between captains, and write its weights.

It is a logistic regression on the differences between two sides' features as each turn opens. The
captains' styles are drawn at random, so that the wars hold bad positions as well as good ones.
"""

import argparse
import json
from functools import partial

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from benchmarks.wars import wars_on
from nineTox.ai.captain import Captain
from nineTox.ai.evaluation import WEIGHTS_FILE, Assets, features, fit_name
from nineTox.ai.style import PLAIN
from nineTox.ai.weights import TUNED, Weights
from nineTox.chronicle.history import History
from nineTox.play.series import Entrant, play_series
from nineTox.rules.events.war import TurnOpened
from nineTox.rules.model.state import opening_state
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset

SPREAD = 0.5  # of the weights' logarithms
PENALTY = 0.05  # on the squares of the weights
# A winning side leaves its planets open because it can afford to. Left free, the fit would take
# that for a cause, so each weight is held to the sign that the rules give it.
HARMFUL = ("unsettled", "open", "weak", "besieged", "wounds", "homeless")


def varied_captain(random: np.random.Generator) -> Entrant:
    weights = Weights(*(TUNED * random.lognormal(0, SPREAD, len(TUNED))).tolist())
    return partial(Captain, style=PLAIN._replace(weights=weights))


def positions(history: History) -> list[list[float]]:
    """The first side's features less the second's as each turn opens, and whose turn it is."""
    rows, state = [], opening_state(history.header.scenario, history.header.ruleset)
    for entry in history.entries:
        for event in entry.events:
            state = event.apply(state)
        if not state.ending and any(isinstance(event, TurnOpened) for event in entry.events):
            first, second = features(view(state, 0)).values()
            rows.append([*np.subtract(first, second).tolist(), 1 - 2 * state.turn])
    return rows


def fit(rows: NDArray[np.float64], won: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The early and the late weights that best predict whether the first side won."""
    signed = rows * np.where(won, 1, -1)[:, None]

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        leads = signed @ weights
        slope = 2 * PENALTY * weights - expit(-leads) @ signed
        return PENALTY * weights @ weights - log_expit(leads).sum(), slope

    signs = [(None, 0) if name in HARMFUL else (0, None) for name in Assets._fields]
    bounds = [*signs, *signs, (None, None)]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x[:-1].reshape(2, -1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["skirmish", "republic", "20x2", "14x2"])
    parser.add_argument("--rules", default="campaign", help="a ruleset's name or file")
    parser.add_argument("--games", type=int, default=150, help="wars on each scenario")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random, ruleset = np.random.default_rng(args.seed), load_ruleset(args.rules)
    wars = [
        replace(war, entrants=(varied_captain(random), varied_captain(random)))
        for name in args.scenarios
        for war in wars_on(name, ruleset, ["captain"] * 2, args.games, args.seed)
    ]
    samples = [
        (row, result.winner == 0)
        for result in play_series(wars, observer=positions)
        if result.winner is not None
        for row in result.observed
    ]
    early, late = fit(*map(np.array, zip(*samples, strict=True))).round(2)
    fits = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    fits[fit_name(view(opening_state(wars[0].scenario, ruleset), 0))] = {
        "early": Assets(*early.tolist())._asdict(),
        "late": Assets(*late.tolist())._asdict(),
    }
    WEIGHTS_FILE.write_text(json.dumps(fits, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
