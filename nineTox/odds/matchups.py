"""The exact odds of a battle's nine matchups, and their equilibrium.

Every pair of rolls is settled at once, on a grid. That repeats the rules for soak and leftovers
(B5, B6) in numpy, and the tests check it against `battle_math.settle`. Strike groups are taken to
keep all their hits.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nineTox.odds.equilibrium import solve_game
from nineTox.odds.pools import hit_chances, uncertain
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import STRATEGIES, Pair, Record, Strategy
from nineTox.rules.sections.battle_math import (
    Engagement,
    Lineup,
    harm,
    leftovers_per_soak,
    most_soak,
    pool_size,
)

SoakHabit = Literal["none", "half"]  # how many of their hits cautious sides soak
Grid = NDArray[np.int32]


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
    steps: float  # mean harm to the planet


class Odds(Record, frozen=True):
    """The odds of all nine matchups, and the best mix of strategies for each side."""

    matchups: dict[Pair[Strategy], Matchup]
    # Each side's shares, where the stake is the difference in losses and any forcing is obeyed.
    equilibrium: Pair[dict[Strategy, float]]
    value: float  # the defender's losses less the attacker's, if both play it


def solve(ruleset: Ruleset, engagement: Engagement, soak: SoakHabit = "half") -> Odds:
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


class _Rolls(NamedTuple):
    """For each roll that a side might make: its chance, and the hits that it deals and cancels."""

    dice: int
    chances: NDArray[np.float64]
    deals: Grid
    cancels: Grid


def _rolls(
    ruleset: Ruleset, lineup: Lineup, mine: Strategy, theirs: Strategy, soak: SoakHabit
) -> _Rolls:
    dice = pool_size(ruleset, lineup, mine, theirs)
    least, chances = hit_chances(ruleset, dice)
    hits = range(least, least + len(chances))
    soaked = np.array(
        [most_soak(ruleset, mine, each) * (soak == "half") for each in hits], np.int32
    )
    return _Rolls(
        dice, np.array(chances), np.array(hits, np.int32) - soaked, soaked + lineup.free_soak
    )


def matchup(
    ruleset: Ruleset, engagement: Engagement, strategies: Pair[Strategy], soak: SoakHabit = "half"
) -> Matchup:
    """Work out the exact odds of a battle under one pair of strategies."""
    attacker, defender = engagement.lineups
    attacking, defending = strategies
    rows = _rolls(ruleset, attacker, attacking, defending, soak)
    columns = _rolls(ruleset, defender, defending, attacking, soak)

    on_defender = rows.deals[:, None] - columns.cancels
    on_attacker = columns.deals - rows.cancels[:, None]
    attacker_leftover = np.maximum(on_defender - defender.power, 0)
    defender_leftover = np.maximum(on_attacker - attacker.power, 0)
    lead = attacker_leftover - defender_leftover
    on_attacker -= (lead > 0) * (attacker_leftover // leftovers_per_soak(ruleset, attacking))
    on_defender -= (lead < 0) * (defender_leftover // leftovers_per_soak(ruleset, defending))
    attacker_loss = on_attacker.clip(0, attacker.power)
    defender_loss = on_defender.clip(0, defender.power)

    chances = np.outer(rows.chances, columns.chances)
    attacker_destroyed = attacker_loss == attacker.power
    defender_destroyed = defender_loss == defender.power
    lost = np.bincount((attacker_loss + defender_loss).ravel(), chances.ravel())
    steps = [harm(ruleset, engagement.arena, strategies, total) for total in range(len(lost))]
    return Matchup(
        attacker=attacking,
        defender=defending,
        attacker_dice=rows.dice,
        defender_dice=columns.dice,
        attacker_loss=float((chances * attacker_loss).sum()),
        defender_loss=float((chances * defender_loss).sum()),
        attacker_destroyed=uncertain(chances[attacker_destroyed].sum()),
        defender_destroyed=uncertain(chances[defender_destroyed].sum()),
        won=uncertain(chances[defender_destroyed & ~attacker_destroyed].sum()),
        steps=float((lost * steps).sum()),
    )
