"""Styles as vectors of numbers, and searching for the one that does best against some opponents."""

from collections.abc import Callable, Sequence
from typing import Final

import numpy as np
from cmaes import SepCMA
from msgspec.structs import replace
from numpy.typing import NDArray

from nineTox.ai.playbook import Kind
from nineTox.ai.style import Variation
from nineTox.ai.weights import AgentWeights, FleetWeights, Weights
from nineTox.play.series import Entrant
from training.arena import Arena, reward

Vector = NDArray[np.float64]  # the logarithm of a factor for each number, and then each weight

NUMBERS: Final[dict[Kind, tuple[str, ...]]] = {
    "fronts": (),
    "one_fleet": (
        *("care", "greed", "ruin", "commitment_cost", "besiegers"),
        *("siege", "garrison", "vital_garrison"),
    ),
}
WEIGHTS: Final[dict[Kind, tuple[str, ...]]] = {
    "fronts": (*Weights._fields, *AgentWeights._fields),
    "one_fleet": (
        *FleetWeights._fields,
        *AgentWeights._fields,
        "attacking",
        "assassination",
        "scouting",
    ),
}
# The factor on a name is raised to this power, since a small change to some is already a large one.
SCALES: Final = {"attacking": 0.25, "mass": 0.6, "garrison": 0.5, "vital_garrison": 0.5}
POPULATION: Final = 96  # in a generation, each playing one war from both seats


def variation(kind: Kind, logs: Vector) -> Variation:
    names = (*NUMBERS[kind], *WEIGHTS[kind])
    factors = [
        (name, float(f"{np.exp(log * SCALES.get(name, 1)):.2g}"))
        for name, log in zip(names, logs, strict=True)
    ]
    split = len(NUMBERS[kind])
    numbers, weights = (
        {name: factor for name, factor in part if factor != 1}
        for part in (factors[:split], factors[split:])
    )
    return Variation(numbers, weights)


def vector(kind: Kind, varied: Variation) -> Vector:
    factors = [(name, varied.numbers.get(name, 1)) for name in NUMBERS[kind]]
    factors += [(name, varied.weights.get(name, 1)) for name in WEIGHTS[kind]]
    return np.array([np.log(factor) / SCALES.get(name, 1) for name, factor in factors])


def random_variation(kind: Kind, random: np.random.Generator, spread: float) -> Variation:
    """Every number and weight, changed by a factor whose logarithm has this spread."""
    return variation(kind, random.normal(0, spread, len(NUMBERS[kind]) + len(WEIGHTS[kind])))


def best_response(
    arena: Arena,
    kind: Kind,
    player: Callable[[Variation], Entrant],
    start: Variation,
    opponents: Sequence[Entrant],
    generations: int,
    spread: float = 0.45,
) -> Variation:
    """The variation with which `player` does best against opponents drawn at random, by CMA-ES.

    Candidates meet the same opponent on the same galaxy in groups, and are judged against their
    group, so that an easy draw is not taken for skill.
    """
    seed = int(arena.random.integers(1 << 31))
    search = SepCMA(vector(kind, start), spread, seed=seed, population_size=POPULATION)
    means = []
    for _ in range(generations):
        candidates, wars = [search.ask() for _ in range(POPULATION)], []
        for group in np.split(np.array(candidates), POPULATION // 6):
            opponent = opponents[arena.random.integers(len(opponents))]
            duel = arena.duel(opponent, opponent)
            for logs in group:
                entrants = (player(variation(kind, logs)), opponent)
                wars += [replace(war, entrants=entrants) for war in duel]
        rewards = np.reshape([reward(each) for each in arena.play(wars)], (-1, 6, 2)).mean(2)
        print(f"    mean reward {rewards.mean():+.2f}", flush=True)
        losses = (rewards.mean(1, keepdims=True) - rewards).flatten()
        search.tell(list(zip(candidates, losses.tolist(), strict=True)))
        means.append(np.mean([search.ask() for _ in range(POPULATION * 10)], axis=0))
    # With results as noisy as these, the mean of the later generations is safer than any best.
    return variation(kind, np.mean(means[generations // 2 :], axis=0))
