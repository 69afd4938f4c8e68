"""The exact odds of a battle's nine matchups, and their equilibrium."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from nineTox.odds.equilibrium import solve_game
from nineTox.odds.pools import hit_chances
from nineTox.odds.settlement import SoakHabit, losses_by_roll
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import STRATEGIES, Pair, Record, Strategy
from nineTox.rules.sections.battle_math import (
    Engagement,
    harm,
    pool_size,
    striker_in,
)

MAX_POWER: Final = 20_000  # of both forces: beyond it, exact odds take too much time and memory


class Matchup(Record, frozen=True):
    """The odds of a battle under one pair of strategies."""

    attacker: Strategy
    defender: Strategy
    attacker_dice: int
    defender_dice: int
    attacker_loss: float  # means
    defender_loss: float
    attacker_destroyed: float  # chances
    defender_destroyed: float
    won: float  # the defender is destroyed and an attacker is left
    retreats: float  # the defender falls back (W3)
    steps: float  # mean harm to the planet
    strike_steps: float  # the mean that strike groups earn against an armada (K4)

    @property
    def attacker_wins(self) -> float:
        """The chance that the defender is destroyed or driven off."""
        return self.won + self.retreats


class Odds(Record, frozen=True):
    """The odds of all nine matchups, and the best mix of strategies for each side."""

    matchups: dict[Pair[Strategy], Matchup]
    # Each side's shares, where the stake is the difference in losses and any forcing is obeyed.
    equilibrium: Pair[dict[Strategy, float]]
    value: float  # the defender's losses less the attacker's, if both play it


def solve(ruleset: Ruleset, engagement: Engagement, soak: SoakHabit = "best") -> Odds:
    """Work out all nine matchups of a battle, and their equilibrium."""
    matchups = {
        (mine, theirs): matchup(ruleset, engagement, (mine, theirs), soak)
        for mine in STRATEGIES
        for theirs in STRATEGIES
    }
    open_to_defender = (engagement.forced,) if engagement.forced else STRATEGIES
    rows = [[matchups[mine, theirs] for theirs in open_to_defender] for mine in STRATEGIES]
    solution = solve_game(
        [[each.defender_loss - each.attacker_loss for each in row] for row in rows]
    )
    equilibrium = (_shares(STRATEGIES, solution.rows), _shares(open_to_defender, solution.columns))
    return Odds(matchups, equilibrium, solution.value)


def _shares(strategies: Sequence[Strategy], shares: Sequence[float]) -> dict[Strategy, float]:
    return dict.fromkeys(STRATEGIES, 0.0) | dict(zip(strategies, shares, strict=True))


def matchup(
    ruleset: Ruleset, engagement: Engagement, strategies: Pair[Strategy], soak: SoakHabit = "best"
) -> Matchup:
    """Work out the exact odds of a battle under one pair of strategies."""
    attacker, defender = engagement.lineups
    attacking, defending = strategies
    dice = (
        pool_size(ruleset, attacker, attacking, defending),
        pool_size(ruleset, defender, defending, attacking),
    )
    rows, columns = (hit_chances(ruleset, pool) for pool in dice)
    attacker_loss, defender_loss = losses_by_roll(
        ruleset, engagement, strategies, (rows.values, columns.values), soak
    )
    chances = np.outer(rows.chances, columns.chances)
    attacker_destroyed = attacker_loss == attacker.power
    defender_destroyed = defender_loss == defender.power
    beaten = (defender_loss > attacker_loss) | (defender_loss == engagement.breaks_at)
    lost = np.bincount((attacker_loss + defender_loss).ravel(), chances.ravel())
    steps = np.array(
        [harm(ruleset, engagement.arena, strategies, total) for total in range(len(lost))]
    )
    striker = striker_in(engagement.arena, strategies)
    removed = 0 * attacker_loss if striker is None else (defender_loss, attacker_loss)[striker]

    def chance_of(outcome: NDArray[np.bool_]) -> float:
        return min(1.0, float(chances[outcome].sum()))

    return Matchup(
        attacker=attacking,
        defender=defending,
        attacker_dice=dice[0],
        defender_dice=dice[1],
        attacker_loss=float((chances * attacker_loss).sum()),
        defender_loss=float((chances * defender_loss).sum()),
        attacker_destroyed=chance_of(attacker_destroyed),
        defender_destroyed=chance_of(defender_destroyed),
        won=chance_of(defender_destroyed & ~attacker_destroyed),
        retreats=chance_of(beaten & ~attacker_destroyed) if engagement.breaks_at else 0.0,
        steps=float((lost * steps.clip(0, engagement.steps_left)).sum()),
        strike_steps=float((chances * (removed // ruleset.strike.losses_per_step)).sum()),
    )
