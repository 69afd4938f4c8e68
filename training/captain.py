"""Tune the captain's weights for the campaign rules by self-play, and write them to their file.

The method is simultaneous perturbation (Spall's SPSA), on the weights' logarithms. Each trial
shifts every weight up or down at random, and plays that captain against the opposite shifts from
both seats. Only winning and the margin of score count.
"""

import argparse
import json
from functools import partial

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from benchmarks.wars import wars_on
from nineTox.ai.captain import Captain
from nineTox.ai.style import PLAIN
from nineTox.ai.weights import TUNED, WEIGHTS_FILE, Weights
from nineTox.play.series import Entrant, Fixture, play_series
from nineTox.rules.model.ruleset import Ruleset
from nineTox.scenarios import load_ruleset
from training.arena import reward

Vector = NDArray[np.float64]

SHIFT = 0.4  # of a logarithm
TRIALS = 60  # between updates


def captain(logs: Vector) -> Entrant:
    return partial(Captain, style=PLAIN._replace(weights=Weights(*np.exp(logs).tolist())))


def trial(name: str, ruleset: Ruleset, seed: int, logs: Vector, shift: Vector) -> list[Fixture]:
    """One war from both seats, between the weights shifted one way and the other."""
    (war,) = wars_on(name, ruleset, [captain(logs + shift), captain(logs - shift)], 1, seed)
    return [war, replace(war, seats=tuple(1 - seat for seat in war.seats))]


def tune(maps: list[str], ruleset: Ruleset, updates: int, rate: float, seed: int) -> Weights:
    """The mean of the weights over the last quarter of the updates, starting from today's."""
    random, path = np.random.default_rng(seed), [np.log(TUNED)]
    for _ in range(updates):
        shifts = random.choice([-SHIFT, SHIFT], (TRIALS, len(TUNED)))
        wars = [
            war
            for number, shift in enumerate(shifts)
            for war in trial(
                maps[number % len(maps)],
                ruleset,
                int(random.integers(10**6, 10**7)),
                path[-1],
                shift,
            )
        ]
        rewards = np.reshape([reward(each) for each in play_series(wars)], (TRIALS, 2)).mean(1)
        path.append(path[-1] + rate * rewards @ shifts)
    tuned = np.exp(np.mean(path[-max(1, updates // 4) :], axis=0))
    return Weights(*(float(f"{weight:.2g}") for weight in tuned))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["skirmish", "republic", "20x2"])
    parser.add_argument("--rules", default="campaign", help="a ruleset's name or file")
    parser.add_argument("--updates", type=int, default=16, help=f"of {2 * TRIALS} wars each")
    parser.add_argument("--rate", type=float, default=0.035)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    weights = tune(args.scenarios, load_ruleset(args.rules), args.updates, args.rate, args.seed)
    WEIGHTS_FILE.write_text(json.dumps(weights._asdict(), indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
