"""Measuring what each perk is worth, by regression on wars whose sides start with random ones."""

from concurrent.futures import Executor
from random import Random

import numpy as np
from msgspec.structs import replace

from benchmarks.wars import wars_on
from nineTox.play.series import Fixture
from nineTox.scenarios.catalog import load_ruleset
from training.wars import MAPS, SEEDS
from training.weights import reward

_MOST_PERKS = 8  # beside its faction
_LOG_ODDS = 2.4  # for each unit of reward, in a war that is nearly even
_PRIOR_WARS = 300  # that draw each worth towards its kind's mean: a war's variance over the worths'


def _war(random: Random) -> Fixture:
    ruleset = load_ruleset("campaign")
    (war,) = wars_on(random.choice(MAPS), ruleset, ["captain"] * 2, 1, random.randrange(*SEEDS))
    scenario, perks = replace(war.scenario, deal=("factions", "twist", "opening")), ruleset.perks
    pool = sorted(key for key in perks if perks[key].kind in ("upgrade", "prize"))
    sides = [
        replace(side, perks=tuple(random.sample(pool, random.randint(0, _MOST_PERKS))))
        for side in scenario.sides
    ]
    war = replace(war, scenario=replace(scenario, sides=tuple(sides)))
    return replace(war, scenario=war.opening)


def measured(pool: Executor, wars: int, seed: int) -> dict[str, float]:
    """What each perk adds to the log of a side's odds. A faction's is against the others."""
    random, perks = Random(seed), load_ruleset("campaign").perks
    played, keys = [_war(random) for _ in range(wars)], sorted(perks)
    keys = [key for key in keys if perks[key].kind != "twist"]
    sides = [war.scenario.sides for war in played]
    held = np.array(
        [[(key in one.perks) - (key in other.perks) for key in keys] for one, other in sides]
    )
    is_gain = np.array([perks[key].kind != "faction" for key in keys])
    # Two more columns take up the first seat's edge, and the mean worth of a gain.
    inputs = np.column_stack([held, held @ is_gain, np.ones(wars)])
    penalty = np.diag([_PRIOR_WARS] * len(keys) + [0, 0])
    rewards = np.array(list(pool.map(reward, played, chunksize=4)))
    *own, mean, _ = np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ rewards)
    return dict(zip(keys, (_LOG_ODDS * (own + mean * is_gain)).round(2).tolist(), strict=True))
