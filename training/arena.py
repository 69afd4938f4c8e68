"""Playing many training wars, with seeds no benchmark uses."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

import numpy as np
from msgspec.structs import replace

from nineTox.play.series import Entrant, Fixture, Observer, Result, play_war
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.scenarios import generate, load_scenario, parse_scenario

SEEDS = (10**6, 10**7)
SIZES = {2: (10, 12, 14, 16, 18, 22), 3: (15, 18), 4: (20, 24)}  # planets, by the number of sides
GALAXIES_EACH = 12
SHIPPED_MAPS = ("skirmish", "republic", "warlords")
MARGIN_SCALE = 4  # a lead of a quarter of all score is nearly as good as any


def reward(result: Result) -> float:
    """How well the first entrant did against the second, from -1 to 1."""
    seated = list(zip(result.seats, result.ending.scores, strict=True))
    own, other = (max(score for seat, score in seated if seat == each) for each in (0, 1))
    won = 0 if result.winning_entrant is None else 1 - 2 * result.winning_entrant
    return float(won + np.tanh(MARGIN_SCALE * (own - other) / max(1, own + other))) / 2


class Arena:
    """Deals out wars under one ruleset, and plays them on a pool of processes."""

    def __init__(self, ruleset: Ruleset, pool: Executor, seed: int) -> None:
        self.ruleset, self.pool, self.random = ruleset, pool, np.random.default_rng(seed)
        self._shipped = [load_scenario(name, ruleset) for name in SHIPPED_MAPS]
        self._galaxies = {
            sides: [self._galaxy(size, sides, n) for size in sizes for n in range(GALAXIES_EACH)]
            for sides, sizes in SIZES.items()
        }

    def _galaxy(self, planets: int, sides: int, number: int) -> Scenario:
        scenario = parse_scenario(generate(planets, sides, self._seed()), self.ruleset)
        return replace(scenario, operations=bool(number % 3))  # some scenarios have no agents

    def _seed(self) -> int:
        return int(self.random.integers(*SEEDS))

    def war(self, entrants: Sequence[Entrant], shipped: float = 0.0) -> Fixture:
        """A war with a side for each entrant. `shipped` is its chance of a shipped map."""
        galaxies = self._galaxies[len(entrants)]
        if self.random.random() < shipped:
            galaxies = [
                each for each in self._shipped if len(each.sides) == len(entrants)
            ] or galaxies
        galaxy, seats = galaxies[self.random.integers(len(galaxies))], range(len(entrants))
        return Fixture(1, galaxy, self.ruleset, tuple(entrants), tuple(seats), self._seed())

    def duel(self, one: Entrant, other: Entrant) -> list[Fixture]:
        """One war, from both seats."""
        war = self.war([one, other])
        return [war, replace(war, seats=(1, 0))]

    def play(self, wars: Sequence[Fixture], observer: Observer | None = None) -> list[Result]:
        return list(self.pool.map(partial(play_war, observer=observer), wars, chunksize=2))
