"""The exact odds of a battle's nine matchups, and their equilibrium."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nineTox.odds.equilibrium import solve_game
from nineTox.odds.pools import hit_chances
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, Pair, Record, Role, Strategy
from nineTox.rules.sections.battle_math import (
    Engagement,
    harm,
    leftovers_per_soak,
    most_soak,
    pool_size,
    striker_in,
)

# What cautious sides soak: nothing, all that they may, or what the game would fill in.
SoakHabit = Literal["none", "half", "best"]
Grid = NDArray[np.int32]
MAX_POWER: Final = 20_000  # of both forces: beyond it, exact odds take too much time and memory


class _Side(NamedTuple):
    power: int  # that is at stake
    whole: int
    leftovers_per_soak: int
    hits: Grid  # after the enemy's free soak, so perhaps below 0
    most_soak: Grid


def losses_by_roll(
    ruleset: Ruleset,
    engagement: Engagement,
    strategies: Pair[Strategy],
    rolls: Pair[range],
    soak: SoakHabit,
) -> Pair[Grid]:
    """Each side's losses. The attacker's rolls are the rows, and the defender's the columns."""

    def side(role: Role, shape: Pair[int]) -> _Side:
        pick, enemy = strategies[role], engagement.lineups[1 - role]
        hits = np.array(rolls[role], np.int32).reshape(shape) - enemy.free_soak
        most = np.array([most_soak(ruleset, pick, each) for each in rolls[role]], np.int32)
        own, rate = engagement.lineups[role], leftovers_per_soak(ruleset, pick)
        return _Side(own.at_stake(pick), own.power, rate, hits, most.reshape(shape))

    attacker, defender = side(ATTACKER, (-1, 1)), side(DEFENDER, (1, -1))
    # Soak takes a hit from each side alike, so only the sum of both sides' matters.
    soaked = (attacker.most_soak + defender.most_soak) * np.int32(soak == "half")
    if soak == "best":
        presses = engagement.lineups[ATTACKER].power > engagement.lineups[DEFENDER].power
        soaked = _good_soak(attacker, defender, defender.most_soak, presses=presses)
        soaked = soaked + _good_soak(defender, attacker, soaked, presses=False)
    return _settle(attacker, defender, soaked)


def _settle(mine: _Side, theirs: _Side, soaked: Grid) -> Pair[Grid]:
    on_me, on_them = theirs.hits - soaked, mine.hits - soaked
    my_leftover = np.maximum(on_them - theirs.power, 0)
    their_leftover = np.maximum(on_me - mine.power, 0)
    lead = my_leftover - their_leftover
    on_me = on_me - (lead > 0) * (my_leftover // mine.leftovers_per_soak)
    on_them = on_them - (lead < 0) * (their_leftover // theirs.leftovers_per_soak)
    return on_me.clip(0, mine.power), on_them.clip(0, theirs.power)


def _good_soak(mine: _Side, theirs: _Side, their_soak: Grid, *, presses: bool) -> Grid:
    """`good_soak` for every roll: none, just enough to live, or enough to lose nothing."""
    best = np.zeros(np.broadcast_shapes(mine.hits.shape, theirs.hits.shape), np.int32)
    if not mine.most_soak.any():
        return best
    incoming, span = theirs.hits - their_soak, 2 * (mine.power + theirs.power) + 1

    def merit(soak: Grid) -> NDArray[np.int64]:
        lost, dealt = _settle(mine, theirs, soak + their_soak)
        fate = 2 * (lost < mine.whole).astype(np.int64) + (dealt == theirs.whole)
        fate = 4 * fate + 2 * (lost < mine.power) + (dealt == theirs.power)
        tiebreak = dealt if presses else -lost
        merits: NDArray[np.int64] = (fate * span + dealt - lost) * span + tiebreak
        return merits

    best_merit = merit(best)
    for wanted in (incoming - mine.power + 1, incoming):
        soak = np.minimum(wanted.clip(0), mine.most_soak)
        merits = merit(soak)
        best, best_merit = np.where(merits > best_merit, soak, best), np.maximum(merits, best_merit)
    return best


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
    breaks_off: float  # the attacker reaches its limit of losses, and does not win (W3)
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
    edges = {picks: each.defender_loss - each.attacker_loss for picks, each in matchups.items()}
    return Odds(matchups, *best_mixes(edges, engagement.forced))


def best_mixes(
    stakes: Mapping[Pair[Strategy], float], forced: Strategy | None
) -> tuple[Pair[dict[Strategy, float]], float]:
    """The equilibrium and its value, where `stakes` is what the attacker gains in each matchup."""
    open_to_defender = (forced,) if forced else STRATEGIES
    table = [[stakes[mine, theirs] for theirs in open_to_defender] for mine in STRATEGIES]
    solution = solve_game(table)
    mixes = _shares(STRATEGIES, solution.rows), _shares(open_to_defender, solution.columns)
    return mixes, solution.value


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
    limit = defender.limits.get(defending)
    beaten = (defender_loss > attacker_loss) | (defender_loss == limit)
    beaten &= attacker_loss < attacker.at_stake(attacking)
    lost = np.bincount((attacker_loss + defender_loss).ravel(), chances.ravel())
    arena, extra = engagement.arena, engagement.extra_harm
    steps = np.array([harm(ruleset, arena, strategies, total, extra) for total in range(len(lost))])
    at_limit = attacker_loss == attacker.limits.get(attacking, -1)
    striker = striker_in(arena, strategies)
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
        retreats=chance_of(beaten) if limit else 0.0,
        breaks_off=chance_of(at_limit & ~defender_destroyed),
        steps=float((lost * steps.clip(0, engagement.steps_left)).sum()),
        strike_steps=float((chances * (removed // ruleset.strike.losses_per_step)).sum()),
    )
